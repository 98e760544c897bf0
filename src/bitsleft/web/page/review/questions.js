// What is asked before a review is shown: which word was the answer, and whether it may be seen.

import { pick, redraw, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button, wordForm } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { capitals, dayName, guesses as inGuesses } from "../parts/text.js";
import { MARKING, markSeen, openReview } from "./link.js";

export const editButton = () => button("Edit", () => setPassing({ editing: true }));

export function whichAnswer(game, { patterns }) {
  const { guesses } = game;
  const settings = pick(["date", "mode", ...MARKING]);
  const give = (answer, more) => openReview({ ...game, answer, ...more }, settings);
  const last = guesses.at(-1);
  const [shared, lone] = [patterns.length > 0, guesses.length === 1];
  const itWas =
    (!shared || lone) &&
    button(`It was ${capitals(last)}`, () => give(last, shared && { guesses: [] }), {
      class: "primary",
    });
  return panel(
    "What was the answer?",
    {},
    shared
      ? h("p", `The squares show ${inGuesses(patterns.length)}, and do not tell which word it was.`)
      : h(
          "p",
          `If ${capitals(last)} did not win the game, give the word that you were looking for.`,
        ),
    itWas && actions(itWas),
    wordForm(itWas ? "Another word" : "The answer", "Review", give),
    actions(editButton()),
  );
}

export function spoilerWarning(game, date) {
  const show = () => {
    markSeen(game);
    redraw();
  };
  return panel(
    "This review shows the answer",
    { name: "Spoiler" },
    h(
      "p",
      date ? `It is of the puzzle of ${dayName(date)}. ` : "",
      "If you have yet to play it, do that first.",
    ),
    actions(button("Show the review", show, { class: "primary" })),
  );
}
