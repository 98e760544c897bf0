// The word to play, and why.

import { get } from "../core/address.js";
import { retry } from "../core/api.js";
import { h } from "../core/dom.js";
import { isFamiliar } from "../core/memory.js";
import { button, toggle } from "../parts/controls.js";
import { badge, panel, waiting } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import { capitals, count, percent } from "../parts/text.js";
import { inPalette, wordName } from "../parts/tiles.js";
import { choose } from "./game.js";
import { play } from "./moves.js";

// Below this, a word's chance of winning at once is not why it is chosen.
const WORTH_TRYING = 0.1;
// A smaller risk is worth no word of warning.
const LEAST_RISK = 0.0005;

export function lead({ advice, busy, searching, deep }, position, setup) {
  const name = "Your next word";
  if (!advice) return panel(name, { busy, class: "next-word" }, waiting("Weighing every guess…"));
  const [best] = advice.suggestions;
  const remarks = (!searching && advice.remarks) || [];
  const reveal = position.clue.length > 0 && !get("guess") && `${position.clue} ${remarks.length}`;
  return panel(
    name,
    { busy, class: "next-word", aside: standing(advice, searching), reveal },
    h(
      "div.pick",
      { class: searching && "unsure" },
      wordName(best.word),
      playButton(best.word, setup, busy, "primary"),
    ),
    searching
      ? h("p", "This is a first estimate. Wait a moment, as the search may find a better word.")
      : h("p", reason(best, advice, setup), " ", outlook(best, advice, setup)),
    remarks.length > 0 &&
      h(
        "p.remarks",
        { class: advice.sure_win === false && "warning", role: "status" },
        inPalette(remarks.join(" ")),
      ),
    deep.refusal &&
      h(
        "p.note",
        `No deeper search: ${deep.refusal.error} `,
        button("Try again", retry, { class: "small" }),
      ),
  );
}

export function playButton(word, setup, disabled, size = "small") {
  const attributes = { class: size, "aria-label": `Play ${capitals(word)}`, disabled };
  return button("Play", play(word, setup), attributes);
}

/** Return how far the word can be trusted. */
function standing({ proven, gap }, searching) {
  if (searching) return badge("Still searching", "working");
  if (proven) return badge(term("proven", "Proven best"), "proven");
  return badge(term("proven", gap == null ? "An estimate" : "Best found"));
}

function reason({ word, chance, bits }, advice, { boards, settings }) {
  const odds = [percent(chance), " ", term("chance")];
  if (boards > 1) {
    if (chance === 1) return "It is sure to solve a board.";
    if (chance < WORTH_TRYING) return "It tests useful letters on all the boards at once.";
    return ["It has a ", odds, " of solving a board, and tests letters for any others."];
  }
  if (advice.remaining === 1) return "It is the only word that fits.";
  const lastGuess = advice.clues.length + 1 === settings.max_guesses;
  if (advice.candidates[0].word === word && (chance >= 0.5 || lastGuess)) {
    return [
      "No word is likelier to be the answer: its ",
      term("chance"),
      ` is ${percent(chance)}.`,
    ];
  }
  // The bits that it leaves, put as so many equally likely words.
  const left = Math.round(2 ** (advice.bits_left - bits));
  const narrows = `its colours typically leave ${left > 1 ? `${count(left)} likely words` : "one likely word"}`;
  if (chance >= WORTH_TRYING) {
    return [
      "It may be the answer, with a ",
      term("chance"),
      ` of ${percent(chance)}, and ${narrows}.`,
    ];
  }
  return `${chance ? "It tests" : "It cannot be the answer, but it tests"} useful letters: ${narrows}.`;
}

function outlook({ expected, risk }, { clues, remaining }, { boards }) {
  if (boards === 1 && remaining === 1) return null;
  const finish = `Expect to finish in about ${(clues.length + expected).toFixed(1)} guesses in all`;
  const risky = risk >= LEAST_RISK && [". The ", term("risk"), ` of losing is ${percent(risk)}`];
  return [finish, risky, "."];
}

/** Return the switch that shapes the advice. A game of numbers has no familiar words. */
export function familiarSwitch({ alphabet }) {
  const set = (on) => choose({ familiar: !on && "0", guess: null }, { replace: true });
  const on = isFamiliar(get("familiar"));
  return !/\d/.test(alphabet) && toggle("Familiar words", on, set, "Only words that people know.");
}
