// @ts-check
// A walk through a reviewed game, a turn at a time. It begins at the weakest.

/** @import { Review, Turn } from "replies" */
/** @import { Game } from "../parts/setup.js" */

import { anchor, get, passing, queryWith, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { sentences } from "../parts/sentences.js";
import { capitals, count, plural } from "../parts/text.js";
import { isWin, tiles } from "../parts/tiles.js";

const [BEST_SKILL, GOOD_SKILL] = [99, 90];
const FEW_WORDS = 6;
// Less than these, in guesses, is not worth a word.
const [LEAST_MEMORY, LEAST_LUCK] = [0.05, 0.15];

/**
 * @param {Review} review
 * @param {Game} setup
 */
export function walkthrough(review, setup) {
  const weakest = review.weakest_turn == null ? null : review.weakest_turn - 1;
  /** @type {number} */
  const open = passing.turn ?? weakest ?? 0;
  const rows = review.turns.map(({ guess, pattern, skill }, number) =>
    h(
      "li.turn",
      { key: number, class: number === open && "open", reveal: number === passing.turn },
      h(
        "button",
        { id: `turn-${number}`, "aria-expanded": number === open, onclick: () => show(number) },
        tiles(guess, pattern, "medium"),
        number === weakest && h("span.badge", { class: skill < GOOD_SKILL && "poor" }, "Weakest"),
        h("span.skill", h("span.unseen", " Skill "), skill),
      ),
      number === open && detail(review, number, setup),
    ),
  );
  return panel("Turn by turn", { class: "walkthrough", aside: h("small", "Skill") }, h("ol", rows));
}

function show(/** @type {number} */ turn) {
  setPassing({ turn });
  document.getElementById(`turn-${turn}`)?.focus({ preventScroll: true });
}

/**
 * @param {Review} review
 * @param {number} number
 * @param {Game} setup
 */
function detail(review, number, setup) {
  const turn = review.turns[number];
  const { guess, best_guess: best, safe_guess: safe } = turn;
  const next = (number + 1) % review.turns.length;
  return h(
    "div",
    turn.skill < BEST_SKILL &&
      best !== guess &&
      h("p.better", tiles(best, null, "medium"), "was better"),
    h(
      "p",
      sentences(turn.comment),
      safe && h("b.bad", ` It gave up a sure win, which ${capitals(safe)} would have kept.`),
      turn.memory >= LEAST_MEMORY &&
        " Past answers made it worse than it looked, which its skill leaves out.",
    ),
    h("p", fortune(turn), outcome(turn)),
    actions(
      h("a.button.quiet", anchor(choicesAt(review, number, setup)), "See every choice"),
      next !== number &&
        button(next ? "Next turn" : "First turn", () => show(next), { class: "small" }),
    ),
  );
}

/**
 * @param {string[]} words They lack any that is offensive.
 * @param {number} remaining
 */
function listed(words, remaining) {
  const rest = remaining - words.length;
  return new Intl.ListFormat("en-GB").format([
    ...words.map(capitals),
    ...(rest ? [`${rest} more`] : []),
  ]);
}

function fortune(/** @type {Turn} */ { luck }) {
  if (Math.abs(luck) < LEAST_LUCK) return null;
  return luck > 0 ? h("b.good", "Lucky. ") : h("b.bad", "Unlucky. ");
}

function outcome(/** @type {Turn} */ { pattern, remaining, words, bits_left: bits }) {
  if (isWin(pattern)) return "It was the answer.";
  if (remaining <= FEW_WORDS) return `Its colours left ${listed(words, remaining)}.`;
  // As a comment counts them, so that the two figures can be compared.
  const likely = Math.round(2 ** bits);
  if (likely === remaining) return `Its colours left ${plural(remaining, "word")}.`;
  return `Its colours left about ${plural(likely, "likely word")}, of ${count(remaining)} that fit.`;
}

/**
 * Return the address of Solve as the game stood before a turn.
 * @param {Review} review
 * @param {number} number
 * @param {Game} setup
 */
function choicesAt({ turns, settings }, number, setup) {
  const limit = settings.max_guesses;
  return queryWith({
    view: "solve",
    ...setup.options,
    "max-guesses": limit !== setup.usual.max_guesses && (limit ?? "none"),
    "allow-unlisted": get("allow-unlisted"),
    familiar: get("familiar"),
    practice: get("practice"),
    mode: settings.mode,
    boards: 1,
    date: settings.date,
    clue: turns.slice(0, number).map(({ guess, pattern }) => `${guess}=${pattern}`),
    guess: turns[number].guess,
    via: "review",
  });
}
