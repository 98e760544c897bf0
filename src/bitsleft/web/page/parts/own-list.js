// A word list of the player's own, chosen as a file. It is kept, so that a game can name it.

import { get, passing, setPassing } from "../core/address.js";
import { errand, refresh, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { actions, button, fileButton, nameOf } from "./controls.js";
import { waiting } from "./panels.js";
import { failure, notes } from "./problems.js";
import { plural } from "./text.js";

const COMMONEST_LENGTH = /“length=(\d+)”/;

async function add(file, use, length) {
  const language = get("language");
  const sent = send("lists/add", { name: nameOf(file), language, length }, file);
  const again = (only) => add(file, use, only);
  const { data } = await errand(
    "ownList",
    sent.then((reply) => ({ ...reply, again })),
  );
  if (!data) return;
  await use({ list: data.name, language });
  // The menu has a new name, which may once have been that of other words.
  refresh();
  setPassing({ ownList: { data } });
}

async function remove(use) {
  const { data } = await errand("ownList", send("lists/remove", { name: get("list") }));
  if (!data) return;
  await use({});
  refresh("setup");
}

/** `use` is given the settings of the lists to change to. */
export const ownListButtons = (use) =>
  actions(
    fileButton("Choose a file", (file) => add(file, use), { class: "small" }),
    get("list") && button("Remove", () => remove(use), { class: "small" }),
  );

/** Return how the latest choice of a file went. */
export function ownListOutcome() {
  const { pending, data, refusal, again } = passing.ownList ?? {};
  if (pending) return waiting("Reading the file…");
  if (refusal) {
    const [, length] = refusal.error.match(COMMONEST_LENGTH) ?? [];
    return failure(
      refusal,
      length && button(`Use its words of ${length} letters`, () => again(length)),
    );
  }
  if (!data?.words || data.name !== get("list")) return null;
  const done = `The answer is among the ${plural(data.words, "word")} in ${data.name}.`;
  return h("div.outcome", { role: "status" }, h("p.good", done), notes(data.notes));
}
