#include "kernels/splits.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include "kernels/logarithm.hpp"

namespace bitsleft {
namespace {

// Up to this many answers, vectors run across guesses; beyond it, across answers.
constexpr size_t kFewAnswers = 48;
// Partial sums. The same on every path, so that each adds in the same order.
constexpr size_t kSums = 8;
// The most answers that `most_bits` counts by a table.
constexpr size_t kMostSteps = 1 << 13;

// Calls visit(guess, patterns) with each guess's patterns, one for each answer. The colouring is
// most of this file's machine code, so all visitors share one copy.
template <int Length>
[[gnu::noinline]] void for_each_guess(
    const Pairs& pairs, const std::function<void(size_t, const PatternFor<Length>*)>& visit) {
  const Words guesses = pairs.guesses, answers = pairs.answers;
  std::vector<PatternFor<Length>> patterns(round_up(answers.count, kVectorBytes));
  PatternFor<Length>* const row = patterns.data();
  if (const Table table = pairs.table; table.cells) {
    for (size_t guess = 0; guess < guesses.count; ++guess) {
      for (size_t answer = 0; answer < answers.count; ++answer)
        row[answer] = table.at<PatternFor<Length>>(guess, answer);
      visit(guess, row);
    }
    return;
  }
  with_rule(pairs.rule, [=, &visit](auto rule) {
    const Planes planes(answers);
    for (size_t guess = 0; guess < guesses.count; ++guess) {
      const auto lanes = in_every_lane<Length>(guesses[guess]);
      for (size_t first = 0; first < answers.count; first += kVectorBytes)
        colour<Length>(lanes, planes.from<Length>(first), row + first, rule);
      visit(guess, row);
    }
  });
}

// The entropy of chances that are followed by room for kSums more.
double entropy(double* chances, size_t count) {
  std::fill_n(chances + count, kSums, 0.0);
  count = round_up(count, kSums);
  for (size_t i = 0; i < count; ++i) chances[i] *= portable_log2(chances[i]);
  double sums[kSums] = {};
  for (size_t first = 0; first < count; first += kSums)
    for (size_t i = 0; i < kSums; ++i) sums[i] -= chances[first + i];
  return std::accumulate(sums, sums + kSums, 0.0);
}

// Calls visit(guess, buckets, count) with the chances of each guess's buckets, and room for kSums.
template <int Length, class Visit>
void for_each_split(const Pairs& pairs, const double* chances, Visit visit) {
  constexpr size_t kPatterns = pattern_count(Length);
  const size_t answers = pairs.answers.count;
  std::vector<double> histogram(kPatterns), buckets(pairs.most_buckets() + kSums);
  for_each_guess<Length>(pairs, [&](size_t guess, const auto* patterns) {
    for (size_t answer = 0; answer < answers; ++answer)
      histogram[patterns[answer]] += chances[answer];
    size_t count = 0;
    const auto collect = [&](size_t pattern) {
      buckets[count] = histogram[pattern];
      count += std::bit_cast<uint64_t>(histogram[pattern]) != 0;
      histogram[pattern] = 0;
    };
    if (answers < kPatterns) {
      for (size_t answer = 0; answer < answers; ++answer) collect(patterns[answer]);
    } else {
      for (size_t pattern = 0; pattern < kPatterns; ++pattern) collect(pattern);
    }
    visit(guess, buckets.data(), count);
  });
}

template <class Pattern>
using Rows = Pattern[kFewAnswers][kVectorBytes];

// With n equal chances, H = log2(n) - log2(the product, over answers, of its bucket's size) / n.
// Sizes come from comparing rows, so there is no histogram and one logarithm for each guess.
template <class Pattern>
void bits_when_equal(const Rows<Pattern>& rows, size_t count, double* __restrict bits) {
  std::fill_n(bits, kVectorBytes, 1.0);
  for (size_t answer = 0; answer < count; ++answer) {
    Pattern sizes[kVectorBytes] = {};
    for (size_t other = 0; other < count; ++other)
#pragma GCC unroll 1
      for (size_t lane = 0; lane < kVectorBytes; ++lane)
        sizes[lane] += rows[answer][lane] == rows[other][lane];
#pragma GCC unroll 1
    for (size_t lane = 0; lane < kVectorBytes; ++lane) bits[lane] *= sizes[lane];
  }
  const double all = portable_log2(count), share = 1.0 / count;
  for (size_t lane = 0; lane < kVectorBytes; ++lane)
    bits[lane] = all - portable_log2(bits[lane]) * share;
}

template <class Pattern>
void bits_when_weighted(const Rows<Pattern>& rows, size_t count, const double* chances,
                        double* histogram, double* __restrict bits) {
  double buckets[kFewAnswers][kVectorBytes];  // a bucket's chance, at its first answer
  for (size_t lane = 0; lane < kVectorBytes; ++lane) {
    for (size_t answer = 0; answer < count; ++answer)
      histogram[rows[answer][lane]] += chances[answer];
    for (size_t answer = 0; answer < count; ++answer) {
      buckets[answer][lane] = histogram[rows[answer][lane]];
      histogram[rows[answer][lane]] = 0;
    }
  }
  std::fill_n(bits, kVectorBytes, 0.0);
  for (size_t answer = 0; answer < count; ++answer)
    for (size_t lane = 0; lane < kVectorBytes; ++lane)
      bits[lane] -= buckets[answer][lane] * portable_log2(buckets[answer][lane]);
}

template <int Length>
void bits_of_few(const Pairs& pairs, const double* chances, double* bits) {
  const Words guesses = pairs.guesses, answers = pairs.answers;
  const Table table = pairs.table;
  const Planes planes(table.cells ? Words{} : guesses);
  const bool equal = std::equal(chances + 1, chances + answers.count, chances);
  std::vector<double> histogram(equal ? 0 : pattern_count(Length));
  for (size_t first = 0; first < guesses.count; first += kVectorBytes) {
    Rows<PatternFor<Length>> rows;
    if (table.cells) {
      for (size_t answer = 0; answer < answers.count; ++answer)
        for (size_t lane = 0; lane < kVectorBytes; ++lane)
          rows[answer][lane] =
              table.at<PatternFor<Length>>(std::min(first + lane, guesses.count - 1), answer);
    } else {
      const auto lanes = planes.from<Length>(first);
      with_rule(pairs.rule, [&](auto rule) {
        for (size_t answer = 0; answer < answers.count; ++answer)
          colour<Length>(lanes, in_every_lane<Length>(answers[answer]), rows[answer], rule);
      });
    }
    double block[kVectorBytes];
    if (equal) {
      bits_when_equal(rows, answers.count, block);
    } else {
      bits_when_weighted(rows, answers.count, chances, histogram.data(), block);
    }
    std::copy_n(block, std::min(kVectorBytes, guesses.count - first), bits + first);
  }
}

}  // namespace

void expected_bits(const Pairs& pairs, const double* chances, double* bits) {
  with_length(pairs.guesses.length, [&](auto length) {
    if (pairs.answers.count <= kFewAnswers) return bits_of_few<length>(pairs, chances, bits);
    for_each_split<length>(pairs, chances, [&](size_t guess, double* buckets, size_t count) {
      bits[guess] = entropy(buckets, count);
    });
  });
}

double most_bits(const Pairs& pairs, const double* chances) {
  const size_t count = pairs.answers.count;
  if (count <= kFewAnswers || count > kMostSteps ||
      !std::equal(chances + 1, chances + count, chances)) {
    std::vector<double> bits(pairs.guesses.count);
    expected_bits(pairs, chances, bits.data());
    return std::ranges::max(bits);
  }
  // With equal chances, the bits left are the sum of size * log2(size) over the buckets, over n.
  // Each answer adds its step of that as it joins its bucket, so there is one pass and no
  // logarithm.
  static const std::vector<double> table = [] {
    std::vector<double> steps(kMostSteps);
    for (size_t size = 0; size < kMostSteps; ++size)
      steps[size] = (size + 1) * portable_log2(size + 1) - size * portable_log2(size);
    return steps;
  }();
  const double* const steps = table.data();
  double least = INFINITY;
  with_length(pairs.guesses.length, [&](auto length) {
    std::vector<uint32_t> histogram(pattern_count(length));
    for_each_guess<length>(pairs, [&](size_t, const auto* patterns) {
      uint32_t* const sizes = histogram.data();
      double sums[4] = {};
      size_t answer = 0;
      for (; answer + 4 <= count; answer += 4)
        for (size_t i = 0; i < 4; ++i) sums[i] += steps[sizes[patterns[answer + i]]++];
      for (; answer < count; ++answer) sums[0] += steps[sizes[patterns[answer]]++];
      least = std::min(least, (sums[0] + sums[1]) + (sums[2] + sums[3]));
      if (16 * count > pattern_count(length)) {
        std::fill_n(sizes, pattern_count(length), 0);
      } else {
        for (answer = 0; answer < count; ++answer) sizes[patterns[answer]] = 0;
      }
    });
  });
  return portable_log2(count) - least / count;
}

void bucket_chances(const Pairs& pairs, const double* chances, double* rows) {
  const size_t width = pairs.most_buckets();
  with_length(pairs.guesses.length, [&](auto length) {
    for_each_split<length>(pairs, chances, [&](size_t guess, double* buckets, size_t count) {
      std::fill_n(std::copy_n(buckets, count, rows + guess * width), width - count, 0.0);
    });
  });
}

void largest_buckets(const Pairs& pairs, uint32_t* sizes) {
  const Words answers = pairs.answers;
  std::vector<uint32_t> histogram(pattern_count(answers.length));
  with_length(answers.length, [&](auto length) {
    for_each_guess<length>(pairs, [&](size_t guess, const auto* patterns) {
      uint32_t largest = 0;
      for (size_t answer = 0; answer < answers.count; ++answer) {
        uint32_t& size = histogram[patterns[answer]];
        ++size;
        largest = std::max(largest, size);
      }
      for (size_t answer = 0; answer < answers.count; ++answer) histogram[patterns[answer]] = 0;
      sizes[guess] = largest;
    });
  });
}

}  // namespace bitsleft
