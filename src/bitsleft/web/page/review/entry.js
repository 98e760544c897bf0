// @ts-check
// The board on which a game is entered for its review, or mended.

/** @import { Typist } from "../board/typing.js" */
/** @import { Game } from "../parts/setup.js" */
/** @import { Entered } from "./link.js" */

import { draftRow, gameOf, oneBoard, plainTiles } from "../board/board.js";
import { entry } from "../board/typing.js";
import { vet } from "../board/vetting.js";
import { become, get, passing, queryWith, setPassing } from "../core/address.js";
import { h } from "../core/dom.js";
import { LISTS, PRIOR } from "../core/memory.js";
import { actions, button, DAY_FIELD } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { pasteButton, pictureButton } from "../parts/pasting.js";
import { newSettings } from "../parts/preferences.js";
import { openSettings } from "../parts/settings.js";
import { modeName } from "../parts/setup.js";
import { capitals, dayName } from "../parts/text.js";
import { isWin, patternsIn } from "../parts/tiles.js";
import { changeGame, isGiven, reviewLink } from "./link.js";
import { hold } from "./pasted.js";
import { whichAnswer } from "./questions.js";

// The very first puzzle, whose answer is no secret.
const EXAMPLE = { guesses: ["adieu", "story", "chair", "cigar"], answer: "cigar" };

export const startSettings = () => newSettings(["mode", ...LISTS, ...PRIOR, "familiar"]);
export const blankAddress = () => queryWith({ view: "review", ...startSettings() });

export function startAfresh() {
  hold("");
  become(blankAddress());
}

/**
 * @param {Entered} game
 * @param {Game} setup
 * @param {string[]} patterns
 * @returns {Typist}
 */
function typistOf(game, setup, patterns) {
  const { guesses } = game;
  /** @type {number} */
  const turn = passing.retyping ?? guesses.length;
  const rows = patterns.length || (setup.settings.max_guesses ?? Infinity);
  // An answer that was only the last word goes with it. That of a lost game stays.
  const answer = guesses.includes(game.answer) ? "" : game.answer;
  const write = (/** @type {string[]} */ words) =>
    changeGame({ ...game, guesses: words, answer }, { edit: 1 });
  return {
    setup,
    words: guesses.slice(0, turn),
    hasRoom: turn < rows,
    isComplete: guesses.length === patterns.length,
    add(word) {
      write(guesses.toSpliced(turn, 1, word));
      if (turn === guesses.length) vet(word, { ...setup.options, boards: 1 });
    },
    takeBack() {
      if (turn < guesses.length || !turn) return undefined;
      write(guesses.slice(0, -1));
      return guesses.at(-1);
    },
  };
}

/**
 * Return the board, with a `lead` in place of the next step if something has to be said.
 * @param {Entered} game
 * @param {Game} setup
 * @param {unknown} [lead]
 * @param {boolean} [isClosed] Whether the game is being reviewed, so that no word may join it.
 */
export function entryOf(game, setup, lead, isClosed) {
  const patterns = patternsIn(game.share, setup.settings.length);
  const typist = typistOf(game, setup, patterns);
  if (isClosed && passing.retyping == null) typist.hasRoom = false;
  const inHand = typist.words.length;
  const rows = rowsOf(game, setup, patterns);
  const name = inHand < game.guesses.length ? `Guess ${inHand + 1}` : undefined;
  rows[inHand] = draftRow(typist, patterns[inHand], name) || rows[inHand];
  return gameOf(typist, {
    boards: oneBoard(typist, rows, patterns),
    clues: cluesOf(game, patterns),
    lead:
      inHand < game.guesses.length ? retyping(game, inHand) : lead || step(game, setup, patterns),
    details: !isGiven(game) && welcome(setup),
    newGame: isGiven(game) ? startAfresh : null,
  });
}

/**
 * Return the board, while the keys type the answer.
 * @param {Entered} game
 * @param {Game} setup
 */
export function askingOf(game, setup) {
  if (passing.retyping != null) return entryOf(game, setup);
  const patterns = patternsIn(game.share, setup.settings.length);
  const add = (/** @type {string} */ answer) => changeGame({ ...game, answer }, {});
  const typist = { ...typistOf(game, setup, patterns), hasRoom: true, add };
  return gameOf(typist, {
    boards: oneBoard(typist, rowsOf(game, setup, patterns), patterns),
    clues: cluesOf(game, patterns),
    lead: whichAnswer(game, draftRow(typist, "", "The answer")),
    details: null,
    newGame: startAfresh,
  });
}

/**
 * @param {Entered} game
 * @param {string[]} patterns
 */
const cluesOf = ({ guesses }, patterns) =>
  guesses.map((guess, turn) => ({ guess, pattern: patterns[turn] ?? "" }));

/**
 * @param {Entered} game
 * @param {Game} setup
 * @param {string[]} patterns
 * @returns {unknown[]}
 */
const rowsOf = ({ guesses }, { settings }, patterns) =>
  guesses.map((word, turn) => {
    const onclick = () => {
      setPassing({ retyping: turn });
      entry()?.focus({ preventScroll: true });
    };
    const name = `Change guess ${turn + 1}: ${capitals(word)}`;
    const tiles = plainTiles(settings.length, word, patterns[turn]);
    return h("button.row", { key: turn, "aria-label": name, onclick }, tiles);
  });

/**
 * @param {Entered} game
 * @param {number} turn
 */
function retyping({ guesses }, turn) {
  const word = capitals(guesses[turn]);
  return panel(
    `Type the word for ${word}'s row`,
    { name: "Your game" },
    actions(button(`Keep ${word}`, () => setPassing({ retyping: null }))),
  );
}

/**
 * Return what the player may do next.
 * @param {Entered} game
 * @param {Game} setup
 * @param {string[]} patterns
 */
function step(game, setup, patterns) {
  const { guesses, answer } = game;
  const last = guesses.at(-1);
  /** @type {(label: string, changes?: object, isMain?: boolean) => unknown} */
  const review = (label, changes = {}, isMain = true) => {
    const main = isMain ? { id: "done", class: "primary" } : {};
    return button(label, () => changeGame({ ...game, ...changes }, {}), main);
  };
  /** @type {(title: string, ...controls: unknown[]) => unknown} */
  const say = (title, ...controls) =>
    panel(title, { name: "Your game" }, occasion(setup), actions(controls));
  const askForAnswer = () => {
    changeGame({ ...game, answer: "" }, {});
    setPassing({ notWon: true });
  };

  if (patterns.length > guesses.length) {
    const rowsOnly = review("I only have the squares", {}, false);
    return say("Type your word for each row", !last && rowsOnly);
  }
  if (!last) {
    const others = [pictureButton("Use a screenshot"), pasteButton()];
    return say("To review a game, type its words", others);
  }
  if (patterns.length) {
    const won = isWin(patterns.at(-1));
    return say(won ? "That is the whole game" : "That one got away", review("Review"));
  }
  if (answer && answer !== last) {
    const another = button("Another answer", askForAnswer);
    return say(`The answer was ${capitals(answer)}`, review("Review"), another);
  }
  const isFull = guesses.length === setup.settings.max_guesses;
  return say(
    isFull ? "How did it end?" : "Type your next word, or finish",
    review(`I won with ${capitals(last)}`, { answer: last }),
    button("I didn't get it", askForAnswer),
  );
}

function occasion(/** @type {Game} */ { settings }) {
  const date = get("date");
  const parts = [date && dayName(date), modeName(get("mode") ?? settings.mode)];
  const change = button("Change", openSettings, { class: "quiet" });
  return h("p.note", parts.filter(Boolean).join(" · "), " · ", change);
}

function welcome(/** @type {Game} */ { settings, lists }) {
  const example = h("a", reviewLink(EXAMPLE, { date: DAY_FIELD.min }), "See an example");
  return panel(
    "Was it skill, or luck?",
    {},
    h("p", h("b", "Skill"), " is how good each word was, judged before its colours showed."),
    h("p", h("b", "Luck"), " is how kind the colours then were."),
    h("p.note", "With a friend's squares and the answer, you see what they could have played."),
    lists.includes(settings.words) && h("p", example),
  );
}
