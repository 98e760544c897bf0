// The Solve view: the board, and beside it the next word, or whatever stands in its way.

import { anchor, get } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { preferences, thisTab } from "../core/memory.js";
import { once } from "../core/taps.js";
import { actions, button } from "../parts/controls.js";
import { pastAnswers } from "../parts/past-answers.js";
import { problem } from "../parts/problems.js";
import { settingsBar, withoutSetup } from "../parts/settings.js";
import { MODES, dayName } from "../parts/text.js";
import { askAdvice } from "./advice.js";
import { likeliest } from "./answers.js";
import { boardsOf } from "./board.js";
import { askGame, choose, newGame, newSettings } from "./game.js";
import { adviceIsHidden, hintsOf, hintsSwitch } from "./hints.js";
import { familiarSwitch, lead } from "./lead.js";
import { meter } from "./meter.js";
import { undo } from "./moves.js";
import { numbers } from "./numbers.js";
import { doubt, obstacle } from "./obstacles.js";
import { colouring, refusedWord } from "./pending.js";
import { lost, won } from "./result.js";
import { cluesOf, readRows, unsolved } from "./rows.js";

export const solve = { title: "Solve", start: newSettings, draw };

function draw() {
  const { setup, refusal } = askGame();
  if (!setup) return withoutSetup(refusal, choose);
  const { boards, settings, date } = setup;
  const rules = boards > 1 ? `${boards} boards` : `${MODES[settings.mode]} mode`;
  const otherDay = settings.date && date !== settings.date;
  const bar = settingsBar(setup, {
    main: ["mode", "lists", "prior", "boards", ...(otherDay ? ["day"] : [])],
    more: ["limit", "letters", "language", ...(otherDay ? [] : ["day"]), "file"],
    summary: otherDay ? `${dayName(date)} · ${rules}` : rules,
    change: choose,
  });
  return {
    bar,
    content: [fromReview(), unfinished(setup), game(setup)],
    settings: { ...settings, date: setup.options.date },
  };
}

function fromReview() {
  const back = h("a", anchor(thisTab.get("view review") ?? "?view=review"), "Back to the review");
  return get("via") && h("p.banner", "This is a turn of a reviewed game. ", back);
}

/** Remember a game that has begun, and offer it on an empty board for the rest of its day. */
function unfinished({ boards, settings: { date, max_guesses: limit } }) {
  if (get("via")) return null;
  const rows = readRows();
  if (rows.length) {
    const goesOn = unsolved(rows, boards).length > 0 && rows.length !== limit;
    preferences.set("unfinished", goesOn && location.search);
    return null;
  }
  const query = preferences.get("unfinished");
  const isTodays = query && date && new URLSearchParams(query).get("date") === date;
  return isTodays && h("p.banner", h("a", anchor(query), "Go on with today's unfinished game"));
}

function game(setup) {
  const rows = readRows();
  const clues = rows.filter((row) => !row.pending);
  const { boards, ...options } = setup.options;
  const position = { ...options, clue: cluesOf(rows), "allow-unlisted": get("allow-unlisted") };
  const trail = setup.ready ? ask("trail", { ...position, boards: setup.boards }) : {};
  const known = trail.data ?? trail.earlier;
  const steps = known?.steps[0].length === setup.boards ? known.steps : null;
  const pending = rows.length > clues.length;
  const refusal = trail.refusal ?? trail.data?.refusal;
  const turn = trail.data?.refusal && steps.length - 1;
  const [fix] = (!pending && refusal?.corrections) || [];
  const marks = {
    steps,
    suspect: fix && { board: 0, ...fix },
    refusedTurn: refusal?.kind !== "contradiction" && turn,
  };
  const inPlay = unsolved(clues, setup.boards);
  const limit = setup.settings.max_guesses;
  let [first, rest] = [null, null];
  if (pending) first = colouring(setup, rows, position);
  else if (refusal) first = obstacle(refusal, turn, rows, setup);
  else if (!inPlay.length) first = trail.data && won(rows, setup);
  else if (limit && rows.length >= limit) first = trail.data && lost(rows, setup);
  else [first, rest] = counsel(position, rows, setup, Boolean(trail.data));
  const empty = { disabled: !rows.length };
  return h(
    "div.game",
    { class: [setup.boards > 1 && "several", pending && "pending"] },
    h(
      "div.play",
      meter(steps, inPlay, !refusal),
      h(
        "div.stack.close.on-board",
        { reveal: (pending || !rows.length) && `${rows.length} rows` },
        boardsOf(setup, rows, marks),
        !rows.length && h("p.note", "Type your guess, or play the word advised."),
        refusedWord(setup),
      ),
      h(
        "div.stack.options",
        actions(
          button(
            "Undo",
            once(() => undo(setup)),
            empty,
          ),
          button("New game", once(newGame), empty),
        ),
        h("div.switches", hintsSwitch(), familiarSwitch(setup)),
      ),
    ),
    h(
      "div.beside",
      h("div.lead", { reveal: pending && setup.boards === 1 && rows.length }, first),
      // A newcomer meets the offer before the first guess. After that it keeps out of the way.
      !rows.length && h("div.stack.offer-first", pastAnswers(setup)),
      h("div.stack.details", rest, rows.length > 0 && !pending && pastAnswers(setup)),
    ),
  );
}

/** Return the word to play or the hints, and what may follow them. */
function counsel(position, rows, setup, sound) {
  const asked = askAdvice(position, setup, sound);
  if (asked.refusal) return [problem(asked.refusal)];
  const slip = !asked.busy && doubt(asked.advice.corrections, rows, setup);
  if (adviceIsHidden()) return [[slip, hintsOf(asked, position, setup)]];
  const details = asked.advice && [likeliest(asked, setup), numbers(asked, position, setup)];
  return [[slip, lead(asked, position, setup)], details];
}
