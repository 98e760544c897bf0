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
        chosen_(pool.size),
        indices_(pool.size),
        words_(pool.size) {
    for (size_t i = 0; i < pool.masks.size(); ++i) {
      if (i > 0 && pool.masks[i] == pool.masks[i - 1]) continue;
      if (i < job.begin) continue;
      if (i < job.end) ++firsts_;
      masks_.push_back(static_cast<Mask>(pool.masks[i]));
      starts_.push_back(static_cast<uint32_t>(i));
    }
    starts_.push_back(static_cast<uint32_t>(pool.masks.size()));
    stride_ = masks_.size() + kSieveSlack;
    lists_.resize(stride_ * (pool.size + 1));
    std::copy(masks_.begin(), masks_.end(), lists_.begin());
  }

  Covers run() && {
    if (firsts_ > 0) choose(0, lists_.data(), masks_.size(), static_cast<Mask>(pool_.required));
    return std::move(found_);
  }

 private:
  bool done() { return found_.count >= job_.limit || watch_.stopped(); }

  // How many letters the words from `depth` on may repeat, and the set still reach its goal.
  int spare(int depth, Mask used) const {
    return std::popcount(used) + (pool_.size - depth) * pool_.length - job_.letters;
  }

  // Fills the places from `depth` on, from the `count` masks at `from`.
  void choose(int depth, const Mask* from, size_t count, Mask used) {
    // 1. A word that repeats more letters than can be spared is of no use here or below.
    const int may_repeat = spare(depth, used);
    if (may_repeat < 0) return;
    Mask* list = lists_.data() + stride_ * (depth + 1);
    const auto [kept, letters] = sieve(from, count, used, std::min(may_repeat, pool_.length), list);
    for (size_t i = 0; i < kept; ++i) {
      const Mask mask = list[i];
      // 2. No later word has a letter rarer than this word's rarest. Once the letters that remain
      // within reach are too few, they are too few for every later word as well.
      const Mask within_reach = letters & (~Mask{0} >> std::countl_zero(mask));
      if (std::popcount(used | within_reach) < job_.letters) return;
      if (done() || (depth == 0 && mask < masks_[firsts_ - 1])) return;
      chosen_[depth] = mask;
      if (depth + 1 == pool_.size) {
        record(std::popcount(used | mask));
      } else {
        // 3. The mask stays on offer if a whole word can be spared, for its anagrams.
        const bool again = may_repeat >= pool_.length && has_another_word(depth);
        const size_t next = again ? i : i + 1;
        choose(depth + 1, list + next, kept - next, used | mask);
      }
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
  std::vector<Mask> masks_;       // distinct, from the job's first on
  std::vector<uint32_t> starts_;  // where the words of each begin in the pool
  size_t firsts_ = 0;             // how many of them may come first
  std::vector<Mask> lists_;       // the masks on offer, a row of `stride_` for each depth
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
