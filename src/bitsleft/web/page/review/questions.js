// @ts-check
// What is asked before a review is shown: which word was the answer, and whether it may be seen.

/** @import { Refusal } from "replies" */
/** @import { Entered } from "./link.js" */

import { get, go, passing, redraw, without } from "../core/address.js";
import { h } from "../core/dom.js";
import { LISTS, PRIOR } from "../core/memory.js";
import { mayPass } from "../core/requests.js";
import { actions, button } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { capitals, dayName } from "../parts/text.js";
import { changeGame, markSeen } from "./link.js";

/**
 * Return the question, with the `row` in which its answer is typed.
 * @param {Entered} game
 * @param {unknown} row
 */
export function whichAnswer(game, row) {
  const last = game.guesses.at(-1);
  // Beside squares, a lone word may be the answer and no guess.
  const mayBeIt = game.share ? game.guesses.length === 1 : !passing.notWon;
  const guesses = game.share ? [] : game.guesses;
  const itWas = () => changeGame({ ...game, guesses, answer: last }, {});
  return panel(
    "What was the answer?",
    {},
    row,
    last && mayBeIt
      ? actions(button(`It was ${capitals(last)}`, itWas, { id: "done" }))
      : h("p.note", "Type it here. The game shows it at the end."),
  );
}

/**
 * Return why a game has no review, with the ways out that its board does not give.
 * @param {Refusal} refusal
 * @param {Entered} game
 */
export function obstacle(refusal, game) {
  if (mayPass(refusal)) return problem(refusal);
  const { kind, error } = refusal;
  const isGuess = kind === "unknown-word" && game.guesses.some((one) => error.includes(`'${one}'`));
  const isStrict = kind === "illegal-guess" && get("mode") !== "normal";
  const usual = without([...LISTS, ...PRIOR]);
  return problem(
    refusal,
    isGuess &&
      !get("allow-unlisted") &&
      button("My game takes it", () => go({ "allow-unlisted": 1 })),
    isStrict && button("Use normal mode", () => go({ mode: "normal" })),
    Object.keys(usual).some(get) && button("Use the usual words", () => go(usual)),
    error.includes("still to come") && button("Use today's puzzle", () => go({ date: null })),
    game.answer &&
      !game.guesses.includes(game.answer) &&
      button("Another answer", () => changeGame({ ...game, answer: "" }, {})),
  );
}

/**
 * @param {Entered} game
 * @param {string | null} date
 */
export function spoilerWarning(game, date) {
  const show = () => {
    markSeen(game);
    redraw();
  };
  return panel(
    "This review shows the answer",
    { name: "Spoiler", class: "narrow" },
    h(
      "p",
      date && `It is of the puzzle of ${dayName(date)}. `,
      "If you have yet to play it, do that first.",
    ),
    actions(button("Show the review", show, { class: "primary" })),
  );
}
