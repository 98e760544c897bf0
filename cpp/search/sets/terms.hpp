// What a search is held to, beside its mode and its prices: answers that it must find in time, and
// guesses that it may play only as a try at the answer.
//
// Both only take strategies away, so every lower bound that ignores them stays true.
#pragma once

#include "search/kernels/matrix.hpp"

namespace bitsleft::search {

// When a word may be played: always, while it can be the answer, or as the likeliest answer.
enum class Use : uint8_t { kAlways, kAsAnswer, kAsLikeliest };

class Terms {
 public:
  // `guarded` says which answers must not be lost. Either list is empty if it would say nothing.
  Terms(std::span<const uint8_t> guarded, std::span<const Use> uses, size_t answers)
      : guarded_(guarded.begin(), guarded.end()),
        uses_(uses.begin(), uses.end()),
        parts_are_easier_(std::ranges::all_of(uses.first(std::min(answers, uses.size())),
                                              [](Use use) { return use == Use::kAlways; })) {}

  bool is_guarded(Word answer) const { return !guarded_.empty() && guarded_[answer]; }
  bool is_free(Word guess) const { return uses_.empty() || uses_[guess] == Use::kAlways; }

  // Whether a strategy for a set is also one for any part of it. It is not if it may play a word
  // that the part, which lacks that answer, may not. Then no shortcut may argue from parts.
  bool parts_are_easier() const { return parts_are_easier_; }

  // With more guesses left, a bucket of one or two words loses neither, and so floors are exact
  // just where they are without guarded answers.
  bool guard_at(int left) const { return left <= 2 && !guarded_.empty(); }

  // The last guess may be any guarded answer, since nothing else would keep it.
  template <class Set>
  bool allow(const Set& set, Column column) const {
    const Word word = set.matrix->words[column];
    return is_free(word) ||
           (set.has(column) && (uses_[word] == Use::kAsAnswer || column == set.rows[0] ||
                                (set.left == 1 && is_guarded(word))));
  }

  // What guarded answers add to a guess's overlap, or kImpossible if it must lose one. With one
  // guess left after it, a bucket has to play its guarded word in place of its heaviest.
  template <class Set, class Patterns>
  Cost toll(const Set& set, Column column, Patterns patterns) const {
    assert(guard_at(set.left));
    const auto guarded = [&](Row row) { return is_guarded(set.matrix->words[row]); };
    Cost toll = 0;
    for (size_t i = 0; i < set.size(); ++i) {
      const Row row = set.rows[i];
      if (!guarded(row) || (row == column && set.left > 0)) continue;
      if (set.left < 2) return kImpossible;
      Row heaviest = row;
      for (Row other : set.rows.first(i)) {
        if (patterns[other] != patterns[row]) continue;
        if (guarded(other)) return kImpossible;
        heaviest = std::min(heaviest, other);
      }
      toll += set.matrix->weights[heaviest] - set.matrix->weights[row];
    }
    return toll;
  }

 private:
  std::vector<uint8_t> guarded_;
  std::vector<Use> uses_;
  bool parts_are_easier_;
};

}  // namespace bitsleft::search
