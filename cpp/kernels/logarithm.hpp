// A logarithm that vectorises, and that gives the same bits on every machine as libm's does not.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace bitsleft {

// Within 1e-14 of log2(x) for normal x > 0. Finite at zero, so that 0 * log2(0) is 0.
[[gnu::always_inline]] inline double portable_log2(double x) {
  // x = m * 2^exponent, with m between sqrt(1/2) and sqrt(2).
  constexpr uint64_t kOne = 0x3ff0000000000000, kRootHalf = 0x3fe6a09e667f3bcd;
  const uint64_t shifted = std::bit_cast<uint64_t>(x) + (kOne - kRootHalf);
  const double m = std::bit_cast<double>((shifted & 0x000fffffffffffff) + kRootHalf);
  const double exponent =
      std::bit_cast<double>(shifted >> 52 | 0x4330000000000000) - (0x1p52 + 1023);

  // ln m = 2 atanh(s), whose series is in odd powers of s.
  const double s = (m - 1) / (m + 1), s2 = s * s, s4 = s2 * s2;
  const double low = (1 + s2 * (1. / 3)) + s4 * (1. / 5 + s2 * (1. / 7));
  const double high = (1. / 9 + s2 * (1. / 11)) + s4 * (1. / 13 + s2 * (1. / 15));
  constexpr double kTwoOverLn2 = 2.8853900817779268;
  return exponent + kTwoOverLn2 * s * (low + s4 * s4 * high);
}

// The entropy of chances that sum to 1.
inline double entropy_of(std::span<const double> chances) {
  double bits = 0;
  for (const double chance : chances) bits -= chance * portable_log2(chance);
  return bits;
}

}  // namespace bitsleft
