// One opener: its score under the best play, and how far that is from the best opener's.

import { get } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { histogram } from "../parts/charts.js";
import { badge, figure, panel, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { term } from "../parts/terms.js";
import { capitals, count, plural, someWords } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";
import { walk } from "./tree.js";

const MOST_WORDS = 20;

/** Return the study of a word. One that cannot be sure to win is studied with no limit. */
export function studyOf(word, options, limited = null) {
  const { data, refusal } = ask("opener", { ...options, word });
  if (refusal) return problem(refusal);
  if (!data) {
    const text = `Searching for the best play after ${capitals(word)}…`;
    return h("div.stack.close", { reveal: isLookedUp() }, waitingFor("opener", text, bestSoFar));
  }
  if (data.solution.solvable === false && !limited) {
    return studyOf(word, { ...options, "max-guesses": "none" }, data.solution);
  }
  return [score(data, options, limited), data.tree && walk(data.tree)];
}

const bestSoFar = ([{ word, mean }]) =>
  h("p.note", "Best so far: ", wordName(word), `, with ${mean.toFixed(4)} guesses a game.`);

const isLookedUp = () => !get("branch") && get("opener");

function score({ word, bits, place, solution }, options, limited) {
  const { solvable, proven, mean, total, worst, settings, weighted } = solution;
  const gap = solvable && mean * (1 - solution.total_lower_bound / total);
  let standing = badge(term("proven", "Proven score"), "proven");
  if (!proven) standing = badge(solvable ? `Within ${gap.toFixed(3)} of its best` : "Out of time");
  return panel(
    ["Opening with ", wordName(word)],
    { name: "The opener's score", aside: standing, reveal: isLookedUp() },
    limited && noSureWin(word, limited),
    solvable && get("opener") && distance(word, solution, options),
    h(
      "div.score",
      h(
        "div.figures",
        solvable && [
          figure(mean.toFixed(4), "guesses a game"),
          figure(worst, "at worst"),
          !weighted && figure(count(total), `guesses in ${plural(solution.remaining, "game")}`),
        ],
        figure(bits.toFixed(3), [
          term("bits"),
          `: no. ${count(place)} of ${count(settings.guesses)}`,
        ]),
      ),
      solvable && histogram(Object.entries(solution.histogram)),
    ),
    solvable &&
      weighted &&
      h("p.note", "The bars are unweighted: each answer counts once, however likely it is."),
    solvable === null &&
      h(
        "p.note",
        "No sure win was found in time. In a terminal, bitsleft solve has no time limit.",
      ),
  );
}

function noSureWin(word, { settings, family }) {
  return h(
    "p.warning",
    `After ${capitals(word)}, no way of playing is sure to win in ${settings.max_guesses}.`,
    family &&
      ` These words cannot all be told apart in time: ${someWords(family.words, MOST_WORDS)}.`,
    " Below is its best play with no limit on guesses.",
  );
}

function distance(word, { mean, proven }, options) {
  const { data: best, refusal } = ask("best-opener", options);
  if (refusal) return problem(refusal);
  if (!best) return waitingFor("best-opener", "Finding the best opener, to compare…", bestSoFar);
  if (!best.word) return null;
  const behind = mean - best.mean;
  if (behind < 1e-9) return h("p", h("b.good", "No opener is better."));
  const games = Math.round(1 / behind);
  return h(
    "p",
    `${capitals(word)} is ${proven ? "" : "at most "}`,
    h("b", `${behind.toFixed(4)} guesses a game`),
    ` behind the best opener, ${capitals(best.word)}`,
    games > 1 && `: one extra guess in ${count(games)} games`,
    ".",
  );
}
