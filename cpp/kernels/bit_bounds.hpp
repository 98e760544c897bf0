// Upper bounds on the bits of guesses, so that the best are found without scoring most.
//
// A letter's tiles depend only on where that letter stands in the guess and in the answer. Call a
// letter with its places in a guess a feature. A pattern is the joint outcome of the guess's
// features, and joint entropy never exceeds the sum of the parts' entropies. That sum is cheap, so
// only guesses whose sum beats the best so far are scored.
//
// Under either built-in rule, a feature's tiles follow from its greens and from the lesser of the
// two words' copies of its letter. That pair is the outcome whose entropy is taken.
#pragma once

#include "kernels/patterns.hpp"

namespace bitsleft {

class BitBounds {
 public:
  BitBounds(Words guesses, Rule rule);

  size_t guess_count() const { return letters_.size() / length_; }
  int length() const { return length_; }

  // Writes a bound for each of the guesses numbered in `legal`. The chances sum to 1.
  void each(const std::vector<uint32_t>& legal, Words answers, const double* chances,
            double* bounds) const;

  // The most expected bits among the guesses numbered in `legal`.
  double most(const std::vector<uint32_t>& legal, Words answers, const double* chances) const;

 private:
  struct Feature {
    uint8_t letter;
    uint16_t places;
  };

  std::vector<double> feature_bits(Words answers, const double* chances) const;
  double score(const std::vector<uint32_t>& guesses, Words answers, const double* chances) const;

  int length_;
  Rule rule_;
  std::vector<uint8_t> letters_;
  std::vector<Feature> features_;      // number 0 stands for a repeated letter's later places
  std::vector<uint32_t> features_of_;  // one for each place of each guess
};

}  // namespace bitsleft
