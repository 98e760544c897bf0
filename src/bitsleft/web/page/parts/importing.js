// A file of days, for the log or for the past answers. Days that differ are replaced only if asked.

import { passing } from "../core/address.js";
import { errand, inquire, refresh, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, fileButton, nameOf } from "./controls.js";
import { waiting } from "./panels.js";
import { failure, notes } from "./problems.js";
import { count, plural } from "./text.js";

export async function upload(route, file, more) {
  const sent = send(route, { name: nameOf(file), ...more }, file);
  const { data } = await errand(
    route,
    sent.then((reply) => ({ ...reply, file, more })),
  );
  if (data) refresh("history", "log", "log/stats");
}

export const importButton = (route) => fileButton("Import a file", (file) => upload(route, file));

async function save(route, name) {
  const { data } = await errand(route, inquire(route));
  if (!data) return;
  const href = URL.createObjectURL(new Blob([data.csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `bitsleft-${name}.csv` }).click();
}

export const exportButton = (route, name, label = "Export") =>
  button(label, () => save(route, name));
export const exportFailure = (route) => passing[route]?.refusal && failure(passing[route].refusal);

/** Return how the latest import went. A `unit` is what the file has for each day. */
export function importOutcome(route, unit) {
  const { pending, data, refusal, file, more } = passing[route] ?? {};
  if (pending) return waiting("Reading the file…");
  if (refusal) {
    const replace = button("Replace them", () => upload(route, file, { ...more, replace: true }));
    return failure(refusal, refusal.kind === "conflict" && replace);
  }
  if (!data) return null;
  return [h("p.good", { role: "status" }, changeText(data, unit)), notes(data.notes)];
}

function changeText({ added, completed, replaced }, unit) {
  if (!(added || completed || replaced)) return "That file has nothing new.";
  const more = [
    completed ? `, completed ${count(completed)}` : "",
    replaced ? ` and replaced ${count(replaced)}` : "",
  ];
  return `Added ${plural(added, unit)}${more.join("")}.`;
}
