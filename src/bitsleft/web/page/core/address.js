// The address holds what one view shows, and nothing of any other. So reload, Back and a copied
// link all work, and nothing passes from one game to the next.

/** What is not worth a place in the address, such as an open bucket. It lasts until that changes. */
export let passing = {};

let drawPage = () => {};

export function whenChanged(callback) {
  drawPage = callback;
  addEventListener("popstate", moved);
}

export const redraw = () => drawPage();
export const get = (name) => new URLSearchParams(location.search).get(name);
export const getAll = (name) => new URLSearchParams(location.search).getAll(name);
export const pick = (names) => Object.fromEntries(names.map((name) => [name, get(name)]));

/** Return a query with some parameters changed. Null, false and "" remove one; a list repeats it. */
export function queryWith(changes, base = "") {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    query.delete(name);
    for (const item of [value].flat()) if (item || item === 0) query.append(name, item);
  }
  // These need no escape in a value, and a clue reads better without.
  const text = query.toString().replaceAll("%3D", "=").replaceAll("%2C", ",");
  return text && `?${text}`;
}

/** Change part of the address. A small change may `replace` it, and so leave no step for Back. */
export function go(changes, { replace = false } = {}) {
  moveTo(queryWith(changes, location.search), replace);
}

/** Go to another address, which keeps nothing of this one. */
export function open(query) {
  scrollTo({ top: 0 });
  moveTo(query, false);
}

/** Spell the address out more fully, during a drawing. */
export function amend(query) {
  if (query !== location.search) history.replaceState(null, "", location.pathname + query);
}

/** Return the attributes of a link that does what `go` does. */
export const link = (changes) => anchor(queryWith(changes, location.search), () => go(changes));

/** Return the attributes of a link that does what `open` does, unless told to `follow` otherwise. */
export function anchor(query, follow = () => open(query)) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  return { href: location.pathname + query, onclick };
}

export function setPassing(changes) {
  Object.assign(passing, changes);
  drawPage();
}

function moveTo(query, replace) {
  const method = replace || query === location.search ? "replaceState" : "pushState";
  history[method](null, "", location.pathname + query);
  moved();
}

function moved() {
  passing = {};
  drawPage();
}
