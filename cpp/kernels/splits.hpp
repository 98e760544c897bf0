// How each guess splits a set of answers into buckets.
#pragma once

#include "kernels/patterns.hpp"

namespace bitsleft {

// Patterns that a user's rule gave. Each is held as one more than its number, since zero marks a
// pair that the rule has not been asked about.
struct Table {
  const void* cells = nullptr;  // a row for each answer, as wide as PatternFor says
  size_t stride = 0;
  const int64_t *columns = nullptr, *rows = nullptr;  // of the guesses, and of the answers

  template <class Pattern>
  Pattern at(size_t guess, size_t answer) const {
    return static_cast<const Pattern*>(cells)[rows[answer] * stride + columns[guess]] - 1;
  }
};

// Some guesses against some answers. With a table, their letters are never read.
struct Pairs {
  Words guesses, answers;
  Rule rule = Rule::kWordle;
  Table table = {};

  size_t most_buckets() const {
    return std::min<size_t>(pattern_count(guesses.length), answers.count);
  }
};

// Writes each guess's expected bits. The answers' chances sum to 1.
void expected_bits(const Pairs& pairs, const double* chances, double* bits);

// The most expected bits of any guess, which may differ from `expected_bits` in the last place.
double most_bits(const Pairs& pairs, const double* chances);

// Writes a row of `most_buckets` for each guess: the chances of its buckets, and then zeros.
void bucket_chances(const Pairs& pairs, const double* chances, double* rows);

// Writes the number of answers in each guess's largest bucket.
void largest_buckets(const Pairs& pairs, uint32_t* sizes);

}  // namespace bitsleft
