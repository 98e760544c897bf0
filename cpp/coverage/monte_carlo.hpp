// Marton Trencseni's search for letter coverage: draw sets at random, then improve the good ones.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <vector>

#include "common/stop.hpp"
#include "coverage/pool.hpp"
#include "coverage/random.hpp"
#include "coverage/sieve.hpp"

namespace bitsleft::coverage {

struct Batch {
  uint64_t seed, stream, samples;
  int threshold;  // letters that a drawn set needs to enter stage two
  int rounds;
  size_t room;  // sets to hold at each letter count, which bounds a batch's time and memory
};

// Distinct sets of words, in the order of their arrival.
class SetList {
 public:
  explicit SetList(size_t size) : size_(size), slots_(1024) {}

  size_t count() const { return letters.size(); }
  const uint32_t* at(size_t index) const { return words.data() + index * size_; }

  // `set` ascends. Returns whether it is new.
  bool add(const uint32_t* set, int covered) {
    uint32_t& slot = slot_of(set);
    if (slot != 0) return false;
    words.insert(words.end(), set, set + size_);
    letters.push_back(static_cast<uint8_t>(covered));
    slot = static_cast<uint32_t>(count());
    if (2 * count() > slots_.size()) {
      slots_.assign(4 * slots_.size(), 0);
      for (uint32_t i = 0; i < count(); ++i) slot_of(at(i)) = i + 1;
    }
    return true;
  }

  std::vector<uint32_t> words;   // the sets, end to end
  std::vector<uint8_t> letters;  // how many each covers

 private:
  uint32_t& slot_of(const uint32_t* set) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size_; ++i) hash = hash * 0x9e3779b97f4a7c15 + set[i];
    for (hash = Random::mix(hash);; ++hash) {
      uint32_t& slot = slots_[hash & (slots_.size() - 1)];
      if (slot == 0 || std::equal(set, set + size_, at(slot - 1))) return slot;
    }
  }

  size_t size_;
  std::vector<uint32_t> slots_;  // a set's index plus one, or zero
};

struct Sampled {
  SetList sets;
  std::vector<size_t> stage_ends;  // how many sets there were after the draw, and after each round
};

template <class Mask>
class MonteCarlo {
 public:
  MonteCarlo(const Pool& pool, const Batch& batch, Watch watch)
      : pool_(pool), batch_(batch), watch_(watch), sets_(pool.size), trial_(pool.size) {
    for (int letter = 0; letter < std::numeric_limits<Mask>::digits; ++letter) {
      Holders holders{Mask{1} << letter, {}, {}};
      for (uint32_t word = 0; word < pool.masks.size(); ++word) {
        if ((pool.masks[word] & holders.letter) == 0) continue;
        holders.words.push_back(word);
        holders.masks.push_back(static_cast<Mask>(pool.masks[word]));
      }
      holders.masks.resize(holders.words.size() + kSieveSlack);
      if (!holders.words.empty()) index_.push_back(std::move(holders));
    }
    fitting_.resize(pool.masks.size() + kSieveSlack);
  }

  Sampled run() && {
    draw();
    std::vector<size_t> ends{sets_.count()};
    // A set carried over from an earlier round has no neighbour that was not tried then.
    size_t next = 0;
    for (int round = 0; round < batch_.rounds; ++round) {
      for (; next < ends.back() && !watch_.stopped(); ++next) improve(next);
      ends.push_back(sets_.count());
    }
    return {std::move(sets_), std::move(ends)};
  }

 private:
  struct Holders {
    Mask letter;
    std::vector<uint32_t> words;
    std::vector<Mask> masks;
  };

  // Stage one: distinct letters, and a word for each. Letters repeat only once all are drawn.
  void draw() {
    Random random(batch_.seed, batch_.stream);
    std::vector<const Holders*> deck;
    for (const Holders& holders : index_) deck.push_back(&holders);
    for (uint64_t sample = 0; sample < batch_.samples; ++sample) {
      if (sample % 4096 == 0 && watch_.stopped()) return;
      auto used = static_cast<Mask>(pool_.required);
      int to_come = pool_.size * pool_.length;
      size_t dealt = 0;
      for (uint32_t& word : trial_) {
        if (dealt == deck.size()) dealt = 0;
        std::swap(deck[dealt], deck[dealt + random.below(deck.size() - dealt)]);
        const Holders& holders = *deck[dealt];
        ++dealt;
        const uint32_t drawn = random.below(holders.words.size());
        word = holders.words[drawn];
        used |= holders.masks[drawn];
        to_come -= pool_.length;
        // The rest of a set that cannot reach the threshold need not be drawn.
        if (std::popcount(used) + to_come < batch_.threshold) break;
        if (to_come == 0) keep_trial(std::popcount(used));
      }
    }
  }

  // Stage two: every missing letter, every word that holds it, every slot.
  void improve(size_t index) {
    const std::vector<uint32_t> set(sets_.at(index), sets_.at(index) + pool_.size);
    // No worse than this set, and of a letter count that still has room.
    int wanted = sets_.letters[index];
    while (wanted < kMaxLetters && held_[wanted] == batch_.room) ++wanted;

    for (size_t slot = 0; slot < set.size(); ++slot) {
      auto others = static_cast<Mask>(pool_.required);
      for (size_t i = 0; i < set.size(); ++i) others |= i == slot ? 0 : pool_.masks[set[i]];
      const int spare = std::min(std::popcount(others) - wanted, 0) + pool_.length;
      if (spare < 0) continue;
      for (const Holders& holders : index_) {
        if ((others | pool_.masks[set[slot]]) & holders.letter) continue;
        const Mask* masks = holders.masks.data();
        const Mask* end = masks + holders.words.size();
        const size_t count =
            sieve(masks, holders.words.size(), others, spare, fitting_.data()).count;
        const Mask* place = masks;
        for (const Mask mask : std::span(fitting_).first(count)) {
          place = std::lower_bound(place, end, mask, std::greater{});
          trial_ = set;
          trial_[slot] = holders.words[place - masks];
          ++place;
          keep_trial(std::popcount(others | mask));
        }
      }
    }
  }

  void keep_trial(int letters) {
    if (held_[letters] == batch_.room) return;
    std::sort(trial_.begin(), trial_.end());
    if (std::adjacent_find(trial_.begin(), trial_.end()) != trial_.end()) return;
    if (sets_.add(trial_.data(), letters)) ++held_[letters];
  }

  const Pool pool_;
  const Batch batch_;
  Watch watch_;
  std::vector<Holders> index_;  // the words, by letter
  SetList sets_;
  std::array<size_t, kMaxLetters + 1> held_{};
  std::vector<uint32_t> trial_;
  std::vector<Mask> fitting_;
};

inline Sampled sample_covers(const Pool& pool, const Batch& batch, Watch watch) {
  return pool.fits_32_bits() ? MonteCarlo<uint32_t>(pool, batch, watch).run()
                             : MonteCarlo<uint64_t>(pool, batch, watch).run();
}

}  // namespace bitsleft::coverage
