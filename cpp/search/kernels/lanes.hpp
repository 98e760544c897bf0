// The few vector steps that the compilers' vector extensions cannot say.
#pragma once

#include <bit>
#include <type_traits>

#include "common/vectors.hpp"

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace bitsleft::search {

using Shorts = uint16_t __attribute__((vector_size(kVectorBytes)));
using SignedShorts = int16_t __attribute__((vector_size(kVectorBytes)));
using Longs = uint64_t __attribute__((vector_size(kVectorBytes)));

template <class Lane, size_t Count>
struct VectorOf {
  typedef Lane Type __attribute__((vector_size(Count * sizeof(Lane))));
};
template <class Lane, size_t Count = kVectorBytes / sizeof(Lane)>
using Vector = typename VectorOf<Lane, Count>::Type;

template <class Lane>
Vector<Lane> load_vector(const Lane* from) {
  Vector<Lane> lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class Lane, class Narrow>
Vector<Lane> load_widened(const Narrow* from) {
  Vector<Narrow, kVectorBytes / sizeof(Lane)> narrow;
  std::memcpy(&narrow, from, sizeof narrow);
#if defined(__AVX2__)
  // GCC would widen each half by itself.
  if constexpr (sizeof(Lane) == 2 && sizeof(Narrow) == 1) {
#if defined(__AVX512BW__)
    return Vector<Lane>(_mm512_cvtepu8_epi16(__m256i(narrow)));
#else
    return Vector<Lane>(_mm256_cvtepu8_epi16(__m128i(narrow)));
#endif
  }
#endif
  return __builtin_convertvector(narrow, Vector<Lane>);
}

// A bit for each lane of a vector of bytes.
using LaneSet = uint64_t;
inline constexpr LaneSet kAllLanes = ~LaneSet{0} >> (64 - kVectorBytes);

inline Bytes splat(uint8_t byte) { return Bytes{} + byte; }
inline Bytes lesser(Bytes a, Bytes b) { return a < b ? a : b; }

inline LaneSet lanes_below(Bytes a, Bytes b) {
#if defined(__AVX512BW__)
  return _mm512_cmplt_epu8_mask(__m512i(a), __m512i(b));
#elif defined(__AVX2__)
  return uint32_t(_mm256_movemask_epi8(__m256i(a < b)));
#elif defined(__SSE2__)
  return uint32_t(_mm_movemask_epi8(__m128i(a < b)));
#elif defined(__aarch64__)
  // NEON has no movemask. Each byte of a half keeps a different bit, and neighbours are added up.
  const Longs bits = Longs(a < b) & 0x8040201008040201;
  uint8x16_t sums = uint8x16_t(bits);
  for (int round = 0; round < 3; ++round) sums = vpaddq_u8(sums, sums);
  return vgetq_lane_u16(vreinterpretq_u16_u8(sums), 0);
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask(v128_t(a < b));
#else
  // Each byte keeps a different bit, and the product adds eight bytes up in the top one.
  const Longs bits = (Longs(a < b) & 0x8040201008040201) * 0x0101010101010101 >> 56;
  return bits[0] | bits[1] << 8;
#endif
}

inline LaneSet nonzero_lanes(Bytes bytes) { return lanes_below(Bytes{}, bytes); }

}  // namespace bitsleft::search
