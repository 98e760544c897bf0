// Small charts. Each stands beside its numbers, so a screen reader may pass over it.

import { h } from "../core/dom.js";
import { count, plural } from "./text.js";

export const bar = (share) =>
  h("span.bar", { "aria-hidden": true }, h("span", { "--share": share }));

/** Return a mark, with a bar that leans right for a gain and left for a cost. */
export function mark(name, text, lean) {
  const side = lean > 0 ? "good" : "bad";
  return h(
    "div.mark",
    h("small", name),
    h("span.lean", { "aria-hidden": true }, h("span", { class: side, "--share": Math.abs(lean) })),
    h("span.number", text),
  );
}

/** Return a column for each pair of a score and its number of games. */
export function histogram(pairs) {
  const most = Math.max(...pairs.map(([, games]) => games));
  const column = ([score, games]) =>
    h(
      "li",
      { "aria-label": `${score}: ${plural(games, "game")}` },
      h("small", count(games)),
      h("span", { "--share": games / most }),
      h("b", score),
    );
  return h("ol.histogram", { "aria-label": "Games by guesses" }, pairs.map(column));
}
