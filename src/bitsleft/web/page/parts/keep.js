// The one tap that puts a finished game in the log.

import { anchor, passing } from "../core/address.js";
import { ask, errand, refresh, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { failure } from "./problems.js";

/** The real game's limit. A game that went on past it is kept as lost. */
export const LIMIT = 6;

export async function keep({ guesses, answer, date, mode, score, won }, replace = false) {
  const word = guesses.slice(0, LIMIT);
  // As text, since an address leaves out what is false.
  const result = { won: String(won ?? word.at(-1) === answer), score };
  const game = { word, answer, date, mode, ...result, replace };
  const { data } = await errand("kept", send("log/add", game));
  if (data) refresh("log", "log/stats");
}

/** Return the button, if this is a finished game of the real Wordle. */
export function keepButton(game, { settings, lists }) {
  const { guesses, answer, date, mode } = game;
  const finished = guesses.at(-1) === answer || guesses.length >= LIMIT;
  if (!finished || !lists.includes(settings.words)) return null;
  const isThis = (one) =>
    one.date === date &&
    one.mode === mode &&
    `${one.guesses}` === `${guesses.slice(0, LIMIT)}` &&
    one.answer === (answer ?? one.answer);
  if (passing.kept?.data || ask("log").data?.games.some(isThis)) {
    return h("a.button.done", anchor("?view=games"), "In My games");
  }
  return button("Add to My games", () => keep(game), { disabled: passing.kept?.pending });
}

export function keepFailure(game) {
  const refusal = passing.kept?.refusal;
  const replace = button("Replace it", () => keep(game, true));
  return refusal && failure(refusal, refusal.kind === "conflict" && replace);
}
