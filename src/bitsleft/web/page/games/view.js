// @ts-check
// The view My games: the log as the game shows it, the season that it makes, and its files.

import { anchor } from "../core/address.js";
import { h } from "../core/dom.js";
import { ask, refresh } from "../core/requests.js";
import { backupButton, backupReminder, carrying, safety } from "../parts/backup.js";
import { actions } from "../parts/controls.js";
import { importButton, importOutcome, upload } from "../parts/importing.js";
import { panel, waiting } from "../parts/panels.js";
import { pastAnswers } from "../parts/past-answers.js";
import { pictureButton } from "../parts/pasting.js";
import { startOfPlain } from "../parts/preferences.js";
import { problem } from "../parts/problems.js";
import { askSetup, withoutSetup } from "../parts/setup.js";
import { blankAddress } from "../review/entry.js";
import { month, removal } from "./month.js";
import { season } from "./season.js";
import { statistics } from "./statistics.js";

export const games = {
  title: "My games",
  paste: (/** @type {string} */ text) => upload("log/import", new File([text], "The pasted text")),
  drop: (/** @type {File} */ file) => upload("log/import", file),
  draw,
};

/** @type {string | undefined} The games that the season was last asked for. */
let summedUp;

function draw() {
  const { setup, refusal } = askSetup({ boards: 1 }, "games");
  if (!setup) return withoutSetup(refusal);
  const { data: record, refusal: unread } = ask("log/record");
  if (!record) return { content: unread ? problem(unread) : waiting("Opening your games…") };
  const played = record.games.map(({ game }) => game);
  // Whether this tab changed the log, or another, or the terminal.
  const now = JSON.stringify(played);
  if (now !== (summedUp ?? now)) queueMicrotask(() => refresh("log/stats"));
  summedUp = now;
  const first = played.length
    ? [statistics(record), backupReminder(played.length), month(record.games, setup.settings.date)]
    : welcome();
  return {
    content: h(
      "div.columns",
      h("div.stack", first, removal()),
      h(
        "div.stack",
        training(played.length),
        played.length > 0 && season(played),
        files(played.length),
        pastAnswers(setup.settings),
      ),
    ),
  };
}

const training = (/** @type {number} */ played) =>
  panel(
    "Get better",
    {},
    h("p", "Try again the turns that cost you most, or play a game that does not count."),
    actions(
      played > 0 && h("a.button", anchor("?view=practise"), "Practise"),
      h("a.button", anchor(startOfPlain("play")), "Play a game"),
    ),
  );

const files = (/** @type {number} */ played) =>
  panel(
    "Import and backup",
    {},
    h("p", "Bring a backup, a sheet of dates with scores or guesses, share texts or screenshots."),
    actions(
      importButton("log/import", "Import games"),
      pictureButton("Add screenshots"),
      played > 0 && backupButton(played),
    ),
    importOutcome("log/import"),
    carrying(played),
    h("p.note", safety()),
  );

const welcome = () =>
  panel(
    "No games yet",
    {},
    h(
      "p",
      "One score is mostly luck. Add each game after its review, and see your streak, your skill ",
      "apart from your luck, and the habits that hold you back.",
    ),
    actions(h("a.button.primary", anchor(blankAddress()), "Review my game")),
  );
