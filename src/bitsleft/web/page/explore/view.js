// The Explore view: first guesses ranked, and the optimal tree of any of them.

import { get, go, link, pick } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { LISTS, preferred } from "../core/memory.js";
import { segments, wordForm } from "../parts/controls.js";
import { panel, table, waiting, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { askSetup, settingsBar, withoutSetup } from "../parts/settings.js";
import { term } from "../parts/terms.js";
import { MODES, capitals, count } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";
import { studyOf } from "./study.js";

const ROWS = 15;
const SHORTLIST = 200;
const BITS = [term("bits", "Bits"), (row) => row.bits.toFixed(3)];

const TITLES = { bits: "Bits", "two-step": "Two steps", optimal: "Optimal play" };
const MEASURES = {
  bits: { note: "How much the first colours tell, on average.", columns: [BITS] },
  "two-step": {
    note: `How much this guess and the best second one tell, among the top ${SHORTLIST} by bits.`,
    columns: [BITS, ["In two", (row) => row.value.toFixed(3)]],
  },
  optimal: {
    note: "The guesses needed with perfect play after it. No other opener beats any of these.",
    columns: [
      BITS,
      [term("total", "Total"), (row) => (row.value == null ? "no sure win" : count(row.value))],
      [term("mean", "Mean"), (row) => row.mean?.toFixed(4) ?? "–"],
    ],
  },
};

export const explore = { title: "Explore", start: () => preferred([...LISTS, "mode"]), draw };

function draw() {
  // Exact totals need equally likely answers.
  const options = { ...pick([...LISTS, "mode", "max-guesses"]), prior: "answers" };
  const { setup, refusal } = askSetup({ ...options, boards: 1 }, "explore");
  if (!setup) return withoutSetup(refusal);
  const by = Object.hasOwn(MEASURES, get("by")) ? get("by") : "bits";
  const ranking = rank(by, options);
  const first = (ranking.data ?? rank("bits", options).data)?.openers[0]?.word;
  const chosen = get("opener") ?? first;
  const study = { class: get("opener") && "first-on-phone" };
  return {
    bar: settingsBar(setup, {
      main: ["mode", "lists"],
      more: ["limit", "letters", "language", "file"],
      summary: `${MODES[setup.settings.mode]} mode`,
    }),
    content: h(
      "div.columns",
      openers(by, ranking, chosen),
      h("div.stack", study, chosen && studyOf(chosen, options)),
    ),
    settings: setup.settings,
  };
}

function rank(by, options) {
  if (by !== "two-step") return ask("openers", { ...options, by, top: ROWS });
  const shortlist = ask("openers", { ...options, by: "bits", top: SHORTLIST });
  const only = shortlist.data?.openers.map((opener) => opener.word).join(",");
  return only ? ask("openers", { ...options, by, only, top: ROWS }) : shortlist;
}

const soFar = (leaders) =>
  table(
    ["Best so far", "Mean"],
    leaders.map(({ word, mean }) =>
      h("tr", h("th", { scope: "row" }, wordName(word)), h("td", mean.toFixed(4))),
    ),
  );

function openers(by, { data, refusal, pending }, chosen) {
  const { note, columns } = MEASURES[by];
  const row = ({ word, ...opener }, number, all) => {
    // Totals are whole numbers, and equal ones share a place.
    const place = by === "optimal" ? all.findIndex(({ value }) => value === opener.value) : number;
    const { href, onclick } = link({ opener: word, branch: null });
    const isChosen = word === chosen?.toLowerCase();
    return h(
      "tr",
      { key: word, class: isChosen && "chosen", onclick },
      h(
        "th",
        { scope: "row" },
        h("small.place", place + 1),
        h("a.word", { href, "aria-current": isChosen }, capitals(word)),
      ),
      columns.map(([, text]) => h("td", text(opener))),
    );
  };
  const slow = "Proving the order of every opener. The result is kept for next time…";
  return panel(
    "Openers",
    {},
    wordForm("Your own opener", "Look up", (opener) => go({ opener, branch: null })),
    segments("Rank by", TITLES, by, (name) => go({ by: name !== "bits" && name })),
    h("p.note", note),
    data && table(["Opener", ...columns.map(([name]) => name)], data.openers.map(row)),
    refusal && problem(refusal),
    pending && (by === "optimal" ? waitingFor("openers", slow, soFar) : waiting("Ranking…")),
  );
}
