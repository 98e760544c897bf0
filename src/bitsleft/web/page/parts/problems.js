// The server's messages, as a player should meet them.

import { retry } from "../core/api.js";
import { h } from "../core/dom.js";
import { mayPass } from "../core/requests.js";
import { actions, button } from "./controls.js";
import { capitals } from "./text.js";
import { tiles } from "./tiles.js";

const NAMES_AN_OPTION = /“[a-z-]+(=[^”]*)?”|`| --/;
const CLUE = /(?<![\p{L}\p{M}'=])((?:[\p{L}\p{M}]+=)?[byg]{3,})(?![\p{L}\p{M}'])/u;
const NEAR_SPELLINGS = /(?<=Did you mean )[^?]*/;

const inCapitals = (words) => words.split(" or ").map(capitals).join(" or ");

export const sentencesOf = (text) => text.split(/(?<=[.?]) (?=[A-Z])/);

/** Return a message with tiles for its clues, and none of its advice for a terminal. */
export function prose(text) {
  const kept = sentencesOf(text).filter((one, place) => !place || !NAMES_AN_OPTION.test(one));
  const asTiles = (clue) => (clue.includes("=") ? tiles(...clue.split("=")) : tiles(null, clue));
  const parts = kept.join(" ").replace(NEAR_SPELLINGS, inCapitals).split(CLUE);
  return parts.map((part, place) => (place % 2 ? asTiles(part) : part));
}

export const notes = (texts) => texts.map((text) => h("p.note", prose(text)));

/** Return a refusal with its ways out. */
export function problem({ error, kind = "", title = "" }, ...waysOut) {
  return h(
    "div.problem",
    { role: "alert", reveal: error },
    title && h("h2", title),
    h("p", prose(error)),
    actions(waysOut, mayPass({ kind }) && button("Try again", retry)),
  );
}

/** Return the refusal of a request that is sent only once, so that `retry` would not repeat it. */
export const failure = ({ error }, ...waysOut) => problem({ error }, waysOut);
