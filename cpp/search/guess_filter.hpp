// Finds the guesses whose floor is low enough to matter, without looking below them.
#pragma once

#include "search/ceilings.hpp"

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
        overlaps_(problem.words.length, meter),
        ceilings_(problem, meter, overlaps_) {
    packed_.most_bytes = SIZE_MAX;
  }

  // The least floor of any guess bounds the set, and is its cost if that guess crowds no bucket.
  // The scan is quicker for not having to look past `enough`.
  Bound least_floor(const Set<Pattern>& set, Cost enough) {
    list_best(set, enough, 1, least_);
    if (least_.empty()) return {enough, enough == kImpossible ? Proof::kExact : Proof::kSize};
    const bool exact = set.size() <= kMostUncrowded &&
                       !overlaps_.of_one(*set.matrix, set.rows, least_[0].column).crowded &&
                       takes(Shortcut::kUncrowded);
    return {least_[0].floor, exact ? Proof::kExact : Proof::kScan};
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
        overlap = overlaps_.of_one(*set.matrix, set.rows, column);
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
    meter_.spend(2000 + 15 * guesses_.size());
    if (problem_.mode == Mode::kNormal && takes(Shortcut::kDominance))
      dominance_.thin(problem_.features(), matrix.words, guesses_, dominators);
    if (problem_.mode == Mode::kHard && takes(Shortcut::kDuplicates))
      duplicates_.thin(problem_.words, matrix.words, guesses_, dominators);
    matrix.words.insert(matrix.words.end(), guesses_.begin(), guesses_.end());
    meter_.spend(set.size() * matrix.columns() / 8);
    matrix.fill(problem_.words, meter_.watch);

    rows.resize(set.size());
    std::iota(rows.begin(), rows.end(), 0);
    Set<Pattern> moved = set;
    moved.matrix = &matrix;
    moved.rows = rows;
    moved.clue = {};
    return moved;
  }

 private:
  static constexpr size_t kMostForScalar = tuned(12, 3), kLeastForCeilings = tuned(24, 3);
  static constexpr size_t kMostUncrowded = tuned(32, 6);
  static constexpr size_t kFirstPass = tuned(64, 2), kPackedColumns = tuned(256, 5);

  // The legal guesses that cannot be the answer.
  const ColumnSet& take_probes(const Set<Pattern>& set) {
    columns_.take_all(set.matrix->columns());
    columns_.flip(set.rows);
    keep_legal(problem_.mode, problem_.words, set.clue, *set.matrix, columns_);
    return columns_;
  }

  // Visits at least the guesses whose floor is below the cutoff, which each visit may lower. The
  // set's own words go first: they are always legal, and often leave nothing for the others to
  // beat.
  template <class Visit>
  void each_below(const Set<Pattern>& set, Cost cutoff, bool cutoff_falls, Visit&& visit) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const Floor floor(problem_.prices, set.weight, set.left);
    const size_t size = set.size();
    const bool large = size >= kLeastForCeilings, has_ceilings = large && ceilings_.gather(set);
    const uint8_t* ceilings = has_ceilings ? ceilings_.least() : nullptr;
    const uint64_t before = meter_.work;
    if (size <= kMostForScalar) {
      for (Row row : set.rows) {
        if (floor(matrix.weights[row], 0) >= cutoff) break;
        meter_.spend(5 + size);
        cutoff = visit(row, matrix.weights[row], overlaps_.of_one(matrix, set.rows, row));
      }
    } else {
      const Cost heaviest = matrix.weights[set.rows[0]];
      columns_.take_only(set.rows);
      scan(set, ceilings, cutoff_falls, floor.overlap_limit(heaviest, cutoff),
           [&](Column column, Cost overlap) {
             cutoff = visit(column, matrix.weights[column], Overlap{overlap});
             return floor.overlap_limit(heaviest, cutoff);
           });
    }
    if (floor(0, 0) < cutoff) {
      take_probes(set);
      scan(set, ceilings, cutoff_falls, floor.overlap_limit(0, cutoff),
           [&](Column column, Cost overlap) {
             return floor.overlap_limit(0, visit(column, 0, Overlap{overlap}));
           });
    }
    if (large) ceilings_.charge(set, meter_.work - before);
  }

  // Scans `columns_` as Overlaps::scan does, but not those that the ceilings, if any, rule out.
  template <class Visit>
  void scan(const Set<Pattern>& set, const uint8_t* ceilings, bool cutoff_falls, Cost limit,
            Visit&& visit) {
    // To overlap by less than the limit, a guess must reach more than the rest of the weight.
    const auto least_reach = [&]() -> unsigned {
      return limit > set.weight
                 ? 0
                 : std::min<Cost>((set.weight - limit) / set.matrix->reach_step() + 1, 255);
    };
    const auto note = [&](Column column, Cost overlap) {
      limit = visit(column, overlap);
      return limit;
    };
    if (ceilings && limit > 0 && takes(Shortcut::kCeilings)) {
      columns_.keep_from(ceilings, least_reach());
      if (cutoff_falls && columns_.count() > 3 * kFirstPass && takes(Shortcut::kFirstPass)) {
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
        scan_columns(set, first_pass_, limit, note);
        columns_.remove(first_pass_);
        columns_.keep_from(ceilings, least_reach());
      }
    }
    scan_columns(set, columns_, limit, note);
  }

  template <class Visit>
  void scan_columns(const Set<Pattern>& set, ColumnSet& columns, Cost limit, Visit& visit) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const size_t size = set.size(), live = columns.count();
    if (limit <= 0 || !live) return;
    size_t spread = std::min(64 * live, columns.span());
    const bool sparse = tuned(packed_work(size, live) < scan_work(size, spread), live % 2 == 1);
    if (!(sparse && takes(Shortcut::kPacking))) {
      overlaps_.scan(matrix, set.rows, columns, limit, [&](Column column, Cost overlap) {
        limit = visit(column, overlap);
        if (limit <= 0) spread = std::min<size_t>(spread, column);
        return limit;
      });
      meter_.spend(scan_work(size, spread));
      return;
    }

    // A few columns far apart would leave most lanes idle, so their patterns are made afresh, side
    // by side.
    columns.list(listed_);
    answers_.resize(size);
    packed_.weights.resize(size);
    for (size_t i = 0; i < size; ++i) {
      answers_[i] = matrix.words[set.rows[i]];
      packed_.weights[i] = matrix.weights[set.rows[i]];
    }
    for (size_t row = packed_rows_.size(); row < size; ++row) packed_rows_.push_back(row);
    for (size_t first = 0; first < live && limit > 0; first += kPackedColumns) {
      const Column* batch = &listed_[first];
      const size_t count = std::min(kPackedColumns, live - first);
      meter_.spend(packed_work(size, count));
      packed_.words.resize(count);
      for (size_t i = 0; i < count; ++i) packed_.words[i] = matrix.words[batch[i]];
      packed_.fill(problem_.words, answers_.data(), meter_.watch);
      packed_columns_.take_all(count);
      overlaps_.scan(packed_, Rows(packed_rows_).first(size), packed_columns_, limit,
                     [&](Column column, Cost overlap) {
                       limit = visit(batch[column], overlap);
                       return limit;
                     });
    }
  }

  static uint64_t packed_work(size_t rows, size_t columns) {
    columns = round_up(columns, 64);
    return scan_work(rows, columns) + columns * (2 + rows * 12 / 128);
  }

  Problem& problem_;
  Meter& meter_;
  Overlaps<Pattern> overlaps_;
  Ceilings<Pattern> ceilings_;
  ColumnSet columns_, first_pass_, packed_columns_;
  Matrix<Pattern> packed_;
  std::vector<Row> packed_rows_;
  std::vector<Column> listed_;
  std::vector<Word> answers_;
  std::vector<Word> guesses_;
  std::vector<Choice> least_;
  Dominance dominance_;
  Duplicates duplicates_;
};

}  // namespace bitsleft::search
