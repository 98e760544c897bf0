// The arithmetic behind the advice: the best guesses, and how the chosen one splits the answers.

import { get, go } from "../core/address.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { button } from "../parts/controls.js";
import { panel, table } from "../parts/panels.js";
import { term } from "../parts/terms.js";
import { capitals, percent } from "../parts/text.js";
import { wordName } from "../parts/tiles.js";
import { playButton } from "./lead.js";
import { chooseGuess, splitOf } from "./split.js";

const RISKY = 0.005;

export function numbers(asked, position, setup) {
  const open = Boolean(preferences.get("numbers") || get("guess"));
  const fold = () => {
    preferences.set("numbers", !open);
    go({ guess: null }, { replace: true });
  };
  const chosen = setup.boards === 1 && (get("guess") ?? asked.advice.suggestions[0].word);
  return [
    button(open ? "Hide the numbers" : "Show the numbers", fold, {
      class: "fold",
      "aria-expanded": open,
    }),
    open &&
      h(
        "div.pair",
        bestGuesses(asked, chosen, setup),
        chosen && splitOf(chosen, asked, position, setup),
      ),
  ];
}

function bestGuesses({ advice, busy }, chosen, setup) {
  const row = ({ word, bits, chance, expected, risk }) => {
    const choose = () => chooseGuess(word);
    const name = h("button.word", { "aria-pressed": word === chosen }, capitals(word));
    return h(
      "tr",
      { key: word, class: word === chosen && "chosen", onclick: chosen ? choose : null },
      h("th", { scope: "row" }, chosen ? name : wordName(word)),
      h("td", bits.toFixed(2)),
      h("td", { class: !chance && "faint" }, percent(chance)),
      h("td.strong", expected.toFixed(3)),
      chosen &&
        h("td", { class: risk >= RISKY ? "risky" : "faint" }, risk == null ? "–" : percent(risk)),
      h("td", playButton(word, setup, busy)),
    );
  };
  const terms = [term("bits", "Bits"), term("chance", "Chance"), term("expected", "Expected")];
  const columns = ["Guess", ...terms, chosen && term("risk", "Risk"), h("span.unseen", "Play")];
  return panel(
    "Best guesses",
    { busy },
    table(columns.filter(Boolean), advice.suggestions.map(row)),
    smallPrint(advice),
  );
}

function smallPrint({ proven, gap }) {
  // Rounded up, since the gap is a guarantee.
  const most = (Math.ceil(gap * 1000) / 1000).toFixed(3);
  return (
    !proven && gap != null && h("p.note", `No word can beat the first by over ${most} guesses.`)
  );
}
