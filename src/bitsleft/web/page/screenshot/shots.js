// @ts-check
// A screenshot on its way through the page. It is held in memory alone, while its view is shown.

/** @import { Keeping, PageReading } from "replies" */
/** @import { Query } from "../core/address.js" */
/** @import { Reply } from "../core/requests.js" */

import { send } from "../core/requests.js";
import { pixelsOf } from "./pixels.js";

/**
 * @typedef {object} Shot
 * @property {File} file
 * @property {string} address
 * @property {Reply<PageReading>} [read]
 * @property {{ word: string, pattern: string, doubt?: string }[]} rows Squares have no words. A row
 *   with a `doubt`, even an empty one, can be changed.
 * @property {boolean} [isSure] Whether no row is doubted, or the player has confirmed them.
 * @property {Reply<Keeping> & { date?: string }} [kept]
 */

/** @returns {Shot} */
export const shotOf = (/** @type {File} */ file) => ({
  file,
  address: URL.createObjectURL(file),
  rows: [],
});

export const cluesOf = (/** @type {Shot} */ { rows }) =>
  rows.map(({ word, pattern }) => `${word}=${pattern}`);

/**
 * @param {Shot} shot
 * @param {Query} lists
 */
export async function read(shot, lists) {
  const pixels = await pixelsOf(shot.file, shot.address);
  if (typeof pixels === "string") {
    shot.read = { refusal: { error: pixels, kind: "bad-input", ...NO_WAYS_OUT } };
    return;
  }
  const query = { ...lists, name: "The picture", across: pixels.width };
  shot.read = await send("read", query, pixels.data);
  if (!shot.read.data) return;
  const { clues, patterns, unsure, doubts } = shot.read.data;
  shot.rows = patterns.map((pattern, turn) => ({
    word: clues[turn]?.split("=")[0] ?? "",
    pattern,
    doubt: doubts[unsure.indexOf(turn + 1)],
  }));
  shot.isSure = !unsure.length;
}

const NO_WAYS_OUT = { corrections: [], other_words: [], board: null };
