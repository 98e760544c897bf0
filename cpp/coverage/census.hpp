// For every set of letters, how many words it can spell. Inclusion and exclusion over this census
// counts the covers without meeting them, however many they are.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "common/stop.hpp"

namespace bitsleft::coverage {

// Adds 1 to census[t * (words + 1) + f] for each set of t letters that spells f words. A set is
// `low_bits` low bits, taken all at once in a table that fits the cache, under high bits that run
// from `begin` to `end`.
inline void take_census(std::span<const uint64_t> masks, int low_bits, uint64_t begin, uint64_t end,
                        uint64_t* census, Watch watch) {
  const size_t cells = size_t{1} << low_bits;
  std::vector<uint32_t> spelled(cells);
  std::vector<size_t> row(cells);
  for (size_t low = 0; low < cells; ++low) row[low] = std::popcount(low) * (masks.size() + 1);

  for (uint64_t high = begin; high < end && !watch.stopped(); ++high) {
    std::fill(spelled.begin(), spelled.end(), 0);
    for (const uint64_t mask : masks) {
      if ((mask >> low_bits & ~high) == 0) ++spelled[mask & (cells - 1)];
    }
    // A letter at a time, a set gains the words that it spells without that letter.
    for (size_t bit = 1; bit < cells; bit *= 2) {
      for (size_t start = 0; start < cells; start += 2 * bit) {
        uint32_t* without = spelled.data() + start;
        for (size_t i = 0; i < bit; ++i) without[bit + i] += without[i];
      }
    }
    uint64_t* rows = census + std::popcount(high) * (masks.size() + 1);
    for (size_t low = 0; low < cells; ++low) ++rows[row[low] + spelled[low]];
  }
}

}  // namespace bitsleft::coverage
