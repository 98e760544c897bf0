// Beam search: a good strategy, quickly, on one thread.
//
// Each set tries only the `width` guesses with the least floors, or as many more as it takes to
// find a sure win. So a result below the cutoff is the cost of a real strategy, but perhaps not the
// least. kImpossible is a proof that there is no sure win, and any other result says nothing.
// Results go in the solver's table under keys of their own, where no proof can read them.
//
// To show that one guess has no sure win can take hours, while the next guess has an easy one. So a
// set with several guesses left gives up after a few. Only if every way is given up does the search
// begin again, with more patience.
#pragma once

#include "search/workspace.hpp"

namespace bitsleft::search {

template <class Pattern>
class Beam {
 public:
  using Answers = Set<Pattern>;

  Beam(Workspace<Pattern>& space, size_t width) : width(width), space_(space) { assert(width > 0); }

  // The cost of a set, at the best guess that is tried.
  Cost solve(const Answers& set, Cost cutoff) {
    return persist([&] { return try_set(set, cutoff); });
  }

  // The cost of a set after one guess.
  Cost after(const Answers& set, Column column, Cost cutoff) {
    return persist([&] { return try_guess(set, column, cutoff); });
  }

  // The same for any guess, with `below` as the buckets' matrix and `sum` as the running total.
  Cost after(const Answers& set, Column column, Cost cutoff, const Matrix<Pattern>* below,
             std::atomic<Cost>& sum) {
    const auto split = space_.splits.borrow();
    return persist([&] {
      sum = 0;  // or a stop might find the last round's
      sum = space_.split(set, column, cutoff, below, *split);
      return add_up(split->buckets, sum, cutoff);
    });
  }

  // Repeats a search, ever more patiently, until it finds a sure win or gives nothing up. Inside
  // another such call it searches once, and then kImpossible is a proof only if `is_sure`.
  template <class Search>
  Cost persist(Search&& search) {
    if (patience_) return search();
    for (patience_ = kFirstPatience;; patience_ *= 4) {
      given_up_ = 0;
      const Cost cost = search();
      if (cost == kImpossible && !is_sure()) continue;
      patience_ = given_up_ = 0;
      return cost;
    }
  }

  bool is_sure() const { return !given_up_; }

  // Whether to give a set up, when so many of its guesses have had no sure win.
  bool gives_up_at(size_t tried) {
    if (tried < patience_ || !takes(Shortcut::kGivingUp)) return false;
    give_up();
    return true;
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

  static constexpr size_t kFirstPatience = tuned(16, 1);
  // With fewer guesses left, to rule a win out is quick, and serves every later search.
  static constexpr int kLeastLeftToGiveUp = tuned(4, 2);

  void give_up() { ++given_up_; }

  Key patience_key(const Answers& set) const {
    return set.key + key_of(KeyPart::kBeamPatience, width);
  }
  Key cost_key(const Answers& set) const { return set.key + key_of(KeyPart::kBeamCost, width); }
  Key guess_key(const Answers& set) const { return set.key + key_of(KeyPart::kBeamGuess, width); }

  Cost try_set(Answers set, Cost cutoff) {
    assert(set.size() > 0 && 0 < cutoff && cutoff <= kImpossible);
    // 1. A proof, or an earlier beam of this width, may settle it.
    space_.recall(set);
    if (set.bound.exact() || set.bound.cost >= cutoff) return set.bound.cost;
    const Bound tried = space_.problem.table.find(cost_key(set));
    if (tried.exact() || tried.cost >= cutoff) return tried.cost;
    if (cutoff == kImpossible &&
        size_t(space_.problem.table.find(patience_key(set)).cost) >= patience_) {
      give_up();
      return kImpossible;
    }

    // 2. The few guesses, and the rest only if none of those is sure to win.
    const auto guesses = space_.guess_lists.borrow();
    Cost best = cutoff;
    Word word = 0;
    const uint64_t given_up_before = given_up_;
    const auto improve = [&](Choice choice) {
      if (choice.floor >= best) return;
      const Cost cost = try_guess(guesses->set, choice.column, best);
      if (cost >= best) return;
      best = cost;
      word = guesses->word_of(choice);
    };
    space_.list_best(set, cutoff, width, kLeastForOwnMatrix, *guesses);
    for (Choice choice : guesses->choices) improve(choice);
    if (best == kImpossible && guesses->choices.size() == width) {
      if (space_.find_trap(set, patience_)) {
        // That is a proof, whatever was given up on the way to it.
        given_up_ = given_up_before;
        space_.remember(set.key, set, {kImpossible, Proof::kExact});
        return kImpossible;
      }
      space_.list_to_try(guesses->set, cutoff, *guesses);
      std::sort(guesses->choices.begin(), guesses->choices.end());
      std::ranges::stable_partition(guesses->choices,
                                    [&, winner = space_.likely_winner(set)](Choice choice) {
                                      return guesses->word_of(choice) == winner;
                                    });
      for (size_t i = 0; i < guesses->choices.size() && best == kImpossible; ++i) {
        if (set.left >= kLeastLeftToGiveUp && gives_up_at(i)) break;
        improve(guesses->choices[i]);
      }
    }

    // 3. To find no win, with nothing given up on the way, is a proof after all.
    if (best == kImpossible) {
      if (given_up_ == given_up_before) {
        space_.remember(set.key, set, {best, Proof::kExact});
      } else {
        space_.remember(patience_key(set), set, {Cost(patience_), Proof::kScan});
      }
      return best;
    }
    space_.remember(cost_key(set), set, {best, best < cutoff ? Proof::kExact : Proof::kScan});
    if (best < cutoff) space_.remember(guess_key(set), set, {word, Proof::kExact});
    return best;
  }

  // A guess that tells nothing is never needed.
  Cost try_guess(const Answers& set, Column column, Cost cutoff) {
    const auto split = space_.splits.borrow();
    std::atomic<Cost> sum = space_.split(set, column, cutoff, set.matrix, *split);
    return split->tells_nothing_about(set) ? kImpossible : add_up(split->buckets, sum, cutoff);
  }

  Cost add_up(std::vector<Answers>& buckets, std::atomic<Cost>& sum, Cost cutoff) {
    space_.scan_buckets(buckets, sum, cutoff);
    // The largest is the likeliest to have no sure win, and without a cutoff nothing else matters.
    if (cutoff == kImpossible) std::ranges::reverse(buckets);
    for (auto bucket = buckets.rbegin(); bucket != buckets.rend() && sum < cutoff; ++bucket) {
      const Cost cost = try_set(*bucket, space_.cutoff_of(*bucket, sum, cutoff));
      sum += cost - bucket->bound.cost;
    }
    return std::min(sum.load(), kImpossible);
  }

  Workspace<Pattern>& space_;
  size_t patience_ = 0;  // zero outside `persist`
  uint64_t given_up_ = 0;
};

}  // namespace bitsleft::search
