// The offer of past answers, which the prior of the daily game learns from.

import { passing } from "../core/address.js";
import { ask, errand, poll, refresh, send } from "../core/api.js";
import { site } from "../core/backend.js";
import { h } from "../core/dom.js";
import { actions, button } from "./controls.js";
import { exportButton, exportFailure, importButton, importOutcome } from "./importing.js";
import { panel, progressBar } from "./panels.js";
import { failure, notes } from "./problems.js";
import { count, plural } from "./text.js";

const NAME = "Past answers";
// The fetch pauses between days, to be polite.
const SECONDS_A_DAY = 0.6;
// The site is always a day or two behind, which hardly changes its advice.
const USUAL_LAG = 7;

/** What was stored when the page's other replies were made. */
let known = null;

const exporting = () => exportButton("history/export", "past-answers", "Export answers");

async function tell(route) {
  await errand("fetch", send(route));
  refresh("history");
}

/** Return the offer, if more days are missing than are `tolerated`, or news of taking it up. */
export function pastAnswers({ settings }, tolerated = site ? USUAL_LAG : 0) {
  if (settings.prior !== "daily") return null;
  const { data: stock, refusal } = ask("history");
  if (refusal) return refusal.kind !== "unreachable" && failure(refusal);
  if (!stock?.used) return null;
  known ??= stock.days;
  if (stock.fetch?.running) return fetching(stock);

  const imported = passing["history/import"];
  if (known !== stock.days) queueMicrotask(refresh);
  known = stock.days;
  if (stock.missing > (imported ? 0 : tolerated)) return offer(stock);
  const outcome = importOutcome("history/import", "answer");
  // The site has no other way to its stored answers.
  const files = site &&
    !tolerated && [
      actions(importButton("history/import"), exporting()),
      exportFailure("history/export"),
    ];
  return (
    (imported || passing.fetch || files) &&
    panel("You have every past answer", { name: NAME }, files, outcome)
  );
}

function fetching({ fetch, host }) {
  poll("history");
  return panel(
    "Fetching past answers",
    { name: NAME, aside: button("Stop", () => tell("history/stop"), { class: "small" }) },
    progressBar("Days fetched", fetch),
    h(
      "p.note",
      fetch.total > 0 && `${count(fetch.done)} of ${plural(fetch.total, "day")} from ${host}. `,
      "You can play meanwhile, and what has come is kept if you stop.",
    ),
  );
}

function offer({ days, missing, host, fetch }) {
  const minutes = Math.round((missing * SECONDS_A_DAY) / 60);
  const time = minutes ? `about ${plural(minutes, "minute")}` : "a moment";
  const refusal = passing.fetch?.refusal ?? (fetch?.error && fetch);
  return panel(
    days ? `${plural(missing, "past answer")} missing` : "Get better advice",
    { name: NAME, class: "offer" },
    !days &&
      h(
        "p",
        "The game seldom repeats an answer. Add the past ones, and you will need fewer guesses.",
      ),
    actions(
      host && button(`Fetch from ${host}`, () => tell("history/update")),
      importButton("history/import"),
      days > 0 && exporting(),
    ),
    exportFailure("history/export"),
    h(
      "p.note",
      host && `Fetching takes ${time}, in the background, and never asks for today's answer. `,
      "A file needs a date and a word on each line.",
    ),
    refusal && failure(refusal),
    fetch && notes(fetch.notes),
    importOutcome("history/import", "answer"),
  );
}
