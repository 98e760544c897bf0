// @ts-check
// A typed word goes on the board at once, and comes back to be mended if the game refuses it.

/** @import { Query } from "../core/address.js" */

import { get, go, here, passing, setPassing, undo } from "../core/address.js";
import { inquire } from "../core/requests.js";
import { button } from "../parts/controls.js";
import { hintsOnly } from "../parts/preferences.js";
import { failure, sentencesOf } from "../parts/problems.js";
import { capitals } from "../parts/text.js";
import { draft, setDraft, type } from "./typing.js";

/**
 * Check the word that the last change added.
 * @param {string} word
 * @param {Query} position The one before it.
 */
export async function vet(word, position) {
  const added = here();
  const query = { ...position, word, "allow-unlisted": get("allow-unlisted") };
  const refusal = (await inquire("legal", query)).data?.refusal;
  // A player who has gone on hears of it with the game's other faults, and loses no work.
  if (!refusal || here() !== added || draft()) return;
  undo();
  setDraft(word);
  setPassing({ refusedWord: { word, ...refusal } });
}

/** Return why the word that was typed last is not on the board. */
export function refusedWord() {
  if (!passing.refusedWord) return null;
  const { word, kind, error } = passing.refusedWord;
  const insist = (/** @type {Query} */ changes) => () => {
    go(changes, { replace: true });
    type(word);
  };
  if (kind !== "unknown-word") {
    const relax = kind === "illegal-guess" && button("Use normal mode", insist({ mode: "normal" }));
    return failure({ error }, relax);
  }
  // A near spelling may be the answer.
  const near = hintsOnly() ? [] : sentencesOf(error).slice(1);
  const said = [`${capitals(word)} is not in the word list.`, ...near].join(" ");
  return failure({ error: said }, button("My game takes it", insist({ "allow-unlisted": 1 })));
}
