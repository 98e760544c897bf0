// What has been proven about sets of answers, shared by all threads without a lock.
#pragma once

#include <atomic>
#include <bit>
#include <memory>
#include <vector>

#include "search/sets/costs.hpp"
#include "search/support/memory.hpp"
#include "search/tuning.hpp"

namespace bitsleft::search {

// 128 bits that name a set. The key of a union is the sum of the keys of its parts.
struct Key {
  uint64_t low = 0, high = 0;

  bool operator==(const Key&) const = default;
  Key operator+(Key other) const { return {low + other.low, high + other.high}; }
  Key& operator+=(Key other) {
    *this = *this + other;
    return *this;
  }
};

// The finaliser of SplitMix64 (Steele, Lea and Flood).
constexpr uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

enum class KeyPart : uint64_t {
  kAnswer = 1,
  kLeft,
  kBeamCost,
  kBeamGuess,
  kGreen,
  kColoured,
  kClue,
  kBeamPatience,
  kSpare,
  kWinner
};

constexpr Key key_of(KeyPart kind, uint64_t which) {
  const uint64_t seed = 2 * (uint64_t(kind) << 56 | which), step = 0x9e3779b97f4a7c15;
  return {scramble(seed * step), scramble((seed + 1) * step)};
}

// How much work stands behind a bound. An exact one is the cost itself.
enum class Proof : uint8_t { kSize, kScan, kExact };

struct Bound {
  Cost cost = 0;
  Proof proof = Proof::kSize;

  bool exact() const { return proof == Proof::kExact; }
};

// The table starts small and grows up to its cap; from then on small sets make way for large ones.
// Losing an entry only costs time, so a write that races with another, or with growth, may be lost.
class TranspositionTable {
 public:
  explicit TranspositionTable(size_t max_bytes) {
    // Outgrown arrays stay until no thread can be reading them, which adds a third.
    const size_t most = std::max<size_t>(max_bytes / 4 * 3 / sizeof(Slot), 2 * kWindow) - kWindow;
    most_slots_ = std::min<size_t>(most, UINT32_MAX);
    while (most_slots_ >> shrink_ > kFirstSlots) shrink_ += 2;
    arrays_.push_back(std::make_unique<Slots>((most_slots_ >> shrink_) + kWindow));
    current_ = arrays_.back().get();
  }

  void prefetch(Key key) const {
    const Slot* first = window(slots(), key);
    __builtin_prefetch(first);
    __builtin_prefetch(first + 2);
  }

  Bound find(Key key) const {
    const Slot* slot = window(slots(), key);
    for (const Slot* end = slot + kWindow; slot != end; ++slot) {
      const uint64_t data = slot->data.load(kRelaxed);
      if (!data) break;
      if (slot->holds(key, data)) return {Cost(data >> 8), Proof(data >> 6 & 3)};
    }
    return {};
  }

  void store(Key key, Bound bound, size_t set_size) {
    assert(bound.cost >= 0 && bound.cost <= kImpossible && set_size > 0);
    const uint64_t data = bound.cost << 8 | uint64_t(bound.proof) << 6 | std::bit_width(set_size);
    Slots& array = slots();
    const bool is_new = put(array, key, data);
    // Counting one key in sixteen keeps the threads off the counter's cache line.
    if (!is_new || key.high % 16 != 0) return;
    const size_t used = used_.fetch_add(16) + 16;
    if (used > array.size() / 2) grow(array);
  }

  // Only while no search is running.
  void release_outgrown() { arrays_.erase(arrays_.begin(), arrays_.end() - 1); }

 private:
  static constexpr size_t kWindow = 5, kFirstSlots = tuned(4096, 32);
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  // Both halves of the key are stored XORed with the data (Hyatt and Mann), so a slot that mixes
  // the words of two writes matches no key.
  struct Slot {
    std::atomic<uint64_t> data, low, high;

    bool holds(Key key, uint64_t seen) const {
      return (low.load(kRelaxed) ^ seen) == key.low && (high.load(kRelaxed) ^ seen) == key.high;
    }
  };
  using Slots = ZeroedArray<Slot>;

  Slots& slots() const { return *current_.load(std::memory_order_acquire); }

  static Slot* window(const Slots& array, Key key) {
    return array.data() + ((key.low >> 32) * (array.size() - kWindow) >> 32);
  }

  // Returns whether an empty slot was taken.
  static bool put(Slots& array, Key key, uint64_t data) {
    Slot* slot = window(array, key);
    Slot* victim = slot;
    uint64_t victim_data = ~uint64_t{0};
    for (const Slot* end = slot + kWindow; slot != end; ++slot) {
      const uint64_t old = slot->data.load(kRelaxed);
      const bool same = old && slot->holds(key, old);
      if (same && old >= data) return false;
      if (same || !old || old % 64 <= victim_data % 64) {
        victim = slot;
        victim_data = old;
      }
      if (same || !old) break;
    }
    victim->data.store(data, kRelaxed);
    victim->low.store(key.low ^ data, kRelaxed);
    victim->high.store(key.high ^ data, kRelaxed);
    return !victim_data;
  }

  void grow(Slots& old) {
    if (old.size() > most_slots_ || growing_.exchange(true)) return;
    if (&old == &slots()) {
      auto larger = std::make_unique<Slots>((most_slots_ >> (shrink_ - 2)) + kWindow);
      shrink_ -= 2;
      for (const Slot* slot = old.data(); slot != old.data() + old.size(); ++slot)
        if (const uint64_t data = slot->data.load(kRelaxed))
          put(*larger, {slot->low.load(kRelaxed) ^ data, slot->high.load(kRelaxed) ^ data}, data);
      arrays_.push_back(std::move(larger));
      current_.store(arrays_.back().get(), std::memory_order_release);
    }
    growing_ = false;
  }

  std::atomic<Slots*> current_;
  std::vector<std::unique_ptr<Slots>> arrays_;
  size_t most_slots_;
  int shrink_ = 0;
  alignas(64) std::atomic<size_t> used_{0};
  std::atomic<bool> growing_{false};
};

}  // namespace bitsleft::search
