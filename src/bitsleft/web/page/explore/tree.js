// A walk through the tree of an opener's best strategy.

import { get, link, passing } from "../core/address.js";
import { h } from "../core/dom.js";
import { bar } from "../parts/charts.js";
import { showMore } from "../parts/controls.js";
import { panel } from "../parts/panels.js";
import { capitals, plural, someWords } from "../parts/text.js";
import { tiles, wordName } from "../parts/tiles.js";

const FEW_BRANCHES = 10;
const FEW_WORDS = 40;

/** Return each answer of a tree, with the guesses that it takes. */
function games(tree, depth = 1) {
  const below = Object.values(tree.branches).flatMap((branch) => games(branch, depth + 1));
  return tree.is_answer ? [{ word: tree.guess, depth }, ...below] : below;
}

const meanOf = (played) => played.reduce((sum, game) => sum + game.depth, 0) / played.length;

export function walk(root) {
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
  const name = wordName(tree.guess);
  const won = !branches.length && "g".repeat([...tree.guess].length);
  const up = steps.length > 0 && h("a.button.small", to(path.slice(0, -1)), "Up a branch");
  return panel(
    "Walk the tree",
    { aside: up },
    h(
      "div.walk",
      h(
        "div.stack.path",
        { reveal: path.join() },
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
          h("p.words", someWords(here.map(({ word }) => word).sort(), FEW_WORDS)),
      ),
      !won &&
        h(
          "div.stack.branches",
          h("ul.buckets", (all ? branches : branches.slice(0, FEW_BRANCHES)).map(branch)),
          branches.length > FEW_BRANCHES &&
            showMore("allBranches", `Show all ${branches.length} branches`),
        ),
    ),
  );
}
