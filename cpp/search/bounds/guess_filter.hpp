// Finds the guesses whose floor is low enough to matter, without looking below them.
#pragma once

#include "search/bounds/ceilings.hpp"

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
        ceilings_(problem, meter, scanner_) {}

  Overlap overlap_of(const Set<Pattern>& set, Column column) {
    return overlaps_.of_one(*set.matrix, set.rows, column);
  }

  // The least floor of any guess bounds the set, and is its cost if that guess crowds no bucket.
  // The scan is quicker for not having to look past `enough`.
  Bound least_floor(const Set<Pattern>& set, Cost enough) {
    list_best(set, enough, 1, least_);
    if (least_.empty()) return {enough, enough == kImpossible ? Proof::kExact : Proof::kSize};
    const bool exact = set.size() <= kMostUncrowded && !overlap_of(set, least_[0].column).crowded &&
                       takes(Shortcut::kUncrowded);
    return {least_[0].floor, exact ? Proof::kExact : Proof::kScan};
  }

  // A weaker bound that needs no scan: no legal guess reaches more than the highest ceiling, and
  // none that wins at once is heavier than the first row. Zero if there is nothing to go on.
  Cost floor_by_ceilings(const Set<Pattern>& set) {
    if (set.size() < kLeastForCeilings || !ceilings_.gather(set)) return 0;
    take_legal(set);
    const uint8_t highest = columns_.highest(ceilings_.least());
    // The top step stands for any greater reach too.
    if (highest == 255 || !takes(Shortcut::kCeilingFloor)) return 0;
    const Cost overlap = std::max<Cost>(set.weight - highest * set.matrix->reach_step(), 0);
    return Floor(problem_.prices, set.weight, set.left)(set.matrix->weights[set.rows[0]], overlap);
  }

  // Lists, in no order, every legal guess that may cost less than `cutoff`.
  void list(const Set<Pattern>& set, Cost cutoff, std::vector<Choice>& choices) {
    const Floor floor(problem_.prices, set.weight, set.left);
    choices.clear();
    each_below(set, cutoff, false, [&](Column column, Cost guessed, Overlap overlap) {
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
    each_below(set, cutoff, true, [&](Column column, Cost guessed, Overlap overlap) {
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

  // Returns the set with a matrix of its own, which has only the guesses that it needs.
  Set<Pattern> with_own_matrix(const Set<Pattern>& set, Matrix<Pattern>& matrix,
                               std::vector<Row>& rows, Word* dominators = nullptr) {
    const Matrix<Pattern>& old = *set.matrix;
    assert(&old != &matrix);
    matrix.words.clear();
    matrix.weights.clear();
    matrix.keys.clear();
    for (Row row : set.rows) {
      matrix.words.push_back(old.words[row]);
      matrix.weights.push_back(old.weights[row]);
      matrix.keys.push_back(old.keys[row]);
    }
    take_probes(set).list(guesses_);
    for (Word& guess : guesses_) guess = old.words[guess];
    std::erase_if(guesses_, [&](Word guess) { return !problem_.terms.is_free(guess); });
    meter_.spend(2000 + 15 * guesses_.size());
    if (problem_.mode == Mode::kNormal && problem_.terms.parts_are_easier() &&
        takes(Shortcut::kDominance))
      dominance_.thin(problem_.features, matrix.words, guesses_, dominators);
    if (problem_.mode == Mode::kHard && takes(Shortcut::kDuplicates))
      duplicates_.thin(problem_.words, matrix.words, guesses_, dominators);
    matrix.words.insert(matrix.words.end(), guesses_.begin(), guesses_.end());
    meter_.spend(set.size() * matrix.columns() / 8);
    matrix.fill(problem_.features, problem_.matrix_room, problem_.ceiling_room, meter_.watch);

    rows.resize(set.size());
    std::iota(rows.begin(), rows.end(), 0);
    Set<Pattern> moved = set;
    moved.matrix = &matrix;
    moved.rows = rows;
    moved.clue = {};
    return moved;
  }

 private:
  static constexpr size_t kMostForScalar = tuned(12, 3), kLeastForCeilings = tuned(18, 3);
  static constexpr size_t kMostUncrowded = tuned(32, 6), kFirstPass = tuned(64, 2);
  static constexpr size_t kLeastToSieve = tuned(32, 4), kMostUnsieved = tuned(64, 2);
  static constexpr size_t kHeaviestFew = tuned(32, 2), kMostKeptApart = tuned(24, 3);

  // In every mode these include the set's own words.
  void take_legal(const Set<Pattern>& set) {
    columns_.take_all(set.matrix->columns());
    keep_legal(problem_.mode, problem_.words, set.clue, *set.matrix, columns_);
    // The false rule: that a few words are always best played by one of their own.
    if (kTiny && prunes_falsely && set.size() <= 6) columns_.take_only(set.rows);
  }

  // The legal guesses that cannot be the answer.
  const ColumnSet& take_probes(const Set<Pattern>& set) {
    take_legal(set);
    columns_.flip(set.rows);
    return columns_;
  }

  // Visits at least the guesses whose floor is below the cutoff, which each visit may lower, but
  // none that breaks the terms.
  template <class Visit>
  void each_below(const Set<Pattern>& set, Cost cutoff, bool cutoff_falls, Visit&& visit) {
    const Terms& terms = problem_.terms;
    guarded_.clear();
    if (terms.guard_at(set.left)) {
      for (Row row : set.rows)
        if (terms.is_guarded(set.matrix->words[row])) guarded_.push_back(row);
    }
    each_legal_below(set, cutoff, cutoff_falls, [&](Column column, Cost guessed, Overlap overlap) {
      if (!terms.allow(set, column)) return cutoff;
      if (!guarded_.empty()) {
        meter_.spend(5 + set.size());
        const Cost toll = terms.toll(set, column, set.matrix->column(column, set.rows, column_));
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
  void each_legal_below(const Set<Pattern>& set, Cost cutoff, bool cutoff_falls, Visit&& visit) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const Floor floor(problem_.prices, set.weight, set.left);
    const size_t size = set.size();
    const bool large = size >= kLeastForCeilings, has_ceilings = large && ceilings_.gather(set);
    const uint8_t* ceilings = has_ceilings ? ceilings_.least() : nullptr;
    const uint64_t before = meter_.work;
    const Cost each = matrix.weights[set.rows[0]];
    if (has_ceilings && set.left >= 3 && each == matrix.weights[set.rows.back()] &&
        each <= matrix.reach_step() && takes(Shortcut::kOneScan)) {
      // To win at once is worth just one word less of overlap, so one scan can serve all guesses.
      ceilings_.favour(set.rows);
      take_legal(set);
      scan(set, ceilings, each, cutoff_falls, floor.overlap_limit(each, cutoff),
           [&](Column column, Cost overlap) {
             const Cost guessed = set.has(column) ? each : 0;
             return floor.overlap_limit(each, visit(column, guessed, Overlap{overlap}));
           });
      return ceilings_.charge(set, meter_.work - before);
    }
    if (size <= kMostForScalar) {
      for (Row row : set.rows) {
        if (floor(matrix.weights[row], 0) >= cutoff) break;
        meter_.spend(5 + size);
        cutoff = visit(row, matrix.weights[row], overlaps_.of_one(matrix, set.rows, row));
      }
    } else {
      const auto scan_own = [&](Rows own) {
        const Cost heaviest = matrix.weights[own[0]];
        columns_.take_only(own);
        scan(set, ceilings, 0, cutoff_falls, floor.overlap_limit(heaviest, cutoff),
             [&](Column column, Cost overlap) {
               cutoff = visit(column, matrix.weights[column], Overlap{overlap});
               return floor.overlap_limit(heaviest, cutoff);
             });
      };
      // A light word gains less by winning at once, so the light ones get a lower limit.
      const bool uneven = matrix.weights[set.rows[0]] > 4 * matrix.weights[set.rows.back()];
      const size_t heavy = uneven && size > 2 * kHeaviestFew ? kHeaviestFew : size;
      scan_own(set.rows.first(heavy));
      if (heavy < size) scan_own(set.rows.subspan(heavy));
    }
    if (floor(0, 0) < cutoff) {
      take_probes(set);
      scan(set, ceilings, 0, cutoff_falls, floor.overlap_limit(0, cutoff),
           [&](Column column, Cost overlap) {
             return floor.overlap_limit(0, visit(column, 0, Overlap{overlap}));
           });
    }
    if (large) ceilings_.charge(set, meter_.work - before);
  }

  // Scans `columns_` as Overlaps::scan does, but not those that the ceilings, if any, rule out.
  // If they hold a `favour` for some columns, the others' limit is that much lower.
  template <class Visit>
  void scan(const Set<Pattern>& set, const uint8_t* ceilings, Cost favour, bool cutoff_falls,
            Cost limit, Visit&& visit) {
    // To overlap by less than the limit, a guess must reach more than the rest of the weight.
    const auto least_reach = [&]() -> unsigned {
      return limit - favour > set.weight
                 ? 0
                 : std::min<Cost>((set.weight - limit + favour) / set.matrix->reach_step() + 1,
                                  255);
    };
    const auto note = [&](Column column, Cost overlap) {
      limit = visit(column, overlap);
      return limit;
    };
    keep_guarded_apart(*set.matrix);
    if (ceilings && limit > 0 && takes(Shortcut::kCeilings)) {
      columns_.keep_from(ceilings, least_reach());
      if (cutoff_falls && columns_.count() > kFirstPass && takes(Shortcut::kFirstPass)) {
        // The highest ceilings are likely to hold the best guess, which leaves few others standing.
        unsigned low = least_reach(), high = 256;
        while (high - low > 1) {
          const unsigned middle = (low + high) / 2;
          if (columns_.count_from(ceilings, middle) > kFirstPass) {
            low = middle;
          } else {
            high = middle;
          }
        }
        first_pass_ = columns_;
        first_pass_.keep_from(ceilings, std::min(high, 255u));
        scanner_.scan(*set.matrix, set.rows, first_pass_, limit, note);
        columns_.remove(first_pass_);
        columns_.keep_from(ceilings, least_reach());
      }
    }
    sieve(set, limit);
    scanner_.scan(*set.matrix, set.rows, columns_, limit, note);
  }

  // Takes out of `columns_` guesses that leave two guarded words together, and so must lose one.
  // An overlap would not show them, since a guarded word may weigh next to nothing.
  void keep_guarded_apart(const Matrix<Pattern>& matrix) {
    const size_t count = std::min(guarded_.size(), kMostKeptApart);
    if (count < 2) return;
    const Pattern* rows[kMostKeptApart];
    for (size_t i = 0; i < count; ++i) rows[i] = matrix.row(guarded_[i], computed_[i]);
    for (size_t block = 0; block < columns_.blocks.size(); ++block) {
      LaneSet& lanes = columns_.blocks[block];
      for (size_t i = 1; i < count && lanes; ++i) {
        const auto patterns = load_block(rows[i] + block * kVectorBytes);
        Bytes nearest = splat(1);
        for (const Pattern* other : std::span(rows, i))
          nearest = lesser(nearest, patterns ^ load_block(other + block * kVectorBytes));
        lanes &= nonzero_lanes(nearest);
      }
    }
    meter_.spend(count * count * columns_.span() / 256);
  }

  // Takes out of `columns_` the guesses that reach the limit on the set's heaviest words alone. A
  // lighter word is never the heaviest of a bucket that has one of those, so it only adds overlap.
  void sieve(const Set<Pattern>& set, Cost limit) {
    if (limit <= 0 || set.size() < kLeastToSieve || limit > set.weight / 10 * 7) return;
    const Cost* weights = set.matrix->weights.data();
    size_t count = 0;
    Cost rest = set.weight;
    for (Cost most_left_out : {limit, limit / 5}) {
      const size_t before = count;
      while (rest > most_left_out && count * 2 <= set.size()) rest -= weights[set.rows[count++]];
      if (count * 2 > set.size() || columns_.count() <= kMostUnsieved) return;
      const Cost most_overlap = set.weight - rest - weights[set.rows[0]];
      if (count < tuned(4u, 2u) || count == before || most_overlap < limit ||
          !takes(Shortcut::kSieve))
        continue;
      unsieved_ = columns_;
      std::ranges::fill(columns_.blocks, 0);
      scanner_.scan(*set.matrix, set.rows.first(count), unsieved_, limit, [&](Column column, Cost) {
        columns_.add(column);
        return limit;
      });
    }
  }

  Problem& problem_;
  Meter& meter_;
  Overlaps<Pattern> overlaps_;
  Scanner<Pattern> scanner_;
  Ceilings<Pattern> ceilings_;
  ColumnSet columns_, first_pass_, unsieved_;
  std::vector<Word> guesses_;
  std::vector<Row> guarded_;  // of the set in hand, if so few guesses are left that they matter
  std::vector<Pattern> column_, computed_[kMostKeptApart];
  std::vector<Choice> least_;
  Dominance dominance_;
  Duplicates duplicates_;
};

}  // namespace bitsleft::search
