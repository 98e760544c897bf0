// @ts-check
// The rows beside their picture, for the player to confirm or mend those that are doubted.

/** @import { PageReading } from "replies" */
/** @import { Shot } from "./shots.js" */

import { plainTiles } from "../board/board.js";
import { get, redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { actions, button, PLAIN_TEXT } from "../parts/controls.js";
import { capitals } from "../parts/text.js";
import { colourName, shadeOf } from "../parts/tiles.js";
import { NEXT_COLOUR } from "../solve/moves.js";

/**
 * @param {Shot} shot
 * @param {PageReading} reading
 * @param {() => void} goOn
 */
export function checking(shot, { length, clues, covered_above, covered_below }, goOn) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    shot.isSure = true;
    goOn();
  };
  const { rows } = shot;
  const change = (/** @type {() => unknown} */ edit) => () => {
    edit();
    redraw();
  };
  const blank = () => ({ word: "", pattern: "b".repeat(length), doubt: "" });
  const mends = [
    covered_above &&
      button(
        "Add a row above",
        change(() => rows.unshift(blank())),
      ),
    covered_below &&
      button(
        "Add a row below",
        change(() => rows.push(blank())),
      ),
    rows.length > 1 &&
      rows.at(-1)?.doubt != null &&
      button(
        "Drop the last row",
        change(() => rows.pop()),
      ),
  ];
  const shown = rows.map((row, turn) =>
    row.doubt == null
      ? h("div.row", plainTiles(length, row.word, row.pattern))
      : doubted(row, turn + 1, clues.length > 0),
  );
  const doubts = rows.flatMap(({ doubt }) => doubt || []).join(" ");
  return h(
    "form.checking",
    { onsubmit, "--letters": length },
    doubts && h("p.warning", { role: "alert" }, doubts),
    h(
      "div.beside",
      h("img", { src: shot.address, alt: "Your screenshot" }),
      h("div", h("div.board", shown)),
    ),
    h(
      "p.note",
      "Tap a marked tile to change its colour",
      clues.length > 0 && ", or retype its word",
      ".",
    ),
    actions(h("button.button.primary", "That is right"), mends),
  );
}

/**
 * @param {Shot["rows"][number]} row
 * @param {number} number
 * @param {boolean} hasWord
 */
function doubted(row, number, hasWord) {
  const [letters, marks] = [[...capitals(row.word)], [...row.pattern]];
  const tiles = marks.map((mark, place) => {
    const onclick = () => {
      row.pattern = marks.with(place, NEXT_COLOUR[mark]).join("");
      redraw();
    };
    const name = `Row ${number}, tile ${place + 1}: ${colourName(mark)}`;
    const tile = { type: "button", class: shadeOf(mark), "aria-label": name, onclick };
    return h("button.tile", tile, letters[place]);
  });
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    row.word = target.value
      .trim()
      .normalize("NFC")
      .toLocaleLowerCase(get("language") ?? "en");
    redraw();
  };
  const field = {
    ...PLAIN_TEXT,
    "aria-label": `The word of row ${number}`,
    title: `${marks.length} letters`,
    pattern: `\\s*\\p{L}{${marks.length}}\\s*`,
    required: true,
    value: row.word,
    oninput,
  };
  return [h("div.row.refused", h("span.tiles", tiles)), hasWord && h("input", field)];
}
