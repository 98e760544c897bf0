// What the threads of a search share, and the sets of answers that they work on.
#pragma once

#include "search/bounds/dominance.hpp"
#include "search/sets/legality.hpp"
#include "search/sets/terms.hpp"

namespace bitsleft::search {

class Problem {
 public:
  // `bytes` are for all that grows while the search runs.
  Problem(Words all, Mode mode, Prices prices, Terms terms, size_t bytes)
      : letters_(all[0], all[all.count]),
        words{letters_.data(), all.count, all.length},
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

// A guess's floor is a quick lower bound on its cost: every word pays for the first guess, all but
// the one guessed for a second, and the overlap for a third. It is the exact cost when no bucket is
// above two.
class Floor {
 public:
  Floor(Prices prices, Cost weight, int left)
      : weight_(weight),
        first_(charge(prices.of(1, left), weight)),
        second_(prices.of(2, left)),
        third_(prices.of(3, left)) {}

  // `guessed` is the weight of the guess if it may be the answer, and otherwise zero.
  Cost operator()(Cost guessed, Cost overlap) const {
    assert(guessed <= weight_ && overlap <= weight_);
    return std::min(first_ + charge(second_, weight_ - guessed) + charge(third_, overlap),
                    kImpossible);
  }

  // The floor is below `cutoff` just when the overlap is below this.
  Cost overlap_limit(Cost guessed, Cost cutoff) const {
    const Cost room = cutoff - (*this)(guessed, 0);
    return room <= 0 || third_ == 1 ? room : (room + third_ - 1) / third_;
  }

 private:
  Cost weight_, first_, second_, third_;
};

}  // namespace bitsleft::search
