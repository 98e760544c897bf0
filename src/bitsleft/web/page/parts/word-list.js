// @ts-check
// A list of words that may be long: its first few, or all of it with a search.

import { passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { PLAIN_TEXT, showMore } from "./controls.js";
import { capitals, count, decent, someWords } from "./text.js";

/**
 * @param {string} name Tells it from the other lists on the page.
 * @param {string[]} words
 * @param {number} few
 */
export function wordList(name, words, few) {
  const [opened, sought] = [`all ${name}`, `sought in ${name}`];
  const more = words.length > few && showMore(opened, `Show or search all ${count(words.length)}`);
  if (!passing[opened]) return h("div.stack.close", h("p.words", someWords(words, few)), more);
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    setPassing({ [sought]: capitals(target.value.trim()) });
  const label = "Search these words";
  /** @type {string[]} */
  const all = decent(words).map(capitals);
  const found = all.filter((word) => word.includes(passing[sought] ?? ""));
  return h(
    "div.stack.close",
    h("input", { ...PLAIN_TEXT, placeholder: label, "aria-label": label, oninput }),
    h("p.words", found.join(" ") || "None of them has those letters in that order."),
    more,
  );
}
