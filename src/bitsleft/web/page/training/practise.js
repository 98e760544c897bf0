// @ts-check
// The Practise view: a position, the player's word for it, its mark, and the next position.

/** @import { WordedMove, WordedPractice } from "replies" */
/** @import { Typist } from "../board/typing.js" */
/** @import { Game } from "../parts/setup.js" */

import { amend, anchor, get, go, here, queryWith } from "../core/address.js";
import { h } from "../core/dom.js";
import { isFamiliar, preferences } from "../core/memory.js";
import { ask } from "../core/requests.js";
import { actions, button } from "../parts/controls.js";
import { panel, waiting, waitingFor } from "../parts/panels.js";
import { startOfPlain } from "../parts/preferences.js";
import { problem } from "../parts/problems.js";
import { sentences } from "../parts/sentences.js";
import { askSetup, withoutSetup } from "../parts/setup.js";
import { tiles } from "../parts/tiles.js";
import { blankAddress } from "../review/entry.js";
import { colouredGame, newSeed } from "./rows.js";

// Those of the season in My games, whose marks are kept.
const GAMES = 30;

const BEST_WORD = { boards: 1, strategy: "optimal", top: 1, candidates: 0 };

const playLink = () => h("a.button", anchor(startOfPlain("play")), "Play a game");

export function draw() {
  const { setup, refusal } = askSetup({ boards: 1 }, "practise");
  if (!setup) return withoutSetup(refusal);
  if (!get("seed")) amend(queryWith({ seed: newSeed() }, here()));
  const log = ask("log");
  if (!log.data)
    return { content: log.refusal ? problem(log.refusal) : waiting("Opening your games…") };
  const { games } = log.data;
  if (!games.some(({ guesses }) => guesses.length > 1)) return { content: nothingYet() };
  const since = games.filter(({ guesses }) => guesses.length).at(-GAMES)?.date;
  const familiar = isFamiliar(preferences.get("familiar"));
  const practice = ask("practise", { since, familiar, seed: get("seed") });
  if (practice.refusal) return { content: problem(practice.refusal, playLink()) };
  if (!practice.data) {
    const text = "Looking for the turns that cost you most. Each game is marked only once…";
    return { content: h("div.stack.narrow", waitingFor("practise", text)) };
  }
  const number = Math.max(Math.floor(Number(get("at")) || 0), 0);
  const isOver = number >= practice.data.drills.length;
  return { content: isOver ? theEnd() : drill(practice.data, number, setup, familiar) };
}

const nothingYet = () =>
  h(
    "div.narrow",
    panel(
      "Nothing to practise yet",
      {},
      h("p", "Review a game and add it to My games. Its costliest turns then come back here."),
      actions(h("a.button.primary", anchor(blankAddress()), "Review my game"), playLink()),
    ),
  );

const theEnd = () =>
  h(
    "div.narrow",
    panel(
      "That was the last one",
      {},
      actions(
        button("Practise again", () => go({ seed: newSeed(), at: null }), { class: "primary" }),
        playLink(),
      ),
    ),
  );

/**
 * @param {WordedPractice} practice
 * @param {number} number
 * @param {Game} setup
 * @param {boolean} familiar
 */
function drill({ drills, origins, recollections }, number, setup, familiar) {
  const { clues, date, mode } = drills[number];
  const clue = clues.map(({ guess, pattern }) => `${guess}=${pattern}`);
  const position = { date: setup.settings.date && date, mode, clue };
  // While the player thinks, the best word is found, and the engine that marks loads this day.
  const loaded = ask("trail", { ...position, boards: 1 });
  const advice = loaded.data ? ask("suggest", { ...position, ...BEST_WORD, familiar }) : {};
  const [word, best] = [get("word"), advice.data?.suggestions[0].word];
  const marked = word && best ? ask("move", { ...position, word, best, familiar }) : {};
  const refusal = loaded.refusal ?? advice.refusal ?? marked.refusal;
  const takeBack = () => {
    go({ word: null }, { replace: true });
    return word ?? undefined;
  };
  /** @type {Typist} */
  const typist = {
    setup,
    words: [...clues.map(({ guess }) => guess), ...(word ? [word] : [])],
    hasRoom: !word,
    add: (typed) => go({ word: typed }, { replace: true }),
    takeBack,
    isComplete: true,
  };
  const next = () => go({ at: number + 1, word: null });
  const again = button("Try another word", takeBack);
  const count = h("small", `${number + 1} of ${drills.length}`);
  let lead = panel(
    "What would you play?",
    { name: "Your move", aside: count, "aria-live": "polite" },
    word ? waiting("Marking…") : h("p", sentences(origins[number])),
    !word && actions(button("Skip", next, { class: "quiet" })),
  );
  if (marked.data) {
    const onward = button("Next", next, { id: "done", class: "primary" });
    lead = verdict(marked.data, count, actions(onward, again));
  }
  if (refusal) lead = problem(refusal, word && again);
  const details = marked.data && recollections[number] && h("p.note", recollections[number]);
  const rows = word ? [...clues, { guess: word, pattern: "" }] : clues;
  return colouredGame(typist, rows, { lead, details, newGame: null });
}

/**
 * @param {WordedMove} move
 * @param {unknown} aside
 * @param {unknown} controls
 */
function verdict(
  { headline, verdict: kind, comment, guess, best_guess: best, reason },
  aside,
  controls,
) {
  return panel(
    h("span", { class: kind === "poor" ? "bad" : "good" }, headline),
    { name: "Your move", aside, "aria-live": "polite" },
    h("p", sentences(comment)),
    best !== guess && h("p.better", tiles(best, null), " ", sentences(reason)),
    controls,
  );
}
