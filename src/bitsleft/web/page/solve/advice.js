// Asking for advice. Quick advice comes first, and the search refines it.

import { ask } from "../core/api.js";
import { familiarOnly, lossPenalty } from "./game.js";

const QUICK = "expected-score";
const SEARCHES = ["optimal", "lookahead"];
const MOST_ANSWERS = 300;

/** The advice that was drawn last. While only settings change, it stays until the next arrives. */
let last = {};

export const canProtect = (setup) => setup.boards === 1 && setup.strategy === "optimal";

/**
 * Return the `advice` to show, which is `busy` if it is about to be replaced, and the `deep`
 * search's reply. `valuing` is the query that values another word as the advice's own were.
 */
export function askAdvice(position, setup, sound) {
  const refines = SEARCHES.includes(setup.strategy);
  const query = { ...position, boards: setup.boards };
  const quickly = { ...query, strategy: refines && QUICK };
  const deeply = { ...query, "loss-penalty": canProtect(setup) && lossPenalty() };
  const listing = { familiar: setup.boards === 1 && familiarOnly(), candidates: MOST_ANSWERS };
  const quick = sound ? ask("suggest", { ...quickly, ...listing }) : {};
  const deep = refines && quick.data ? ask("suggest", { ...deeply, ...listing }) : {};
  const fresh = deep.data ?? quick.data;
  const about = [setup.boards, setup.settings.length, position.clue].join();
  if (fresh || last.about !== about) last = { about, advice: fresh };
  const valuing = { ...(deep.data ? deeply : quickly), candidates: 0 };
  return { advice: last.advice, busy: !fresh, deep, refusal: quick.refusal, valuing };
}
