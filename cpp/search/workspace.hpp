// One thread's tools, and the steps that need no recursion: listing a set's guesses, and bounding
// the buckets of one. The solver and the beam search share them, and every bound here is true.
#pragma once

#include "search/bounds/family_floor.hpp"
#include "search/losses/loss_search.hpp"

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
        families_(problem, meter),
        family_test_(problem, meter, families_),
        inseparables_(problem, meter, splitter, filter, families_),
        family_floor_(problem, filter),
        loss_search_(problem, meter, splitter, filter, thinner, families_, family_test_,
                     inseparables_) {}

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
    Cost gain = raise(set, filter.least_floor(set, enough));
    if (set.bound.cost < enough) gain += raise(set, {family_floor_.of(set), Proof::kScan});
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

  // Raises the buckets' bounds, and their `sum`, by a scan of each. Unless the sum reaches the
  // cutoff, it leaves only the buckets that must still be searched.
  void scan_buckets(std::vector<Answers>& buckets, std::atomic<Cost>& sum, Cost cutoff) {
    meter.spend(50 + 30 * buckets.size());
    if (cutoff == kImpossible && has_losing_family(buckets)) sum = kImpossible;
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
      // Without a cutoff, a scan helps only if it can show that there is no sure win.
      if (cutoff < kImpossible || bucket.left <= 2)
        sum.store(so_far + scan_once(bucket, cutoff - so_far), std::memory_order_relaxed);
    }
    std::erase_if(buckets, [](const Answers& bucket) { return bucket.bound.exact(); });
    for (const Answers& bucket : buckets)
      if (sum < cutoff && is_in_doubt(bucket, cutoff) && find_trap(bucket)) sum = kImpossible;
  }

  bool has_losing_family(const std::vector<Answers>& buckets) {
    return std::ranges::any_of(buckets, [&](const Answers& bucket) {
      return !bucket.bound.exact() && family_test_.refutes(bucket);
    });
  }

  // A part of the set that has no sure win, if one is found in a fraction of the work that the
  // set's cost would take, times the `patience`.
  const std::vector<Word>* find_trap(const Answers& set, uint64_t patience = 1) {
    return loss_search_.find_trap(set, patience * kWorkOnATrap * set.size());
  }

  // A guess that `find_trap` saw win.
  std::optional<Word> likely_winner(const Answers& set) const { return loss_search_.winner(set); }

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
  Scratch<Guesses> guess_lists;
  Scratch<Split<Pattern>> splits;

 private:
  static constexpr size_t kLeastForCeilingFloors = tuned(60, 3), kLeastInDoubt = tuned(60, 4),
                          kLeastForLosers = tuned(7, 4);
  static constexpr size_t kLeastForFamilies = tuned(8, 1);       // of the guesses to try
  static constexpr uint64_t kWorkOnATrap = tuned(30'000, 3000);  // for each word
  // A set earns its own matrix by its size times the guesses that it must try.
  static constexpr size_t kFewestForOwnMatrix = tuned(12, 4), kPairsForOwnMatrix = tuned(20000, 40);

  // In ultra mode every set needs its own matrix, since its buckets keep only their last clue.
  void choose_matrix(const Answers& set, size_t least_for_own, Guesses& guesses) {
    const bool own =
        !set.has_own_matrix() && (problem.mode == Mode::kUltra || set.size() >= least_for_own);
    guesses.set = own ? thinner.with_own_matrix(set, guesses.matrix, guesses.rows) : set;
  }

  void list_closely(Cost cutoff, Guesses& guesses) {
    const Answers& set = guesses.set;
    if (set.left == 3 && set.size() >= kLeastForLosers && takes(Shortcut::kLosers))
      return inseparables_.list(set, cutoff, guesses.choices);
    filter.list(set, cutoff, guesses.choices);
    if (guesses.choices.size() >= kLeastForFamilies) family_test_.drop_losers(set, guesses.choices);
  }

  static Cost raise(Answers& set, Bound bound) {
    const Cost gain = std::max<Cost>(bound.cost - set.bound.cost, 0);
    set.bound = {set.bound.cost + gain, std::max(set.bound.proof, bound.proof)};
    return gain;
  }

  // Whether to look for a loss before any cost. A cutoff makes the cost as quick to bound, unless
  // many guesses are left.
  bool is_in_doubt(const Answers& set, Cost cutoff) {
    if (set.size() < kLeastInDoubt || (cutoff < kImpossible && set.left < tuned(5, 3)))
      return false;
    return set.left == 3 || family_test_.is_risky(set);
  }

  Families families_;
  FamilyTest family_test_;
  Inseparables<Pattern> inseparables_;
  FamilyFloor<Pattern> family_floor_;
  LossSearch<Pattern> loss_search_;
};

}  // namespace bitsleft::search
