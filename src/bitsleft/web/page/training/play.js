// @ts-check
// The Play view: a game against the program, on a past day's word or a random one, then its review.

/** @import { Typist } from "../board/typing.js" */
/** @import { Query } from "../core/address.js" */
/** @import { Game } from "../parts/setup.js" */

import { vet } from "../board/vetting.js";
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

const randomWord = () => go({ seed: newSeed(), date: null, word: null });

export function draw() {
  const { setup, refusal } = askSetup({ ...pick(RULES), boards: 1 }, "play");
  if (!setup) return withoutSetup(refusal);
  const today = setup.settings.date;
  // A random word is drawn by the day's chances, so the day stays with its seed.
  if (!get("date") && !get("seed")) amend(queryWith({ seed: newSeed() }, here()));
  if (!get("date") && today) amend(queryWith({ date: today }, here()));
  // Other rules or words make another game.
  const change = (/** @type {Query} */ changes) =>
    choose({ ...changes, ...(!("familiar" in changes) && { word: null }) });
  return {
    choices: { setup, change, main: ["mode", "familiar"], more: ["lists", "letters", "language"] },
    content: game(setup),
  };
}

function game(/** @type {Game} */ setup) {
  const words = getAll("word");
  const position = { ...setup.options, date: get("date") };
  const query = { ...position, seed: get("seed"), word: words };
  const { data, earlier, refusal } = setup.ready ? ask("play", query, secret()) : {};
  const known = (data ?? earlier)?.clues ?? [];
  const clues = words.map((guess, turn) => {
    const isKnown = data || known[turn]?.guess === guess;
    return isKnown ? known[turn] : { guess, pattern: "" };
  });
  const answer = data?.answer;
  /** @type {Typist} */
  const typist = {
    setup,
    words,
    hasRoom: !answer && !refusal && words.length < (setup.settings.max_guesses ?? Infinity),
    add(word) {
      go({ word: [...words, word] }, { replace: true });
      const told = clues.filter(({ pattern }) => pattern);
      const clue = told.map(({ guess, pattern }) => `${guess}=${pattern}`);
      vet(word, { ...position, boards: 1, clue }, false);
    },
    // A word that has its colours has been played.
    takeBack: () => undefined,
    isComplete: true,
  };
  const takeBack =
    words.length > 0 && button("Take it back", () => go({ word: words.slice(0, -1) }));
  let lead = answer
    ? ending(
        clues.map(({ guess }) => guess),
        answer,
        setup,
      )
    : underWay(setup);
  if (refusal) lead = problem(refusal, takeBack || button("Play a random word", randomWord));
  return colouredGame(typist, clues, { lead, details: choice(setup), newGame: randomWord });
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
  const field = { ...DAY_FIELD, max: yesterday, value: get("seed") ? "" : get("date"), onchange };
  return panel(
    "Play another",
    {},
    h("label.setting", h("span", "A past day's word"), h("input", field)),
    actions(button("A random word", randomWord)),
  );
}
