// The view My games: the log, and the season that it makes.

import { passing } from "../core/address.js";
import { ask, errand, refresh, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { preferences } from "../core/memory.js";
import { once } from "../core/taps.js";
import { actions, button, showMore } from "../parts/controls.js";
import { exportButton, exportFailure, importButton, importOutcome } from "../parts/importing.js";
import { keep, keepFailure } from "../parts/keep.js";
import { panel, waiting } from "../parts/panels.js";
import { pastAnswers } from "../parts/past-answers.js";
import { failure, problem } from "../parts/problems.js";
import { askSetup, withoutSetup } from "../parts/settings.js";
import { capitals, count, dayName, plural } from "../parts/text.js";
import { reviewLink } from "../review/link.js";
import { season } from "./season.js";

const FEW_GAMES = 5;

export const games = { title: "My games", draw };

function draw() {
  const { setup, refusal } = askSetup({ boards: 1 }, "games");
  if (!setup) return withoutSetup(refusal);
  const log = ask("log");
  if (!log.data)
    return { content: log.refusal ? problem(log.refusal) : waiting("Opening your games…") };
  const played = log.data.games;
  return {
    content: h(
      "div.columns",
      list(played),
      h("div.stack", played.length ? season(played) : welcome(), pastAnswers(setup, 0)),
    ),
  };
}

function list(played) {
  const shown = played.toReversed().slice(0, passing.allGames ? Infinity : FEW_GAMES);
  return panel(
    "Your games",
    { aside: played.length > 0 && h("small", plural(played.length, "game")) },
    removal(),
    played.length
      ? h("ol.log", shown.map(entry))
      : h("p", "None yet. When you finish or review a game, press “Add to My games”."),
    played.length > FEW_GAMES && showMore("allGames", `Show all ${count(played.length)}`),
    actions(importButton("log/import"), played.length > 0 && exportButton("log/export", "games")),
    h(
      "p.note",
      "Bring a spreadsheet of dates with scores or guesses, your share texts, or the game's saved JSON.",
    ),
    importOutcome("log/import", "game"),
    exportFailure("log/export"),
  );
}

function entry(game) {
  const { date, guesses, mode } = game;
  const score = game.won ? game.score : "X";
  const settings = { date, mode, familiar: preferences.get("familiar") };
  const remove = async () => {
    passing.kept = null;
    await errand("removed", send("log/remove", { date }));
    refresh("log", "log/stats");
  };
  return h(
    "li",
    { key: date },
    h(
      "a",
      // A game known by its score opens the form on its day, for its words.
      reviewLink(guesses.length ? game : { guesses }, settings),
      h("b.score-of", { class: score === "X" && "bad" }, score),
      h(
        "span",
        dayName(date),
        mode !== "normal" && ` · ${mode}`,
        " ",
        h("small", guesses.map(capitals).join(" ") || "Add the words"),
      ),
    ),
    h("button.icon.remove", {
      "aria-label": `Remove the game of ${dayName(date)}`,
      onclick: once(remove),
    }),
  );
}

/** Return word of the game that was just removed, with the way to have it back. */
function removal() {
  const { data, refusal } = passing.removed ?? {};
  if (refusal) return failure(refusal);
  if (!data || passing.kept?.data) return null;
  const game = data.removed;
  const undo = button("Undo", () => keep(game), { class: "small" });
  return [
    h(
      "p.banner",
      { role: "status", reveal: game.date },
      `Removed the game of ${dayName(game.date)}. `,
      undo,
    ),
    keepFailure(game),
  ];
}

const welcome = () =>
  panel(
    "Are you getting better?",
    {},
    h(
      "p",
      "One score is mostly luck. Keep your games here, and see your skill apart from it: turn by turn, month by month, and the habits that cost you most.",
    ),
    h("p.note", "They are stored on this device, and go nowhere else."),
  );
