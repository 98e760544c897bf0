// @ts-check
// Pasted text waits here until it has been read. It may hold a private chat, so only the game in it
// ever reaches the address.

/** @import { Game } from "../parts/setup.js" */
/** @import { Entered } from "./link.js" */

import { setPassing } from "../core/address.js";
import { thisTab } from "../core/memory.js";
import { ask, mayPass } from "../core/requests.js";
import { waiting } from "../parts/panels.js";
import { holdsSquares, refusePaste, wordsIn } from "../parts/pasting.js";
import { problem } from "../parts/problems.js";
import { changeGame } from "./link.js";

export const hold = (/** @type {string} */ text) => thisTab.set("pasted", text);

/**
 * Put any pasted text on the board. Return what to show until that can be done.
 * @param {Entered} game
 * @param {Game} setup
 */
export function readPasted(game, setup) {
  /** @type {string | null} */
  const text = thisTab.get("pasted");
  if (!text) return null;
  // The address must not change during a drawing.
  const finish = (/** @type {() => void} */ step) => {
    hold("");
    queueMicrotask(step);
    return null;
  };
  if (!holdsSquares(text)) {
    const words = wordsIn(text, setup)?.map(({ word }) => word);
    if (!words) return finish(() => refusePaste(setup.settings.length));
    const guesses = words.length > 1 ? words : [...game.guesses, ...words];
    return finish(() => changeGame({ ...game, guesses }, { edit: 1 }));
  }
  const { data, refusal } = ask("recognise", { ...setup.options, share: text });
  if (refusal && !mayPass(refusal)) return finish(() => setPassing({ unpasted: refusal }));
  if (!data) return refusal ? problem(refusal) : waiting("Reading your squares…");
  const limit = data.max_guesses !== setup.usual.max_guesses && (data.max_guesses ?? "none");
  // Squares with no heading tell neither the day nor the mode.
  const told = data.mode ? { date: data.date, mode: data.mode, "max-guesses": limit } : {};
  const squared = { guesses: game.guesses, share: data.share ?? "" };
  return finish(() => changeGame(squared, { ...told, edit: 1 }));
}
