#include "kernels/bit_bounds.hpp"

#include <unordered_map>

#include "kernels/logarithm.hpp"
#include "kernels/splits.hpp"

namespace bitsleft {
namespace {

// Far above the rounding error of a sum of entropies, and far below what ties are rounded to.
constexpr double kSlack = 1e-11;

// The places of the letter at `place`, as bits, or 0 if it also stands further left.
uint16_t places_of(const uint8_t* word, int length, int place) {
  unsigned places = 0;
  for (int other = 0; other < length; ++other) places |= (word[other] == word[place]) << other;
  return std::countr_zero(places) == place ? places : 0;
}

// A distribution over so few outcomes that a scan finds one fastest.
struct Distribution {
  std::vector<std::pair<unsigned, double>> chances;

  void add(unsigned outcome, double chance) {
    for (auto& [known, sum] : chances) {
      if (known != outcome) continue;
      sum += chance;
      return;
    }
    chances.emplace_back(outcome, chance);
  }
};

}  // namespace

BitBounds::BitBounds(Words guesses, Rule rule)
    : length_(guesses.length),
      rule_(rule),
      letters_(guesses[0], guesses[guesses.count]),
      features_(1) {
  std::unordered_map<unsigned, uint32_t> numbers;
  for (size_t guess = 0; guess < guesses.count; ++guess) {
    for (int place = 0; place < length_; ++place) {
      const Feature feature{guesses[guess][place], places_of(guesses[guess], length_, place)};
      uint32_t& number = numbers[feature.places << 8 | feature.letter];
      if (feature.places && !number) {
        number = features_.size();
        features_.push_back(feature);
      }
      features_of_.push_back(number);
    }
  }
}

std::vector<double> BitBounds::feature_bits(Words answers, const double* chances) const {
  std::vector<Distribution> stands(256);  // where each letter stands in the answer, if it does
  for (size_t answer = 0; answer < answers.count; ++answer)
    for (int place = 0; place < length_; ++place)
      if (const unsigned places = places_of(answers[answer], length_, place))
        stands[answers[answer][place]].add(places, chances[answer]);

  std::vector<double> bits(features_.size());
  Distribution tiles;
  for (size_t number = 1; number < features_.size(); ++number) {
    const unsigned guessed = features_[number].places;
    double absent = 1;
    tiles.chances.clear();
    for (const auto& [places, chance] : stands[features_[number].letter].chances) {
      const int yellows =
          std::min(std::popcount(guessed & ~places), std::popcount(places & ~guessed));
      tiles.add((guessed & places) << 4 | yellows, chance);
      absent -= chance;
    }
    tiles.add(0, std::max(absent, 0.0));
    for (const auto& [outcome, chance] : tiles.chances)
      bits[number] -= chance * portable_log2(chance);
  }
  return bits;
}

double BitBounds::score(const std::vector<uint32_t>& guesses, Words answers,
                        const double* chances) const {
  std::vector<uint8_t> letters(guesses.size() * length_);
  for (size_t i = 0; i < guesses.size(); ++i)
    std::copy_n(&letters_[guesses[i] * length_], length_, &letters[i * length_]);
  std::vector<double> bits(guesses.size());
  expected_bits({{letters.data(), guesses.size(), length_}, answers, rule_}, chances, bits.data());
  return *std::max_element(bits.begin(), bits.end());
}

void BitBounds::each(const std::vector<uint32_t>& legal, Words answers, const double* chances,
                     double* bounds) const {
  const std::vector<double> parts = feature_bits(answers, chances);
  for (size_t i = 0; i < legal.size(); ++i) {
    const uint32_t* features = &features_of_[legal[i] * length_];
    double bound = kSlack;
    for (int place = 0; place < length_; ++place) bound += parts[features[place]];
    bounds[i] = bound;
  }
}

double BitBounds::most(const std::vector<uint32_t>& legal, Words answers,
                       const double* chances) const {
  std::vector<double> bounds(legal.size());
  each(legal, answers, chances, bounds.data());
  double highest = 0;
  for (const double bound : bounds) highest = std::max(highest, bound);
  double all_there_is = 0;
  for (size_t answer = 0; answer < answers.count; ++answer)
    all_there_is -= chances[answer] * portable_log2(chances[answer]);

  // Score the guesses band by band, highest bounds first, until no bound beats the best.
  double best = 0;
  std::vector<uint32_t> band;
  for (double top = highest, depth = 0.25; top > best && best < all_there_is - kSlack;) {
    const double bottom = std::max(top - depth, best);
    band.clear();
    for (size_t i = 0; i < legal.size(); ++i)
      if (bounds[i] > bottom && bounds[i] <= top) band.push_back(legal[i]);
    if (!band.empty()) best = std::max(best, score(band, answers, chances));
    top = bottom;
    depth *= 2;
  }
  return best;
}

}  // namespace bitsleft
