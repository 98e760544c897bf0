// @ts-check
// The sheet of second words for an opener: its words, a short rule, what more would save, its rows.

/** @import { ShownPlan } from "replies" */
/** @import { Query } from "../core/address.js" */

import { get, go, passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { ask } from "../core/requests.js";
import { actions, button, showMore } from "../parts/controls.js";
import { badge, panel, table, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { modeName } from "../parts/setup.js";
import { capitals, percent, plural } from "../parts/text.js";
import { inPalette, tiles, wordName } from "../parts/tiles.js";

// A first version is within a few hundredths of a guess, and the second within a few thousandths.
const EFFORTS = { first: 0.01, better: 0.3 };
const [FEW_ROWS, FEW_WORDS] = [12, 12];

/**
 * Return a version of the sheet.
 * @param {Query} position With the opener as its `word`.
 * @param {keyof typeof EFFORTS} version
 */
export function askSheet(position, version) {
  const query = { ...position, size: get("size"), familiar: true, effort: EFFORTS[version] };
  return ask("plan", query, `${version} ${JSON.stringify(position)}`);
}

export const isStopped = () => Boolean(passing.stopped);

/**
 * @param {ShownPlan} plan
 * @param {import("../core/requests.js").Reply<ShownPlan>} better
 */
export function crib(plan, better) {
  const goesOn = !better.data && !better.refusal && !isStopped();
  const stop = button("Stop", () => setPassing({ stopped: true }), { class: "small" });
  let standing = badge(better.data ? "Best found" : "First version");
  if (plan.proven) standing = badge("Proven best", "proven");
  if (!plan.rows.length) {
    const said = `In this mode it takes ${plan.least_size} words to have a legal one for any colours.`;
    const usual = button("Show a sheet that will do", () => go({ size: null }));
    return [panel("Your second word", {}, h("p", said), actions(usual))];
  }
  return [
    panel(
      "Your second word",
      { aside: standing, class: "learn" },
      h(
        "p",
        `With ${plural(plan.words.length, "word")} to learn after ${capitals(plan.opener)}, and `,
        `the advice after that, a game takes ${plan.mean?.toFixed(2)} guesses.`,
        !plan.sure_win && h("b.bad", " No win is sure."),
      ),
      plan.words.length <= FEW_WORDS &&
        h(
          "p.learnt",
          plan.words.map((word) => tiles(word, null)),
        ),
      goesOn && h("div.refining", waitingFor("plan", "Looking for a better sheet…"), stop),
      better.refusal && problem(better.refusal),
      plan.rule && rule(plan.rule),
    ),
    rows(plan),
    savings(plan),
  ];
}

function rule(/** @type {NonNullable<ShownPlan["rule"]>} */ { mean, lines }) {
  return [
    h("h3", "Or learn this rule"),
    h("p.note", `Play the first line that fits. A game then takes ${mean.toFixed(2)} guesses.`),
    h(
      "ol.rule",
      lines.map(({ when, guess }) =>
        h(
          "li",
          inPalette(when).replace(/^./, (/** @type {string} */ a) => a.toUpperCase()),
          ": ",
          wordName(guess),
        ),
      ),
    ),
  ];
}

function rows(/** @type {ShownPlan} */ { opener, rows: all, settings }) {
  const print = button("Print", () => window.print(), { class: "small" });
  const lines = all.map(({ pattern, guess, chance }, place) =>
    h(
      "li",
      { class: place >= FEW_ROWS && !passing.allRows && "on-paper" },
      tiles(opener, pattern),
      h("span.word.next", capitals(guess)),
      h("small.number", percent(chance)),
    ),
  );
  return panel(
    "The sheet",
    { aside: print, class: "crib" },
    h(
      "p.note",
      `${modeName(settings.mode)}. Find your colours, and play the word beside them. The commonest come first.`,
    ),
    h("ol", lines),
    all.length > FEW_ROWS && showMore("allRows", `Show all ${all.length} lines`),
  );
}

function savings(/** @type {ShownPlan} */ { steps, shown, size: chosen }) {
  const listed = steps.filter(({ size }) => shown.includes(size));
  const lines = listed.map(({ size, mean, sure_win: sure }, place) => {
    const [before, isLast] = [listed[place - 1], place === listed.length - 1];
    const isChosen = isLast ? chosen >= size : size === chosen;
    const saved = before && (before.mean - mean) / (size - before.size);
    const name = isLast ? "The best word always" : plural(size, "word");
    return h(
      "tr",
      {
        key: size,
        class: isChosen && "chosen",
        onclick: () => go({ size: isLast ? "all" : size }),
      },
      h("th", { scope: "row" }, h("button.word", { "aria-pressed": isChosen }, name)),
      h("td", mean.toFixed(2), !sure && h("small.bad", " not sure")),
      h("td", before ? (100 * saved).toFixed(1) : ""),
    );
  });
  return panel(
    "How much to learn",
    { class: "savings" },
    table(["Sheet", "Guesses a game", "Saved in 100"], lines),
    h("p.note", "The last column has the guesses that each further word saves in 100 games."),
  );
}
