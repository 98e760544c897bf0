// The boards: a row of tiles for each guess, which the player colours by tapping.

import { passing } from "../core/address.js";
import { h } from "../core/dom.js";
import { once } from "../core/taps.js";
import { bar } from "../parts/charts.js";
import { button, showMore } from "../parts/controls.js";
import { capitals, count } from "../parts/text.js";
import { SHADES, colourName, isWin } from "../parts/tiles.js";
import { blankTiles, draftRow, entry, takeKeysFor } from "./entry.js";
import { colour, focusDone, markWon, tileId } from "./moves.js";
import { solvedBy, unsolved } from "./rows.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const USUAL_ROWS = 6;

/** Return the boards. `marks` has the `steps` of what is left, and any `suspect` tile. */
export function boardsOf(setup, rows, marks) {
  takeKeysFor(setup);
  const { length, max_guesses: limit } = setup.settings;
  const inPlay = unsolved(rows, setup.boards).length > 0;
  const draft = inPlay && (!limit || rows.length < limit) && draftRow(setup);
  const style = { "--letters": length };
  if (setup.boards === 1) {
    const spare = Math.max(Math.min(limit ?? 0, USUAL_ROWS) - rows.length - Boolean(draft), 0);
    return h(
      "div.boards",
      { ...style, class: length > 7 && "long" },
      h(
        "div.board",
        { role: "group", "aria-label": "Board" },
        rowsOf(0, setup, rows, marks),
        draft,
        Array.from({ length: spare }, () => h("div.row.spare", blankTiles(length))),
      ),
    );
  }
  const board = (_, number) =>
    h(
      "div.board",
      { role: "group", "aria-label": `Board ${number + 1}` },
      h("small", { "aria-hidden": true }, `Board ${number + 1}`),
      rowsOf(number, setup, rows, marks),
    );
  return h(
    "div.boards.several",
    { ...style, class: !passing.allRows && "folded" },
    draft && h("div.board.typing", draft),
    rows.length > 0 && Array.from({ length: setup.boards }, board),
    rows.length > 1 && showMore("allRows", "Show every row"),
  );
}

function rowsOf(board, setup, rows, { steps, suspect, refusedTurn }) {
  const several = setup.boards > 1;
  const last = several ? rows.findLastIndex((row) => row.patterns[board]) : rows.length - 1;
  const won = solvedBy(rows, board);
  return rows.map(({ word, patterns, pending }, turn) => {
    const pattern = patterns[board] ?? "";
    if (several && !pattern) return null;
    const tile = (letter, place) =>
      playedTile(letter, pattern[place], { board, turn, place }, turn === last, suspect, setup);
    const blamed = suspect?.board === board && suspect.turn === turn;
    const kinds = [
      pending && "pending",
      turn === refusedTurn && "refused",
      turn < last && !pending && !blamed && "earlier",
      won >= 0 && turn > won && "moot",
    ];
    const thatWasIt = once(() => {
      markWon(board, setup);
      focusDone();
    });
    const name = `Guess ${turn + 1}: ${capitals(word)}${pending ? ", to be coloured" : ""}`;
    return h(
      "div.row",
      { key: turn, role: "group", "aria-label": name, class: kinds },
      h("div.tiles", [...word].map(tile)),
      !pending && !isWin(pattern) && gauge(steps?.[turn + 1]?.[board], steps?.[0][board]),
      several &&
        pending &&
        turn === last &&
        won < 0 &&
        button("That was it", thatWasIt, { class: "small" }),
    );
  });
}

function playedTile(letter, mark, at, inLastRow, suspect, setup) {
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const next = tileId({ ...at, turn: at.turn + down, place: at.place + right });
    (document.getElementById(next) ?? (down > 0 ? entry() : null))?.focus();
  };
  const onclick = (event) => {
    colour(at, setup);
    // After a tap, Enter should settle the row, and not colour the tile once more.
    if (event.detail) focusDone();
  };
  const suspected = suspect && tileId(suspect) === tileId(at);
  const name = `Letter ${at.place + 1}, ${capitals(letter)}, ${colourName(mark)}`;
  return h(
    "button.tile",
    {
      id: tileId(at),
      class: [SHADES[mark], suspected && "suspect"],
      "aria-label": suspected ? `${name}, perhaps mistyped` : name,
      // Tab visits the newest row, and the arrow keys reach the rest.
      tabindex: inLastRow ? 0 : -1,
      onclick,
      onkeydown,
    },
    capitals(letter),
  );
}

function gauge(left, atStart) {
  if (!left) return h("div.gauge");
  return h(
    "div.gauge",
    h("span", h("b", count(left.remaining)), " left"),
    bar(left.bits_left / (atStart.bits_left || 1)),
    h("small", `${left.bits_left.toFixed(1)} bits`),
  );
}
