// Which vector paths this machine can run. It asks the processor itself, because
// __builtin_cpu_supports misses AVX-512 under some toolchains and is absent under others.
#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#endif

namespace bitsleft {

// 1 for the baseline alone, 2 with AVX2, 3 with AVX-512 too.
inline int path_count() {
#if defined(__x86_64__)
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !has(c, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return 1;
  // The system must also save the wide registers when it switches threads.
  constexpr unsigned kAvxRegisters = 0x06, kAvx512Registers = 0xe6;
  unsigned saved, saved_high;
  __asm__("xgetbv" : "=a"(saved), "=d"(saved_high) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return 1;
  if (!has(saved, kAvxRegisters) || !has(b, bit_AVX2 | bit_BMI | bit_BMI2)) return 1;
  const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512VL | bit_AVX512DQ;
  return has(saved, kAvx512Registers) && has(b, avx512) ? 3 : 2;
#else
  return 1;
#endif
}

}  // namespace bitsleft
