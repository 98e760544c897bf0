// Branch and bound over sets of answers: one thread's share of it.
//
// Both halves of the recursion take a cutoff. A result below the cutoff is the exact cost, and any
// other result is a lower bound. Each call keeps the cutoff that it was given, whatever other
// threads find meanwhile, so what it stores is true on its own.
#pragma once

#include "search/support/thread_pool.hpp"
#include "search/workspace.hpp"

namespace bitsleft::search {

template <class Pattern>
class alignas(64) Solver {
 public:
  using Answers = Set<Pattern>;

  explicit Solver(Problem& problem) : space(problem) {}

  // The cost of a set, at its best guess.
  Cost solve(Answers set, Cost cutoff) {
    assert(set.size() > 0 && 0 < cutoff && cutoff <= kImpossible);
    // 1. What is known, or quick to find, may settle it.
    space.recall(set);
    if (set.bound.cost < cutoff) space.scan_once(set, cutoff - set.bound.cost);
    if (set.bound.exact() || set.bound.cost >= cutoff) return set.bound.cost;

    // 2. The guess with the least floor is usually near the best, and its cost rules most others
    // out. Under a loose cutoff, the others are not even listed until then.
    const auto guesses = space.guess_lists.borrow();
    std::vector<Choice>& choices = guesses->choices;
    std::atomic<Cost> best = cutoff;
    const bool loose = (cutoff - set.bound.cost) * 4 > space.problem.prices.guess * set.weight &&
                       takes(Shortcut::kBestFirst);
    if (loose) {
      // With three guesses left, few of the others will be tried, and they repay no matrix.
      space.list_best(set, cutoff, 1, set.left == 3 ? SIZE_MAX : space.kLeastForOwnMatrix,
                      *guesses);
    } else {
      space.list_to_try(set, cutoff, *guesses);
    }
    if (!choices.empty()) {
      const Choice first = *std::min_element(choices.begin(), choices.end());
      const Word tried = guesses->word_of(first);
      const Cost cost = std::min(cutoff, after(guesses->set, first.column, cutoff));
      best = cost;
      if (loose && cost > set.bound.cost) space.list_to_try(guesses->set, cost, *guesses);
      std::erase_if(choices, [&](Choice other) { return guesses->word_of(other) == tried; });
    }

    // 3. The others, until their floors reach the best cost or that meets the set's own bound. The
    // next few often rule most of the rest out, which then need no sorting.
    for (size_t count : {kNextFew, SIZE_MAX}) {
      const Cost bar = best;
      std::erase_if(choices,
                    [&](Choice other) { return std::max(other.floor, set.bound.cost) >= bar; });
      const auto end = choices.begin() + std::min(count, choices.size());
      std::nth_element(choices.begin(), end, choices.end());
      std::sort(choices.begin(), end);
      each(end - choices.begin(), set.size() >= kLeastToShare, [&](Solver& solver, size_t i) {
        const Cost so_far = best;
        if (std::max(choices[i].floor, set.bound.cost) >= so_far) return false;
        lower_to(best, solver.after(guesses->set, choices[i].column, so_far));
        return true;
      });
      choices.erase(choices.begin(), end);
    }
    assert(set.bound.cost <= best && best <= cutoff);
    const bool exact = best < cutoff || best == kImpossible;
    space.remember(set.key, set, {best, exact ? Proof::kExact : Proof::kScan});
    return best;
  }

  // The cost of a set after one guess. A guess that tells nothing is never needed.
  Cost after(const Answers& set, Column column, Cost cutoff) {
    const auto split = space.splits.borrow();
    std::atomic<Cost> sum = space.split(set, column, cutoff, set.matrix, *split);
    if (split->tells_nothing_about(set)) return kImpossible;
    return add_up(set, split->buckets, sum, cutoff);
  }

  // The same for any guess, with `below` as the buckets' matrix. If the search is stopped, `sum` is
  // still a lower bound.
  Cost after(const Answers& set, Column column, Cost cutoff, const Matrix<Pattern>* below,
             std::atomic<Cost>& sum) {
    const auto split = space.splits.borrow();
    sum = space.split(set, column, cutoff, below, *split);
    if (sum < cutoff && space.has_losing_family(split->buckets)) return sum = kImpossible;
    return add_up(set, split->buckets, sum, cutoff);
  }

  template <class Step>
  void each(size_t count, bool worth_sharing, Step&& step) {
    in_order(*this, worth_sharing ? pool : nullptr, count, step);
  }

  // Roughly how far a bucket's cost lies above its bound. It is fitted to solved buckets, by the
  // share of their weight that overlaps.
  double promise(const Answers& bucket) const {
    const double each = bucket.weight * space.problem.prices.guess;
    const double heaviest = bucket.matrix->weights[bucket.rows[0]] * space.problem.prices.guess;
    const double share = std::clamp((bucket.bound.cost + heaviest) / each - 2, 0.0, 1.0);
    return each * (0.005 + 0.27 * share * share / (1.3 - share));
  }

  Workspace<Pattern> space;
  ThreadPool<Solver>* pool = nullptr;

 private:
  // A size of set and a count of guesses, found by measurement.
  static constexpr size_t kLeastToShare = tuned(24, 4), kNextFew = tuned(32, 2);

  // Asks each bucket for a share of what the sum still lacks, if they may have that much. The first
  // steps above a bound take far less work than the last, so many small rises beat one exact cost.
  // The shares are only cutoffs, and so no choice of them can make a result wrong.
  void spread(std::vector<Answers>& buckets, std::atomic<Cost>& sum, Cost cutoff) {
    double all = 0;
    for (const Answers& bucket : buckets) all += promise(bucket);
    if (sum >= cutoff || cutoff - sum > all * tuned(3.0, 50.0) || !takes(Shortcut::kSpread)) return;
    // The promise is fitted to normal mode, and says less in the others.
    const double most_extra = space.problem.mode == Mode::kNormal ? 0.15 : 1;
    for (auto bucket = buckets.rbegin(); bucket != buckets.rend() && sum < cutoff; ++bucket) {
      // More than its due, since some buckets turn out to have nothing to give.
      const Cost lacking = cutoff - sum;
      const double own = promise(*bucket), due = lacking / std::max(all, own);
      const Cost share = std::min<Cost>(lacking, own * (due + std::min(due, most_extra)) + 0.99);
      all -= own;
      if (!share) continue;
      const Cost enough = bucket->bound.cost + share, cost = solve(*bucket, enough);
      sum += cost - bucket->bound.cost;
      bucket->bound = {cost, cost < enough ? Proof::kExact : Proof::kScan};
    }
  }

  // Raises the buckets' bounds, the cheap way first, until they are exact or reach the cutoff.
  Cost add_up(const Answers& set, std::vector<Answers>& buckets, std::atomic<Cost>& sum,
              Cost cutoff) {
    assert(0 < cutoff && cutoff <= kImpossible);
    space.scan_buckets(buckets, sum, cutoff);
    if (cutoff < kImpossible && buckets.size() > 1) spread(buckets, sum, cutoff);
    // The smallest are quickest to solve, and each leaves less room for the largest.
    const bool worth_sharing = set.size() >= kLeastToShare && cutoff == kImpossible;
    each(buckets.size(), worth_sharing, [&](Solver& solver, size_t i) {
      const Answers& bucket = buckets[buckets.size() - 1 - i];
      const Cost so_far = sum;
      if (so_far >= cutoff) return false;
      const Cost cost = solver.solve(bucket, space.cutoff_of(bucket, so_far, cutoff));
      sum += cost - bucket.bound.cost;
      return true;
    });
    return std::min(sum.load(), kImpossible);
  }
};

}  // namespace bitsleft::search
