// The sizes at which the search's shortcuts begin to pay, and a switch for each shortcut.
//
// Most begin where brute force has long given up. So the test build, which `scripts/test-tiny`
// makes, has tiny sizes in their place, and switches that work and count each use. A build with
// BITSLEFT_SWITCHES has those switches and the real sizes, for `python -m bench shortcuts`. In any
// other build all of this compiles to nothing.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace bitsleft::search {

#ifdef BITSLEFT_TINY
inline constexpr bool kTiny = true;
#else
inline constexpr bool kTiny = false;
#endif

#ifdef BITSLEFT_SWITCHES
inline constexpr bool kHasSwitches = true;
#else
inline constexpr bool kHasSwitches = kTiny;
#endif

#ifdef __wasm__
inline constexpr bool kInBrowser = true;
#else
inline constexpr bool kInBrowser = false;
#endif

// A value that was found by measurement, and its stand-in. No cost may depend on which is taken.
template <class Value>
constexpr Value tuned(Value measured, Value tiny) {
  return kTiny ? tiny : measured;
}

// The most bytes of patterns that the root's matrix stores, however much memory the search may
// have. A phone closes a tab that takes much.
inline constexpr size_t kMostStoredBytes = tuned<size_t>(kInBrowser ? 48'000'000 : SIZE_MAX, 800);

// Beside each is how much longer the search takes without it, on the game of the benchmarks where
// that is most. One that is worth under 3% on all of them is deleted.
enum class Shortcut {
  // The recursion.
  kTable,      // over 100%
  kBestFirst,  // over 100%
  kSpread,     // 87%
  kGivingUp,   // over 25%
  // The bounds.
  kDominance,     // over 100%
  kDuplicates,    // 14%
  kCeilings,      // over 100%
  kFirstPass,     // over 100%
  kCeilingFloor,  // 39%
  kSieve,         // 8%
  kHeavyWords,    // over 100%
  kFamilyFloor,   // over 100%
  // The losses.
  kLosers,       // over 100%
  kFamilies,     // over 100%
  kLossSearch,   // over 100%
  kOldTraps,     // 70%
  kHardPart,     // over 100%
  kCrowdedPart,  // 17%
  // The kernels.
  kPacking,      // over 100%
  kBySorting,    // over 100%
  kByTable,      // 40%
  kMissingRows,  // keeps to kMostStoredBytes, and so saves a browser memory and not time
  kParts,        // 23%
};

// In the same order.
inline constexpr std::array kShortcutNames = {
    "table",    "best_first", "spread",        "giving_up",    "dominance",   "duplicates",
    "ceilings", "first_pass", "ceiling_floor", "sieve",        "heavy_words", "family_floor",
    "losers",   "families",   "loss_search",   "old_traps",    "hard_part",   "crowded_part",
    "packing",  "by_sorting", "by_table",      "missing_rows", "parts",
};

struct Switch {
  std::atomic<bool> off;
  std::atomic<uint64_t> uses;
};
inline std::array<Switch, kShortcutNames.size()> switches;

// Ask this before any costly look at whether a shortcut applies, so that off is as good as deleted.
inline bool is_on(Shortcut shortcut) { return !kHasSwitches || !switches[size_t(shortcut)].off; }

// Whether to take a shortcut that applies. Ask last, since a yes counts as a use.
inline bool takes(Shortcut shortcut) {
  if (!is_on(shortcut)) return false;
  if constexpr (kHasSwitches) {
    // Threads may lose a count, but an atomic step would show in the timings.
    std::atomic<uint64_t>& uses = switches[size_t(shortcut)].uses;
    uses.store(uses + 1, std::memory_order_relaxed);
  }
  return true;
}

// The test build can prune by a false rule on purpose, to show that no certificate hides that.
inline std::atomic<bool> prunes_falsely;

}  // namespace bitsleft::search
