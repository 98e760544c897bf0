// Panels, and the figures, tables and signs of waiting that stand in them.

import { ask, poll } from "../core/api.js";
import { h } from "../core/dom.js";

/** Return a titled region. While `busy`, what it shows is about to be replaced. */
export function panel(title, options, ...content) {
  const { aside, busy = false, name = title, ...more } = options;
  return h(
    "section.panel",
    { key: name, "aria-label": name, "aria-busy": busy, ...more },
    h("header", h("h2", title), aside),
    content,
  );
}

export function figure(value, label) {
  return h("div.figure", h("strong", value), " ", h("span", label));
}

export function table(columns, rows) {
  const heads = columns.map((name) => h("th", { scope: "col" }, name));
  return h("div.table", h("table", h("thead", h("tr", heads)), h("tbody", rows)));
}

export const badge = (text, kind) => h("span.badge", { class: kind, role: "status" }, text);

export const waiting = (text) => h("p.waiting", { role: "status" }, text);

export const progressBar = (label, { done, total }) =>
  h("progress", { "aria-label": label, max: 1, value: total ? done / total : 0 });

/** Return a sign of waiting for a long request. `soFar` shows the first guesses that lead. */
export function waitingFor(route, text, soFar) {
  const progress = ask("progress").data?.[route];
  poll("progress");
  return [
    waiting(text),
    progress?.total > 0 && progressBar(text, progress),
    progress?.leaders.length > 0 && soFar?.(progress.leaders),
  ];
}
