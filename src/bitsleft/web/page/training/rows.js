// @ts-check
// A board whose colours come from the program.

/** @import { Clue } from "replies" */
/** @import { Typist } from "../board/typing.js" */

import { draftRow, gameOf, oneBoard, plainTiles } from "../board/board.js";
import { h } from "../core/dom.js";
import { capitals } from "../parts/text.js";

export const newSeed = () => 1 + Math.floor(Math.random() * 1e9);

/**
 * @param {Typist} typist
 * @param {Clue[]} clues A word whose colours are not known has an empty pattern.
 * @param {{ lead: unknown, details: unknown, newGame: (() => void) | null }} parts
 */
export function colouredGame(typist, clues, parts) {
  const rows = clues.map(({ guess, pattern }, turn) =>
    h(
      "div.row",
      { key: turn },
      h("span.unseen", capitals(guess)),
      plainTiles(typist.setup.settings.length, guess, pattern),
    ),
  );
  const boards = oneBoard(typist, [...rows, draftRow(typist)]);
  return gameOf(typist, { boards, clues, ...parts, isOwn: true });
}
