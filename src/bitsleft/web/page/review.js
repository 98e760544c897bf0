// The Review view: the skill and the luck of a game, turn by turn, beside the bot's game.

import { ask, retry } from "./api.js";
import { clueText } from "./clues.js";
import { h } from "./dom.js";
import {
  PLAIN_TEXT,
  badge,
  button,
  capitals,
  count,
  figure,
  panel,
  plural,
  problem,
  tiles,
  waiting,
} from "./parts.js";
import { get, go, link, passing, redraw, setPassing } from "./state.js";

const FEW_WORDS = 6;
const MOST_WORDS = 30;
const SQUARES = /[🟩🟨🟧🟦⬛⬜]|_square:/u;

const wordsOf = (text) => (text ?? "").split(/[\s,;]+/).filter(Boolean);
const signed = (number) =>
  (Math.abs(number) < 0.005 ? "" : number > 0 ? "+" : "−") + Math.abs(number).toFixed(2);

export function reviewView(setup, options) {
  const game = { word: wordsOf(get("played")), answer: get("answer"), share: get("share") };
  const given = game.word.length || game.share || game.answer;
  const { data, refusal } = given ? ask("review", { ...options, ...game }) : {};
  return h(
    "div.columns",
    form(game),
    h(
      "div.stack",
      { class: given && "first-on-phone" },
      !given && welcome(setup),
      refusal && problem(refusal),
      given && !data && !refusal && waiting("Weighing each turn against the best…"),
      data?.turns && marks(data),
      data?.rows && couldHaveBeen(data),
    ),
  );
}

/** What is typed and not yet sent. It outlives the form, which a change of settings redraws. */
let draft = { basis: null, values: {} };

function form({ word, answer, share }) {
  const sent = { played: word.join(" "), answer: answer ?? "", share: share ?? "" };
  const basis = JSON.stringify(sent);
  if (draft.basis !== basis) draft = { basis, values: sent };
  const { values } = draft;
  const type = (name, text) => {
    values[name] = text;
    redraw();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const played = wordsOf(values.played).join(",");
    go({ played, answer: values.answer.trim(), share: values.share.trim() });
    retry();
    // On a phone the review stands above the form.
    scrollTo({ top: 0 });
  };
  // Share text lands in its own field, wherever it is pasted.
  const onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (event.target.name === "share" || !SQUARES.test(text)) return;
    event.preventDefault();
    type("share", text);
  };
  const field = (label, note, tag, name, more) => {
    const oninput = (event) => type(name, event.target.value);
    const control = h(tag, { ...more, name, value: values[name], oninput });
    return h("label", h("b", label), " ", h("small", note), control);
  };
  return h(
    "form.panel.fields",
    { onsubmit, onpaste, "aria-label": "Your game" },
    h("h2", "Your game"),
    field("Words played", "in order", "input", "played", PLAIN_TEXT),
    field("Answer", "if not the last word", "input", "answer", PLAIN_TEXT),
    field("Share text", "optional", "textarea", "share", { rows: values.share ? 6 : 2 }),
    h("button.button.primary", "Review"),
  );
}

function welcome({ settings }) {
  const example = ["nyt", "original"].includes(settings.words);
  return panel(
    "Was it skill, or luck?",
    {},
    h("p", "Each guess gets two marks, both counted in guesses."),
    h(
      "p",
      h("b", "Loss"),
      " is what your word cost beside the best one, before you saw its colours.",
    ),
    h("p", h("b", "Luck"), " is what the colours then gave you, or took away."),
    h("p.note", "With share text and the answer alone, you see what each row could have been."),
    example && h("p", h("a", link({ played: "adieu,story,crone,prone" }), "See an example")),
  );
}

const puzzleOf = ({ puzzle, date }) =>
  puzzle == null ? "" : `Puzzle ${count(puzzle)} of ${date}. `;

function marks(review) {
  const { turns, par, loss, luck, outcome, answer } = review;
  const guesses = plural(turns.length, "guess", "guesses");
  const title = { won: "Won in", lost: "Lost after", unfinished: "Unfinished after" }[outcome];
  const term = (sign, ...parts) => h("div.term", h("span.sign", sign), figure(...parts));
  const scale = Math.max(0.5, ...turns.flatMap((turn) => [turn.loss, Math.abs(turn.luck)]));
  const aside = review.proven ? badge("Proven", "proven") : badge("* Estimated");
  const about =
    puzzleOf(review) + (outcome !== "won" && answer ? `The answer is ${capitals(answer)}.` : "");
  return [
    panel(
      `${title} ${guesses}`,
      { name: "Summary" },
      about && h("p.note", about),
      h(
        "div.figures.sum",
        figure(par.toFixed(2), "par"),
        term("+", loss.toFixed(2), "loss"),
        term(
          luck >= 0 ? "−" : "+",
          Math.abs(luck).toFixed(2),
          luck >= 0 ? "good luck" : "bad luck",
        ),
        term("=", turns.length, "played"),
        outcome !== "won" && [term("+", review.still_expected.toFixed(2), "to come")],
      ),
    ),
    h(
      "div.review-pair",
      panel(
        "Turn by turn",
        { aside },
        h(
          "ol.turns",
          turns.map((_, n) => turnOf(review, n, scale)),
        ),
      ),
      h("div.stack", review.bot.length > 0 && botGame(review), sharing(review)),
    ),
  ];
}

function turnOf({ turns, settings, date }, number, scale) {
  const turn = turns[number];
  const earlier = turns.slice(0, number);
  const position = {
    view: null,
    clue: earlier.map(({ guess, pattern }) => clueText({ word: guess, patterns: [pattern] })),
    guess: turn.guess,
    mode: settings.mode === "normal" ? get("mode") : settings.mode,
    date: date ? settings.date : get("date"),
    boards: 1,
    hints: null,
  };
  const best = h("span.word", capitals(turn.best_guess));
  let verdict = ["Best was ", best, "."];
  if (turn.guess === turn.best_guess) verdict = h("b.good", "The best guess.");
  else if (turn.loss === 0) verdict = [h("b.good", "As quick as "), best, "."];
  const few = turn.remaining <= FEW_WORDS && `: ${turn.words.map(capitals).join(", ")}`;
  const won = turn.guess === turn.words[0] && turn.remaining === 1;
  return h(
    "li",
    tiles(turn.guess, turn.pattern, "medium"),
    h(
      "div.marks",
      mark("Loss", turn.loss.toFixed(2), -turn.loss / scale, turn.proven),
      mark("Luck", signed(turn.luck), turn.luck / scale, turn.proven),
    ),
    h(
      "p",
      verdict,
      turn.safe_guess &&
        h("b.bad", ` It gave up a sure win, which ${capitals(turn.safe_guess)} would have kept.`),
      !won && h("span.faint", ` ${plural(turn.remaining, "word")} left`, few, "."),
      " ",
      h(
        "a",
        { ...link(position), "aria-label": `See the choices at guess ${number + 1}` },
        "Choices",
      ),
    ),
  );
}

/** Return a mark with a bar that leans right for a gain and left for a cost. */
function mark(name, text, lean, proven) {
  const side = lean > 0 ? "good" : "bad";
  return h(
    "div.mark",
    h("small", name),
    h("span.lean", { "aria-hidden": true }, h("span", { class: side, "--share": Math.abs(lean) })),
    h("span.number", text, h("span.star", !proven && "*")),
  );
}

function botGame({ bot }) {
  return panel(
    `The bot takes ${bot.length}`,
    { name: "The bot's game" },
    h(
      "div.small-board",
      bot.map(({ guess, pattern }) => tiles(guess, pattern, "medium")),
    ),
    h("p.note", "From your opener."),
  );
}

/** Return a square of share text in the page's colours, since not every system has the emoji. */
function square(text) {
  const colour = { "🟩": "green", "🟨": "yellow", "⬛": "grey", "⬜": "grey" }[text];
  return colour ? h("span.tile", { class: colour }, text) : text;
}

function sharing({ summary }) {
  const copy = () =>
    navigator.clipboard.writeText(summary).then(
      () => setPassing({ copy: "Copied" }),
      () => setPassing({ copy: "Select it to copy" }),
    );
  return panel(
    "To share",
    { aside: button(passing.copy ?? "Copy", copy, { class: "small", "aria-live": "polite" }) },
    h("pre", summary.split(/([🟩🟨⬛⬜])/u).map(square)),
  );
}

function couldHaveBeen(found) {
  const row = ({ pattern, words }) =>
    h(
      "li",
      tiles(null, pattern, "medium"),
      h("span.number", plural(words.length, "word")),
      h(
        "p.words",
        words.slice(0, MOST_WORDS).map(capitals).join(" "),
        words.length > MOST_WORDS && ` and ${count(words.length - MOST_WORDS)} more`,
      ),
    );
  return panel(
    "What each row could have been",
    {},
    h(
      "p.note",
      `${puzzleOf(found)}The answer is ${capitals(found.answer)}. Familiar words come first.`,
    ),
    h("ol.turns", found.rows.map(row)),
  );
}
