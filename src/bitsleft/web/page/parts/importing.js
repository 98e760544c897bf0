// A file of days, for the log or for the past answers. Days that differ are replaced only if asked.

import { passing } from "../core/address.js";
import { errand, inquire, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { refreshLog } from "../core/requests.js";
import { button, fileButton, nameOf } from "./controls.js";
import { waiting } from "./panels.js";
import { failure, notes } from "./problems.js";
import { save } from "./sharing.js";
import { count, plural } from "./text.js";

export async function upload(route, file, more) {
  const sent = send(route, { name: nameOf(file), ...more }, file);
  const { data } = await errand(
    route,
    sent.then((reply) => ({ ...reply, file, more })),
  );
  if (data) refreshLog("history");
}

export const importButton = (route, label) => fileButton(label, (file) => upload(route, file));

async function saveExport(route, name) {
  const { data } = await errand(route, inquire(route));
  if (data) save(new File([data.csv], `bitsleft-${name}.csv`, { type: "text/csv" }));
}

export const exportButton = (route, name, label) => button(label, () => saveExport(route, name));
export const exportFailure = (route) => passing[route]?.refusal && failure(passing[route].refusal);

/** Return how the latest import went. */
export function importOutcome(route) {
  const { pending, data, refusal, file, more } = passing[route] ?? {};
  if (pending) return waiting("Reading the file…");
  if (refusal) {
    const replace = button("Replace them", () => upload(route, file, { ...more, replace: true }));
    return failure(refusal, refusal.kind === "conflict" && replace);
  }
  if (!data) return null;
  // A file of games is taken for one, whichever button it was given to.
  const text = changeText(data, "games" in data ? "game" : "answer");
  return [h("p.good", { role: "status", reveal: text }, text), notes(data.notes)];
}

function changeText({ added, completed, replaced }, unit) {
  if (!(added || completed || replaced)) return "That file has nothing new.";
  const more = [
    completed ? `, completed ${count(completed)}` : "",
    replaced ? ` and replaced ${count(replaced)}` : "",
  ];
  return `Added ${plural(added, unit)}${more.join("")}.`;
}
