// @ts-check
// A review as a picture to share: its squares and its marks, with no letter of any word.

/** @import { Review } from "replies" */

import { shadeOf } from "../parts/tiles.js";

const [WIDTH, MARGIN, TOP] = [900, 70, 400];
const [PAPER, INK, SOFT, GREY] = ["#f6f3ec", "#221d2e", "#686175", "#6f6a7a"];
const [LARGEST_SIDE, GRID_WIDTH] = [84, 560];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Review} review
 */
export function paint(canvas, { turns, summary, skill, luck_score: luck }) {
  const length = turns[0].pattern.length;
  const side = Math.min(LARGEST_SIDE, GRID_WIDTH / length);
  Object.assign(canvas, { width: WIDTH, height: TOP + turns.length * side + 2 * MARGIN });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const style = getComputedStyle(document.body);
  /** @type {(text: string, x: number, y: number, size: number, colour?: string) => void} */
  const write = (text, x, y, size, colour = INK) => {
    Object.assign(pen, { font: `700 ${size}px ${style.fontFamily}`, fillStyle: colour });
    pen.fillText(text, x, y);
  };
  Object.assign(pen, { fillStyle: PAPER, textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(summary.split("\n")[0], WIDTH / 2, MARGIN + 10, 56);
  Object.entries({ Skill: skill, Luck: luck }).forEach(([name, score], place) => {
    const x = WIDTH * (0.32 + 0.36 * place);
    write(`${score}`, x, 230, 150);
    write(`${name}, of 99`, x, 330, 36, SOFT);
  });
  const left = (WIDTH - length * side) / 2;
  turns.forEach((turn, row) => {
    const y = TOP + row * side;
    [...turn.pattern].forEach((mark, place) => {
      pen.fillStyle = mark === "b" ? GREY : style.getPropertyValue(`--${shadeOf(mark)}`);
      pen.beginPath();
      pen.roundRect(left + place * side + 4, y + 4, side - 8, side - 8, side / 10);
      pen.fill();
    });
    write(`${turn.skill}`, left + length * side + 50, y + side / 2, 38, SOFT);
  });
  write("bitsleft", WIDTH / 2, canvas.height - MARGIN, 40, SOFT);
}
