#include "kernels/bit_bounds.hpp"

#include <numeric>

#include "kernels/flags.hpp"
#include "kernels/logarithm.hpp"
#include "kernels/splits.hpp"

namespace bitsleft {
namespace {

// Far above the rounding error of a sum of entropies, and far below what ties are rounded to.
constexpr double kSlack = 1e-11;
// Guesses are scored this many at a time. It is the same on every path, and so are the results.
constexpr size_t kBatch = 64;
// So few answers are mostly told apart by one of any batch of guesses.
constexpr size_t kEasilyToldApart = 8;
// The guesses that share a peak.
constexpr size_t kRun = 8;
// Of a peak. A feature has under two bits for each of its tiles, so a word's sum fits.
constexpr double kUnitsInABit = 1024;
constexpr double kBandBits = 0.2;

// The places of the letter at `place`, as bits, or 0 if it also stands further left.
uint16_t places_of(const uint8_t* word, int length, int place) {
  unsigned places = 0;
  for (int other = 0; other < length; ++other) places |= (word[other] == word[place]) << other;
  return std::countr_zero(places) == place ? places : 0;
}

WordNumbers run_of(WordNumbers guesses, size_t run) {
  return guesses.subspan(run * kRun, std::min(kRun, guesses.size() - run * kRun));
}

}  // namespace

BitBounds::BitBounds(Words words, Rule rule)
    : length_(words.length),
      rule_(rule),
      letters_(words[0], words[words.count]),
      features_of_(letters_.size()),
      features_(1) {
  // At first a feature goes by its letter and its places.
  std::vector<uint32_t> numbers(256 << length_);
  for (size_t word = 0, tile = 0; word < words.count; ++word) {
    for (int place = 0; place < length_; ++place, ++tile) {
      features_of_[tile] = letters_[tile] << length_ | places_of(words[word], length_, place);
      numbers[features_of_[tile]] = 1;
    }
  }
  for (unsigned letter = 0; letter < 256; ++letter) {
    uint32_t* const number = &numbers[letter << length_];
    std::vector<uint16_t> kin;
    number[0] = 0;
    for (uint16_t places = 1; places < 1 << length_; ++places) {
      if (!number[places]) continue;
      number[places] = features_.size() + kin.size();
      kin.push_back(places);
    }
    if (!kin.empty()) add_kin(kin);
  }
  features_.push_back({.first_outcome = outcome_count_});
  for (uint32_t& feature : features_of_) feature = numbers[feature];
}

void BitBounds::add_kin(std::span<const uint16_t> places) {
  const uint32_t kin = places.size(), first_link = links_.size();
  links_.resize(first_link + kin * kin);
  std::vector<uint32_t> numbers(8 << length_);  // of outcomes, by their greens and yellows
  for (uint32_t in_guess = 0; in_guess < kin; ++in_guess) {
    const uint32_t first_outcome = outcome_count_++;
    features_.push_back({kin, first_link + in_guess * kin, first_outcome});
    for (uint32_t in_answer = 0; in_answer < kin; ++in_answer) {
      const unsigned guessed = places[in_guess], hidden = places[in_answer];
      const int yellows =
          std::min(std::popcount(guessed & ~hidden), std::popcount(hidden & ~guessed));
      uint32_t& number = numbers[(guessed & hidden) << 3 | yellows];
      if (number <= first_outcome) number = outcome_count_++;
      links_[first_link + in_answer * kin + in_guess] = number;
    }
  }
}

std::vector<double> BitBounds::feature_bits(WordNumbers answers, const double* chances) const {
  const size_t count = features_.size() - 1;
  std::vector<double> held(count), bits(count), outcomes(outcome_count_);
  for (size_t i = 0; i < answers.size(); ++i)
    for (int place = 0; place < length_; ++place)
      held[features_of_[answers[i] * length_ + place]] += chances[i];

  for (size_t first = 1; first < count; first += features_[first].kin) {
    const size_t kin = features_[first].kin;
    double absent = 1;
    for (size_t feature = first; feature < first + kin; ++feature) {
      const double chance = held[feature];
      if (chance == 0) continue;
      const uint32_t* links = &links_[features_[feature].first_link];
      for (size_t other = 0; other < kin; ++other) outcomes[links[other]] += chance;
      absent -= chance;
    }
    if (absent == 1) continue;
    const auto outcomes_of = [&](size_t feature) {
      return outcomes.data() + features_[feature].first_outcome;
    };
    for (size_t feature = first; feature < first + kin; ++feature)
      *outcomes_of(feature) = std::max(absent, 0.0);
    for (double& chance : std::span(outcomes_of(first), outcomes_of(first + kin)))
      chance *= -portable_log2(chance);
    for (size_t feature = first; feature < first + kin; ++feature)
      bits[feature] = std::accumulate(outcomes_of(feature), outcomes_of(feature + 1), 0.0);
  }
  return bits;
}

void BitBounds::each(WordNumbers guesses, const std::vector<double>& feature_bits,
                     double* bounds) const {
  const double* parts = feature_bits.data();
  const uint32_t* features_of = features_of_.data();
  with_length(length_, [=](auto length) {
    for (size_t i = 0; i < guesses.size(); ++i) {
      const uint32_t* features = features_of + size_t{guesses[i]} * length;
      double bound = kSlack;
      for (int place = 0; place < length; ++place) bound += parts[features[place]];
      bounds[i] = bound;
    }
  });
}

std::vector<uint8_t> BitBounds::letters_of(WordNumbers words) const {
  std::vector<uint8_t> letters(words.size() * length_);
  with_length(length_, [&](auto length) {
    for (size_t i = 0; i < words.size(); ++i)
      std::memcpy(&letters[i * length], &letters_[size_t{words[i]} * length], length);
  });
  return letters;
}

void BitBounds::find_peaks(WordNumbers guesses, std::span<Survey* const> surveys) const {
  // A lane for each survey. Rounding up keeps a peak above the bounds of its run.
  using Units = int16_t __attribute__((vector_size(2 * kSurveysAtOnce)));
  const size_t runs = round_up(guesses.size(), kRun) / kRun;
  std::vector<Units> parts(features_.size()), peaks(runs);
  for (size_t lane = 0; lane < surveys.size(); ++lane)
    for (size_t feature = 0; const double bits : surveys[lane]->feature_bits)
      parts[feature++][lane] = int16_t(bits * kUnitsInABit + 1.001);

  with_length(length_, [&](auto length) {
    const Units* part = parts.data();
    const uint32_t* features_of = features_of_.data();
    for (size_t run = 0; run < runs; ++run) {
      Units peak = {};
      for (const size_t guess : run_of(guesses, run)) {
        Units bound = {};
        for (int place = 0; place < length; ++place)
          bound += part[features_of[guess * length + place]];
        peak = bound > peak ? bound : peak;
      }
      peaks[run] = peak;
    }
  });
  for (size_t lane = 0; lane < surveys.size(); ++lane) {
    surveys[lane]->peaks.resize(runs);
    std::ranges::transform(peaks, surveys[lane]->peaks.begin(),
                           [=](const Units& peak) { return peak[lane]; });
  }
}

BitBounds::Ceiling BitBounds::most(WordNumbers guesses, WordNumbers answers, const double* chances,
                                   Survey& survey, double low_enough) const {
  const std::vector<uint8_t> answer_letters = letters_of(answers);
  const double all_there_is = entropy_of({chances, answers.size()});
  double best = 0;
  std::vector<uint32_t> band;
  // Returns whether a guess of the band tells everything.
  const auto score_band = [&] {
    for (size_t first = 0; first < band.size() && best < all_there_is - kSlack; first += kBatch) {
      const size_t count = std::min(kBatch, band.size() - first);
      const std::vector<uint8_t> letters = letters_of({&band[first], count});
      const Pairs pairs{{letters.data(), count, length_},
                        {answer_letters.data(), answers.size(), length_},
                        rule_};
      best = std::max(best, most_bits(pairs, chances));
    }
    band.clear();
    return best >= all_there_is - kSlack;
  };

  if (answers.size() <= kEasilyToldApart) {
    for (size_t i = 0; i < guesses.size(); i += guesses.size() / kBatch + 1)
      band.push_back(guesses[i]);
    if (score_band()) return {best, true};
  }

  if (survey.peaks.empty()) {
    survey.feature_bits = feature_bits(answers, chances);
    find_peaks(guesses, std::array{&survey});
  }
  const std::vector<int16_t>& peaks = survey.peaks;
  int16_t opened = 0;  // the runs with higher peaks have been read
  for (const int16_t peak : peaks) opened = std::max(opened, peak);
  std::vector<uint32_t> waiting;  // their guesses that are not yet scored
  std::vector<double> bounds;     // and the bounds of those
  std::vector<uint8_t> is_new(round_up(peaks.size(), 8));

  // Score the guesses band by band, highest bounds first. None that is left has over `top` bits.
  double top = opened / kUnitsInABit;
  while (top > best) {
    if (top <= low_enough) return {top, false};
    const double bottom = std::max(top - kBandBits, best);
    const int16_t lowest = bottom * kUnitsInABit;
    std::ranges::transform(peaks, is_new.begin(),
                           [=](int16_t peak) { return (peak > lowest) & (peak <= opened); });
    for_each_flag(is_new, [&](size_t run) {
      const WordNumbers some = run_of(guesses, run);
      waiting.insert(waiting.end(), some.begin(), some.end());
    });
    opened = lowest;
    const size_t bounded = bounds.size();
    bounds.resize(waiting.size());
    each(WordNumbers(waiting).subspan(bounded), survey.feature_bits, bounds.data() + bounded);

    // Without branches, which could not be predicted.
    size_t taken = 0, kept = 0;
    band.resize(waiting.size());
    for (size_t i = 0; i < waiting.size(); ++i) {
      const double bound = bounds[kept] = bounds[i];
      band[taken] = waiting[kept] = waiting[i];
      taken += bound > bottom;
      kept += (bound > best) & (bound <= bottom);
    }
    band.resize(taken);
    waiting.resize(kept);
    bounds.resize(kept);
    top = bottom;
    if (score_band()) break;
  }
  return {best, true};
}

}  // namespace bitsleft
