// @ts-check
// The figures and the bars that the game itself shows.

/** @import { PlayerRecord } from "replies" */

import { h } from "../core/dom.js";
import { LIMIT } from "../parts/keep.js";
import { figure, panel } from "../parts/panels.js";
import { count, plural } from "../parts/text.js";

export function statistics(/** @type {PlayerRecord} */ { games, scores, streak, longest_streak }) {
  const lost = scores[LIMIT];
  // A record with a loss in it is never rounded up to perfect.
  const rate = Math.min(Math.round(100 * (1 - lost / games.length)), lost ? 99 : 100);
  const latest = games[games.length - 1].game;
  const bars = scores.map((number, place) => {
    const score = place < LIMIT ? place + 1 : "X";
    const isLatest = place === (latest.won ? latest.score - 1 : LIMIT);
    const bar = { class: isLatest && "latest", "--share": number / Math.max(...scores) };
    return h(
      "li",
      { "aria-label": `${score}: ${plural(number, "game")}` },
      score,
      h("span", bar, count(number)),
    );
  });
  return panel(
    "Statistics",
    { class: "statistics" },
    h(
      "div.figures",
      figure(count(games.length), "Played"),
      figure(rate, "Win %"),
      figure(count(streak), "Streak"),
      figure(count(longest_streak), "Best streak"),
    ),
    h("ol.distribution", { "aria-label": "Guess distribution" }, bars),
  );
}
