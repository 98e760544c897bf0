// The Explore view: first guesses ranked, and the optimal tree of any of them.

import { get, go, link, pick, without } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { LISTS } from "../core/memory.js";
import { segments, wordForm } from "../parts/controls.js";
import { panel, table, waiting, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { askSetup, withoutSetup } from "../parts/setup.js";
import { term } from "../parts/terms.js";
import { capitals, count } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";
import { studyOf } from "./study.js";
import { today } from "./today.js";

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
      [term("total", "Total"), (row) => count(row.value)],
      [term("mean", "Mean"), (row) => row.mean.toFixed(4)],
    ],
  },
};

const GAMES = { today: "Today's game", classic: "The classic list" };
const OF_CLASSIC = ["by", "opener", "branch"];

export function draw() {
  const rules = pick([...LISTS, "mode", "max-guesses"]);
  const { setup, refusal } = askSetup({ ...rules, boards: 1 }, "explore");
  if (!setup) return withoutSetup(refusal);
  const isDaily = setup.settings.prior === "daily";
  const isToday = isDaily && !OF_CLASSIC.some(get);
  const choose = (game) =>
    go({ ...without([...OF_CLASSIC, "guess", "mine", "size"]), by: game === "classic" && "bits" });
  // Exact totals need equally likely answers.
  const options = { ...rules, prior: "answers" };
  const more = ["lists", "letters", "language", "limit", "file"];
  return {
    choices: { setup, change: go, main: isToday ? ["mode", "familiar"] : ["mode"], more },
    content: [
      isDaily && segments("Game", GAMES, isToday ? "today" : "classic", choose),
      isDaily &&
        !isToday &&
        h(
          "p.note",
          `Here each of the ${count(setup.settings.answers)} words of the old answer list is equally likely, as in published studies. The real game has used up most of them.`,
        ),
      isToday ? today(setup) : classic(options),
    ],
    settings: isToday ? setup.settings : ask("setup", options).data?.settings,
  };
}

function classic(options) {
  const by = Object.hasOwn(MEASURES, get("by")) ? get("by") : "bits";
  const ranking = rank(by, options);
  const first = (ranking.data ?? rank("bits", options).data)?.openers[0]?.word;
  const chosen = get("opener") ?? first;
  const study = { class: get("opener") && "first-on-phone" };
  return h(
    "div.columns",
    openers(by, ranking, chosen),
    h("div.stack", study, chosen && studyOf(chosen, options)),
  );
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
  const ranked = data?.openers.filter(({ value }) => value != null);
  const slow = "Proving the order of every opener. The result is kept for next time…";
  return panel(
    "Openers",
    {},
    wordForm("Your own opener", "Look up", (opener) => go({ opener, branch: null })),
    segments("Rank by", TITLES, by, (name) => go({ by: name })),
    h("p.note", note),
    ranked?.length > 0 && table(["Opener", ...columns.map(([name]) => name)], ranked.map(row)),
    ranked?.length < data?.openers.length &&
      h(
        "p.warning",
        `No ${ranked.length ? "other " : ""}opener can be sure to win in ${data.settings.max_guesses}.`,
      ),
    refusal && problem(refusal),
    pending && (by === "optimal" ? waitingFor("openers", slow, soFar) : waiting("Ranking…")),
  );
}
