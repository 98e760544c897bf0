// The row being typed, and the keys that act on the board from anywhere on the page.

import { passing, redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { PLAIN_TEXT } from "../parts/controls.js";
import { capitals } from "../parts/text.js";
import { colour, focusDone, focusLastRow, tryWord, undo } from "./moves.js";
import { readRows } from "./rows.js";

const TEXT_FIELDS = "textarea, input[type=text]:not(#entry)";
const touchScreen = matchMedia("(pointer: coarse)");

export const entry = () => document.getElementById("entry");

/** The game that was drawn last. */
let shown = null;
/** The letters typed, and the rows that they follow. They outlast a change of settings. */
let typed = { after: null, text: "" };

const words = () =>
  readRows()
    .map((row) => row.word)
    .join();
const draft = () => (typed.after === words() ? typed.text : "");

function setDraft(text) {
  typed = { after: words(), text };
  redraw();
}

function retype(word) {
  setDraft([...word].slice(0, -1).join(""));
  entry()?.focus({ preventScroll: true });
}

export const takeKeysFor = (setup) => (shown = setup);

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
  if (ctrlKey || metaKey || altKey || isComposing || target.matches(TEXT_FIELDS)) return;
  if (!document.querySelector(".boards")) return;
  // A menu or a date keeps its digits. Letters would change it, and are meant for the board.
  const isLetter = /^(\p{L}|Dead)$/u.test(key);
  if (!isLetter && target.matches("select, input[type=date]")) return;
  if (usedAsCommand(key, target === entry(), shown)) event.preventDefault();
  else if (/^(\S|Backspace|Dead)$/u.test(key)) entry()?.focus({ preventScroll: true });
});

/** Act on a key that concerns the last row, and return whether it was one. */
function usedAsCommand(key, inField, setup) {
  const rows = readRows();
  if (draft()) return false;
  // The word that the player means to mend has left the board already.
  if (key === "Backspace" && passing.refusedWord) {
    const { word } = passing.refusedWord;
    passing.refusedWord = null;
    retype(word);
    return true;
  }
  if (!rows.length) return false;
  const turn = rows.length - 1;
  const place = /^\d$/.test(key) && !/\d/.test(setup.alphabet) ? (Number(key) + 9) % 10 : Infinity;
  if (key === "Backspace") {
    undo(setup);
    retype(rows[turn].word);
  } else if (key === "ArrowUp" && inField) {
    focusLastRow();
  } else if (key === "Enter" && inField) {
    // Players press it by habit after a word, which is not yet coloured.
    focusDone();
  } else if (setup.boards === 1 && place < setup.settings.length) {
    colour({ board: 0, turn, place }, setup);
    focusDone();
  } else return false;
  return true;
}

export function blankTiles(length, letters = [], cursor = -1) {
  const tile = (_, place) =>
    h("span.tile", { class: place === cursor && "cursor" }, letters[place]);
  return h("div.tiles", { "aria-hidden": true }, Array.from({ length }, tile));
}

/** Return the row being typed. A real field lies over it, for phones and screen readers. */
export function draftRow(setup) {
  const letters = [...capitals(draft())];
  const read = (event) => readField(event, setup);
  return h(
    "div.row.draft",
    blankTiles(setup.settings.length, letters, letters.length),
    h("input", {
      ...PLAIN_TEXT,
      id: "entry",
      "aria-label": "Next guess",
      value: draft(),
      oninput: read,
    }),
  );
}

function readField({ target: field, isComposing }, setup) {
  const { length, language } = setup.settings;
  const isLetter = (letter) => /[\p{L}\p{M}]/u.test(letter) || setup.alphabet.includes(letter);
  const text = field.value.normalize("NFC").toLocaleLowerCase(language ?? "en");
  const letters = [...text].filter(isLetter).slice(0, length);
  if (letters.length < length) {
    // An accent may be waiting for its letter, and a change to the field would lose it.
    if (!isComposing) field.value = letters.join("");
    return setDraft(field.value);
  }
  // Leaving the field ends the composing, and puts away a keyboard that would hide the tiles.
  const leave = isComposing || touchScreen.matches;
  field.value = typed.text = "";
  if (leave) {
    field.blur();
    // The keyboard may yet hand the same word over, to wherever the caret is.
    getSelection().removeAllRanges();
  }
  tryWord(letters.join(""), setup);
  if (leave || !entry()) focusDone();
}
