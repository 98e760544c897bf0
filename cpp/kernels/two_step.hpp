// The bits of an opener followed by the best second guess, found only as far as they matter.
//
// Two guesses cannot tell more than all there is. Each bucket of the opener takes from that the
// bits which its best second guess leaves, and these are never negative. So a few of the buckets,
// or a mere ceiling on the second guess of one, can show that an opener misses a bar.
#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "kernels/bit_bounds.hpp"

namespace bitsleft {

class TwoStep {
 public:
  enum class Mode { kNormal, kHard, kUltra };

  // Every word of `bounds` is a guess. The answers' chances sum to 1.
  TwoStep(const BitBounds& bounds, WordNumbers answers, const double* chances, Mode mode);

  size_t guess_count() const { return guesses_.size(); }

  // An opener's bits, or some number below `bar` if they are below that. Threads may share it.
  double bits(uint32_t opener, double bar);

 private:
  struct Bucket {
    unsigned pattern;
    std::span<const uint32_t> members;  // places in `answers_`
    double share = 0;                   // of the chance
    std::u16string clue = {};           // empty for a small one
    double unfound = 0;  // its part of the bits that two guesses leave, or a floor on that
    bool exact = false;
    // Once it is opened.
    std::vector<uint32_t> answers = {};
    std::vector<double> chances = {};
    BitBounds::Survey survey = {};
  };

  std::vector<Bucket> split(uint32_t opener, std::vector<uint32_t>& members) const;
  std::vector<uint32_t> legal_after(uint32_t opener, unsigned pattern,
                                    std::vector<uint16_t>& seen) const;
  void open(Bucket& bucket) const;
  void survey(std::span<Bucket* const> buckets, double needed) const;
  void measure(uint32_t opener, Bucket& bucket, double enough, std::vector<uint16_t>& seen) const;

  const BitBounds& bounds_;
  const Mode mode_;
  std::vector<uint32_t> guesses_;
  const std::vector<uint32_t> answers_;
  const std::vector<double> chances_;
  const double all_there_is_;
  const std::vector<uint8_t> answer_letters_;
  std::vector<uint8_t> planes_;  // the guesses' letters, place by place

  std::mutex mutex_;
  std::unordered_map<std::u16string, std::pair<double, bool>> known_;  // by clue
};

}  // namespace bitsleft
