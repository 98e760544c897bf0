// @ts-check
// How par, the guesses given away and luck add up to a game's score.

/** @import { Review } from "replies" */

import { h } from "../core/dom.js";
import { mark } from "../parts/charts.js";
import { badge, figure } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import { signed } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";

const total = (/** @type {number[]} */ numbers) => numbers.reduce((sum, one) => sum + one, 0);

/** @type {(sign: string, ...content: unknown[]) => unknown} */
const part = (sign, ...content) => h("div.part", h("span.sign", sign), figure(...content));

export function sumOf(/** @type {Review} */ { turns, outcome, printed, proven, familiar, memory }) {
  if (!printed) return null;
  const { par, losses, lucks, still_expected: rest } = printed;
  const luck = total(lucks);
  const scale = Math.max(0.5, ...losses, ...lucks.map(Math.abs));
  const rows = turns.map(({ guess }, n) =>
    h(
      "li",
      h("div.month", wordName(guess)),
      h(
        "div.marks",
        mark("Given away", losses[n].toFixed(2), -losses[n] / scale),
        mark("Luck", signed(lucks[n]), lucks[n] / scale),
      ),
    ),
  );
  return h(
    "details.panel",
    h("summary", "How the score adds up"),
    h(
      "div.figures.sum",
      figure(par.toFixed(2), term("par")),
      part("+", total(losses).toFixed(2), term("loss", "given away")),
      part(
        luck >= 0 ? "−" : "+",
        Math.abs(luck).toFixed(2),
        term("luck", luck >= 0 ? "good luck" : "bad luck"),
      ),
      h(
        "div.part",
        part("=", turns.length, "played"),
        outcome !== "won" && part("+", rest.toFixed(2), "to come"),
      ),
    ),
    h("ol.turns", rows),
    h(
      "p.note",
      "All are counted in guesses. ",
      familiar && "Your words are set against the best familiar ones. ",
      memory >= 0.005 &&
        `Of those given away, ${memory.toFixed(2)} could be saved only by knowing the past answers. `,
      badge(term("proven", proven ? "Proven" : "Partly estimated"), proven && "proven"),
    ),
  );
}
