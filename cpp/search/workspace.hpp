// One thread's tools, and the steps that need no recursion: listing a set's guesses, and bounding
// the buckets of one. The solver and the beam search share them, and every bound here is true.
#pragma once

#include "search/bounds/three_guesses.hpp"
#include "search/support/scratch.hpp"

namespace bitsleft::search {

// A set's guesses, and the matrix whose columns they are if the set has its own.
template <class Pattern>
struct GuessList {
  Set<Pattern> set;
  std::vector<Choice> choices;
  Matrix<Pattern> matrix;
  std::vector<Row> rows;

  Word word_of(Choice choice) const { return set.matrix->words[choice.column]; }
};

template <class Pattern>
class Workspace {
 public:
  using Answers = Set<Pattern>;
  using Guesses = GuessList<Pattern>;

  // Sizes of set, found by measurement. Smaller sets are solved again sooner than they are looked
  // up, and scanned sooner than they are given a matrix of their own.
  static constexpr size_t kLeastToStore = tuned(5, 3), kLeastForOwnMatrix = tuned(40, 8);

  explicit Workspace(Problem& problem)
      : problem(problem),
        splitter(problem),
        filter(problem, meter),
        thinner(problem, meter),
        three_guesses(problem, meter, splitter, filter, thinner) {}

  // Raises the set's bound to what the table knows.
  void recall(Answers& set) const {
    if (set.size() >= kLeastToStore) raise(set, problem.table.find(set.key));
  }

  void remember(Key key, const Answers& set, Bound bound) {
    if (set.size() >= kLeastToStore && takes(Shortcut::kTable))
      problem.table.store(key, bound, set.size());
  }

  // Raises the set's bound to its least floor, and returns the gain. More than `wanted` is of no
  // use.
  Cost scan_once(Answers& set, Cost wanted) {
    assert(wanted > 0);
    if (set.bound.proof != Proof::kSize) return 0;
    const Cost enough = std::min(set.bound.cost + wanted, kImpossible);
    const Cost gain = raise(set, filter.least_floor(set, enough));
    remember(set.key, set, set.bound);
    return gain;
  }

  // Lists the guesses that may cost less than `cutoff`.
  void list(Answers set, Cost cutoff, Guesses& guesses) {
    choose_matrix(set, kLeastForOwnMatrix, guesses);
    filter.list(guesses.set, cutoff, guesses.choices);
  }

  // Lists only the `count` of them with the least floors, in order.
  void list_best(const Answers& set, Cost cutoff, size_t count, size_t least_for_own_matrix,
                 Guesses& guesses) {
    choose_matrix(set, least_for_own_matrix, guesses);
    filter.list_best(guesses.set, cutoff, count, guesses.choices);
  }

  // As `list`, less sure losers, with a matrix of the set's own only if it has many guesses to
  // try. That count can depend on what is already known, so a tree must not be written from this
  // list.
  void list_to_try(const Answers& set, Cost cutoff, Guesses& guesses) {
    choose_matrix(set, SIZE_MAX, guesses);
    list_closely(cutoff, guesses);
    if (guesses.set.has_own_matrix() || set.size() < kFewestForOwnMatrix ||
        guesses.choices.size() * set.size() < kPairsForOwnMatrix)
      return;
    guesses.set = thinner.with_own_matrix(guesses.set, guesses.matrix, guesses.rows);
    list_closely(cutoff, guesses);
  }

  // Splits a set, and bounds the guess by its floor and by what the table knows of its buckets.
  Cost split(const Answers& set, Column column, Cost cutoff, const Matrix<Pattern>* below,
             Split<Pattern>& split) {
    ++meter.guesses;
    Cost sum = splitter.template split<3>(set, column, cutoff, below, split);
    for (const Answers& bucket : split.buckets)
      if (bucket.size() >= kLeastToStore) problem.table.prefetch(bucket.key);
    for (Answers& bucket : split.buckets)
      if (bucket.size() >= kLeastToStore && sum < cutoff)
        sum += raise(bucket, problem.table.find(bucket.key));
    return sum;
  }

  // Raises the buckets' bounds, and their `sum`, by a scan of each. Leaves only the buckets that
  // must still be searched, which is none if the sum reaches the cutoff.
  void scan_buckets(std::vector<Answers>& buckets, std::atomic<Cost>& sum, Cost cutoff) {
    meter.spend(50 + 30 * buckets.size());
    if (cutoff < kImpossible && !buckets.empty() && buckets[0].size() >= kLeastForCeilingFloors) {
      for (Answers& bucket : buckets)
        if (sum < cutoff && bucket.bound.proof == Proof::kSize)
          sum += raise(bucket, {filter.floor_by_ceilings(bucket), Proof::kSize});
    }
    // The largest buckets gain the most from a scan, and are the likeliest to have no sure win.
    for (Answers& bucket : buckets) {
      const Cost so_far = sum.load(std::memory_order_relaxed);
      if (so_far >= cutoff) {
        buckets.clear();
        return;
      }
      const Cost gain =
          cutoff < kImpossible ? scan_once(bucket, cutoff - so_far) : look_for_loss(bucket);
      sum.store(so_far + gain, std::memory_order_relaxed);
    }
    std::erase_if(buckets, [](const Answers& bucket) { return bucket.bound.exact(); });
  }

  // The cost at which a bucket brings the `sum` of bounds, its own among them, up to `cutoff`.
  static Cost cutoff_of(const Answers& bucket, Cost sum, Cost cutoff) {
    assert(bucket.bound.cost <= sum && sum < cutoff);
    return cutoff == kImpossible ? cutoff : cutoff - sum + bucket.bound.cost;
  }

  Problem& problem;
  Meter meter;
  Splitter<Pattern> splitter;
  GuessFilter<Pattern> filter;
  Thinner<Pattern> thinner;
  ThreeGuessTest<Pattern> three_guesses;
  Scratch<Guesses> guess_lists;
  Scratch<Split<Pattern>> splits;

 private:
  static constexpr size_t kLeastForCeilingFloors = tuned(60, 3);
  // A set earns its own matrix by its size times the guesses that it must try.
  static constexpr size_t kFewestForOwnMatrix = tuned(12, 4), kPairsForOwnMatrix = tuned(20000, 40);

  // In ultra mode every set needs its own matrix, since its buckets keep only their last clue.
  void choose_matrix(const Answers& set, size_t least_for_own, Guesses& guesses) {
    const bool own =
        !set.has_own_matrix() && (problem.mode == Mode::kUltra || set.size() >= least_for_own);
    guesses.set = own ? thinner.with_own_matrix(set, guesses.matrix, guesses.rows) : set;
  }

  void list_closely(Cost cutoff, Guesses& guesses) {
    filter.list(guesses.set, cutoff, guesses.choices);
    three_guesses.drop_losers(guesses.set, guesses.choices);
  }

  static Cost raise(Answers& set, Bound bound) {
    const Cost gain = std::max<Cost>(bound.cost - set.bound.cost, 0);
    set.bound = {set.bound.cost + gain, std::max(set.bound.proof, bound.proof)};
    return gain;
  }

  // Without a cutoff, a quick look helps only if it shows that there is no sure win.
  Cost look_for_loss(Answers& set) {
    if (set.left <= 2) return scan_once(set, kImpossible);
    if (set.bound.exact() || !three_guesses.refute(set)) return 0;
    remember(set.key, set, {kImpossible, Proof::kExact});
    return raise(set, {kImpossible, Proof::kExact});
  }
};

}  // namespace bitsleft::search
