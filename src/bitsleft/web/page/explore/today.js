// @ts-check
// The openers of today's game, in which used answers count for little.

/** @import { Game } from "../parts/setup.js" */

import { get } from "../core/address.js";
import { h } from "../core/dom.js";
import { panel, waiting } from "../parts/panels.js";
import { oldAnswers } from "../parts/past-answers.js";
import { problem } from "../parts/problems.js";
import { capitals } from "../parts/text.js";
import { tiles } from "../parts/tiles.js";
import { askAdvice } from "../solve/advice.js";
import { bestGuesses } from "../solve/numbers.js";
import { splitOf } from "../solve/split.js";

export function today(/** @type {Game} */ setup) {
  const position = { ...setup.options, date: setup.settings.date, clue: [] };
  const asked = askAdvice(position, setup, setup.ready);
  if (asked.refusal) return problem(asked.refusal);
  if (!asked.advice || asked.searching) return waiting("Weighing every opener…");
  const [best] = asked.advice.suggestions;
  const chosen = get("guess") ?? best.word;
  return h(
    "div.columns",
    h(
      "div.stack",
      panel(
        "Today's best opener",
        {},
        h("p", tiles(best.word, null, "medium")),
        h(
          "p",
          `With ${capitals(best.word)} and the advice after it, today's game takes `,
          `${best.expected.toFixed(3)} guesses on average. `,
          asked.advice.proven ? "No opener does better." : "It is the best that the search found.",
        ),
        oldAnswers(setup.settings, "the order may be a little off"),
      ),
      bestGuesses(asked, chosen, undefined, "Openers"),
    ),
    splitOf(chosen, asked, position),
  );
}
