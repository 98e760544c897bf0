// The traps that one thread has found. Each refutes every later set that holds it, in normal mode.
#pragma once

#include "search/sets/problem.hpp"

namespace bitsleft::search {

class OldTraps {
 public:
  OldTraps(const Problem& problem, Meter& meter) : problem_(problem), meter_(meter) {}

  void add(const std::vector<Word>& words, int left) {
    if (held_ + words.size() > kMostHeld) return;
    held_ += words.size();
    traps_.push_back({words, left});
  }

  // One that has no sure win in the set's guesses, or even in more.
  template <class Pattern>
  const std::vector<Word>* find_in(const Set<Pattern>& set) {
    if (traps_.empty() || !is_on(Shortcut::kOldTraps)) return nullptr;
    present_.assign(problem_.answers, false);
    for (Row row : set.rows) present_[set.matrix->words[row]] = true;
    meter_.spend(1000 + 10 * traps_.size());
    for (auto trap = traps_.rbegin(); trap != traps_.rend(); ++trap)
      if (trap->left >= set.left &&
          std::ranges::all_of(trap->words, [&](Word word) { return present_[word]; }) &&
          takes(Shortcut::kOldTraps))
        return &trap->words;
    return nullptr;
  }

  // With three guesses left, part of a large set is nearly always hard enough. This takes out
  // the words that have certain letters, since the rest then share a bucket after many other
  // guesses too. The letters are those that many guesses have, for each word that goes.
  template <class Pattern>
  Rows widely_held_part(const Set<Pattern>& set) {
    const Words words = problem_.words;
    if (in_guesses_.empty()) {
      in_guesses_.resize(256);
      for (const uint8_t* letter = words[0]; letter != words[words.count]; ++letter)
        ++in_guesses_[*letter];
    }
    const auto spelling = [&](Row row) {
      return std::span(words[set.matrix->words[row]], words.length);
    };
    part_.assign(set.rows.begin(), set.rows.end());
    while (true) {
      std::array<size_t, 256> lost = {};
      for (Row row : part_)
        for (uint8_t letter : spelling(row)) ++lost[letter];
      size_t best = 0, best_gain = 0;
      for (size_t letter = 0; letter < lost.size(); ++letter) {
        if (!lost[letter] || lost[letter] + kEnoughWords > part_.size()) continue;
        const size_t gain = 1 + 1024 * in_guesses_[letter] / (lost[letter] + kRareLetterToll);
        if (gain <= best_gain) continue;
        best = letter;
        best_gain = gain;
      }
      if (!best_gain || !takes(Shortcut::kHardPart)) return part_;
      std::erase_if(part_, [&](Row row) { return std::ranges::count(spelling(row), best); });
    }
  }

 private:
  // Counts of words.
  static constexpr size_t kMostHeld = tuned(1'000'000, 150), kEnoughWords = tuned(240, 6);
  // Words with rare letters are what makes a set hard, so such letters are not as cheap as they
  // look.
  static constexpr size_t kRareLetterToll = 100;

  struct Trap {
    std::vector<Word> words;
    int left;
  };

  const Problem& problem_;
  Meter& meter_;
  std::vector<Trap> traps_;
  size_t held_ = 0;
  std::vector<uint8_t> present_;
  std::vector<size_t> in_guesses_;
  std::vector<Row> part_;
};

}  // namespace bitsleft::search
