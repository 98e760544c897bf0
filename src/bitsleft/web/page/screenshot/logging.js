// @ts-check
// A screenshot's game goes into the log, on the day that had its answer or one that is asked for.

/** @import { Keeping } from "replies" */
/** @import { Shot } from "./shots.js" */

import { get, redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { refreshLog, send } from "../core/requests.js";
import { actions, button, DAY_FIELD } from "../parts/controls.js";
import { waiting } from "../parts/panels.js";
import { failure, notes } from "../parts/problems.js";
import { dayName } from "../parts/text.js";
import { tiles } from "../parts/tiles.js";
import { cluesOf } from "./shots.js";

const MOST_DAYS_OFFERED = 4;

/**
 * @param {Shot} shot
 * @param {{ date?: string, replace?: boolean }} [told]
 */
export async function log(shot, told = {}) {
  const coming = send("log/rows", { clue: cluesOf(shot), mode: get("mode"), ...told });
  shot.kept = undefined;
  redraw();
  shot.kept = { ...(await coming), date: told.date };
  refreshLog();
}

/** Return a game's rows, and where it went or what stands in its way. */
export const logging = (/** @type {Shot} */ shot) =>
  h(
    "div.logging",
    h(
      "div.board",
      shot.rows.map(({ word, pattern }) => tiles(word, pattern)),
    ),
    h("div.stack.close", outcome(shot)),
  );

function outcome(/** @type {Shot} */ shot) {
  const { data, refusal, date } = shot.kept ?? {};
  if (refusal) {
    const replace = button("Replace it", () => log(shot, { date, replace: true }));
    const check = () => {
      for (const row of shot.rows) row.doubt = "";
      Object.assign(shot, { isSure: false, kept: undefined });
      redraw();
    };
    return failure(
      refusal,
      refusal.kind === "conflict" && replace,
      button("Check it again", check),
    );
  }
  if (!data) return waiting("Finding its day…");
  if (!data.change?.game) return whichDay(shot, data);
  const { game, added, replaced, completed } = data.change;
  const done = added || replaced || completed ? "Added" : "Already there";
  return [
    h("p.good", { role: "status" }, `${done}: ${dayName(game.date)}.`),
    notes(data.change.notes),
  ];
}

/**
 * @param {Shot} shot
 * @param {Keeping} keeping
 */
function whichDay(shot, { days, today }) {
  const onsubmit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    log(shot, { date: String(new FormData(event.target).get("day")) });
  };
  const offered = days.length ? days.slice(-MOST_DAYS_OFFERED) : [today];
  const field = { ...DAY_FIELD, max: today, name: "day", "aria-label": "Its day", required: true };
  return [
    h(
      "p",
      days.length ? "It fits several days." : "It fits no known answer.",
      " Which day was it?",
    ),
    actions(
      offered.map((date) =>
        button(date === today ? "Today" : dayName(date), () => log(shot, { date })),
      ),
    ),
    h("form.word-form", { onsubmit }, h("input", field), h("button.button", "Add")),
  ];
}
