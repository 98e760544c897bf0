// What a scan keeps for a vector of guesses: their patterns, and their overlaps so far.
#pragma once

#include "search/kernels/lanes.hpp"

namespace bitsleft::search {

// One answer's patterns against a block of guesses. `a ^ b` is zero in the lanes that agree.
inline Bytes load_block(const uint8_t* from) { return load_bytes(from); }

struct WideBlock {
  Bytes low, high;

  Bytes operator^(const WideBlock& other) const { return (low ^ other.low) | (high ^ other.high); }
};

inline WideBlock load_block(const uint16_t* from) {
  using Wide = uint16_t __attribute__((vector_size(2 * kVectorBytes)));
  Wide wide;
  std::memcpy(&wide, from, sizeof wide);
  return {__builtin_convertvector(wide, Bytes), __builtin_convertvector(wide >> 8, Bytes)};
}

// Adds up overlaps, one guess in each lane, when the words weigh the same.
class CountTally {
 public:
  using Limit = Bytes;
  static Limit limit(unsigned units) { return splat(units); }

  void add(Bytes repeats, uint16_t) { count_ -= repeats; }
  LaneSet below(Limit limit) const { return lanes_below(count_, limit); }
  unsigned operator[](int lane) const { return count_[lane]; }

 private:
  Bytes count_ = {};
};

// The same for any weights that add up to less than 2^16.
class WeightTally {
 public:
  using Limit = Shorts;
  static Limit limit(unsigned units) { return Shorts{} + uint16_t(units); }

  void add(Bytes repeats, uint16_t weight) {
    even_ += Shorts(SignedShorts(Shorts(repeats) << 8) >> 8) & weight;
    odd_ += Shorts(SignedShorts(repeats) >> 8) & weight;
  }
  LaneSet below(Limit limit) const {
    return nonzero_lanes(Bytes((Shorts(even_ < limit) & 0x00ff) | (Shorts(odd_ < limit) & 0xff00)));
  }
  // Not `(odd ? odd_ : even_)[i]`, which GCC 12 miscompiles under its sanitizer.
  unsigned operator[](int lane) const { return lane % 2 ? odd_[lane / 2] : even_[lane / 2]; }

 private:
  Shorts even_ = {}, odd_ = {};
};

// Overlaps that were worked out some other way.
struct PlainTally {
  using Limit = uint32_t;
  static Limit limit(unsigned units) { return units; }

  LaneSet below(Limit limit) const {
    uint8_t is_below[kVectorBytes];
    for (size_t lane = 0; lane < kVectorBytes; ++lane) is_below[lane] = overlaps[lane] < limit;
    return nonzero_lanes(load_bytes(is_below));
  }
  unsigned operator[](int lane) const { return overlaps[lane]; }

  uint32_t overlaps[kVectorBytes];
};

}  // namespace bitsleft::search
