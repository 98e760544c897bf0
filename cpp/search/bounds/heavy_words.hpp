// Bounds a first guess by what its buckets' heaviest words cost alone.
//
// A strategy for a bucket is also one for its heavy words, in any mode, since the same guesses stay
// legal. So those cost no less in it than they do alone. Each light word takes two guesses or more,
// except that one of them may be the very next guess. So the bucket costs at least its share of the
// floor, plus all that the heavy words cost above their own share, less one guess for the heaviest
// light word. Under a real prior a few of the words hold most of the weight.
#pragma once

#include <deque>

#include "search/workspace.hpp"

namespace bitsleft::search {

template <class Pattern>
class HeavyWords {
 public:
  // Chooses a few sizes of heavy part. The root must have every row of its matrix.
  void prepare(const Set<Pattern>& root, const Workspace<Pattern>& space) {
    // With fewer guesses left, the first two of a bucket are not all at one price.
    if (root.left < 3 || !space.problem.terms.parts_are_easier()) return;
    const Matrix<Pattern>& whole = *root.matrix;
    size_t count = root.size(), last = count;
    Cost light = 0;
    for (Cost parts = 128; parts >= tuned(8, 2); parts /= 2) {
      while (light + whole.weights[count - 1] < root.weight / parts)
        light += whole.weights[--count];
      if (count < kLeastWords || count * tuned(2.0, 1.2) > last) continue;
      last = count;
      // A matrix of its own, for the sake of ceilings that leave the light words out.
      Matrix<Pattern>& matrix = matrices_.emplace_back();
      matrix.copy_words(whole, count);
      matrix.share(whole, space.problem.features);
      Set<Pattern>& part = parts_.emplace_front(root);
      part.matrix = &matrix;
      part.rows = root.rows.first(count);
      space.splitter.weigh(part);
    }
  }

  // Returns a lower bound on the cost of a guess, from ever larger parts until it reaches `cutoff`.
  Cost bound(Workspace<Pattern>& space, const Set<Pattern>& root, Column guess, Cost cutoff) const {
    if (parts_.empty() || !takes(Shortcut::kHeavyWords)) return 0;
    const auto split = space.splits.borrow();
    const Cost floor = space.splitter.template split<3>(root, guess, 0, root.matrix, *split);
    Cost sum = floor;
    for (auto part = parts_.begin(); part != parts_.end() && sum < cutoff; ++part) {
      const Cost toll = space.problem.prices.guess * root.matrix->weights[part->size()];
      space.splitter.template split<3>(*part, guess, kImpossible, part->matrix, *split);
      space.meter.spend(2 * part->size() + 30 * split->buckets.size());
      sum = floor;
      for (Set<Pattern>& bucket : split->buckets) {
        if (sum >= cutoff) break;
        const Cost break_even = bucket.bound.cost + toll;
        space.recall(bucket);
        const Cost wanted = cutoff - sum + break_even - bucket.bound.cost;
        if (wanted > 0) space.scan_once(bucket, wanted);
        sum += std::max<Cost>(bucket.bound.cost - break_even, 0);
      }
    }
    return std::min(sum, kImpossible);
  }

 private:
  static constexpr size_t kLeastWords = tuned(100, 3);

  std::deque<Matrix<Pattern>> matrices_;
  std::deque<Set<Pattern>> parts_;  // smallest first
};

}  // namespace bitsleft::search
