// The advice, hidden behind hints that come one at a time.

import { getAll, redraw } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { actions, button } from "../parts/controls.js";
import { panel, waiting } from "../parts/panels.js";
import { hintsOnly } from "../parts/preferences.js";
import { problem } from "../parts/problems.js";
import { inPalette } from "../parts/tiles.js";

let taken = { clues: null, count: 0 };

/** Return how many hints the player has taken on these clues, or "all" for the advice itself. */
function revealed() {
  if (taken.clues !== getAll("clue").join()) taken = { clues: getAll("clue").join(), count: 0 };
  return taken.count;
}

function reveal(count) {
  taken.count = count;
  redraw();
}

export function adviceIsHidden() {
  if (!hintsOnly()) taken.count = 0;
  return revealed() !== "all" && hintsOnly();
}

export function hintsOf({ advice, busy, searching }, position, setup) {
  const showAll = button("Show the advice", () => reveal("all"));
  if (setup.boards > 1) return panel("Advice is hidden", {}, actions(showAll));

  // One hint tells of the best guess, so they all wait for it: a hint that changed would mislead.
  const settled = !busy && !searching;
  const coach = settled ? ask("coach", { ...position, best: advice.suggestions[0].word }) : {};
  if (coach.refusal) return problem(coach.refusal);
  const hints = coach.data?.hints;
  const count = revealed();
  const next = button(count ? "Another hint" : "Get a hint", () => reveal(count + 1), {
    class: "primary",
    disabled: hints && count >= hints.length,
  });
  return panel(
    "Hints",
    { reveal: count },
    !count && h("p.note", "Each tells more than the last, and none names a word."),
    h(
      "ol.hints",
      { "aria-live": "polite" },
      hints?.slice(0, count).map((hint) => h("li", inPalette(hint))),
    ),
    count > 0 && !hints && waiting("Thinking…"),
    actions(next, showAll),
  );
}
