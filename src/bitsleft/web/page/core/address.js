// @ts-check
// The address holds what one view shows, and nothing of any other. So reload, Back and a copied
// link all work, and nothing passes from one game to the next. It is all in the fragment, which no
// host is sent. Here it is written as a query, such as "?view=solve&clue=crane=bbybg".

import { preferences, preferred } from "./memory.js";

/** @typedef {string | number | boolean | null | undefined} Value */
/** @typedef {Record<string, Value | Value[]>} Query */
/** @typedef {{ query: string, preferred: Query }} Step What Undo goes back to. */

const STEPS_KEPT = 100;

/**
 * What is not worth a place in the address, such as an open bucket. It lasts until that changes.
 * @type {Record<string, any>}
 */
export let passing = {};

/** The address that the last change or Undo replaced. Going elsewhere replaces none. */
export let replaced = "";

let drawPage = () => {};

/** @type {Map<string, Step[]>} Those of the addresses that were left for another view. */
const stepsLeft = new Map();

/** @returns {Step[]} */
const steps = () => history.state?.steps ?? [];

export const here = () => location.hash.replace("#", "?");
export const redraw = () => drawPage();
export const get = (/** @type {string} */ name) => new URLSearchParams(here()).get(name);
export const getAll = (/** @type {string} */ name) => new URLSearchParams(here()).getAll(name);
export const pick = (/** @type {string[]} */ names) =>
  Object.fromEntries(names.map((name) => [name, get(name)]));
export const without = (/** @type {string[]} */ names) =>
  Object.fromEntries(names.map((name) => [name, null]));

const hrefOf = (/** @type {string} */ query) => location.pathname + query.replace("?", "#");

/** Return the whole link to an address. */
export const linkTo = (/** @type {string} */ query) => location.origin + hrefOf(query);

/**
 * Draw now, and after each change. `arrive` comes first if the address is from outside the page.
 * @param {() => void} draw
 * @param {() => void} arrive
 */
export function followAddress(draw, arrive) {
  const follow = () => {
    [passing, replaced] = [{}, ""];
    if (!history.state) {
      amend(here() || location.search);
      arrive();
    }
    draw();
  };
  addEventListener("popstate", follow);
  follow();
  drawPage = draw;
}

/**
 * Return a query with some parameters changed. Null, false and "" remove one; a list repeats it.
 * @param {Query} changes
 */
export function queryWith(changes, base = "") {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    query.delete(name);
    for (const item of [value].flat()) if (item || item === 0) query.append(name, String(item));
  }
  // These need no escape in a value, and a clue reads better without.
  const text = query.toString().replaceAll("%3D", "=").replaceAll("%2C", ",");
  return text && `?${text}`;
}

/**
 * Change part of the address, and any preferences to `prefer`. A small change may `replace` the
 * address, and so leave no step for Back.
 * @param {Query} changes
 * @param {{ replace?: boolean, prefer?: Query }} [options]
 */
export function go(changes, { replace = false, prefer = {} } = {}) {
  const step = { query: here(), preferred: preferred(Object.keys(prefer)) };
  const query = queryWith(changes, here());
  // To look at another guess changes nothing that Undo should.
  const isLook = gist(query) === gist(here()) && !Object.keys(prefer).length;
  setPreferences(prefer);
  moveTo(query, replace, isLook ? steps() : [...steps(), step].slice(-STEPS_KEPT), here());
}

/** Put another address in this one's place, as a change that can be undone. */
export function become(/** @type {string} */ query) {
  const [old, next] = [new URLSearchParams(here()), new URLSearchParams(query)];
  const values = [...next.keys()].map((name) => [name, next.getAll(name)]);
  go({ ...without([...old.keys()]), ...Object.fromEntries(values) });
}

export const canUndo = () => steps().length > 0;

export function undo() {
  const last = steps().at(-1);
  if (!last) return;
  setPreferences(last.preferred);
  moveTo(last.query, true, steps().slice(0, -1), here());
}

/** Go to another address, which keeps nothing of this one, and may `replace` it for Back. */
export function open(/** @type {string} */ query, replace = false) {
  stepsLeft.set(here(), steps());
  scrollTo({ top: 0 });
  moveTo(query, replace, stepsLeft.get(query) ?? [], "");
}

/** Spell the address out more fully, during a drawing. */
export function amend(/** @type {string} */ query) {
  if (query === here() && history.state) return;
  history.replaceState({ steps: steps() }, "", hrefOf(query));
}

/** Return the attributes of a link that does what `go` does. */
export const link = (/** @type {Query} */ changes) =>
  anchor(queryWith(changes, here()), () => go(changes));

/** Return the attributes of a link that does what `open` does, unless told to `follow` otherwise. */
export function anchor(/** @type {string} */ query, follow = () => open(query)) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  return { href: hrefOf(query), onclick };
}

export function setPassing(/** @type {object} */ changes) {
  Object.assign(passing, changes);
  drawPage();
}

function gist(/** @type {string} */ query) {
  const parameters = new URLSearchParams(queryWith({ guess: null }, query));
  parameters.sort();
  return parameters.toString();
}

function setPreferences(/** @type {Query} */ values) {
  for (const [name, value] of Object.entries(values)) preferences.set(name, value);
}

/**
 * @param {string} query
 * @param {boolean} replace
 * @param {Step[]} steps
 * @param {string} from
 */
function moveTo(query, replace, steps, from) {
  const method = replace || query === here() ? "replaceState" : "pushState";
  history[method]({ steps }, "", hrefOf(query));
  [passing, replaced] = [{}, from];
  drawPage();
}
