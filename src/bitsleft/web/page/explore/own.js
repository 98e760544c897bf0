// @ts-check
// The player's own opener in today's game, in normal and in hard mode.

/** @import { Outlook } from "replies" */
/** @import { Query } from "../core/address.js" */
/** @import { Reply } from "../core/requests.js" */
/** @import { Game } from "../parts/setup.js" */

import { get } from "../core/address.js";
import { h } from "../core/dom.js";
import { isFamiliar } from "../core/memory.js";
import { ask } from "../core/requests.js";
import { panel, table, waiting, waitingFor } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { percent } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";

/** @typedef {{ own: Reply<Outlook>, best?: { word: string, expected: number } }} Standing */

// As Solve asks for its first advice, which the site has ready.
const LISTING = { boards: 1, candidates: 300 };

/**
 * @param {string} word
 * @param {Query} position
 * @returns {Standing}
 */
function askStanding(word, position) {
  const query = { ...position, familiar: isFamiliar(get("familiar")) };
  const best = ask("suggest", { ...query, ...LISTING }).data?.suggestions[0];
  return { own: ask("outlook", { ...query, word }), best };
}

/**
 * @param {string} word
 * @param {Standing} standing
 */
function distance(word, { own, best }) {
  if (!own.data || !best) return null;
  const behind = Number(own.data.mean.toFixed(2)) - Number(best.expected.toFixed(2));
  if (best.word === word || behind < 0.005) return h("b.good", "0.00");
  return behind.toFixed(2);
}

const inForce = (/** @type {string} */ word, /** @type {Game} */ setup) =>
  askStanding(word, { ...setup.options, date: setup.settings.date });

/** Ask for the opener's figures in the mode in force, and return whether the reply has come. */
export function hasFigures(/** @type {string} */ word, /** @type {Game} */ setup) {
  const { data, refusal } = inForce(word, setup).own;
  return Boolean(data || refusal);
}

/**
 * @param {string} word
 * @param {Game} setup
 * @param {boolean} isAfterSheet Whether the sheet is done, so that the other mode may have its turn.
 */
export function ownOpener(word, setup, isAfterSheet) {
  const { mode, date } = setup.settings;
  /** @type {Record<string, Standing>} */
  const modes = { [mode]: inForce(word, setup) };
  const { data, refusal } = modes[mode].own;
  const other = mode === "normal" ? "hard" : "normal";
  const inOther = { ...setup.options, date, mode: other !== setup.usual.mode && other };
  modes[other] = data && isAfterSheet ? askStanding(word, inOther) : { own: {} };
  const names = Object.keys(modes);
  /** @type {(name: string, cell: (outlook: Outlook, one: Standing) => unknown) => unknown} */
  const row = (name, cell) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      Object.values(modes).map((one) => h("td", one.own.data ? cell(one.own.data, one) : "…")),
    );
  const figures = [
    row("Guesses a game", ({ mean }) => h("b", mean.toFixed(2))),
    row("Best opener found", (_, { best }) => best && wordName(best.word)),
    row("Guesses behind it", (_, one) => distance(word, one)),
    row("Won within three", ({ within_three: chance }) => percent(chance)),
    row("Sure to win", ({ sure }) => (sure ? "Yes" : sure === null ? "Unknown" : h("b.bad", "No"))),
  ];
  const heads = names.map((name) => name[0].toUpperCase() + name.slice(1));
  return panel(
    ["Opening with ", wordName(word)],
    { name: "Your opener", class: "own" },
    refusal && problem(refusal),
    !data && !refusal && waitingFor("outlook", "Playing every game as the advice would…"),
    data && [
      table(["Mode", ...heads], figures),
      modes[other].own.pending && waiting(`Playing ${other} mode…`),
      modes[other].own.refusal && problem(modes[other].own.refusal),
      h(
        "p.note",
        "This is with the advice from the second guess on. Sure means for every word of the ",
        "answer list and every past answer.",
      ),
    ],
  );
}
