// @ts-check
// The first screen: what this is, and the two things that people come for.

import { anchor } from "../core/address.js";
import { h } from "../core/dom.js";
import { thisTab } from "../core/memory.js";
import { pictureButton } from "../parts/pasting.js";
import { startOfPlain } from "../parts/preferences.js";
import { askSetup } from "../parts/setup.js";
import { tiles } from "../parts/tiles.js";
import { blankAddress } from "../review/entry.js";
import { newAddress } from "../solve/game.js";
import { isUnfinished, unfinished } from "../solve/unfinished.js";

export const home = { title: "Wordle help and reviews", draw };

/**
 * @param {string} address
 * @param {[string, string]} emblem A word and its colours.
 * @param {string} title
 * @param {string} text
 */
const way = (address, emblem, title, text) =>
  h(
    "a.way",
    { ...anchor(address), "aria-label": title },
    h("span", { "aria-hidden": true }, tiles(...emblem, "medium")),
    h("b", title),
    text,
  );

/**
 * Return the address at which this tab left a view, if its game was still under way.
 * @param {string} view
 * @param {(address: string) => boolean} goesOn
 */
function left(view, goesOn) {
  /** @type {string | null} */
  const address = thisTab.get(`view ${view}`);
  return address && goesOn(address) ? address : null;
}

function draw() {
  const today = askSetup({ boards: 1 }, "home").setup?.settings.date ?? null;
  const others = {
    "My games": "?view=games",
    "Rank your group": "?view=group",
    "Your opener": startOfPlain("explore"),
    "Play a game": startOfPlain("play"),
    Practise: "?view=practise",
  };
  const content = [
    h(
      "div.welcome",
      h("h2", "How good was your Wordle?"),
      h("p", "See how much was skill and how much was luck, or get the best next word."),
    ),
    h(
      "div.ways",
      way(
        left("review", (address) => address.includes("edit=")) ?? blankAddress(),
        ["skill", "ggggg"],
        "Review my game",
        "Type your words, or paste your squares.",
      ),
      way(
        left("solve", isUnfinished) ?? newAddress(),
        ["stuck", "bybbg"],
        "Help me with this one",
        "A hint, or the word that keeps your streak.",
      ),
    ),
    h("div.actions.elsewhere", pictureButton("Or start from a screenshot")),
    unfinished(today),
    h(
      "div.actions.elsewhere",
      Object.entries(others).map(([title, address]) => h("a.button.quiet", anchor(address), title)),
    ),
  ];
  return { content };
}
