// The end of a game.

import { get, go } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button, wordForm } from "../parts/controls.js";
import { keepButton, keepFailure } from "../parts/keep.js";
import { panel } from "../parts/panels.js";
import { guesses } from "../parts/text.js";
import { openReview, reviewLink } from "../review/link.js";
import { newGame } from "./game.js";

function gameOf(rows, answer, setup) {
  const words = rows.slice(0, get("played-on") ?? Infinity).map((row) => row.word);
  return { guesses: words, answer, date: setup.date, mode: setup.settings.mode };
}

const settingsOf = ({ options, settings, date }) => ({
  ...options,
  date,
  mode: settings.mode,
  "max-guesses": get("max-guesses"),
  familiar: get("familiar"),
});

export function won(rows, setup) {
  const game = gameOf(rows, rows.at(-1).word, setup);
  const one = setup.boards === 1;
  const late = game.guesses.length < rows.length;
  return panel(
    late
      ? `Found after ${guesses(rows.length)}, past the limit`
      : `Solved in ${guesses(rows.length)}`,
    { name: "Result", reveal: true },
    h("p", one ? "How much was skill, and how much luck?" : "Every board is solved."),
    actions(
      one && h("a.button.primary", reviewLink(game, settingsOf(setup)), "Review this game"),
      one && keepButton(game, setup),
      button("Start again", newGame),
    ),
    keepFailure(game),
  );
}

export function lost(rows, setup) {
  const game = gameOf(rows, null, setup);
  const review = (answer) => openReview({ ...game, answer }, settingsOf(setup));
  return panel(
    "No guesses are left",
    { name: "Result", reveal: true },
    setup.boards === 1 && [
      h("p", "Give the answer to review the game, or play on past the limit to find it."),
      wordForm("The answer", "Review", review),
    ],
    actions(
      button("Play on", () => go({ "played-on": rows.length })),
      setup.boards === 1 && keepButton(game, setup),
      button("Start again", newGame),
    ),
    keepFailure(game),
  );
}
