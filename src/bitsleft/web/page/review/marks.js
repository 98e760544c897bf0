// The skill and the luck of a game, turn by turn, beside the bot's game.

import { anchor, get, queryWith } from "../core/address.js";
import { h } from "../core/dom.js";
import { mark } from "../parts/charts.js";
import { actions } from "../parts/controls.js";
import { keepButton, keepFailure } from "../parts/keep.js";
import { badge, figure, panel } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import {
  MODES,
  capitals,
  count,
  dayName,
  guesses,
  plural,
  signed,
  someWords,
} from "../parts/text.js";
import { inPalette, isWin, tiles } from "../parts/tiles.js";
import { sharing } from "./sharing.js";

const FEW_WORDS = 6;
const MOST_WORDS = 30;
const LEAST_MEMORY = 0.05;
const OUTCOMES = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Return the day and the mode that were used, and the answer unless it is plain to see. */
function occasion({ puzzle, date, settings, answer, outcome }) {
  const parts = [
    puzzle != null && `Puzzle ${count(puzzle)} of ${dayName(date)}`,
    `${MODES[settings.mode]} mode`,
    outcome !== "won" && answer && `The answer is ${capitals(answer)}`,
  ];
  return h("p.note", parts.filter(Boolean).join(" · "));
}

export function marks(review, controls, setup) {
  const { turns, outcome, answer, date, settings } = review;
  const game = { guesses: turns.map((turn) => turn.guess), answer, date, mode: settings.mode };
  const scale = Math.max(0.5, ...turns.flatMap((turn) => [turn.loss, Math.abs(turn.luck)]));
  const standing = term("proven", review.proven ? "Proven" : "Partly estimated");
  return [
    panel(
      `${OUTCOMES[outcome]} ${guesses(turns.length)}`,
      { name: "Summary" },
      occasion(review),
      h(
        "div.figures",
        figure(review.skill, [term("skill"), " of 99"]),
        figure(review.luck_score, [term("fortune", "luck"), " of 99"]),
      ),
      h("p", verdict(review)),
      equation(review),
      actions(keepButton(game, setup), controls),
      keepFailure(game),
    ),
    h(
      "div.review-pair",
      panel(
        "Turn by turn",
        { aside: badge(standing, review.proven && "proven") },
        h(
          "ol.turns",
          turns.map((_, number) => turnOf(review, number, scale, setup)),
        ),
        review.familiar && h("p.note", "Your words are set against the best familiar ones."),
      ),
      h("div.stack", review.bot.length > 0 && botGame(review), sharing(review)),
    ),
  ];
}

function verdict({ turns, weakest_turn: weakest }) {
  if (!weakest) return "Every word that you chose was as good as the best. The rest was luck.";
  const { guess, skill } = turns[weakest - 1];
  return `Your weakest turn was ${weakest}: ${capitals(guess)}, with skill ${skill}.`;
}

function equation({ turns, outcome, printed: { par, losses, lucks, still_expected: rest } }) {
  const part = (sign, ...parts) => h("div.part", h("span.sign", sign), figure(...parts));
  const luck = sum(lucks);
  const [sign, kind] = luck >= 0 ? ["−", "good luck"] : ["+", "bad luck"];
  return h(
    "div.figures.sum",
    figure(par.toFixed(2), term("par")),
    part("+", sum(losses).toFixed(2), term("cost")),
    part(sign, Math.abs(luck).toFixed(2), term("luck", kind)),
    h(
      "div.part",
      part("=", turns.length, "played"),
      outcome !== "won" && part("+", rest.toFixed(2), "to come"),
    ),
  );
}

function turnOf({ turns, settings, printed }, number, scale, setup) {
  const { guess, pattern, loss, luck, skill, comment, remaining, words, ...turn } = turns[number];
  const position = {
    ...setup.options,
    "max-guesses":
      settings.max_guesses !== setup.usual.max_guesses && (settings.max_guesses ?? "none"),
    familiar: get("familiar"),
    mode: settings.mode,
    boards: 1,
    date: settings.date,
    clue: turns.slice(0, number).map((earlier) => `${earlier.guess}=${earlier.pattern}`),
    guess,
    via: "review",
  };
  const choices = {
    ...anchor(queryWith(position)),
    "aria-label": `Choices at guess ${number + 1}`,
  };
  const few = remaining <= FEW_WORDS && `: ${someWords(words, FEW_WORDS)}`;
  return h(
    "li",
    h("div.played", tiles(guess, pattern, "medium"), figure(skill, term("skill"))),
    h(
      "div.marks",
      mark(term("cost", "Cost"), printed.losses[number].toFixed(2), -loss / scale),
      mark(term("luck", "Luck"), signed(printed.lucks[number]), luck / scale),
    ),
    h(
      "p",
      inPalette(comment),
      turn.safe_guess &&
        h("b.bad", ` It gave up a sure win, which ${capitals(turn.safe_guess)} would have kept.`),
      turn.memory >= LEAST_MEMORY &&
        ` Of its cost, ${turn.memory.toFixed(2)} took a list of past answers to avoid.`,
    ),
    h(
      "p.faint",
      !isWin(pattern) && [`These colours left ${plural(remaining, "word")}`, few, ". "],
      h("a", choices, "Choices"),
    ),
  );
}

function botGame({ bot }) {
  return panel(
    `The bot takes ${bot.length}`,
    { name: "The bot's game" },
    h(
      "div.small-board",
      bot.map(({ guess, pattern }) => tiles(guess, pattern, "medium")),
    ),
    h("p.note", "From your opener."),
  );
}

export function couldHaveBeen(found, controls) {
  const row = ({ pattern, words }) =>
    h(
      "li",
      tiles(null, pattern, "medium"),
      h("span.number", plural(words.length, "word")),
      h("p.words", someWords(words, MOST_WORDS)),
    );
  return panel(
    "What each row could have been",
    {},
    occasion(found),
    h("p", "For marks, give a word for every row. Familiar words come first here."),
    actions(controls),
    h("ol.turns", found.rows.map(row)),
  );
}
