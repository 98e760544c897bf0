// What is asked before a review is shown: which word was the answer, and whether it may be seen.

import { get, pick, redraw, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button, wordForm } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { capitals, dayName, guesses as inGuesses } from "../parts/text.js";
import { isWin } from "../parts/tiles.js";
import { MARKING, markSeen, openReview } from "./link.js";

export const editButton = () => button("Edit", () => setPassing({ editing: true }));

/** Return whether the answer would be a guess of ours. `known` is that of a day that is over. */
export function lacksAnswer({ guesses, answer }, { patterns, answer: known }) {
  if (answer) return false;
  if (!patterns.length) return !(get("date") && known === guesses.at(-1).toLowerCase());
  // With a word for each row, the squares are enough.
  return guesses.length !== patterns.length && !known;
}

/** Return the words to send. A few of a game's words cannot be marked, so then there are none. */
export function wordsToMark({ guesses }, { patterns }) {
  const needed = patterns.length - isWin(patterns.at(-1));
  return guesses.length < needed ? [] : guesses;
}

export function whichAnswer(game, { patterns, answer: known }) {
  const { guesses } = game;
  const settings = pick(["date", "mode", ...MARKING]);
  const give = (answer, more) => openReview({ ...game, answer, ...more }, settings);
  const last = guesses.at(-1);
  const [shared, lone] = [patterns.length > 0, guesses.length === 1];
  const choices = [
    (!shared || lone) &&
      button(`It was ${capitals(last)}`, () => give(last, shared && { guesses: [] }), {
        class: "primary",
      }),
    !shared && known && get("date") && button("That day's answer", () => give(known)),
  ];
  return panel(
    "What was the answer?",
    {},
    shared
      ? h("p", `The squares show ${inGuesses(patterns.length)}, and do not tell which word it was.`)
      : h(
          "p",
          `If ${capitals(last)} did not win the game, give the word that you were looking for.`,
        ),
    choices.some(Boolean) && actions(choices),
    wordForm(choices.some(Boolean) ? "Another word" : "The answer", "Review", give),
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
