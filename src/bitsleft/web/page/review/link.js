// A review's address. Its words are veiled, so that the link itself spoils nothing.

import { anchor, get, open, queryWith } from "../core/address.js";
import { LISTS, PRIOR, thisTab } from "../core/memory.js";
import { LIMIT } from "../parts/keep.js";

/** What a review is marked with, beside its own day and mode. */
export const MARKING = [...LISTS, ...PRIOR, "max-guesses", "familiar"];

export const wordsOf = (text) => (text ?? "").split(/[\s,;]+/).filter(Boolean);

const veil = (texts) =>
  btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(texts))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

function unveil(veiled) {
  const bytes = atob(veiled.replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0))));
}

/** Return the address's game as {guesses, answer, share}, or null if it is damaged. */
export function readGame() {
  if (!get("game")) {
    // An address may be written by hand, where three words or more end in the answer,
    // unless they fill the board.
    const [guesses, share] = [wordsOf(get("played")), get("share") ?? ""];
    const full = guesses.length === Number(get("max-guesses") ?? LIMIT);
    const last = !share && guesses.length > 2 && !full ? guesses.at(-1) : "";
    return { guesses, answer: get("answer") || last, share };
  }
  try {
    const [played, answer = "", share = ""] = unveil(get("game")).map(String);
    return { guesses: wordsOf(played), answer, share };
  } catch {
    return null;
  }
}

export const isGiven = ({ guesses, answer, share }) => Boolean(guesses.length || answer || share);

export function addressOf(game, settings) {
  const { guesses, share = "" } = game;
  const answer = game.answer ?? "";
  const kept = ["date", "mode", ...MARKING].map((name) => [name, settings[name]]);
  const veiled = isGiven(game) && veil([guesses.join(), answer, ...(share ? [share] : [])]);
  return queryWith({ view: "review", ...Object.fromEntries(kept), game: veiled });
}

// The answer is left out, since it may be given after the rest.
const nameOf = ({ guesses, share = "" }) => `seen ${guesses} ${share}`;

/** Whether this tab made the game or has been told to show it, so that it spoils nothing. */
export const isSeen = (game) => Boolean(thisTab.get(nameOf(game)));
export const markSeen = (game) => thisTab.set(nameOf(game), 1);

export function openReview(game, settings) {
  markSeen(game);
  open(addressOf(game, settings));
}

export const reviewLink = (game, settings) =>
  anchor(addressOf(game, settings), () => openReview(game, settings));
