// What stands in the advice's place while a row is being coloured, or after a word was refused.

import { go, passing } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { once } from "../core/taps.js";
import { actions, button } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { failure, sentencesOf } from "../parts/problems.js";
import { capitals } from "../parts/text.js";
import { hintsOnly } from "./game.js";
import { markWon, settle, tryWord, undo } from "./moves.js";

/** Return a warning if, in hard mode, the word on the last row could lock the player in. */
function caution({ settings, ready }, rows, position) {
  if (!ready || settings.mode === "normal" || rows.at(-2)?.pending) return null;
  const query = { ...position, word: rows.at(-1).word, quiet: hintsOnly() };
  const warning = ask("caution", query).data?.warning;
  return warning && h("p.warning", { role: "status" }, `${warning} You can still take it back.`);
}

export function colouring(setup, rows, position) {
  const one = setup.boards === 1;
  const keys = [", or press ", h("kbd", 1), " to ", h("kbd", setup.settings.length % 10)];
  return panel(
    "Colour the tiles",
    { class: "colouring" },
    caution(setup, rows, position),
    h(
      "p.note",
      "Tap them until they match your game",
      one && !/\d/.test(setup.alphabet) && h("span.with-keys", keys),
      ".",
    ),
    actions(
      button(
        "Done",
        once(() => settle(setup)),
        { id: "done", class: "primary" },
      ),
      one &&
        button(
          "That was it",
          once(() => markWon(0, setup)),
        ),
      button(
        "Take back",
        once(() => undo(setup)),
      ),
    ),
  );
}

/** Return why the word that was typed last is not on the board. */
export function refusedWord(setup) {
  if (!passing.refusedWord) return null;
  const { word, kind, error } = passing.refusedWord;
  const allowUnlisted = () => {
    go({ "allow-unlisted": 1 }, { replace: true });
    tryWord(word, setup);
  };
  if (kind === "unknown-word") {
    const [, ...near] = sentencesOf(error);
    // A near spelling may be the answer.
    const said = [`${capitals(word)} is not in the word list.`, ...(hintsOnly() ? [] : near)];
    return failure({ error: said.join(" ") }, button("My game takes it", allowUnlisted));
  }
  const relax = () => {
    go({ mode: "normal" });
    tryWord(word, { ...setup, options: { ...setup.options, mode: "normal" } });
  };
  const strict = kind === "illegal-guess" && setup.settings.mode !== "normal";
  return failure({ error }, strict && button("Use normal mode", relax));
}
