// The settings of the game in hand. They begin as the player's preferences, and then live in its
// address, where Play on and a link's own settings go no further.

import { get, go, open, pick, queryWith } from "../core/address.js";
import { LISTS, PRIOR, RULES, SETTINGS, preferences, preferred, thisTab } from "../core/memory.js";
import { askSetup } from "../parts/settings.js";

// A limit suits one number of boards, and a forgotten one would hide the risk of losing.
const REMEMBERED = SETTINGS.filter((name) => name !== "max-guesses");

// An address with settings and no game is a bookmark, which holds for each game of the visit.
if (!["view", "clue", "pending", "via"].some(get))
  thisTab.set("bookmark", queryWith(pick(SETTINGS)));

export const newSettings = () => ({
  ...preferred(REMEMBERED),
  ...Object.fromEntries(new URLSearchParams(thisTab.get("bookmark") ?? "")),
});

export function newGame() {
  preferences.set("unfinished", null);
  open(queryWith(newSettings()));
}

/** Change the address, and prefer its changed settings for the games to come. */
export function choose(changes, options) {
  for (const name of Object.keys(changes)) {
    if (REMEMBERED.includes(name)) preferences.set(name, changes[name]);
    thisTab.set("bookmark", queryWith({ [name]: null }, thisTab.get("bookmark") ?? ""));
  }
  go(changes, options);
}

/** The preference counts too, so that Back or a link never shows advice that was not wanted. */
export const hintsOnly = () => !get("via") && Boolean(get("hints") || preferences.get("hints"));

/** Return the game's setup, with the `options` that ask for the same game. */
export function askGame() {
  const options = pick([...LISTS, ...PRIOR, ...RULES]);
  if (options.boards > 1) options.mode = "normal";
  if (get("played-on")) options["max-guesses"] = "none";
  const { setup, refusal } = askSetup(options, "solve");
  const today = setup?.settings.date;
  // The day stays with the game, for its review and the log, under a prior that does not use it.
  const date = get("date") ?? today;
  options.date = today && date;
  return { setup: !refusal && setup && { ...setup, date, options }, refusal };
}
