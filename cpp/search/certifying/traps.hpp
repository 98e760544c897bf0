// Proves that a set has no sure win in normal mode, by traps: smaller sets that have none.
//
// A claim about a bucket refutes the few guesses that make just that bucket. A trap refutes every
// guess that leaves its words together, so the smaller it is, the fewer are needed.
#pragma once

#include "search/certifying/claims.hpp"
#include "search/solver.hpp"

namespace bitsleft::search {

template <class Pattern>
class Trapper {
 public:
  using Answers = Set<Pattern>;

  // The set's matrix has every guess, each in the column of its number. `below` has the same rows.
  Trapper(Solver<Pattern>& solver, const Answers& set, const Matrix<Pattern>& below, Claims& claims)
      : solver_(solver), space_(solver.space), set_(set), below_(below), claims_(claims) {}

  void refute_every_guess(Progress progress) {
    std::vector<Choice> choices;
    space_.filter.list(set_, kImpossible, choices);
    // The best guesses leave the smallest buckets.
    std::sort(choices.begin(), choices.end());
    std::vector<Rows> traps = claims_.traps_in(set_.rows, set_.left - 1);
    progress.met += choices.size();
    for (Choice choice : choices) {
      ++progress.done;
      space_.meter.spend(50 + set_.size() + 4 * traps.size());
      const auto patterns = set_.matrix->column(choice.column, set_.rows, column_);
      const auto together = [&](Rows rows) {
        return std::ranges::all_of(rows,
                                   [&](Row row) { return patterns[row] == patterns[rows[0]]; });
      };
      if (together(set_.rows) || std::any_of(traps.rbegin(), traps.rend(), together)) continue;
      traps.push_back(claims_.add_listed(new_trap(choice.column), set_.left - 1, kImpossible).rows);
    }
  }

 private:
  std::vector<Row> new_trap(Column guess) {
    const auto split = space_.splits.borrow();
    space_.splitter.template split<3>(set_, guess, kImpossible, &below_, *split);
    std::vector<Answers>& buckets = split->buckets;
    if (set_.left == 3) std::ranges::reverse(buckets);
    for (const Answers& bucket : buckets) {
      if (bucket.left == 2 && is_inseparable(bucket.rows)) return shrunk(bucket.rows);
      if (const std::vector<Word>* part = space_.find_trap(bucket))
        return {part->begin(), part->end()};
    }
    for (const Answers& bucket : buckets)
      if (solver_.solve(bucket, kImpossible) == kImpossible)
        return {bucket.rows.begin(), bucket.rows.end()};
    throw Inconsistent("a guess has a sure win where it proved that none has");
  }

  // Whether no guess tells all the words apart.
  bool is_inseparable(Rows rows) {
    Answers part{&below_, rows, 0, 2, {}, {}, {}, {}};
    space_.splitter.weigh(part);
    return space_.filter.least_floor(part, kImpossible).cost == kImpossible;
  }

  // Drops words, many at a time at first, for as long as the rest stay inseparable.
  std::vector<Row> shrunk(Rows all) {
    std::vector<Row> rows(all.begin(), all.end());
    for (size_t step = rows.size() / 2; step; step /= 2)
      for (size_t first = 0; first + step <= rows.size() && step + 3 <= rows.size();) {
        std::vector<Row> rest = rows;
        rest.erase(rest.begin() + first, rest.begin() + first + step);
        if (is_inseparable(rest)) {
          rows = std::move(rest);
        } else {
          first += step;
        }
      }
    return rows;
  }

  Solver<Pattern>& solver_;
  Workspace<Pattern>& space_;
  const Answers& set_;
  const Matrix<Pattern>& below_;
  Claims& claims_;
  std::vector<Pattern> column_;
};

}  // namespace bitsleft::search
