// @ts-check
// Text can be pasted anywhere on the page, or by a button, since a phone has no key for it.

import { passing, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { failure } from "./problems.js";

/** The fields that keep what is typed or pasted in them. */
export const TEXT_FIELDS = "textarea, input[type=text]:not(#entry), dialog *";

const SQUARES = /[🟩🟨🟧🟦🟪⬛⬜]|_square:/u;

// A game of 32 boards, with all its colours, is shorter.
const LONGEST_LIST = 10_000;

export const holdsSquares = (/** @type {string} */ text) => SQUARES.test(text);

/**
 * A letter that the list lacks counts too, since it may only have an accent more.
 * @param {string} character
 * @param {string} alphabet
 */
export const isLetter = (character, alphabet) =>
  /[\p{L}\p{M}]/u.test(character) || alphabet.includes(character);

/** @type {(text: string) => void} */
let take = () => {};

export function whenPasted(/** @type {typeof take} */ callback) {
  take = callback;
  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    if (target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const text = clipboardData?.getData("text");
    event.preventDefault();
    if (text?.trim()) take(text);
  });
}

export function pasteButton(label = "Paste") {
  const paste = async () => {
    const text = await navigator.clipboard?.readText().catch(() => "");
    if (text?.trim()) take(text);
    else setPassing({ pasteByHand: true });
  };
  if (!passing.pasteByHand) return button(label, paste, { class: "paste" });
  const oninput = (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => {
    const text = target.value;
    target.value = "";
    take(text);
  };
  const hint = "Copy the text, then paste it in this box";
  return h("textarea.by-hand", { rows: 2, placeholder: hint, "aria-label": hint, oninput });
}

/**
 * Return the words of a pasted list, each with its colours if it has any, or null for other text.
 * @param {string} text
 * @param {{ alphabet: string, settings: { length: number } }} setup
 */
export function wordsIn(text, { alphabet, settings: { length } }) {
  if (text.length > LONGEST_LIST) return null;
  const isWord = (/** @type {string} */ one) =>
    [...one].length === length && [...one].every((tile) => isLetter(tile, alphabet));
  const colours = `[byg]{${length}}`;
  const clue = new RegExp(`[=:\\s]+((?:,*${colours})+,*)(?=\\s|$)`, "g");
  /** @type {{ word: string, patterns: string[] }[]} */
  const found = [];
  const parts = text.normalize("NFC").toLowerCase().split(clue);
  for (const [place, part] of parts.entries()) {
    const last = found.at(-1);
    if (place % 2 && last) last.patterns = part.split(",");
    else {
      // People number their lines, and put arrows or commas between words.
      const words = part.split(/(?:^|\s)\d{1,2}[.):]\s|\s[-–=]?>?\s|[\s,;→]/).filter(Boolean);
      if (!words.every(isWord)) return null;
      found.push(...words.map((word) => ({ word, patterns: [] })));
    }
  }
  return found.length ? found : null;
}

export function refusePaste(/** @type {number} */ length) {
  const error = `That is neither a game's squares nor words of ${length} letters.`;
  setPassing({ unpasted: { error } });
}

export const pasteFailure = () =>
  passing.unpasted && failure(passing.unpasted, pasteButton("Paste again"));
