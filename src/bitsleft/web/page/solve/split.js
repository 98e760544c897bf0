// How one guess splits the possible answers: a chart of its buckets, which open to their words.

import { get, go, passing, setPassing } from "../core/address.js";
import { ask } from "../core/api.js";
import { h } from "../core/dom.js";
import { bar } from "../parts/charts.js";
import { showMore, wordForm } from "../parts/controls.js";
import { figure, panel, waiting } from "../parts/panels.js";
import { problem } from "../parts/problems.js";
import { term } from "../parts/terms.js";
import { count, percent, plural, someWords } from "../parts/text.js";
import { tiles, wordName } from "../parts/tiles.js";
import { wordList } from "../parts/word-list.js";

const FEW_BUCKETS = 6;
const MOST_WORDS = 60;

let shown = null;

export function chooseGuess(guess) {
  go({ guess }, { replace: true });
  // A review's turn opens at its top, where the way back is. A guess chosen there is scrolled to.
  setPassing({ chosen: true });
}

/** Return the panel for a guess. A word that the advice does not list is valued on its own. */
export function splitOf(word, { advice, busy, valuing }, position, play) {
  const { data, refusal } = busy ? {} : ask("explain", { ...position, word });
  const form = wordForm("Try any word", "Split", chooseGuess);
  const name = "How it splits the answers";
  if (refusal) return panel(name, {}, problem(refusal), form);
  const split = (shown = data ?? shown);
  if (!split) return panel(name, { busy: true }, waiting("Sorting the answers…"));

  let value = advice.suggestions.find((suggestion) => suggestion.word === split.word);
  if (data && !value) value = ask("suggest", { ...valuing, first: word }).data?.suggestions[0];
  const listed = split.buckets.filter(
    ({ pattern }, place) => passing.allBuckets || place < FEW_BUCKETS || pattern === passing.bucket,
  );
  const buckets = split.buckets.length;
  return panel(
    ["How ", wordName(split.word), " splits them"],
    {
      name,
      busy: !data,
      aside: play?.(split.word, !data),
      reveal: data && (!get("via") || passing.chosen) && get("guess"),
    },
    h(
      "div.figures",
      figure(count(buckets), term("buckets", buckets === 1 ? "bucket" : "buckets")),
      figure(split.bits.toFixed(2), term("bits")),
      figure(value?.expected.toFixed(3) ?? "–", term("expected")),
      figure(value?.risk == null ? "–" : percent(value.risk), term("risk")),
    ),
    skyline(split.buckets),
    h(
      "ul.buckets",
      listed.map((bucket) => bucketRow(bucket, split)),
    ),
    buckets > FEW_BUCKETS && showMore("allBuckets", `Show all ${buckets} buckets`),
    form,
  );
}

const open = ({ pattern }) => setPassing({ bucket: passing.bucket === pattern ? null : pattern });

/** Return every bucket as a column. The list below it serves keyboards and screen readers. */
function skyline(buckets) {
  const column = (bucket) =>
    h("span", {
      "--share": bucket.chance / buckets[0].chance,
      class: bucket.pattern === passing.bucket && "open",
      title: `${percent(bucket.chance)}: ${someWords(bucket.words, 3)}`,
      onclick: () => open(bucket),
    });
  const attributes = { "aria-hidden": true, class: buckets.length > 80 && "dense" };
  return buckets.length > FEW_BUCKETS && h("div.skyline", attributes, buckets.map(column));
}

function bucketRow(bucket, split) {
  const { pattern, chance, words } = bucket;
  const opened = pattern === passing.bucket;
  return h(
    "li",
    { key: pattern, reveal: opened },
    h(
      "button.bucket",
      { "aria-expanded": opened, onclick: () => open(bucket) },
      tiles(split.word, pattern),
      bar(chance / split.buckets[0].chance),
      h("span.number", percent(chance)),
      h("small.number", plural(words.length, "word")),
    ),
    opened && wordList(pattern, words, MOST_WORDS),
  );
}
