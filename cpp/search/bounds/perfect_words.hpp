// A floor that sees one guess deeper, for sets of equal weights.
//
// A bucket costs just its share of the floor only if it holds a perfect word: one that, as the next
// guess, tells all the bucket's other words apart. Any other guess either cannot win at once or
// leaves two words together, and so costs a guess more. Every mode allows a bucket's own words, and
// a rule that forbids other guesses only adds to the cost.
#pragma once

#include "search/bounds/guess_filter.hpp"

namespace bitsleft::search {

template <class Pattern>
class PerfectWords {
 public:
  PerfectWords(const Problem& problem, Meter& meter) : problem_(problem), meter_(meter) {}

  // Raises the floors of a set's choices, and drops those that reach the cutoff.
  void raise_floors(const Set<Pattern>& set, Cost cutoff, std::vector<Choice>& choices) {
    const size_t size = set.size();
    const Cost each = set.matrix->weights[set.rows[0]];
    // With fewer guesses left, the guess more would not be at the price of an overlap.
    if (size > kMostWords || set.left < 3 || choices.size() < kLeastChoices ||
        each != set.matrix->weights[set.rows.back()] || !takes(Shortcut::kPerfectWords))
      return;
    meter_.spend(size * size * 4 + round_up(choices.size(), 64) * size * (16 + size) / 48);
    list_alike(set);
    const Floor floor(problem_.prices, set.weight, set.left);
    for (size_t first = 0; first < choices.size(); first += kVectorBytes) {
      const auto batch =
          std::span(choices).subspan(first, std::min(kVectorBytes, choices.size() - first));
      for (size_t lane = 0; lane < batch.size(); ++lane) {
        const auto column = set.matrix->column(batch[lane].column, set.rows, column_);
        for (size_t i = 0; i < size; ++i) patterns_[i][lane] = column[set.rows[i]];
      }
      const Bytes perfect = buckets_with_one(size);
      for (size_t lane = 0; lane < batch.size(); ++lane) {
        const Cost guessed = set.has(batch[lane].column) ? each : 0;
        batch[lane].floor = floor(guessed, set.weight - each * perfect[lane]);
      }
    }
    std::erase_if(choices, [&](Choice choice) { return choice.floor >= cutoff; });
  }

 private:
  static constexpr size_t kMostWords = 64, kLeastChoices = tuned(16, 2);

  // One of the words that a guess leaves together, and whether it is in the group of the last.
  struct Alike {
    uint8_t word, joins_last;
  };

  // Lists, for each word as a guess, the groups of others that it cannot tell apart.
  void list_alike(const Set<Pattern>& set) {
    alike_.clear();
    const size_t size = set.size();
    for (size_t word = 0; word < size; ++word) {
      const auto column = set.matrix->column(set.rows[word], set.rows, column_);
      uint8_t next[kMostWords];
      Pattern patterns[kMostWords];
      // Chains the words of each pattern, with 0 for the end of a chain.
      for (size_t i = 0; i < size; ++i) {
        patterns[i] = column[set.rows[i]];
        next[i] = std::exchange(latest_[patterns[i]], i + 1);
      }
      for (Pattern pattern : std::span(patterns, size)) {
        const uint8_t head = std::exchange(latest_[pattern], 0);
        if (!head || !next[head - 1]) continue;
        for (uint8_t i = head; i; i = next[i - 1])
          alike_.push_back({uint8_t(i - 1), uint8_t(i == head ? 0 : 255)});
      }
      ends_[word] = alike_.size();
    }
  }

  // Counts, for the guess in each lane, the buckets that hold a perfect word.
  Bytes buckets_with_one(size_t size) const {
    decltype(load_block(patterns_[0])) blocks[kMostWords];
    Bytes flawed[kMostWords], count = {};
    for (size_t i = 0; i < size; ++i) blocks[i] = load_block(patterns_[i]);
    for (size_t word = 0, at = 0; word < size; ++word) {
      Bytes once = {}, twice = {};
      for (; at < ends_[word]; ++at) {
        const Bytes beside = Bytes((blocks[word] ^ blocks[alike_[at].word]) == 0);
        once &= alike_[at].joins_last;
        twice |= once & beside;
        once |= beside;
      }
      flawed[word] = twice;
      // A bucket counts at its first perfect word.
      Bytes nearest = ~twice;
      for (size_t i = 0; i < word; ++i)
        nearest = lesser(nearest, (blocks[word] ^ blocks[i]) | flawed[i]);
      count += lesser(nearest, splat(1));
    }
    return count;
  }

  const Problem& problem_;
  Meter& meter_;
  Pattern patterns_[kMostWords][kVectorBytes] = {};
  std::vector<Pattern> column_;
  std::vector<Alike> alike_;
  size_t ends_[kMostWords];
  std::vector<uint8_t> latest_ = std::vector<uint8_t>(pattern_count(problem_.words.length));
};

}  // namespace bitsleft::search
