// Bounds a set whose words all differ in the same one place, such as ?ILLS.
//
// A guess leaves at most one bucket of such words that is not a single word; losses/family_test.hpp
// says why. So play follows one line of different guesses, and each adds no more buckets than it
// would to the whole set. The first j + 1 guesses find no more words than j guesses make buckets.
// At best those that add the most come first, and the heaviest words are found first.
#pragma once

#include "search/bounds/guess_filter.hpp"

namespace bitsleft::search {

template <class Pattern>
class FamilyFloor {
 public:
  FamilyFloor(const Problem& problem, GuessFilter<Pattern>& filter)
      : problem_(problem), filter_(filter) {}

  // Zero for any other set.
  Cost of(const Set<Pattern>& set) {
    const size_t size = set.size();
    if (size < kLeastWords || size > Overlaps<Pattern>::kMostForPairs || !is_family(set) ||
        !takes(Shortcut::kFamilyFloor))
      return 0;
    find_least_overlaps(set);
    Cost cost = 0, unfound = set.weight;
    size_t found = 0, buckets = 1;
    for (size_t nth = 1; unfound; ++nth) {
      cost = std::min(cost + charge(problem_.prices.of(nth, set.left), unfound), kImpossible);
      for (; found < std::min(buckets, size); ++found)
        unfound -= set.matrix->weights[set.rows[found]];
      if (unfound) buckets += size - 1 - overlaps_[nth - 1];
    }
    return cost;
  }

 private:
  static constexpr size_t kLeastWords = tuned(6, 3);

  bool is_family(const Set<Pattern>& set) const {
    const int length = problem_.words.length;
    const auto spelling = [&](Row row) { return problem_.words[set.matrix->words[row]]; };
    const uint8_t* first = spelling(set.rows[0]);
    const int open = std::mismatch(first, first + length, spelling(set.rows[1])).first - first;
    return std::ranges::all_of(set.rows, [&](Row row) {
      for (int place = 0; place < length; ++place)
        if (place != open && spelling(row)[place] != first[place]) return false;
      return true;
    });
  }

  // Keeps just as many, in order, as it takes to part all the words. There are always enough,
  // since each word parts itself from the rest.
  void find_least_overlaps(const Set<Pattern>& set) {
    const Cost most = set.size() - 1;
    Cost added = 0;
    overlaps_.clear();
    take_legal(problem_, set, legal_);
    filter_.count_overlaps(*set.matrix, set.rows, legal_, most, [&](Column, Cost overlap) {
      overlaps_.insert(std::ranges::upper_bound(overlaps_, overlap), overlap);
      for (added += most - overlap; added - (most - overlaps_.back()) >= most; overlaps_.pop_back())
        added -= most - overlaps_.back();
      return added >= most ? overlaps_.back() : most;
    });
  }

  const Problem& problem_;
  GuessFilter<Pattern>& filter_;
  ColumnSet legal_;
  std::vector<Cost> overlaps_;
};

}  // namespace bitsleft::search
