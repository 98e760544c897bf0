// The Review view: a form, then any question about the game, then its marks.

import { amend, get, passing, pick } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { LISTS, PRIOR, isFamiliar, preferred } from "../core/memory.js";
import { DAY_FIELD, button } from "../parts/controls.js";
import { panel, waiting } from "../parts/panels.js";
import { pastAnswers } from "../parts/past-answers.js";
import { problem } from "../parts/problems.js";
import { askSetup, settingsBar, withoutSetup } from "../parts/settings.js";
import { form, startAfresh } from "./form.js";
import { MARKING, addressOf, isGiven, isSeen, markSeen, readGame, reviewLink } from "./link.js";
import { couldHaveBeen, marks } from "./marks.js";
import { editButton, spoilerWarning, whichAnswer } from "./questions.js";

const NO_GAME = { guesses: [], answer: "", share: "" };
const DAMAGED = { error: "This link is damaged, or was cut short. Ask for it again." };
// The very first puzzle, whose answer is no secret.
const EXAMPLE = { guesses: ["adieu", "story", "chair", "cigar"], answer: "cigar" };

export const review = {
  title: "Review",
  start: () => preferred([...LISTS, ...PRIOR, "familiar"]),
  draw,
};

/** Open the form with the text that another app has shared. */
export function takeShared(text) {
  const game = { ...NO_GAME, share: text.trim() };
  markSeen(game);
  amend(addressOf(game, review.start()));
  passing.editing = true;
}

function draw() {
  const options = pick([...LISTS, ...PRIOR, "max-guesses"]);
  const asked = askSetup({ ...options, boards: 1 }, "review");
  if (!asked.setup) return withoutSetup(asked.refusal);
  const setup = { ...asked.setup, options };
  const bar = settingsBar(setup, {
    main: ["lists", "prior"],
    more: ["limit", "letters", "language", "file"],
  });
  const withForm = (game, ...beside) => ({
    content: h("div.columns", form(game, setup), h("div.stack", beside, pastAnswers(setup))),
  });
  const game = readGame();
  if (!game) return { bar, ...withForm(NO_GAME, problem(DAMAGED)) };
  if (!isGiven(game) || passing.editing) return { bar, ...withForm(game, welcome(setup)) };
  const { refusal, ...shown } = reviewOf(game, setup);
  return { bar, ...(refusal ? withForm(game, problem(refusal)) : shown) };
}

function reviewOf(game, setup) {
  const { guesses, answer, share } = game;
  const alone = (...content) => ({ content: h("div.stack.narrow", content) });
  const wait = alone(waiting("Weighing each turn against the best…"));
  const given = { ...setup.options, answer, share };
  const told = ask("recognise", { ...given, word: guesses, day: get("date") });
  // A refusal comes with the form, which has the words in it.
  if (told.refusal && !isSeen(game)) return alone(spoilerWarning(game));
  if (!told.data) return { ...wait, refusal: told.refusal };

  const { date, puzzle, words: word, open: unsure } = told.data;
  const mode = get("mode") ?? told.data.mode ?? setup.settings.mode;
  // The answer may yet tell the day. Once it has, the link holds the day for good.
  if (!unsure) amend(addressOf(game, { ...pick(MARKING), date, mode }));
  if (!isSeen(game)) return alone(spoilerWarning(game, (!unsure || share) && date));
  if (unsure) return alone(whichAnswer(game, told.data));

  const familiar = isFamiliar(get("familiar"));
  const { data, refusal, stale } = ask("review", { ...given, word, puzzle, mode, familiar });
  if (!data) return { ...wait, refusal };
  const doubt = told.data.answer && data.answer !== told.data.answer;
  const again = [editButton(), button("Review another game", startAfresh)];
  const content = h(
    "div.stack",
    { "aria-busy": Boolean(stale) },
    doubt &&
      h("p.warning", "That day had another answer. If the day is wrong, change it with Edit."),
    data.turns ? marks(data, again, setup) : couldHaveBeen(data, again),
    pastAnswers(setup),
  );
  return { content, settings: data.settings };
}

function welcome({ settings, lists }) {
  const example = h(
    "a",
    reviewLink(EXAMPLE, { ...pick(MARKING), date: DAY_FIELD.min }),
    "See an example",
  );
  return panel(
    "Was it skill, or luck?",
    {},
    h("p", "Each guess gets two marks, both counted in guesses."),
    h(
      "p",
      h("b", "Cost"),
      " is what your word gave away beside the best one, before you saw its colours.",
    ),
    h("p", h("b", "Luck"), " is what the colours then gave you, or took away."),
    h("p.note", "With share text and the answer alone, you see what each row could have been."),
    lists.includes(settings.words) && h("p", example),
  );
}
