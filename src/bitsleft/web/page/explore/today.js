// @ts-check
// The openers of today's game, in which used answers count for little: the best, or one's own.

/** @import { Game } from "../parts/setup.js" */

import { get, go, link } from "../core/address.js";
import { h } from "../core/dom.js";
import { wordForm } from "../parts/controls.js";
import { panel, waiting } from "../parts/panels.js";
import { oldAnswers } from "../parts/past-answers.js";
import { problem } from "../parts/problems.js";
import { capitals } from "../parts/text.js";
import { tiles } from "../parts/tiles.js";
import { askAdvice } from "../solve/advice.js";
import { bestGuesses } from "../solve/numbers.js";
import { splitOf } from "../solve/split.js";
import { askSheet, crib, isStopped } from "./crib.js";
import { hasFigures, ownOpener } from "./own.js";

const studying = (/** @type {string | null} */ mine) => ({ mine, size: null, guess: null });

const lookUp = () =>
  wordForm("Your own opener", "Look up", (/** @type {string} */ word) =>
    go(studying(word.toLowerCase())),
  );

export function today(/** @type {Game} */ setup) {
  const mine = get("mine");
  return mine ? own(mine, setup) : best(setup);
}

/**
 * One search follows another, the most wanted first, since a phone runs one at a time.
 * @param {string} word
 * @param {Game} setup
 */
function own(word, setup) {
  const position = { ...setup.options, date: setup.settings.date, word };
  const first = setup.ready ? askSheet(position, "first") : {};
  const another = panel(
    "Another opener",
    {},
    lookUp(),
    h("p", h("a", link(studying(null)), "See today's best openers")),
  );
  if (first.refusal) return h("div.stack.narrow", problem(first.refusal), another);
  const working = waiting(`Working out what to play after ${capitals(word)}…`);
  if (!first.data) {
    // For another size, the opener's figures stay.
    const figures = first.earlier && ownOpener(first.earlier.opener, setup, false);
    return h("div.columns.mine", h("div.stack", figures, working));
  }
  const isFinal = first.data.proven || isStopped();
  const better =
    hasFigures(first.data.opener, setup) && !isFinal ? askSheet(position, "better") : {};
  const isAfterSheet = isFinal || Boolean(better.data || better.refusal);
  const [learn, ...rest] = crib(better.data ?? first.data, first.data.proven ? first : better);
  return h(
    "div.columns.mine",
    h("div.stack", ownOpener(first.data.opener, setup, isAfterSheet), learn),
    h("div.stack", rest, another),
  );
}

function best(/** @type {Game} */ setup) {
  const position = { ...setup.options, date: setup.settings.date, clue: [] };
  const asked = askAdvice(position, setup, setup.ready);
  const yours = panel(
    "How good is your opener?",
    {},
    h("p", "See what it costs you, and get a few second words to learn."),
    lookUp(),
  );
  if (asked.refusal) return problem(asked.refusal);
  if (!asked.advice || asked.searching) {
    return h("div.columns", h("div.stack", yours, waiting("Weighing every opener…")));
  }
  const [first] = asked.advice.suggestions;
  const chosen = get("guess") ?? first.word;
  return h(
    "div.columns",
    h(
      "div.stack",
      yours,
      panel(
        "Today's best opener",
        {},
        h("p", tiles(first.word, null, "medium")),
        h(
          "p",
          `With ${capitals(first.word)} and the advice after it, today's game takes `,
          `${first.expected.toFixed(3)} guesses on average. `,
          asked.advice.proven ? "No opener does better." : "It is the best that the search found.",
        ),
        h("p", h("a", link(studying(chosen)), `What to play after ${capitals(chosen)}`)),
        oldAnswers(setup.settings, "the order may be a little off"),
      ),
      bestGuesses(asked, chosen, undefined, "Openers"),
    ),
    splitOf(chosen, asked, position),
  );
}
