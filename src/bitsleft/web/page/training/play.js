// @ts-check
// The Play view: a game against the program, on a past day's word or a random one, then its review.

/** @import { Typist } from "../board/typing.js" */
/** @import { Query } from "../core/address.js" */
/** @import { Game } from "../parts/setup.js" */

import { amend, get, getAll, go, here, open, pick, queryWith } from "../core/address.js";
import { h } from "../core/dom.js";
import { LISTS } from "../core/memory.js";
import { ask } from "../core/requests.js";
import { actions, button, DAY_FIELD } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { choose } from "../parts/preferences.js";
import { problem } from "../parts/problems.js";
import { askSetup, modeName, withoutSetup } from "../parts/setup.js";
import { capitals, dayName, guesses } from "../parts/text.js";
import { addressOf, markSeen } from "../review/link.js";
import { colouredGame, newSeed } from "./rows.js";

const [RULES, DAY_MS] = [[...LISTS, "mode"], 86_400_000];

const afresh = () => ({ seed: newSeed(), date: null, word: null });
const randomWord = () => go(afresh());

export function draw() {
  const { setup, refusal } = askSetup({ ...pick(RULES), boards: 1 }, "play");
  if (!setup) return withoutSetup(refusal);
  const today = setup.ready && setup.settings.date;
  // A random word is drawn by the day's chances, so the day stays with its seed.
  if (!get("date") && !get("seed")) amend(queryWith({ seed: newSeed() }, here()));
  if (!get("date") && today) amend(queryWith({ date: today }, here()));
  // Other words make another game.
  const change = (/** @type {Query} */ changes) =>
    choose({ ...changes, ...("words" in changes && afresh()) });
  const more = ["lists", "letters", "language"];
  return { choices: { setup, change, main: ["mode", "familiar"], more }, content: game(setup) };
}

function game(/** @type {Game} */ setup) {
  const words = getAll("word");
  const query = { ...setup.options, date: get("date"), seed: get("seed"), word: words };
  const { data, earlier, refusal } = setup.ready ? ask("play", query, secret()) : {};
  const known = (data ?? earlier)?.clues ?? [];
  const clues = words.map((guess, turn) =>
    known[turn] && (data || known[turn].guess === guess) ? known[turn] : { guess, pattern: "" },
  );
  const answer = data?.answer;
  const played = answer ? known.map(({ guess }) => guess) : words;
  // A word that has its colours has been played. One that was refused may be mended.
  const refused = data?.refusal ? known.length : null;
  const takeBack = () => {
    if (refused === null) return undefined;
    go({ word: words.slice(0, refused) }, { replace: true });
    return words[refused];
  };
  /** @type {Typist} */
  const typist = {
    setup,
    words,
    hasRoom:
      !(answer || refusal || data?.refusal) &&
      words.length < (setup.settings.max_guesses ?? Infinity),
    add: (word) => go({ word: [...words, word] }, { replace: true }),
    takeBack,
    isComplete: true,
  };
  let lead = answer ? ending(played, answer, setup) : underWay(setup);
  if (data?.refusal) lead = problem(data.refusal, button("Take it back", takeBack));
  if (refusal) lead = problem(refusal, button("Play a random word", randomWord));
  const parts = { lead, details: choice(setup), newGame: randomWord };
  return colouredGame(typist, clues.slice(0, played.length), parts);
}

/** Return a name for the hidden word, so that the colours of one are never shown for another. */
const secret = () => `play ${get("seed")} ${get("date")}`;

function underWay(/** @type {Game} */ { settings }) {
  const which = get("seed") ? "a random word" : `the word of ${dayName(get("date") ?? "")}`;
  return panel(
    `Find ${which}`,
    { name: "Your game", "aria-live": "polite" },
    h("p.note", `${modeName(settings.mode)}. This game does not count for your streak.`),
  );
}

/**
 * @param {string[]} words
 * @param {string} answer
 * @param {Game} setup
 */
function ending(words, answer, setup) {
  const played = { guesses: words, answer };
  const kind = get("seed") ? "random" : "day";
  const marking = { ...setup.options, ...pick(["date", "familiar"]), practice: kind };
  const review = () => {
    markSeen(played);
    open(addressOf(played, marking));
  };
  return panel(
    words.at(-1) === answer ? `Won in ${guesses(words.length)}` : `It was ${capitals(answer)}`,
    { name: "Your game", "aria-live": "polite" },
    actions(
      button("See the review", review, { id: "done", class: "primary" }),
      button("Play again", randomWord),
    ),
  );
}

function choice(/** @type {Game} */ { settings }) {
  if (!settings.date) return null;
  const yesterday = new Date(Date.parse(settings.date) - DAY_MS).toISOString().slice(0, 10);
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if (target.value && target.checkValidity()) go({ date: target.value, seed: null, word: null });
  };
  const [max] = [yesterday, ask("history").data?.last ?? yesterday].sort();
  const field = { ...DAY_FIELD, max, value: get("seed") ? "" : get("date"), onchange };
  return panel(
    "Play another",
    {},
    h("label.setting", h("span", "A past day's word"), h("input", field)),
    actions(button("A random word", randomWord)),
  );
}
