// What is left to find out: figures, and a strip with a cell for each bit at the start.

import { h } from "../core/dom.js";
import { figure } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import { count } from "../parts/text.js";

const MOST_CELLS = 60;

const total = (step, name) => (step ?? []).reduce((sum, board) => sum + board[name], 0);

/** `inPlay` has the numbers of the unsolved boards. If the clues are not `sound`, nothing is told. */
export function meter(steps, inPlay, sound) {
  const [start, bits] = [steps?.[0], steps?.at(-1)].map((step) => total(step, "bits_left"));
  const words = total(
    steps?.at(-1).filter((_, board) => inPlay.includes(board)),
    "remaining",
  );
  const known = steps && sound;
  const unit = Math.ceil(start / MOST_CELLS) || 1;
  const cell = (_, place) =>
    h("span", { "--share": known ? Math.min(Math.max(bits / unit - place, 0), 1) : 0 });
  const noun = known && words === 1 ? "word" : "words";
  return h(
    "div.meter",
    h(
      "div.figures",
      { role: "status", "aria-label": "What is left" },
      figure(known ? bits.toFixed(2) : "–", term("bits", "bits left")),
      " ",
      inPlay.length ? figure(known ? count(words) : "–", term("words", noun)) : figure("Solved"),
    ),
    h("div.cells", { "aria-hidden": true }, Array.from({ length: Math.ceil(start / unit) }, cell)),
  );
}
