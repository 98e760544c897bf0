// The few bytes that are set among many.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace bitsleft {

// Calls visit with the place of each flag that is 1. The rest are 0, and they come in eights.
template <class Visit>
void for_each_flag(std::span<const uint8_t> flags, Visit visit) {
  static_assert(std::endian::native == std::endian::little);
  for (size_t first = 0; first < flags.size(); first += 8) {
    uint64_t eight;
    std::memcpy(&eight, &flags[first], 8);
    for (; eight; eight &= eight - 1) visit(first + std::countr_zero(eight) / 8);
  }
}

}  // namespace bitsleft
