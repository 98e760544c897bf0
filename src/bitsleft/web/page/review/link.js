// @ts-check
// A review's address. Its words are veiled, so that the link itself spoils nothing.

/** @import { Query } from "../core/address.js" */

import { anchor, get, go, open, pick, queryWith, without } from "../core/address.js";
import { LISTS, PRIOR, thisTab } from "../core/memory.js";
import { LIMIT } from "../parts/keep.js";

/** @typedef {{ guesses: string[], answer: string, share: string }} Entered */
/** @typedef {{ guesses: string[], answer?: string | null, share?: string }} Given */

/** What a review is marked with, and whether its game was only `practice`. */
const MARKING = [
  "date",
  "mode",
  ...LISTS,
  ...PRIOR,
  "max-guesses",
  "familiar",
  "allow-unlisted",
  "practice",
];

/** @type {Entered} */
export const NO_GAME = { guesses: [], answer: "", share: "" };

export const marking = () => pick(MARKING);

const wordsOf = (/** @type {string} */ text) => text.split(/[\s,;]+/).filter(Boolean);

function veil(/** @type {Given} */ { guesses, answer, share }) {
  if (!(guesses.length || answer || share)) return null;
  const texts = [guesses.join(), answer ?? "", ...(share ? [share] : [])];
  const bytes = new TextEncoder().encode(JSON.stringify(texts));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

function unveil(/** @type {string} */ veiled) {
  const bytes = atob(veiled.replaceAll("-", "+").replaceAll("_", "/"));
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0)));
  const [played, answer = "", share = ""] = JSON.parse(text).map(String);
  return { guesses: wordsOf(played), answer, share };
}

/** @returns {Entered | null} The address's game, or null if it is damaged. */
export function readGame() {
  const veiled = get("game");
  if (!veiled) {
    // An address may be written by hand, where three words or more end in the answer,
    // unless they fill the board.
    const [guesses, share] = [wordsOf(get("played") ?? ""), get("share") ?? ""];
    const full = guesses.length === Number(get("max-guesses") ?? LIMIT);
    const last = !share && guesses.length > 2 && !full ? guesses.at(-1) : "";
    return { guesses, answer: get("answer") || last || "", share };
  }
  try {
    return unveil(veiled);
  } catch {
    return null;
  }
}

export const isGiven = (/** @type {Given} */ game) => veil(game) !== null;

/**
 * @param {Given} game
 * @param {Query} settings
 */
export function addressOf(game, settings) {
  const kept = Object.fromEntries(MARKING.map((name) => [name, settings[name]]));
  return queryWith({ view: "review", ...kept, game: veil(game) });
}

// The answer is left out, since it may be given after the rest.
const nameOf = (/** @type {Given} */ { guesses, share = "" }) => `seen ${guesses} ${share}`;

/** Whether this tab made the game or has been told to show it, so that it spoils nothing. */
export const isSeen = (/** @type {Given} */ game) => Boolean(thisTab.get(nameOf(game)));
export const markSeen = (/** @type {Given} */ game) => thisTab.set(nameOf(game), 1);

/**
 * Change the game on the board. With `edit` it stays there, and without it is reviewed.
 * @param {Given} game
 * @param {Query} changes
 */
export function changeGame(game, changes) {
  markSeen(game);
  const written = { ...without(["played", "answer", "share", "edit"]), game: veil(game) };
  go({ ...written, ...changes }, { replace: Boolean(changes.edit) });
}

/**
 * @param {Given} game
 * @param {Query} settings
 */
export function reviewLink(game, settings) {
  const address = addressOf(game, settings);
  return anchor(address, () => {
    markSeen(game);
    open(address);
  });
}
