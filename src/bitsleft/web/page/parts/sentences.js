// @ts-check
// The engine's sentences about a game, as the page shows them.

import { h } from "../core/dom.js";
import { dayName } from "./text.js";
import { inPalette } from "./tiles.js";

// A line may break after a question mark, even in the middle of a shape such as ?ATCH.
const SHAPE = /(\p{Lu}*\?[\p{Lu}?]+)/u;
const DATE = /\d{4}-\d\d-\d\d/g;

/** @returns {unknown[]} */
export function sentences(/** @type {string} */ text) {
  /** @type {string[]} */
  const parts = inPalette(text.replace(DATE, dayName)).split(SHAPE);
  return parts.map((part, place) => (place % 2 ? h("span.shape", part) : part));
}
