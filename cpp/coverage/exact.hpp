// Every set of words that covers at least so many letters.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <vector>

#include "common/stop.hpp"
#include "coverage/pool.hpp"
#include "coverage/sieve.hpp"

namespace bitsleft::coverage {

struct ExactJob {
  int letters;
  size_t begin, end;  // the job finds the sets whose first word is among these of the pool
  uint64_t keep;      // sets to list; the rest are only counted
  uint64_t limit;     // sets to stop at
  uint64_t vowels;    // letters of which nearly every word has one; they only change the speed
};

struct Covers {
  std::vector<uint32_t> words;  // the listed sets, end to end
  std::array<uint64_t, kMaxLetters + 1> by_letters{};
  uint64_t count = 0;
  uint64_t up_to_anagrams = 0;
};

// Chooses masks in the pool's order, so that each set is met once, and turns them into words last.
template <class Mask>
class ExactSearch {
 public:
  ExactSearch(const Pool& pool, const ExactJob& job, Watch watch)
      : pool_(pool),
        job_(job),
        watch_(watch),
        vowels_(static_cast<Mask>(job.vowels)),
        chosen_(pool.size),
        indices_(pool.size),
        words_(pool.size) {
    for (size_t i = 0; i < pool.masks.size(); ++i) {
      if (i >= job.begin && !(pool.masks[i] & job.vowels)) vowelless_.push_back(pool.masks[i]);
      if (i > 0 && pool.masks[i] == pool.masks[i - 1]) continue;
      if (i < job.begin) continue;
      if (i < job.end) ++firsts_;
      masks_.push_back(static_cast<Mask>(pool.masks[i]));
      starts_.push_back(static_cast<uint32_t>(i));
    }
    starts_.push_back(static_cast<uint32_t>(pool.masks.size()));
    if (vowelless_.size() > kMostVowelless) vowels_ = 0;
    stride_ = masks_.size() + kSieveSlack;
    lists_.resize(stride_ * (2 * pool.size + 1));
    std::copy(masks_.begin(), masks_.end(), lists_.begin());
  }

  Covers run() && {
    if (firsts_ > 0) choose(0, {lists_.data(), masks_.size()}, static_cast<Mask>(pool_.required));
    return std::move(found_);
  }

 private:
  static constexpr size_t kMostVowelless = 32;

  bool done() { return found_.count >= job_.limit || watch_.stopped(); }

  // How many letters the words from `depth` on may repeat, and the set still reach its goal.
  int spare(int depth, Mask used) const {
    return std::popcount(used) + (pool_.size - depth) * pool_.length - job_.letters;
  }

  // The most vowels that any one of the words from `depth` on may have, or -1 if there is no set.
  // Together they hold only the unused vowels and those that they repeat, and each of them takes
  // one or more, but for the few words that have none.
  int most_vowels(int depth, Mask used) const {
    if (!vowels_) return pool_.length;
    const int may_repeat = spare(depth, used);
    int without = 0;
    for (const Mask mask : vowelless_) without += std::popcount(mask & used) <= may_repeat;
    const int others = std::max(pool_.size - depth - 1 - without, 0);
    const int most = std::popcount(vowels_ & ~used) + may_repeat - others;
    return most > 0 || (most == 0 && without) ? most : -1;
  }

  // Fills the places from `depth` on, from the masks in `from`.
  void choose(int depth, std::span<const Mask> from, Mask used) {
    // 1. A word that repeats more letters than can be spared is of no use here or below.
    const int may_repeat = spare(depth, used);
    if (may_repeat < 0) return;
    Mask* list = lists_.data() + stride_ * (2 * depth + 1);
    const auto [kept, letters] =
        sieve(from.data(), from.size(), used, std::min(may_repeat, pool_.length), list);
    // 2. Nor is one with too many vowels. Most choices leave room for only one in each later word,
    // so the masks that have no more are set apart once for all of them.
    const int vowels = most_vowels(depth, used);
    std::span<const Mask> lean;
    const bool narrows = vowels > 1 && vowels_ && depth + 2 < pool_.size;
    if (narrows) lean = {list + stride_, sieve(list, kept, vowels_, 1, list + stride_).count};
    for (size_t i = 0; i < kept; ++i) {
      const Mask mask = list[i];
      // 3. No later word has a letter rarer than this word's rarest. Once the letters that remain
      // within reach are too few, they are too few for every later word as well.
      const Mask within_reach = letters & (~Mask{0} >> std::countl_zero(mask));
      if (std::popcount(used | within_reach) < job_.letters) return;
      if (done() || (depth == 0 && mask < masks_[firsts_ - 1])) return;
      chosen_[depth] = mask;
      if (depth + 1 == pool_.size) {
        record(std::popcount(used | mask));
        continue;
      }
      const int vowels_after = most_vowels(depth + 1, used | mask);
      if (vowels_after < 0) continue;
      // 4. The mask stays on offer if a whole word can be spared, for its anagrams.
      const bool again = may_repeat >= pool_.length && has_another_word(depth);
      std::span<const Mask> rest(list + i + !again, list + kept);
      if (narrows && vowels_after <= 1) {
        while (!lean.empty() && lean[0] > mask - !again) lean = lean.subspan(1);
        rest = lean;
      }
      choose(depth + 1, rest, used | mask);
    }
  }

  // Where a chosen mask stands in `masks_`. Most choices outlast many sets, so it is remembered.
  size_t index_at(int depth) {
    size_t& index = indices_[depth];
    if (masks_[index] != chosen_[depth]) {
      index = std::ranges::lower_bound(masks_, chosen_[depth], std::greater{}) - masks_.begin();
    }
    return index;
  }

  bool has_another_word(int depth) {
    const size_t index = index_at(depth);
    const auto taken = std::count(chosen_.begin(), chosen_.begin() + depth + 1, chosen_[depth]);
    return starts_[index] + taken < starts_[index + 1];
  }

  void record(int letters) {
    ++found_.up_to_anagrams;
    spell(0, letters);
  }

  // Goes through the words that have the chosen masks.
  void spell(int depth, int letters) {
    if (depth == pool_.size) {
      if (found_.count < job_.keep) {
        found_.words.insert(found_.words.end(), words_.begin(), words_.end());
      }
      ++found_.count;
      ++found_.by_letters[letters];
      return;
    }
    const size_t index = index_at(depth);
    const uint32_t first = std::max(starts_[index], depth > 0 ? words_[depth - 1] + 1 : 0);
    for (uint32_t word = first; word < starts_[index + 1] && !done(); ++word) {
      words_[depth] = word;
      spell(depth + 1, letters);
    }
  }

  const Pool pool_;
  const ExactJob job_;
  Watch watch_;
  Mask vowels_;              // none, if too many words lack them
  std::vector<Mask> masks_;  // distinct, from the job's first on
  std::vector<Mask> vowelless_;
  std::vector<uint32_t> starts_;  // where the words of each begin in the pool
  size_t firsts_ = 0;             // how many of them may come first
  std::vector<Mask> lists_;       // the masks on offer, two rows of `stride_` for each depth
  size_t stride_ = 0;
  std::vector<Mask> chosen_;
  std::vector<size_t> indices_;
  std::vector<uint32_t> words_;
  Covers found_;
};

inline Covers find_covers(const Pool& pool, const ExactJob& job, Watch watch) {
  return pool.fits_32_bits() ? ExactSearch<uint32_t>(pool, job, watch).run()
                             : ExactSearch<uint64_t>(pool, job, watch).run();
}

}  // namespace bitsleft::coverage
