// What the site says of itself: the first download, a newer version, and the age of its answers.

import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { progressBar } from "../parts/panels.js";
import { dayName, plural } from "../parts/text.js";
import { arrival } from "./engine.js";
import { standing } from "./offline.js";
import { today } from "./openings.js";
import { release } from "./release.js";

const DAY_MS = 86_400_000;

export function notices() {
  if (standing.outdated) {
    const reload = button("Reload", () => location.reload(), { class: "small" });
    return h("p.banner.update", { role: "status" }, "A newer version is ready. ", reload);
  }
  const { done, total, over } = arrival;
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
    pastAnswers(),
    " Nothing that you enter leaves this device. ",
    standing.kept && "It works offline. ",
    standing.kept === false && "The page could not be stored, so it will not work offline. ",
    credits,
  );
}

function pastAnswers() {
  const last = release.lastAnswer;
  if (!last) return "This site came with no past answers.";
  const age = Math.round((new Date(today()) - new Date(last)) / DAY_MS);
  const ago = age === 1 ? "yesterday" : `${plural(age, "day")} ago`;
  return `This site has past answers up to ${dayName(last)}${age > 0 ? `, ${ago}` : ""}.`;
}
