// What the site says of itself: the first download, a newer version, and data that it cannot read.

import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { progressBar } from "../parts/panels.js";
import { arrival } from "./engine.js";
import { startAgain } from "./lanes.js";
import { standing } from "./offline.js";
import { storage } from "./unread-data.js";

export function notices() {
  const reload = button("Reload", () => location.reload(), { class: "small" });
  if (storage.isUnread) {
    const text = "Your games, and any answers or lists that you added, cannot be read just now. ";
    return h("p.banner.update", { role: "status" }, text, reload);
  }
  if (standing.outdated) {
    return h("p.banner.update", { role: "status" }, "A newer version is ready. ", reload);
  }
  const { done, total, over, stalled } = arrival;
  if (stalled) {
    const again = button("Try again", startAgain, { class: "small" });
    const text = "The download has stalled. Check your connection. ";
    return h("p.banner.update", { role: "alert" }, text, again);
  }
  if (over || done === null) return null;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const amount = `${megabytes(done)} of ${megabytes(total)} MB`;
  return h(
    "div.arrival",
    progressBar("Downloading the engine", arrival),
    h("small", done < total ? `Getting the engine, just this once: ${amount}` : "Starting…"),
  );
}

export function about() {
  const credits = h(
    "a",
    { href: new URL("../credits.txt", import.meta.url) },
    "Credits and licences",
  );
  return h(
    "p",
    "Nothing that you enter leaves this device. ",
    standing.kept && "It works offline. ",
    standing.kept === false && "The page could not be stored, so it will not work offline. ",
    credits,
  );
}
