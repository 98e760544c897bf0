// What the searches for letter coverage choose from.
#pragma once

#include <cstdint>
#include <span>

namespace bitsleft::coverage {

inline constexpr int kMaxLetters = 64;

struct Pool {
  // A word is the set of its letters, a bit each, rarer letters in higher bits. The masks descend,
  // so anagrams stand together and words are in the order of their rarest letters.
  std::span<const uint64_t> masks;
  uint64_t required;  // the letters of the words that every set holds already
  int length;         // letters in each word
  int size;           // words still to choose, at least one

  // Then a vector holds twice as many masks.
  bool fits_32_bits() const { return masks.empty() || (masks.front() | required) <= UINT32_MAX; }
};

}  // namespace bitsleft::coverage
