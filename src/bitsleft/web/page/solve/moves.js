// What a player does to the board: add a word, colour it, settle it or take it back.

import { get, setPassing } from "../core/address.js";
import { inquire } from "../core/api.js";
import { once } from "../core/taps.js";
import { cluesOf, readRows, settled, unsolved, withPattern, withWord, writeRows } from "./rows.js";

const NEXT_COLOUR = { b: "y", y: "g", g: "b" };

export const tileId = ({ board, turn, place }) => `tile-${board}-${turn}-${place}`;

export const focusDone = () => document.getElementById("done")?.focus({ preventScroll: true });

export function focusLastRow() {
  const rows = readRows();
  const board = rows.at(-1).patterns.findIndex(Boolean);
  document.getElementById(tileId({ board, turn: rows.length - 1, place: 0 }))?.focus();
}

const addWord = (word, setup) => writeRows(withWord(readRows(), word, setup.boards), setup);

/** Add a typed word at once, and take it off again if the server refuses it. */
export async function tryWord(word, setup) {
  const before = readRows();
  addWord(word, setup);
  const position = { clue: cluesOf(before), "allow-unlisted": get("allow-unlisted") };
  const { data } = await inquire("legal", { ...setup.options, ...position, word });
  const rows = readRows();
  if (!data?.refusal || rows[before.length]?.word !== word) return;
  writeRows(rows.toSpliced(before.length, 1), setup, { replace: true });
  setPassing({ refusedWord: { word, ...data.refusal } });
}

/** Return the click handler that plays a word of the advice, whose tiles then want colouring. */
export const play = (word, setup) =>
  once((event) => {
    event.stopPropagation();
    addWord(word, setup);
    if (event.detail) focusDone();
    else focusLastRow();
  });

/** Give a tile its next colour. Back undoes the reopening of a row, and not each tap. */
export function colour(at, setup) {
  const rows = readRows();
  const { word, patterns, pending } = rows[at.turn];
  const marks = [...word].map((_, place) => patterns[at.board][place] ?? "b");
  marks[at.place] = NEXT_COLOUR[marks[at.place]] ?? "b";
  writeRows(withPattern(rows, at, marks.join("")), setup, { replace: pending });
}

export const settle = (setup) => writeRows(settled(readRows()), setup, { replace: true });

/** Make the last row a board's answer. If no other board is left to colour, settle it. */
export function markWon(board, setup) {
  const rows = readRows();
  const turn = rows.length - 1;
  const won = withPattern(rows, { turn, board }, "g".repeat([...rows[turn].word].length));
  writeRows(unsolved(won, setup.boards).length ? won : settled(won), setup, { replace: true });
}

export const undo = (setup) => writeRows(readRows().slice(0, -1), setup);
