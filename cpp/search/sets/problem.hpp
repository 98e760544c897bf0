// What the threads of a search share, and the sets of answers that they work on.
#pragma once

#include "search/sets/legality.hpp"
#include "search/sets/terms.hpp"

namespace bitsleft::search {

class Problem {
 public:
  // `bytes` are for all that grows while the search runs.
  Problem(Words all, size_t answers, Mode mode, Prices prices, Terms terms, size_t bytes)
      : letters_(all[0], all[all.count]),
        words{letters_.data(), all.count, all.length},
        answers(answers),
        features(words),
        mode(mode),
        prices(prices),
        terms(std::move(terms)),
        table(bytes / 2),
        matrix_room(bytes / 4),
        ceiling_room(bytes / 4) {}

 private:
  std::vector<uint8_t> letters_;

 public:
  const Words words;
  const size_t answers;  // so many of the first words
  const Features features;
  const Mode mode;
  const Prices prices;
  const Terms terms;
  TranspositionTable table;
  mutable Room matrix_room, ceiling_room;
};

// What one thread has spent of a call's allowance. Work is counted in units that are the same on
// every machine, and take a nanosecond or two each.
struct Meter {
  Watch watch;
  uint64_t budget = ~uint64_t{0};
  uint64_t work = 0;
  uint64_t guesses = 0;

  void check(uint64_t units = 0) {
    if (watch.stopped(units)) throw Stopped{};
  }

  void spend(uint64_t units) {
    check(units);
    if (work > budget) throw Stopped{};
    work += units;
  }
};

// Answers that are still possible, with all else that their cost depends on.
template <class Pattern>
struct Set {
  const Matrix<Pattern>* matrix;
  Rows rows;
  Cost weight;
  int left;
  Clue clue;  // the legal guesses are the matrix's columns that this clue allows
  Key legal;
  Key key;
  Bound bound;

  size_t size() const { return rows.size(); }
  // Whether the guess in a column may be the answer.
  bool has(Column column) const {
    return column <= rows.back() && std::ranges::binary_search(rows, column);
  }
  bool has_own_matrix() const { return size() == matrix->rows() && clue.guess == Clue::kNone; }
};

// The columns that may be guessed next. In every mode these include the set's own words.
template <class Pattern>
void take_legal(const Problem& problem, const Set<Pattern>& set, ColumnSet& columns) {
  columns.take_all(set.matrix->columns());
  keep_legal(problem.mode, problem.words, set.clue, *set.matrix, columns);
  // The false rule: that a few words are always best played by one of their own.
  if (kTiny && prunes_falsely && set.size() <= 6) columns.take_only(set.rows);
}

// Those of them that cannot be the answer.
template <class Pattern>
void take_probes(const Problem& problem, const Set<Pattern>& set, ColumnSet& columns) {
  take_legal(problem, set, columns);
  columns.flip(set.rows);
}

}  // namespace bitsleft::search
