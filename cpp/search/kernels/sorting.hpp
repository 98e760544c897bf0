// Sorts each lane of an array of vectors, by Batcher's bitonic network.
//
// Once a guess's patterns are in order, those that repeat are neighbours. A network has no branch
// that depends on a lane, so it sorts for a whole vector of guesses at once.
#pragma once

#include <algorithm>
#include <array>

#include "search/kernels/lanes.hpp"

namespace bitsleft::search {

template <class Lanes>
class LaneSorter {
 public:
  // The room that `sort` needs for so many items.
  static size_t room(size_t count) { return std::bit_ceil(std::max(count, kGroup)); }

  // `item(i)` gives each of the first `count` items. From there to `room`, `out` must hold the
  // highest value, which then never moves: every exchange sends the greater to the later place.
  template <class Item>
  static void sort(Item&& item, size_t count, Lanes* out) {
    for (size_t first = 0; first < count; first += kGroup) {
      Lanes group[kGroup];
#pragma GCC unroll 16
      for (size_t i = 0; i < kGroup; ++i) group[i] = first + i < count ? item(first + i) : ~Lanes{};
      sort_group(group);
      std::copy_n(group, kGroup, out + first);
    }
    for (size_t half = kGroup; half < count; half *= 2)
      for (size_t first = 0; first + half < count; first += 2 * half)
        merge(out + first, 2 * half, count - first);
  }

 private:
  // As many vectors as the registers hold with room to spare.
  static constexpr size_t kSteps = kVectorBytes == 64 ? 4 : 3, kGroup = 1 << kSteps;

  [[gnu::always_inline]] static void order(Lanes& low, Lanes& high) {
    const Lanes least = low < high ? low : high;
#ifdef __AVX512F__
    // The greater is low ^ high ^ least. Intel's cores have one unit for minima, but two for this.
    high = Lanes(_mm512_ternarylogic_epi64(__m512i(low), __m512i(high), __m512i(least), 0x96));
#else
    high = low < high ? high : low;
#endif
    low = least;
  }

  // Batcher's odd-even network, which has fewer exchanges than the bitonic one.
  static constexpr auto kPairs = [] {
    std::array<std::array<size_t, 2>, (kSteps * (kSteps - 1) + 4) * kGroup / 4 - 1> pairs = {};
    size_t count = 0;
    for (size_t half = 1; half < kGroup; half *= 2)
      for (size_t gap = half; gap; gap /= 2)
        for (size_t i = 0; i < kGroup; ++i)
          if (bool(i & gap) == (gap < half) && (i ^ (i + gap)) < 2 * half)
            pairs[count++] = {i, i + gap};
    return pairs;
  }();

  [[gnu::always_inline]] static void sort_group(Lanes (&group)[kGroup]) {
#pragma GCC unroll 63
    for (const auto& pair : kPairs) order(group[pair[0]], group[pair[1]]);
  }

  // Merges two sorted halves, of which only the first `count` items matter.
  static void merge(Lanes* items, size_t size, size_t count) {
    // Each pass cuts its runs in up to `kGroup`. The first is the short one, so the rest are whole.
    const int steps = (std::countr_zero(size) - 1) % kSteps + 1;
    size_t run = size >> steps;
    if (steps == 1) cut<2, true>(items, run, count);
    if (steps == 2) cut<4, true>(items, run, count);
    if (steps == 3) cut<8, true>(items, run, count);
    if (steps == 4) cut<kGroup, true>(items, run, count);
    count = std::min(count, size);
    for (; run > kGroup; run /= kGroup)
      for (size_t first = 0; first < count; first += run)
        cut<kGroup, false>(items + first, run / kGroup, count - first);
    for (size_t first = 0; first < count; first += kGroup) cut<kGroup, false>(items + first, 1, 1);
  }

  // Cuts a bitonic run into parts of `size`, each bitonic and no higher than the next. `Mirrored`
  // reads the second half backwards, which makes one bitonic run of two sorted ones.
  template <size_t Parts, bool Mirrored>
  [[gnu::always_inline]] static void cut(Lanes* items, size_t size, size_t count) {
    // In halves alone, an item whose mirror image is past `count` stays where it is.
    const size_t start = Parts == 2 && count < 2 * size ? 2 * size - count : 0;
    for (size_t i = start; i < std::min(size, count); ++i) {
      const auto at = [&](size_t part) -> Lanes& {
        return items[part * size + (Mirrored && part >= Parts / 2 ? size - 1 - i : i)];
      };
      Lanes group[Parts];
#pragma GCC unroll 16
      for (size_t part = 0; part < Parts; ++part) group[part] = at(part);
#pragma GCC unroll 4
      for (size_t gap = Parts / 2; gap; gap /= 2) {
        const size_t partner = Mirrored && gap == Parts / 2 ? Parts - 1 : gap;
#pragma GCC unroll 16
        for (size_t part = 0; part < Parts; ++part)
          if (!(part & gap)) order(group[part], group[part ^ partner]);
      }
#pragma GCC unroll 16
      for (size_t part = 0; part < Parts; ++part) at(part) = group[part];
    }
  }
};

}  // namespace bitsleft::search
