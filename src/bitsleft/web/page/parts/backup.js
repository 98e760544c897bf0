// @ts-check
// The site keeps the log in the browser, which may clear it, and which shares it with no other.

import { redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { ask, site } from "../core/requests.js";
import { actions, button } from "./controls.js";
import { pasteButton } from "./pasting.js";
import { copy, copyOutcome, save } from "./sharing.js";
import { plural } from "./text.js";

/** Only iOS has this. It is true in an app on the home screen, whose storage is not Safari's. */
const standalone = () => /** @type {{ standalone?: boolean }} */ (navigator).standalone;

let promised = false;

/** Return whether the browser has promised to keep the log. It may do so at any time. */
function isPromised() {
  if (!site) return true;
  const hear = (/** @type {boolean} */ now) => {
    if (now === promised) return;
    promised = now;
    redraw();
  };
  navigator.storage?.persisted?.().then(hear, () => {});
  return promised;
}

const unsaved = (/** @type {number} */ games) => games - Number(preferences.get("backed-up"));

/** Return the log's text, unless it is still to come. An older one would lack the latest game. */
function askFile() {
  const { data, stale } = ask("log/export");
  return stale ? undefined : data?.csv;
}

function danger() {
  const week = "Safari clears them after a week without a visit.";
  const when = standalone() === false ? week : "It may clear them to make room.";
  return `This browser has not promised to keep your games. ${when} `;
}

export function backupButton(/** @type {number} */ games, size = "") {
  // The file is at hand before the tap, as Safari saves one only straight after.
  const csv = askFile();
  const backUp = () => {
    save(new File([csv ?? ""], "bitsleft-games.csv", { type: "text/csv" }));
    preferences.set("backed-up", games);
    redraw();
  };
  return button("Save a backup", backUp, { class: size, disabled: !csv });
}

/** Return a warning, if some games are neither safe in the browser nor in a backup. */
export function backupReminder(/** @type {number} */ games) {
  if (isPromised() || unsaved(games) <= 0) return null;
  const count = unsaved(games) < games && `Your backup lacks ${plural(unsaved(games), "game")}. `;
  return h("p.warning", danger(), count, backupButton(games, "small"));
}

/** Return the browser's word on the log, for a reader who came to ask. */
export function safety() {
  if (!site) return "They are stored on this computer, and go nowhere else.";
  const where = "They are stored in this browser, and go nowhere else. ";
  return where + (isPromised() ? "It has promised to keep them." : danger());
}

/** Return the way to carry the log from Safari to an app on the home screen. */
export function carrying(/** @type {number} */ games) {
  if (!site) return null;
  if (standalone() && !games) {
    const how = "In Safari, open My games and press Copy my games. Then paste them here.";
    return [
      h("p", "This app cannot see the games that you kept in Safari. ", how),
      actions(pasteButton("Paste my games")),
    ];
  }
  if (standalone() !== false || !games) return null;
  const csv = askFile();
  const done = "Copied. In the app, open My games and press Paste my games.";
  return [
    h("p", "On the home screen they are safer, but the app starts empty. Copy them across."),
    actions(button("Copy my games", () => copy(done, csv ?? ""), { disabled: !csv })),
    copyOutcome(),
  ];
}
