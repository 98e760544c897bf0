// Finds the guesses whose floor is low enough to matter, without looking below them.
//
// No guess whose floor is below the cutoff may be missed, and no floor may come out too high. This
// file turns a cutoff into a limit on the overlap, and screen.hpp finds the guesses under that
// limit. Both must be sound. All that is only tuned is in scan_plan.hpp.
#pragma once

#include "search/bounds/ceilings.hpp"
#include "search/bounds/floor.hpp"
#include "search/bounds/screen.hpp"

namespace bitsleft::search {

struct Choice {
  Cost floor;
  Column column;

  bool operator<(const Choice& other) const {
    return floor != other.floor ? floor < other.floor : column < other.column;
  }
};

template <class Pattern>
class GuessFilter {
 public:
  GuessFilter(Problem& problem, Meter& meter)
      : problem_(problem),
        meter_(meter),
        overlaps_(problem, meter),
        scanner_(problem, meter, overlaps_),
        ceilings_(problem, meter, scanner_),
        screen_(problem, meter, scanner_) {}

  Overlap overlap_of(const Set<Pattern>& set, Column column) {
    return overlaps_.of_one(*set.matrix, set.rows, column);
  }

  // As Overlaps::count.
  template <class Visit>
  void count_overlaps(const Matrix<Pattern>& matrix, Rows rows, const ColumnSet& columns,
                      Cost limit, Visit&& visit) {
    scanner_.template scan<&Overlaps<Pattern>::count>(matrix, rows, columns, limit, visit);
  }

  // The least floor of any guess bounds the set. The scan is quicker for not having to look past
  // `enough`.
  Bound least_floor(const Set<Pattern>& set, Cost enough) {
    list_best(set, enough, 1, least_);
    if (least_.empty()) return {enough, enough == kImpossible ? Proof::kExact : Proof::kSize};
    return {least_[0].floor, Proof::kScan};
  }

  // A weaker bound that needs no scan: no legal guess reaches more than the highest ceiling, and
  // none that wins at once is heavier than the first row. Zero if there is nothing to go on.
  Cost floor_by_ceilings(const Set<Pattern>& set) {
    if (!is_on(Shortcut::kCeilingFloor) || set.size() < plan::kLeastForCeilings ||
        !ceilings_.gather(set))
      return 0;
    take_legal(problem_, set, columns_);
    const uint8_t highest = columns_.highest(ceilings_.least());
    // The top step stands for any greater reach too.
    if (highest == 255 || !takes(Shortcut::kCeilingFloor)) return 0;
    const Cost overlap = std::max<Cost>(set.weight - highest * set.matrix->reach_step(), 0);
    return Floor(problem_.prices, set.weight, set.left)(set.matrix->weights[set.rows[0]], overlap);
  }

  // Lists, in no order, every legal guess that may cost less than `cutoff`. It may leave out those
  // that are not `among` some.
  void list(const Set<Pattern>& set, Cost cutoff, std::vector<Choice>& choices,
            const ColumnSet* among = nullptr) {
    const Floor floor(problem_.prices, set.weight, set.left);
    choices.clear();
    each_below(set, cutoff, false, among, [&](Column column, Cost guessed, Overlap overlap) {
      if (const Cost cost = floor(guessed, overlap.weight); cost < cutoff)
        choices.push_back({cost, column});
      return cutoff;
    });
    meter_.spend(10 * choices.size());
  }

  // Lists, in order, the `count` of them with the least floors.
  void list_best(const Set<Pattern>& set, Cost cutoff, size_t count, std::vector<Choice>& choices) {
    const Floor floor(problem_.prices, set.weight, set.left);
    assert(set.size() >= 2 && count > 0);
    const bool equal = set.matrix->weights[set.rows[1]] == set.matrix->weights[set.rows.back()];
    choices.clear();
    each_below(set, cutoff, true, nullptr, [&](Column column, Cost guessed, Overlap overlap) {
      if (!overlap.measured && !equal && floor(guessed, overlap.weight) < cutoff)
        overlap = overlap_of(set, column);
      if (const Choice choice{floor(guessed, overlap.weight), column}; choice.floor < cutoff) {
        choices.insert(std::upper_bound(choices.begin(), choices.end(), choice), choice);
        if (choices.size() >= count) {
          choices.resize(count);
          cutoff = choices.back().floor;
        }
      }
      return cutoff;
    });
  }

 private:
  // Visits at least the guesses whose floor is below the cutoff, which each visit may lower, but
  // none that breaks the terms.
  template <class Visit>
  void each_below(const Set<Pattern>& set, Cost cutoff, bool cutoff_falls, const ColumnSet* among,
                  Visit&& visit) {
    const Terms& terms = problem_.terms;
    const bool guards = screen_.note_guarded(set);
    each_legal_below(set, cutoff, cutoff_falls, among,
                     [&](Column column, Cost guessed, Overlap overlap) {
                       if (!terms.allow(set, column)) return cutoff;
                       if (guards) {
                         meter_.spend(5 + set.size());
                         const Cost toll =
                             terms.toll(set, column, set.matrix->column(column, set.rows, column_));
                         if (toll == kImpossible) return cutoff;
                         if (!overlap.measured) overlap = overlap_of(set, column);
                         overlap.weight += toll;
                       }
                       return cutoff = visit(column, guessed, overlap);
                     });
  }

  // The set's own words go first: they are always legal, and often leave nothing for the others to
  // beat.
  template <class Visit>
  void each_legal_below(const Set<Pattern>& set, Cost cutoff, bool cutoff_falls,
                        const ColumnSet* among, Visit&& visit) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const Floor floor(problem_.prices, set.weight, set.left);
    const size_t size = set.size();
    const bool large = size >= plan::kLeastForCeilings;
    const uint8_t* ceilings = large && ceilings_.gather(set) ? ceilings_.least() : nullptr;
    const uint64_t before = meter_.work;
    if (size <= plan::kMostForScalar) {
      for (Row row : set.rows) {
        if (floor(matrix.weights[row], 0) >= cutoff) break;
        meter_.spend(5 + size);
        cutoff = visit(row, matrix.weights[row], overlaps_.of_one(matrix, set.rows, row));
      }
    } else {
      // None of a run of own words gains more by winning at once than the first does.
      const auto scan_own = [&](Rows own) {
        const Cost heaviest = matrix.weights[own[0]];
        columns_.take_only(own);
        screen_.scan(set, columns_, ceilings, cutoff_falls, floor.overlap_limit(heaviest, cutoff),
                     [&](Column column, Cost overlap) {
                       cutoff = visit(column, matrix.weights[column], Overlap{overlap});
                       return floor.overlap_limit(heaviest, cutoff);
                     });
      };
      const size_t heavy = plan::heavy_own_words(set);
      scan_own(set.rows.first(heavy));
      if (heavy < size) scan_own(set.rows.subspan(heavy));
    }
    if (floor(0, 0) < cutoff) {
      take_probes(problem_, set, columns_);
      if (among) columns_.keep(*among);
      screen_.scan(set, columns_, ceilings, cutoff_falls, floor.overlap_limit(0, cutoff),
                   [&](Column column, Cost overlap) {
                     return floor.overlap_limit(0, visit(column, 0, Overlap{overlap}));
                   });
    }
    if (large) ceilings_.charge(set, meter_.work - before);
  }

  Problem& problem_;
  Meter& meter_;
  Overlaps<Pattern> overlaps_;
  Scanner<Pattern> scanner_;
  Ceilings<Pattern> ceilings_;
  Screen<Pattern> screen_;
  ColumnSet columns_;
  std::vector<Pattern> column_;
  std::vector<Choice> least_;
};

}  // namespace bitsleft::search
