// Clues that the server refuses, with the ways out.

import { get, go } from "../core/address.js";
import { h } from "../core/dom.js";
import { once } from "../core/taps.js";
import { actions, button } from "../parts/controls.js";
import { hintsOnly } from "../parts/preferences.js";
import { problem, sentencesOf } from "../parts/problems.js";
import { capitals, decent, plural } from "../parts/text.js";
import { colourName, tiles } from "../parts/tiles.js";
import { reopened, settled, withPattern, writeRows } from "./rows.js";

const SHOWN = 3;

const where = (board, turn, { boards }) =>
  boards > 1 && board != null ? `Board ${board + 1}, guess ${turn + 1}` : `Guess ${turn + 1}`;

/** Return a refusal of the clue of `turn`, or of the whole request if there is no turn. */
export function obstacle(refusal, turn, rows, setup) {
  const { kind, error, board } = refusal;
  if (turn == null) {
    const dated = get("date") && kind === "bad-input";
    return problem(refusal, dated && button("Use today's puzzle", () => go({ date: null })));
  }
  if (kind === "contradiction") return contradiction(refusal, turn, rows, setup);
  const takeBack = () => writeRows(rows.slice(0, turn), setup);
  const unknown = kind === "unknown-word";
  const strict = kind === "illegal-guess" && setup.settings.mode !== "normal";
  return problem(
    // A near spelling may be the answer.
    { title: where(board, turn, setup), error: hintsOnly() ? sentencesOf(error)[0] : error },
    button("Remove it", takeBack),
    unknown && button("My game takes it", () => go({ "allow-unlisted": 1 })),
    strict && button("Use normal mode", () => go({ mode: "normal" })),
  );
}

function contradiction({ corrections, other_words: others, board }, turn, rows, setup) {
  const anyWord = () => go({ prior: "uniform", common: null, width: null });
  const reopen = () => writeRows(reopened(rows, turn), setup);
  const fixes = corrections.slice(0, SHOWN);
  const named = !hintsOnly() && decent(others).slice(0, SHOWN).map(capitals).join(", ");
  return h(
    "div.problem",
    { role: "alert", reveal: location.hash },
    h("h2", others.length ? "No listed answer fits these colours" : "No word fits these colours"),
    h(
      "p",
      `${where(board, turn, setup)} leaves none. `,
      fixes.length
        ? "One tile may be wrong:"
        : "Check the colours, and that these are your game's word lists.",
    ),
    fixes.length > 0 &&
      h(
        "ul.fixes",
        fixes.map((fix) => h("li", correction(fix, rows, setup))),
      ),
    others.length > 0 && h("p", "Other legal words do fit", named && `, such as ${named}`, "."),
    actions(
      others.length > 0 && button("Allow any word", anyWord),
      button(`Colour guess ${turn + 1} again`, once(reopen)),
    ),
  );
}

/** Return the changes of one tile to offer, where only junk fits the colours as they are. */
export function doubt(corrections, rows, setup) {
  return (
    corrections?.length > 0 &&
    h(
      "div.problem",
      { role: "status", reveal: location.hash },
      h("h2", "Only very unlikely words fit these colours"),
      h("p", "One tile may be wrong:"),
      h(
        "ul.fixes",
        corrections.slice(0, SHOWN).map((fix) => h("li", correction(fix, rows, setup))),
      ),
    )
  );
}

function correction({ board = 0, turn, place, clue, remaining }, rows, setup) {
  const pattern = clue.pattern ?? clue.patterns[board];
  const mend = () => writeRows(settled(withPattern(rows, { board, turn }, pattern)), setup);
  return h(
    "button.fix",
    { onclick: once(mend) },
    tiles(clue.guess, pattern),
    h(
      "span",
      h("b", `Make ${capitals([...clue.guess][place])} ${colourName(pattern[place])}`),
      h("small", ` ${where(board, turn, setup)} · leaves ${plural(remaining, "word")}`),
    ),
  );
}
