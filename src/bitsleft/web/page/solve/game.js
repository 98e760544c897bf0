// The settings of the game in hand. They begin as the player's preferences, and then live in its
// address, where Play on and a link's own settings go no further.

import { get, go, open, pick, queryWith } from "../core/address.js";
import { LISTS, PRIOR, RULES, SETTINGS, preferences, preferred } from "../core/memory.js";
import { askSetup } from "../parts/settings.js";

const SAFETY_FIRST = 100;

/** An address with settings and no game is a bookmark, which holds for each game of the visit. */
const bookmarked = Object.fromEntries(
  Object.entries(pick(SETTINGS)).filter(
    ([, value]) => value && !get("view") && !get("clue") && !get("pending"),
  ),
);

export const newSettings = () => ({ ...preferred(SETTINGS), ...bookmarked });

export const newGame = () => open(queryWith(newSettings()));

/** Change the address, and prefer its changed settings for the games to come. */
export function choose(changes, options) {
  for (const name of SETTINGS.filter((setting) => setting in changes)) {
    preferences.set(name, changes[name]);
    delete bookmarked[name];
  }
  go(changes, options);
}

export const familiarOnly = () => get("familiar") !== "0";
export const protecting = () => Boolean(get("protect"));
export const lossPenalty = () => protecting() && SAFETY_FIRST;

/** The preference counts too, so that Back or a link never shows advice that was not wanted. */
export const hintsOnly = () => !get("via") && Boolean(get("hints") || preferences.get("hints"));

/** Return the game's setup, with the `options` that ask for the same game. */
export function askGame() {
  const options = pick([...LISTS, ...PRIOR, ...RULES]);
  if (options.boards > 1) options.mode = "normal";
  let { setup, refusal } = askSetup(options, "solve");
  if (setup?.ready && setup.boards > 1 && setup.settings.prior === "daily") {
    // Games of several boards draw their own answers, and take no account of Wordle's.
    options.prior = "blind";
    const other = askSetup(options, "boards");
    [setup, refusal] = [
      other.setup?.ready ? other.setup : { ...setup, ready: false },
      other.refusal,
    ];
  }
  const today = setup?.settings.date;
  const date = today && (get("date") ?? today);
  return { setup: !refusal && setup && { ...setup, date, options: { ...options, date } }, refusal };
}
