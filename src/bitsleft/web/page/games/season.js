// A season's charts: the scores, and the skill apart from the luck.

import { anchor, get, go } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { isFamiliar, preferences } from "../core/memory.js";
import { bar, mark } from "../parts/charts.js";
import { segments } from "../parts/controls.js";
import { LIMIT } from "../parts/keep.js";
import { figure, panel, table, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { term } from "../parts/terms.js";
import { count, dayName, plural, signed } from "../parts/text.js";
import { inPalette, wordName } from "../parts/tiles.js";

// A game takes a second or two to mark for the first time, so a long log begins with its end.
const SPANS = { 30: "Last 30", 100: "Last 100", all: "All" };
const USUAL_SPAN = "30";
const BEST_SKILL = 99;
const FEW_OPENERS = 6;

export function season(played) {
  const span = Object.hasOwn(SPANS, get("span")) ? get("span") : USUAL_SPAN;
  const since = span !== "all" && played.at(-span)?.date;
  const familiar = isFamiliar(preferences.get("familiar"));
  const { data, refusal, stale } = ask("log/stats", { since, familiar });
  const choose = (chosen) => go({ span: chosen !== USUAL_SPAN && chosen, at: null });
  const aside = played.length > USUAL_SPAN && segments("Games to sum up", SPANS, span, choose);
  const slow = "Marking your games. Each takes a moment, and only the first time…";
  return [
    panel(
      "Your season",
      { aside },
      refusal && problem(refusal),
      !refusal && (!data || stale) && waitingFor("log/stats", slow),
      data && summary(data),
    ),
    data &&
      h(
        "div.pair",
        data.marked > 0 && byTurn(data),
        byMonth(data),
        data.marked > 0 && [habits(data), openers(data)],
      ),
  ];
}

function summary({ mean, loss, luck, days, verdict, marked, ...season }) {
  const dates = new Set([days[0], days.at(-1)].map((day) => dayName(day.date)));
  return [
    h(
      "p.note",
      `${plural(days.length, "game")}: ${[...dates].join(" to ")}. A lost game counts as ${LIMIT + 1}.`,
    ),
    h(
      "div.score",
      h(
        "div.figures",
        figure(mean.toFixed(2), "guesses a game"),
        marked > 0 && figure(season.skill.toFixed(0), [term("skill"), " of 99"]),
        marked > 0 && figure(loss.toFixed(2), [term("loss", "given away"), " a game"]),
        marked > 0 && figure(signed(luck), [term("luck"), " a game"]),
      ),
    ),
    marked > 0 && h("p", verdict),
    marked < days.length &&
      h(
        "p.note",
        `No marks for ${plural(days.length - marked, "game")}: they need the words and the answer.`,
      ),
  ];
}

const ranked = (name, share, text) => h("li", h("span", name), bar(share), h("span.number", text));

function byTurn({ by_turn: turns }) {
  const row = ({ turn, skill, games }) =>
    ranked(
      [`Guess ${turn} `, h("small", plural(games, "game"))],
      skill / BEST_SKILL,
      skill.toFixed(0),
    );
  return panel(
    [term("skill", "Skill"), " by turn"],
    { name: "Skill by turn" },
    h("ol.ranked", turns.map(row)),
  );
}

function byMonth({ by_month: months }) {
  const scale = Math.max(0.5, ...months.flatMap((month) => [month.loss, Math.abs(month.luck)]));
  const row = ({ month, games, mean, loss, luck }) =>
    h(
      "li",
      h(
        "div.month",
        h("b", dayName(month)),
        h("small", `${mean.toFixed(2)} in ${plural(games, "game")}`),
      ),
      loss != null &&
        h(
          "div.marks",
          mark("Given away", loss.toFixed(2), -loss / scale),
          mark("Luck", signed(luck), luck / scale),
        ),
    );
  return panel("Month by month", {}, h("ol.turns", months.toReversed().map(row)));
}

function habits({ habits: found, habit_names: names }) {
  const row = ({ name, turns, total }) => {
    const habit = inPalette(names[name]).replace(/^./, (first) => first.toUpperCase());
    return ranked(
      [`${habit} `, h("small", plural(turns, "time"))],
      total / found[0].total,
      total.toFixed(2),
    );
  };
  return (
    found.length > 0 &&
    panel(
      "Habits that hold you back",
      {},
      h("p.note", "Beside each is how many guesses it has lost you in all."),
      h("ol.ranked", found.map(row)),
    )
  );
}

function openers({ openers: played }) {
  const row = ({ word, games, loss }) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("a", anchor(`?view=explore&mine=${word}`), wordName(word))),
      h("td", count(games)),
      h("td", loss.toFixed(2)),
    );
  const columns = ["Opener", "Games", [term("loss", "Given away"), " each time"]];
  return panel("Your openers", {}, table(columns, played.slice(0, FEW_OPENERS).map(row)));
}
