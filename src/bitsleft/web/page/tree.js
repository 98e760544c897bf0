// One opener: its score under the best play, and a walk through that strategy's tree.

import { ask } from "./api.js";
import { h } from "./dom.js";
import {
  badge,
  bar,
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
import { get, link, passing, setPassing } from "./state.js";

const FEW_BRANCHES = 10;
const FEW_WORDS = 40;

export function studyOf(word, options) {
  const { data, refusal } = ask("opener", { ...options, word });
  if (refusal) return problem(refusal);
  if (!data) return waiting(`Searching for the best play after ${capitals(word)}…`);
  return [score(data), data.tree && walk(data.tree)];
}

function score({ word, bits, place, solution }) {
  const { solvable, proven, mean, total, worst, histogram, family, settings, weighted } = solution;
  const most = Math.max(...Object.values(histogram));
  const column = ([guesses, games]) =>
    h(
      "li",
      { "aria-label": `${plural(games, "game")} in ${guesses}` },
      h("small", count(games)),
      h("span", { "--share": games / most }),
      h("b", guesses),
    );
  const gap = solvable && mean * (1 - solution.total_lower_bound / total);
  let standing = badge(solvable ? "Proven score" : "Proven", "proven");
  if (!proven) standing = badge(solvable ? `Within ${gap.toFixed(3)} of its best` : "Out of time");
  return panel(
    ["Opening with ", h("span.word", capitals(word))],
    { name: "The opener's score", aside: standing },
    h(
      "div.score",
      h(
        "div.figures",
        solvable && [
          figure(mean.toFixed(4), "guesses a game"),
          figure(worst, "at worst"),
          !weighted && figure(count(total), `in ${plural(solution.remaining, "game")}`),
        ],
        figure(bits.toFixed(3), `bits: no. ${count(place)} of ${count(settings.guesses)}`),
      ),
      solvable &&
        h(
          "ol.histogram",
          { "aria-label": "Games by guesses" },
          Object.entries(histogram).map(column),
        ),
    ),
    solvable &&
      weighted &&
      h("p.note", "The bars are unweighted: each answer counts once, however likely it is."),
    solvable === false &&
      h(
        "p.warning",
        `After ${capitals(word)}, no strategy is sure to win in ${settings.max_guesses}.`,
        family && ` These words force a loss: ${family.words.map(capitals).join(", ")}.`,
      ),
    solvable === null &&
      h("p.note", "No sure win was found in time. The command solve has no limit."),
  );
}

/** Return each answer of a tree, with the guesses that it takes. */
function games(tree, depth = 1) {
  const below = Object.values(tree.branches).flatMap((branch) => games(branch, depth + 1));
  return tree.is_answer ? [{ word: tree.guess, depth }, ...below] : below;
}

const meanOf = (played) => played.reduce((sum, game) => sum + game.depth, 0) / played.length;

function walk(root) {
  // The address may hold a branch of another tree. It is followed as far as it goes.
  const steps = [];
  let tree = root;
  for (const pattern of get("branch")?.split(",") ?? []) {
    if (!Object.hasOwn(tree.branches, pattern)) break;
    steps.push({ guess: tree.guess, pattern });
    tree = tree.branches[pattern];
  }
  const to = (patterns) => link({ opener: root.guess, branch: patterns.join(",") });
  const path = steps.map((step) => step.pattern);
  const here = games(tree, steps.length + 1);
  const branches = Object.entries(tree.branches)
    .map(([pattern, next]) => ({ pattern, next, played: games(next, steps.length + 2) }))
    .sort((a, b) => b.played.length - a.played.length || a.pattern.localeCompare(b.pattern));
  const branch = ({ pattern, next, played }, place) =>
    h(
      "li",
      { key: place },
      h(
        "a.bucket",
        to([...path, pattern]),
        tiles(tree.guess, pattern),
        bar(played.length / branches[0].played.length),
        h("small.number", plural(played.length, "word")),
        h("span.word.next", capitals(next.guess)),
        h("small.number.roomy", `${meanOf(played).toFixed(2)} guesses`),
      ),
    );
  const back = ({ guess, pattern }, turn) =>
    h(
      "a",
      { ...to(path.slice(0, turn)), title: "Back to this guess" },
      tiles(guess, pattern, "medium"),
    );
  const all = Boolean(passing.allBranches);
  const name = h("span.word", capitals(tree.guess));
  const won = !branches.length && "g".repeat([...tree.guess].length);
  const up = steps.length > 0 && h("a.button.small", to(path.slice(0, -1)), "Up a branch");
  return panel(
    "Walk the tree",
    { aside: up },
    h(
      "div.walk",
      h(
        "div.stack",
        h("div.small-board", steps.map(back), tiles(tree.guess, won || null, "medium")),
        h(
          "p",
          { role: "status" },
          won
            ? ["Only ", name, ` is left: a win in ${steps.length + 1}.`]
            : [`${plural(here.length, "word")} left. Play `, name, ", then choose its colours."],
        ),
        !won &&
          here.length <= FEW_WORDS &&
          h(
            "p.words",
            here
              .map(({ word }) => capitals(word))
              .sort()
              .join(" "),
          ),
      ),
      h(
        "div.stack",
        h("ul.buckets", (all ? branches : branches.slice(0, FEW_BRANCHES)).map(branch)),
        branches.length > FEW_BRANCHES &&
          button(
            all ? "Show fewer" : `Show all ${branches.length} branches`,
            () => setPassing({ allBranches: !all }),
            {
              class: "quiet",
              "aria-expanded": all,
            },
          ),
      ),
    ),
  );
}
