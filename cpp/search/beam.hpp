// Beam search: a good strategy, quickly, on one thread.
//
// Each set tries only the `width` guesses with the least floors, or as many more as it takes to
// find a sure win. So a result below the cutoff is the cost of a real strategy, but perhaps not the
// least. kImpossible is a proof that there is no sure win, and any other result says nothing.
// Results go in the solver's table under keys of their own, where no proof can read them.
#pragma once

#include "search/workspace.hpp"

namespace bitsleft::search {

template <class Pattern>
class Beam {
 public:
  using Answers = Set<Pattern>;

  Beam(Workspace<Pattern>& space, size_t width) : width(width), space_(space) { assert(width > 0); }

  // The cost of a set, at the best guess that is tried.
  Cost solve(Answers set, Cost cutoff) {
    assert(set.size() > 0 && 0 < cutoff && cutoff <= kImpossible);
    // 1. A proof, or an earlier beam of this width, may settle it.
    space_.recall(set);
    if (set.bound.exact() || set.bound.cost >= cutoff) return set.bound.cost;
    const Bound tried = space_.problem.table.find(cost_key(set));
    if (tried.exact() || tried.cost >= cutoff) return tried.cost;

    // 2. The few guesses, and the rest only if none of those is sure to win.
    const auto guesses = space_.guess_lists.borrow();
    Cost best = cutoff;
    Word word = 0;
    const auto improve = [&](Choice choice) {
      if (choice.floor >= best) return;
      const Cost cost = after(guesses->set, choice.column, best);
      if (cost >= best) return;
      best = cost;
      word = guesses->word_of(choice);
    };
    space_.list_best(set, cutoff, width, kLeastForOwnMatrix, *guesses);
    for (Choice choice : guesses->choices) improve(choice);
    if (best == kImpossible && guesses->choices.size() == width) {
      space_.list_to_try(guesses->set, cutoff, *guesses);
      std::sort(guesses->choices.begin(), guesses->choices.end());
      for (Choice choice : guesses->choices) {
        improve(choice);
        if (best < kImpossible) break;
      }
    }

    // 3. Finding no win means that every guess was tried, so that is a proof after all.
    if (best == kImpossible) {
      space_.remember(set.key, set, {best, Proof::kExact});
      return best;
    }
    space_.remember(cost_key(set), set, {best, best < cutoff ? Proof::kExact : Proof::kScan});
    if (best < cutoff) space_.remember(guess_key(set), set, {word, Proof::kExact});
    return best;
  }

  // The cost of a set after one guess. A guess that tells nothing is never needed.
  Cost after(const Answers& set, Column column, Cost cutoff) {
    const auto split = space_.splits.borrow();
    std::atomic<Cost> sum = space_.split(set, column, cutoff, set.matrix, *split);
    return split->tells_nothing_about(set) ? kImpossible : add_up(split->buckets, sum, cutoff);
  }

  // The same for any guess, with `below` as the buckets' matrix and `sum` as the running total.
  Cost after(const Answers& set, Column column, Cost cutoff, const Matrix<Pattern>* below,
             std::atomic<Cost>& sum) {
    const auto split = space_.splits.borrow();
    sum = space_.split(set, column, cutoff, below, *split);
    return add_up(split->buckets, sum, cutoff);
  }

  // The guess that `solve` chose for a set, if the table still has it.
  std::optional<Word> chosen(const Answers& set) const {
    const Bound entry = space_.problem.table.find(guess_key(set));
    return entry.exact() ? std::optional(Word(entry.cost)) : std::nullopt;
  }

  const size_t width;

 private:
  // With so few guesses to try, only a large set repays a matrix of its own.
  static constexpr size_t kLeastForOwnMatrix = tuned(300, 10);

  Key cost_key(const Answers& set) const { return set.key + key_of(KeyPart::kBeamCost, width); }
  Key guess_key(const Answers& set) const { return set.key + key_of(KeyPart::kBeamGuess, width); }

  Cost add_up(std::vector<Answers>& buckets, std::atomic<Cost>& sum, Cost cutoff) {
    space_.scan_buckets(buckets, sum, cutoff);
    for (auto bucket = buckets.rbegin(); bucket != buckets.rend() && sum < cutoff; ++bucket) {
      const Cost cost = solve(*bucket, space_.cutoff_of(*bucket, sum, cutoff));
      sum += cost - bucket->bound.cost;
    }
    return std::min(sum.load(), kImpossible);
  }

  Workspace<Pattern>& space_;
};

}  // namespace bitsleft::search
