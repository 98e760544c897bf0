// The few vector steps that the compilers' vector extensions cannot say.
#pragma once

#include <bit>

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

// Looks each lane up in a table of sixteen bytes. Every index must be below sixteen.
inline Bytes look_up(const uint8_t (&table)[16], Bytes index) {
#if defined(__AVX2__)
  const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
#if defined(__AVX512BW__)
  return Bytes(_mm512_shuffle_epi8(_mm512_maskz_broadcast_i32x4(0xffff, entries), __m512i(index)));
#else
  return Bytes(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), __m256i(index)));
#endif
#elif defined(__aarch64__)
  return Bytes(vqtbl1q_u8(vld1q_u8(table), uint8x16_t(index)));
#elif defined(__wasm_simd128__)
  return Bytes(wasm_i8x16_swizzle(wasm_v128_load(table), v128_t(index)));
#else
  Bytes found = {};
#pragma GCC unroll 16
  for (uint8_t entry = 0; entry < 16; ++entry) found |= Bytes(index == entry) & table[entry];
  return found;
#endif
}

}  // namespace bitsleft::search
