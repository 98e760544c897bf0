// Rules out the guesses that cannot begin a win in three against the adversary.
//
// The adversary keeps a largest bucket. The third guess needs a single word, so the second must
// give each word of that bucket a pattern of its own. Here any largest bucket will do, and any
// guess that is legal now may be the second, since a clue never makes a word legal. So no win is
// missed, but a guess that passes must still be played out.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "kernels/patterns.hpp"

namespace bitsleft::adversary {

template <class Pattern>
class WinInThree {
 public:
  WinInThree(Words guesses, Words answers)
      : guesses_(guesses.count),
        stride_(round_up(guesses.count, kLanes)),
        patterns_(answers.count * stride_),
        column_(answers.count),
        sizes_(pattern_count(guesses.length)) {
    fill_patterns(guesses, answers, Rule::kWordle, patterns_.data(), stride_);
  }

  size_t guesses() const { return guesses_; }

  bool may_begin_with(size_t guess) {
    uint32_t largest = 0;
    for (size_t answer = 0; answer < column_.size(); ++answer) {
      column_[answer] = patterns_[answer * stride_ + guess];
      largest = std::max(largest, ++sizes_[column_[answer]]);
    }
    bool may = false;
    for (const Pattern pattern : column_)
      if (std::exchange(sizes_[pattern], 0) == largest) may = may || is_separable(pattern);
    return may;
  }

 private:
  static constexpr size_t kLanes = kVectorBytes / sizeof(Pattern);
  typedef Pattern Lanes __attribute__((vector_size(kVectorBytes)));

  // Of one bucket of `column_`. Many guesses make the same bucket, so each is judged once.
  bool is_separable(Pattern pattern) {
    std::vector<bool> members(column_.size());
    rows_.clear();
    for (size_t answer = 0; answer < column_.size(); ++answer) {
      if (column_[answer] != pattern) continue;
      members[answer] = true;
      rows_.push_back(&patterns_[answer * stride_]);
    }
    const auto [entry, is_new] = separable_.try_emplace(std::move(members), false);
    for (size_t first = 0; is_new && !entry->second && first < stride_; first += kLanes)
      entry->second = one_separates(first);
    return entry->second;
  }

  // Whether one of a vector of guesses tells all of `rows_` apart. The columns past the last guess
  // are all zero, and so tell none apart.
  bool one_separates(size_t first) const {
    const auto load = [&](size_t row) {
      return Lanes(load_bytes(reinterpret_cast<const uint8_t*>(rows_[row] + first)));
    };
    // A lane falls to zero once its guess gives two rows the same pattern.
    const Lanes none = {};
    Lanes apart = ~none;
    for (size_t row = 1; row < rows_.size(); ++row) {
      const Lanes patterns = load(row);
      for (size_t earlier = 0; earlier < row; ++earlier) {
        const Lanes difference = patterns ^ load(earlier);
        apart = apart < difference ? apart : difference;
      }
      if (std::memcmp(&apart, &none, sizeof none) == 0) return false;
    }
    return true;
  }

  const size_t guesses_, stride_;
  std::vector<Pattern> patterns_;  // a row an answer
  std::vector<Pattern> column_;    // of the guess in hand
  std::vector<uint32_t> sizes_;    // by pattern; zero between calls
  std::vector<const Pattern*> rows_;
  std::unordered_map<std::vector<bool>, bool> separable_;  // by the bucket's answers
};

}  // namespace bitsleft::adversary
