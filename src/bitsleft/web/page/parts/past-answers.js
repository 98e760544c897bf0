// @ts-check
// Past answers, which the prior of the daily game learns from: how old they are, and where more
// come from.

/** @import { Fetch, Settings, Stock } from "replies" */

import { anchor, get, passing } from "../core/address.js";
import { poll } from "../core/api.js";
import { h } from "../core/dom.js";
import { ask, errand, mayPass, refresh, send, site } from "../core/requests.js";
import { actions, button } from "./controls.js";
import { exportButton, exportFailure, importButton, importOutcome } from "./importing.js";
import { panel, progressBar } from "./panels.js";
import { failure, notes } from "./problems.js";
import { capitals, count, dayName, plural } from "./text.js";

// The fetch pauses between days, to be polite.
const SECONDS_A_DAY = 0.6;
// So few missing days hardly change the advice.
const USUAL_LAG = 7;
const DAY_MS = 86_400_000;
const FEW_CLASHES = 5;

/** @type {number | undefined} The days that were stored when the other replies were made. */
let known;

function askStock() {
  const reply = ask("history");
  if (reply.data?.fetch?.running) poll("history");
  else if (reply.data) {
    if (reply.data.days !== (known ?? reply.data.days)) queueMicrotask(() => refresh());
    known = reply.data.days;
  }
  return reply;
}

async function tell(/** @type {`history/${"update" | "stop" | "forget"}`} */ route) {
  await errand("fetch", send(route));
  refresh("history");
}

function shortfall(/** @type {Stock} */ { last, missing }) {
  if (!last) return "No past answers are known here, so words that were used still count as likely";
  const lack = `${plural(missing, "past answer")} up to today ${missing === 1 ? "is" : "are"} missing`;
  return `${lack} (the latest is of ${dayName(last)}), so some used words still count as likely`;
}

/**
 * Return a sentence, if past answers are missing that would change what is shown.
 * @param {Settings} settings
 * @param {string} effect Such as "the advice is a little weaker".
 */
export function oldAnswers({ prior, date }, effect) {
  const stock = prior === "daily" && date ? askStock().data : undefined;
  if (!stock?.used || !date) return null;
  const see = (/** @type {string} */ text) => h("a", anchor("?view=games&at=answers"), text);
  if (stock.clashes.length) {
    return h("p.note", "A past answer that you imported is wrong. ", see("See which"));
  }
  const hasTheDay = stock.last && Date.parse(date) - Date.parse(stock.last) <= USUAL_LAG * DAY_MS;
  const lag = stock.last ? (Date.now() - Date.parse(stock.last)) / DAY_MS : 0;
  // An earlier game needs no later answers, unless there are gaps among those before it.
  if (stock.missing <= USUAL_LAG || (hasTheDay && stock.missing <= lag + USUAL_LAG)) return null;
  return h("p.note", `${shortfall(stock)}, and ${effect}. `, see("Get past answers"));
}

export function pastAnswers(/** @type {Settings} */ { prior }) {
  if (prior !== "daily") return null;
  const { data: stock, refusal } = askStock();
  if (refusal) return !mayPass(refusal) && failure(refusal);
  if (!stock?.used) return null;
  const { days, missing, host, fetch } = stock;
  const options = { reveal: get("at") === "answers" };
  if (fetch?.running) return panel("Past answers", options, fetching(fetch, host));
  const minutes = Math.round((missing * SECONDS_A_DAY) / 60);
  const time = minutes ? `about ${plural(minutes, "minute")}` : "a moment";
  const failed = passing.fetch?.refusal ?? (fetch?.error && fetch);
  return panel(
    "Past answers",
    options,
    h(
      "p",
      "The game seldom repeats an answer, so advice and reviews are sharper with the past ones. ",
      missing ? `${shortfall(stock)}.` : "You have every past answer.",
    ),
    clashes(stock),
    actions(
      host && missing > 0 && button(`Fetch from ${host}`, () => tell("history/update")),
      importButton("history/import", "Import answers"),
      days > 0 && exportButton("history/export", "past-answers", "Export answers"),
    ),
    exportFailure("history/export"),
    missing > 0 &&
      h(
        "p.note",
        host && `Fetching takes ${time}, in the background, and never asks for today's answer. `,
        site && "More come with each update of this site. ",
        "A file needs a date and a word on each line, as lists of past answers have.",
      ),
    failed && failure(failed),
    fetch && notes(fetch.notes),
    importOutcome("history/import"),
  );
}

function clashes(/** @type {Stock} */ { clashes }) {
  if (!clashes.length) return null;
  const days = clashes.slice(0, FEW_CLASHES).map(({ date, imported, shipped }) => {
    const words = `you imported ${capitals(imported)}, but the answer was ${capitals(shipped)}`;
    return `For ${dayName(date)} ${words}. `;
  });
  const rest = clashes.length - days.length;
  return h(
    "p.warning",
    days,
    rest > 0 && `${plural(rest, "more day")} differ too. `,
    "The site's own answers are used. ",
    button("Remove mine", () => tell("history/forget"), { class: "small" }),
  );
}

/**
 * @param {Fetch} fetch
 * @param {string | null} host
 */
const fetching = (fetch, host) => [
  progressBar("Days fetched", fetch),
  h(
    "p.note",
    fetch.total > 0 && `${count(fetch.done)} of ${plural(fetch.total, "day")} from ${host}. `,
    "You can play meanwhile, and what has come is kept if you stop.",
  ),
  actions(button("Stop", () => tell("history/stop"))),
];
