// Drops the guesses that a set of answers, and every subset of it, can do without.
//
// A guess's buckets are what its features tell apart together. If for each feature of one guess
// another guess has a feature that tells at least as much, the other's buckets lie inside the
// first's. In normal mode smaller buckets never cost more, so the first guess is needless unless it
// may itself be the answer.
#pragma once

#include <numeric>

#include "search/kernels/matrix.hpp"

namespace bitsleft::search {

class Dominance {
 public:
  // Leaves in `guesses` those that neither an answer nor another guess dominates, the most telling
  // first. If asked, notes for each dropped word the word that dominates it.
  void thin(const Features& features, std::span<const Word> answers, std::vector<Word>& guesses,
            Word* dominators = nullptr) {
    study(features, answers);
    with_length(features.length(), [&](auto length) {
      sort_by_strength<length>(features, guesses);
      kept_.clear();
      guesses.clear();
      for (Word answer : answers) keep<length>(features, answer);
      for (Word guess : sorted_) {
        const size_t found = find_cover<length>(features.of(guess));
        if (found == kNotFound) {
          keep<length>(features, guess);
          guesses.push_back(guess);
        } else if (dominators) {
          dominators[guess] = kept_[found];
        }
      }
    });
  }

 private:
  using Id = Features::Id;
  static constexpr size_t kChunk = 8 * kVectorBytes, kMostKept = tuned(4096, 20),
                          kNotFound = ~size_t{0};
  static constexpr size_t kGrades = 1024;

  // Works out how many pairs of answers each feature tells apart, and which features it covers.
  void study(const Features& features, std::span<const Word> answers) {
    answers_with_.assign(features.count(), 0);
    for (Word answer : answers)
      for (int slot = 0; slot < features.length(); ++slot)
        ++answers_with_[features.of(answer)[slot]];
    strength_.assign(features.count(), 0);
    covered_.clear();
    covered_starts_.assign(2, 0);
    for (size_t letter = 0; letter < features.letters(); ++letter)
      study_letter(features, features.first(letter), features.first(letter + 1), answers.size());
  }

  void study_letter(const Features& features, Id first, Id end, uint64_t size) {
    // To one letter, answers differ only by where they hold it: a few kinds of answer.
    kinds_.clear();
    uint64_t without = size;
    for (Id id = first; id < end; ++id) {
      if (!answers_with_[id]) continue;
      kinds_.push_back({features.places(id), answers_with_[id]});
      without -= answers_with_[id];
    }
    if (without) kinds_.push_back({0, without});

    // For each feature and kind: the first kind that gets the same tiles from that feature.
    const size_t count = kinds_.size();
    first_alike_.resize((end - first) * count);
    tiles_.resize(count);
    for (Id id = first; id < end; ++id) {
      const unsigned guess = features.places(id);
      uint64_t apart = 0;
      for (size_t kind = 0; kind < count; ++kind) {
        const unsigned answer = kinds_[kind].places;
        const int yellows =
            std::min(std::popcount(guess & ~answer), std::popcount(answer & ~guess));
        tiles_[kind] = (guess & answer) << 4 | yellows;
        size_t alike = kind;
        for (size_t other = kind; other--;) {
          const bool same = tiles_[other] == tiles_[kind];
          alike = same ? other : alike;
          apart += same ? 0 : kinds_[other].answers * kinds_[kind].answers;
        }
        first_alike_[(id - first) * count + kind] = alike;
      }
      const uint64_t pairs = size * size / 2 * features.length();
      strength_[id] = apart ? 1 + apart * (kGrades - 1 - kMaxLength) / pairs : 0;
    }

    for (Id id = first; id < end; ++id) {
      const uint16_t* fine = &first_alike_[(id - first) * count];
      for (Id other = first; other < end && strength_[id]; ++other) {
        if (!strength_[other] || strength_[other] > strength_[id]) continue;
        const uint16_t* coarse = &first_alike_[(other - first) * count];
        size_t kind = 0;
        while (kind < count && coarse[fine[kind]] == coarse[kind]) ++kind;
        if (kind == count) covered_.push_back(other);
      }
      covered_starts_.push_back(covered_.size());
    }
  }

  // A guess is at least as strong as any that it dominates, so it gets there first.
  template <int Length>
  void sort_by_strength(const Features& features, const std::vector<Word>& guesses) {
    uint32_t starts[kGrades + 1] = {};
    grades_.resize(guesses.size());
    for (size_t i = 0; i < guesses.size(); ++i) {
      unsigned grade = kGrades - 1;
      for (int slot = 0; slot < Length; ++slot) grade -= strength_[features.of(guesses[i])[slot]];
      grades_[i] = grade;
      ++starts[grade + 1];
    }
    std::partial_sum(starts, starts + kGrades, starts);
    sorted_.resize(guesses.size());
    for (size_t i = 0; i < guesses.size(); ++i) {
      uint32_t& place = starts[grades_[i]];
      sorted_[place] = guesses[i];
      ++place;
    }
  }

  // `covers_` has a bit for each feature and kept word: whether the word tells as much as the
  // feature does. Only the strongest words get bits, which bounds the work on long lists.
  template <int Length>
  void keep(const Features& features, Word word) {
    const size_t index = kept_.size(), count = strength_.size();
    if (index == kMostKept) return;
    kept_.push_back(word);
    if (index % kChunk == 0) {
      covers_.resize(std::max(covers_.size(), (index / kChunk + 1) * count));
      for (size_t id = 0; id < count; ++id)
        covers_[index / kChunk * count + id].bits = strength_[id] ? Longs{} : ~Longs{};
    }
    Cover* chunk = &covers_[index / kChunk * count];
    for (int slot = 0; slot < Length; ++slot) {
      const Id id = features.of(word)[slot];
      for (size_t i = covered_starts_[id], end = covered_starts_[id + 1]; i < end; ++i)
        chunk[covered_[i]].bits[index % kChunk / 64] |= uint64_t{1} << index % 64;
    }
  }

  template <int Length>
  size_t find_cover(const Id* ids) const {
    const Cover* chunk = covers_.data();
    for (size_t first = 0; first < kept_.size(); first += kChunk, chunk += strength_.size()) {
      Longs all = chunk[ids[0]].bits;
      for (int slot = 1; slot < Length; ++slot) all &= chunk[ids[slot]].bits;
      if (const LaneSet lanes = nonzero_lanes(Bytes(all))) {
        const int lane = std::countr_zero(lanes);
        return first + 8 * lane + std::countr_zero(uint8_t(Bytes(all)[lane]));
      }
    }
    return kNotFound;
  }

  struct Kind {
    unsigned places;
    uint64_t answers;
  };
  struct alignas(kVectorBytes) Cover {
    Longs bits;
  };

  std::vector<Kind> kinds_;
  std::vector<uint32_t> answers_with_, covered_starts_;
  std::vector<uint16_t> strength_, first_alike_, tiles_, grades_;
  std::vector<Id> covered_;
  std::vector<Cover> covers_;
  std::vector<Word> sorted_, kept_;
};

// In hard mode a more telling guess also binds later guesses more, so only duplicates are needless:
// guesses that differ just in letters that no answer has. They get the same colours, make the same
// demands, and meet the same demands.
class Duplicates {
 public:
  void thin(Words words, std::span<const Word> answers, std::vector<Word>& guesses,
            Word* dominators = nullptr) {
    uint8_t shown[256] = {};
    for (Word answer : answers)
      for (int place = 0; place < words.length; ++place)
        shown[words[answer][place]] = words[answer][place] + 1;
    const size_t size = std::bit_ceil(4 * guesses.size() + 1);
    slots_.assign(size, Slot{});
    std::erase_if(guesses, [&](Word guess) {
      Slot slot{0, 0, guess + 1};
      for (int place = 0; place < words.length; ++place) {
        slot.high = slot.high << 8 | slot.low >> 56;
        slot.low = slot.low << 8 | shown[words[guess][place]];
      }
      size_t at = scramble(slot.low + slot.high) & (size - 1);
      for (; slots_[at].after_word; at = (at + 1) & (size - 1)) {
        if (slots_[at].low != slot.low || slots_[at].high != slot.high) continue;
        if (dominators) dominators[guess] = slots_[at].after_word - 1;
        return true;
      }
      slots_[at] = slot;
      return false;
    });
  }

 private:
  struct Slot {
    uint64_t low;
    uint32_t high;
    Word after_word;  // zero in an empty slot
  };
  std::vector<Slot> slots_;
};

}  // namespace bitsleft::search
