// What is left to find out: figures, and a strip with a cell for each bit at the start.

import { h } from "../core/dom.js";
import { figure } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import { count } from "../parts/text.js";

const MOST_CELLS = 60;

const total = (step, name) => step.reduce((sum, board) => sum + board[name], 0);

/** Words are not summed over several boards, where the sum would be no number of anything. */
export function meter(steps) {
  if (!steps) return null;
  const [start, bits] = [steps[0], steps.at(-1)].map((step) => total(step, "bits_left"));
  const words = steps[0].length === 1 && steps.at(-1)[0].remaining;
  const unit = Math.ceil(start / MOST_CELLS) || 1;
  const cell = (_, place) =>
    h("span", { "--share": Math.min(Math.max(bits / unit - place, 0), 1) });
  return h(
    "div.meter",
    h(
      "div.figures",
      figure(bits.toFixed(2), term("bits", "bits left")),
      " ",
      words && figure(count(words), term("words", words === 1 ? "word" : "words")),
    ),
    h("div.cells", { "aria-hidden": true }, Array.from({ length: Math.ceil(start / unit) }, cell)),
  );
}
