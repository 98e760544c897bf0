// @ts-check
// The Review view: the board, then any question about the game, then its marks.

/** @import { Settings } from "replies" */
/** @import { Game } from "../parts/setup.js" */
/** @import { Entered } from "./link.js" */

import { amend, get, open, pick, redraw } from "../core/address.js";
import { h } from "../core/dom.js";
import { isFamiliar, LISTS, PRIOR } from "../core/memory.js";
import { ask } from "../core/requests.js";
import { panel, waiting } from "../parts/panels.js";
import { choose } from "../parts/preferences.js";
import { problem } from "../parts/problems.js";
import { askSetup, withoutSetup } from "../parts/setup.js";
import { askingOf, blankAddress, entryOf, startSettings } from "./entry.js";
import { addressOf, isGiven, isSeen, marking, markSeen, NO_GAME, readGame } from "./link.js";
import { hold, readPasted } from "./pasted.js";
import { obstacle, spoilerWarning } from "./questions.js";
import { couldHaveBeen, marks } from "./summary.js";

const DAMAGED = { error: "This link is damaged, or was cut short. Ask for it again." };

export const review = { title: "Review", start: startSettings, paste, draw };

function paste(/** @type {string} */ text) {
  hold(text);
  const isOnBoard = get("view") === "review" && (get("edit") || !isGiven(readGame() ?? NO_GAME));
  if (isOnBoard) redraw();
  else open(blankAddress());
}

function draw() {
  const { setup, refusal } = askSetup(
    { ...pick([...LISTS, ...PRIOR, "max-guesses"]), boards: 1 },
    "review",
  );
  if (!setup) return withoutSetup(refusal);
  const choices = {
    setup,
    change: choose,
    main: ["mode", "day", "familiar"],
    more: ["lists", "letters", "language", "limit", "prior", "file"],
  };
  const game = readGame();
  if (!game) return { choices, content: entryOf(NO_GAME, setup, problem(DAMAGED)) };
  if (isGiven(game) && !get("edit")) {
    const { content, settings, news } = reviewOf(game, setup);
    return { choices, settings, content: [content, h("p.unseen", { role: "status" }, news)] };
  }
  if (isGiven(game) && !isSeen(game)) return { content: spoilerWarning(game, get("date")) };
  return { choices, content: entryOf(game, setup, readPasted(game, setup)) };
}

/**
 * @param {Entered} game
 * @param {Game} setup
 * @returns {{ content: unknown, settings?: Settings, news?: string }} The `news` is read out.
 */
function reviewOf(game, setup) {
  const { guesses, answer, share } = game;
  const given = { ...setup.options, "allow-unlisted": get("allow-unlisted"), answer, share };
  const told = ask("recognise", { ...given, word: guesses, day: get("date") });
  const seen = isSeen(game);
  const mode = get("mode") ?? told.data?.mode ?? setup.settings.mode;
  // The answer may yet tell the day. Once it has, the link holds the day for good.
  if (told.data && !told.data.open) {
    // An address from elsewhere may hold more than the squares.
    const bare = { ...game, share: told.data.share ?? "" };
    if (seen) markSeen(bare);
    amend(addressOf(bare, { ...marking(), date: told.data.date, mode }));
  }
  if (!seen) return { content: spoilerWarning(game, get("date")) };

  const wait = panel("Reviewing", {}, waiting("Weighing each turn against the best…"));
  const onBoard = (/** @type {unknown} */ lead) => ({
    content: entryOf(game, setup, lead, lead === wait),
  });
  if (!told.data) return onBoard(told.refusal ? obstacle(told.refusal, game) : wait);
  if (told.data.open) return { content: askingOf(game, setup) };

  const { puzzle, words: word } = told.data;
  const familiar = isFamiliar(get("familiar"));
  const { data, refusal, stale } = ask("review", { ...given, word, puzzle, mode, familiar });
  if (!data) return onBoard(refusal ? obstacle(refusal, game) : wait);
  const doubt =
    get("practice") !== "random" && told.data.answer && data.answer !== told.data.answer;
  const content = h(
    "div.stack.close",
    { "aria-busy": Boolean(stale) },
    doubt && h("p.warning", "That day had another answer. Check the day in the settings."),
    "turns" in data ? marks(data, game, setup) : couldHaveBeen(data),
  );
  const news = "turns" in data ? `Skill ${data.skill} and luck ${data.luck_score}, of 99.` : "";
  return { content, settings: data.settings, news };
}
