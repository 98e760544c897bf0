// @ts-check
// A group's ranks, in words that a family would use. The statistics are one tap further.

/** @import { GroupPlayer, WordedTable } from "replies" */

import { h } from "../core/dom.js";
import { actions } from "../parts/controls.js";
import { figure, panel, table } from "../parts/panels.js";
import { notes } from "../parts/problems.js";
import { shareButton, shareSheet } from "../parts/sharing.js";
import { term } from "../parts/terms.js";
import { count, plural, signed } from "../parts/text.js";

/** Return the players with their ranks. Those with too few games to judge have none, and are last. */
function ranked(/** @type {WordedTable} */ { players, fewest_puzzles: fewest }) {
  const proven = players.filter((one) => one.compared >= fewest);
  const judged = proven.length > 1 ? proven : players.filter((one) => one.advantage != null);
  const rankOf = (/** @type {GroupPlayer} */ { advantage }) =>
    judged.findIndex((one) => one.advantage === advantage) + 1;
  return [
    ...judged.map((player) => ({ ...player, rank: rankOf(player) })),
    ...players.filter((one) => !judged.includes(one)).map((player) => ({ ...player, rank: null })),
  ];
}

function headline(/** @type {WordedTable} */ { lead, verdict, fewest_puzzles: fewest }) {
  if (!lead) return verdict;
  const { first, second, puzzles, advantage } = lead;
  if (advantage == null || puzzles < fewest) {
    return `It is too early to tell ${first} and ${second} apart: they need more of the same puzzles.`;
  }
  if (advantage <= 0) return `${first} and ${second} are neck and neck.`;
  const games = Math.round(1 / advantage);
  const margin =
    games > 1 ? `a guess every ${games} games` : `${advantage.toFixed(1)} guesses a game`;
  const luck = lead.beyond_chance ? "That is more than luck." : "That could still be luck.";
  return `${first} leads, and beats ${second} by about ${margin}. ${luck}`;
}

/** @returns {[string, string]} */
const marginOf = (/** @type {number} */ advantage) => [
  Math.abs(advantage).toFixed(2),
  Math.abs(advantage) < 0.005 ? "level" : advantage > 0 ? "ahead" : "behind",
];

export function standings(/** @type {WordedTable} */ group) {
  const players = ranked(group);
  const rows = players.map(({ name, games, mean, advantage, rank }) =>
    h(
      "li",
      { class: rank === 1 && "leader" },
      h("b.rank", rank ?? "–"),
      " ",
      h(
        "span.player",
        h("bdi", name),
        " ",
        h("small", `${plural(games, "game")}, ${mean.toFixed(1)} guesses each`),
      ),
      " ",
      rank && advantage != null ? figure(...marginOf(advantage)) : h("small", "too few to judge"),
    ),
  );
  const lines = players.flatMap(({ name, rank, advantage }) =>
    rank && advantage != null ? [`${rank}. ${name}: ${marginOf(advantage).join(" ")}`] : [],
  );
  const title = `Our Wordle table, after ${plural(group.puzzles, "puzzle")}`;
  const shared = { text: [title, ...lines, headline(group)].join("\n") };
  return [
    panel(
      "The table",
      { aside: h("small", plural(group.puzzles, "puzzle")), reveal: true },
      h("p", headline(group)),
      h("ol.standings", rows),
      h("p.note", "Ahead and behind are guesses a game, against the others on the same puzzles."),
      actions(shareButton(shared)),
      notes(group.notes),
    ),
    numbers(group),
    shareSheet(shared),
  ];
}

function numbers(/** @type {WordedTable} */ { players, verdict, fewest_puzzles: fewest }) {
  const rows = players.map(({ name, games, mean, lost, advantage, compared, standard_error }) =>
    h(
      "tr",
      h("th.player", { scope: "row" }, h("bdi", name)),
      [count(games), mean.toFixed(2), count(lost)].map((text) => h("td", text)),
      h("td.strong", advantage == null ? "–" : signed(advantage)),
      h("td.faint", (compared >= fewest && standard_error?.toFixed(2)) || "–"),
    ),
  );
  const terms = [term("advantage", "Ahead"), term("margin", "±")];
  return h(
    "details.panel",
    h("summary", "The numbers"),
    h("p", verdict),
    table(["Player", "Games", term("mean", "Mean"), "Lost", ...terms], rows),
    h("p.note", "A lost game counts as 7. Squares alone cannot tell skill from luck."),
  );
}
