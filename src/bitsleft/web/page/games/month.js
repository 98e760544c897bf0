// @ts-check
// One month of the log: its calendar, and its games as tiles.

/** @import { ColouredGame, LoggedGame } from "replies" */

import { get, go, passing } from "../core/address.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { errand, refreshLog, send } from "../core/requests.js";
import { once } from "../core/taps.js";
import { button, DAY_FIELD, showMore } from "../parts/controls.js";
import { keep, keepOutcome } from "../parts/keep.js";
import { panel } from "../parts/panels.js";
import { failure } from "../parts/problems.js";
import { dayName } from "../parts/text.js";
import { tiles } from "../parts/tiles.js";
import { reviewLink } from "../review/link.js";

const FEW_GAMES = 6;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

const monthOf = (/** @type {string} */ date) => date.slice(0, 7);
const scoreOf = (/** @type {LoggedGame} */ { won, score }) => (won ? score : "X");

/** Return a day of a month, or of the one so many `months` later. Day 0 is the last before it. */
function dayOf(/** @type {string} */ month, /** @type {number} */ day, months = 0) {
  const [year, number] = month.split("-").map(Number);
  return new Date(Date.UTC(year, number - 1 + months, day));
}

const written = (/** @type {Date} */ day) => day.toISOString().slice(0, 10);

/** A game known by its score, or a day with none, opens an empty board for its words. */
function linkOf(/** @type {string} */ date, /** @type {LoggedGame | undefined} */ game) {
  const mode = game?.mode ?? preferences.get("mode");
  const settings = { date, mode, familiar: preferences.get("familiar") };
  return reviewLink(game?.guesses.length ? game : { guesses: [] }, settings);
}

/**
 * @param {ColouredGame[]} all
 * @param {string | null} today
 */
export function month(all, today) {
  const newest = all[all.length - 1].game.date;
  const asked = get("month") ?? "";
  const shown = /^20\d\d-(0[1-9]|1[0-2])$/.test(asked) ? asked : monthOf(newest);
  const games = all.filter(({ game }) => monthOf(game.date) === shown);
  const last = today && today > newest ? today : newest;
  const turn = (/** @type {string} */ name, /** @type {number} */ months) => {
    const other = monthOf(written(dayOf(shown, 1, months)));
    const disabled = other < monthOf(DAY_FIELD.min) || other > monthOf(last);
    const onclick = () => go({ month: other, at: null }, { replace: true });
    return h("button.icon.later", { "aria-label": name, disabled, onclick });
  };
  const turning = h("div.months", turn("Earlier month", -1), turn("Later month", 1));
  const boards = games.toReversed().slice(0, passing.allGames ? Infinity : FEW_GAMES);
  return [
    panel(dayName(shown), { name: "Calendar", aside: turning }, calendar(shown, games, last)),
    games.length > 0 &&
      panel(
        "Your games",
        {},
        h("ol.log", boards.map(board)),
        games.length > FEW_GAMES && showMore("allGames", `Show all ${games.length} of the month`),
      ),
  ];
}

/**
 * @param {string} shown
 * @param {ColouredGame[]} games
 * @param {string} last
 */
function calendar(shown, games, last) {
  const blanks = Array.from({ length: (dayOf(shown, 1).getUTCDay() + 6) % 7 }, () => h("span"));
  const days = Array.from({ length: dayOf(shown, 0, 1).getUTCDate() }, (_, n) => {
    const date = written(dayOf(shown, n + 1));
    const game = games.find((one) => one.game.date === date)?.game;
    if (date > last || date < DAY_FIELD.min) return h("span.day", n + 1);
    const result = game && (game.won ? `won in ${game.score}` : "lost");
    const attributes = {
      ...linkOf(date, game),
      class: game && (game.won ? "won" : "lost"),
      "aria-label": `${dayName(date)}: ${result ?? "add a game"}`,
    };
    return h("a.day", attributes, n + 1, game && h("b", scoreOf(game)));
  });
  const names = WEEKDAYS.map((name) => h("small", { "aria-hidden": true }, name[0]));
  return h("div.calendar", names, blanks, days);
}

function board(/** @type {ColouredGame} */ { game, patterns }) {
  const { date, guesses, mode } = game;
  const remove = async () => {
    passing.kept = null;
    await errand("removed", send("log/remove", { date }));
    refreshLog();
  };
  return h(
    "li",
    { key: date },
    h(
      "a",
      linkOf(date, game),
      h("b", `${scoreOf(game)}/6`, mode !== "normal" && ` ${mode}`),
      " ",
      h("small", dayName(date)),
      guesses.map((word, turn) => tiles(word, patterns[turn])),
      !guesses.length && h("small", "Add the words"),
    ),
    h("button.icon.close", {
      "aria-label": `Remove the game of ${dayName(date)}`,
      onclick: once(remove),
    }),
  );
}

/** Return word of the game that was just removed, with the way to have it back. */
export function removal() {
  const { data, refusal } = passing.removed ?? {};
  if (refusal) return failure(refusal);
  if (!data || passing.kept?.data) return null;
  const game = data.removed;
  const undo = button("Undo", () => keep(game), { class: "small" });
  const text = `Removed the game of ${dayName(game.date)}. `;
  return [h("p.banner", { role: "status", reveal: game.date }, text, undo), keepOutcome(game)];
}
