// The bound that all the others build on.
#pragma once

#include "search/sets/costs.hpp"

namespace bitsleft::search {

// A guess's floor is a quick lower bound on its cost: every word pays for the first guess, and all
// but the one guessed for a second. The second guess finds at most one word of each bucket, so the
// overlap, which is the weight of all but the heaviest of each, pays for a third. The floor is the
// exact cost when no bucket is above two.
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
