// When guess_filter.hpp and screen.hpp try each of their rules, and on how much.
//
// All of this was found by measurement, and none of it needs an argument: the rules hold for any
// size and any part, so a poor choice here only takes time.
#pragma once

#include "search/sets/problem.hpp"

namespace bitsleft::search::plan {

// Sizes of set: up to which its own words are tried one by one, and from which it asks for
// ceilings.
inline constexpr size_t kMostForScalar = tuned(12, 3), kLeastForCeilings = tuned(18, 3);

// The guarded words that are compared pair by pair.
inline constexpr size_t kMostKeptApart = tuned(24, 3);

// How many of a set's own words to scan first. A light word gains less by winning at once, so the
// light ones get a lower limit in a scan of their own.
template <class Pattern>
size_t heavy_own_words(const Set<Pattern>& set) {
  constexpr size_t kFew = tuned(32, 2);
  const bool uneven = set.matrix->weights[set.rows[0]] > 4 * set.matrix->weights[set.rows.back()];
  return uneven && set.size() > 2 * kFew ? kFew : set.size();
}

// Returns whether to scan some of the columns `first`. Those with the highest ceilings are likely
// to hold the best guess, which leaves few others standing. No ceiling is below `low`.
inline bool first_pass(const ColumnSet& columns, const uint8_t* ceilings, unsigned low,
                       ColumnSet& first) {
  constexpr size_t kFew = tuned(64, 2);
  if (columns.count() <= kFew || !takes(Shortcut::kFirstPass)) return false;
  unsigned high = 256;
  while (high - low > 1) {
    const unsigned middle = (low + high) / 2;
    if (columns.count_from(ceilings, middle) > kFew) {
      low = middle;
    } else {
      high = middle;
    }
  }
  first = columns;
  first.keep_from(ceilings, std::min(high, 255u));
  return true;
}

// Calls sieve(count) for each number of heaviest words that is worth a scan of its own, while many
// columns are `standing`. That takes a few words that hold most of the weight.
template <class Pattern, class Sieve>
void each_sieve(const Set<Pattern>& set, const ColumnSet& standing, Cost limit, Sieve&& sieve) {
  constexpr size_t kLeastToSieve = tuned(32, 4), kMostUnsieved = tuned(64, 2);
  if (limit <= 0 || set.size() < kLeastToSieve || limit > set.weight / 10 * 7) return;
  const Cost* weights = set.matrix->weights.data();
  size_t count = 0;
  Cost rest = set.weight;
  for (Cost most_left_out : {limit, limit / 5}) {
    const size_t before = count;
    while (rest > most_left_out && count * 2 <= set.size()) rest -= weights[set.rows[count++]];
    if (count * 2 > set.size() || standing.count() <= kMostUnsieved) return;
    const Cost most_overlap = set.weight - rest - weights[set.rows[0]];
    if (count >= tuned(4u, 2u) && count > before && most_overlap >= limit &&
        takes(Shortcut::kSieve))
      sieve(count);
  }
}

}  // namespace bitsleft::search::plan
