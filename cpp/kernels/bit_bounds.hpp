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

#include <span>

#include "kernels/patterns.hpp"

namespace bitsleft {

// Words by their numbers in a BitBounds, which has the answers too.
using WordNumbers = std::span<const uint32_t>;

class BitBounds {
 public:
  BitBounds(Words words, Rule rule);

  Words words() const { return {letters_.data(), letters_.size() / length_, length_}; }
  Rule rule() const { return rule_; }

  // The entropy of each feature. The answers' chances sum to 1.
  std::vector<double> feature_bits(WordNumbers answers, const double* chances) const;

  // Writes a bound for each guess, from the bits of its features.
  void each(WordNumbers guesses, const std::vector<double>& feature_bits, double* bounds) const;

  // Of one set of answers: its features' bits, and for each short run of some guesses a ceiling on
  // their bounds, in whole units.
  struct Survey {
    std::vector<double> feature_bits;
    std::vector<int16_t> peaks;
  };
  static constexpr size_t kSurveysAtOnce = 8;

  // Finds the peaks of up to kSurveysAtOnce surveys, in the time that one takes.
  void find_peaks(WordNumbers guesses, std::span<Survey* const> surveys) const;

  // No guess has more `bits`, and if it is `reached`, one has that many.
  struct Ceiling {
    double bits;
    bool reached;
  };

  // The most expected bits of some guesses, whose `survey` is made here if it is empty. It settles
  // for a ceiling that is `low_enough`.
  Ceiling most(WordNumbers guesses, WordNumbers answers, const double* chances, Survey& survey,
               double low_enough = 0) const;

  std::vector<uint8_t> letters_of(WordNumbers words) const;

 private:
  // Adds the features of one letter.
  void add_kin(std::span<const uint16_t> places);

  // Of a feature. Those of one letter have numbers in a run, and are its kin.
  struct Links {
    uint32_t kin = 0, first_link = 0, first_outcome = 0;
  };

  int length_;
  Rule rule_;
  std::vector<uint8_t> letters_;
  std::vector<uint32_t> features_of_;  // one for each place of each word; 0 at a letter's repeats
  std::vector<Links> features_;        // and one more, where the last one's outcomes end
  // For a feature of the answer, the outcome that it gives each of its kin in a guess. A feature's
  // first outcome is that the answer lacks its letter.
  std::vector<uint32_t> links_;
  uint32_t outcome_count_ = 0;
};

}  // namespace bitsleft
