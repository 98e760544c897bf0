#include "kernels/two_step.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "kernels/flags.hpp"
#include "kernels/logarithm.hpp"

namespace bitsleft {
namespace {

// Far above rounding, so that a floor which is said to be enough does take a sum below the bar.
constexpr double kPastTheBar = 1e-9;
// What a good second guess tells. It only decides how much work is done at once.
constexpr double kUsualBits = 5.5;
// A smaller bucket seldom leaves any bits, and is measured too soon to be worth remembering or
// surveying.
constexpr size_t kLeastLarge = 9;

enum Tile { kGrey, kYellow, kGreen };

struct Tiles {
  int at[kMaxLength];
  uint8_t coloured[kMaxLength] = {};  // the tiles of that place's letter which are not grey

  Tiles(const uint8_t* guess, int length, unsigned pattern) {
    for (int place = 0; place < length; ++place, pattern /= 3) at[place] = pattern % 3;
    for (int place = 0; place < length; ++place)
      for (int other = 0; other < length; ++other)
        coloured[place] += guess[other] == guess[place] && at[other] != kGrey;
  }
};

// What a clue says, less the places of the letters that are absent, which tell nothing. Equal
// names mean the same answers and the same legal guesses, so openers that share letters share work.
std::u16string name_of(const uint8_t* guess, int length, unsigned pattern) {
  const Tiles tiles(guess, length, pattern);
  std::u16string name;
  for (int place = 0; place < length; ++place)
    name += guess[place] << 8 | (tiles.coloured[place] ? 1 + 3 * place + tiles.at[place] : 0);
  std::ranges::sort(name);
  return name;
}

std::vector<uint16_t> patterns_of(const uint8_t* guess, Words answers, Rule rule) {
  const auto filled = [&](auto patterns) {
    patterns.resize(answers.count);
    fill_patterns({guess, 1, answers.length}, answers, rule, patterns.data(), 1);
    return std::vector<uint16_t>(patterns.begin(), patterns.end());
  };
  return answers.length > kPlacesPerByte ? filled(std::vector<uint16_t>())
                                         : filled(std::vector<uint8_t>());
}

}  // namespace

TwoStep::TwoStep(const BitBounds& bounds, WordNumbers answers, const double* chances, Mode mode)
    : bounds_(bounds),
      mode_(mode),
      guesses_(bounds.words().count),
      answers_(answers.begin(), answers.end()),
      chances_(chances, chances + answers.size()),
      all_there_is_(entropy_of(chances_)),
      answer_letters_(bounds.letters_of(answers)) {
  std::iota(guesses_.begin(), guesses_.end(), 0);
  const Words words = bounds.words();
  const size_t stride = round_up(words.count, kVectorBytes);
  planes_.resize(stride * words.length);
  for (size_t word = 0; word < words.count; ++word)
    for (int place = 0; place < words.length; ++place)
      planes_[place * stride + word] = words[word][place];
}

// Returns the buckets, likeliest first. One of two answers leaves no bits, and is left out.
std::vector<TwoStep::Bucket> TwoStep::split(uint32_t opener, std::vector<uint32_t>& members) const {
  const Words words = bounds_.words();
  std::vector<uint32_t> ends(pattern_count(words.length));
  const std::vector<uint16_t> patterns = patterns_of(
      words[opener], {answer_letters_.data(), answers_.size(), words.length}, bounds_.rule());
  for (const unsigned pattern : patterns) ++ends[pattern];

  std::vector<Bucket> buckets;
  members.resize(answers_.size());
  for (uint32_t pattern = 0, begin = 0; pattern < ends.size(); ++pattern) {
    const uint32_t size = std::exchange(ends[pattern], begin);
    if (size > 2) buckets.push_back({pattern, {&members[begin], size}});
    begin += size;
  }
  for (uint32_t place = 0; place < answers_.size(); ++place)
    members[ends[patterns[place]]++] = place;
  for (Bucket& bucket : buckets)
    for (const uint32_t place : bucket.members) bucket.share += chances_[place];
  std::erase_if(buckets, [](const Bucket& bucket) { return bucket.share == 0; });
  std::ranges::sort(buckets, {},
                    [](const Bucket& bucket) { return std::pair(-bucket.share, bucket.pattern); });
  return buckets;
}

// As game/legality.py: a word that fits the clue is legal, and in hard mode so is one that keeps
// its greens and its coloured letters. `seen` keeps the opener's pattern against each guess.
std::vector<uint32_t> TwoStep::legal_after(uint32_t opener, unsigned pattern,
                                           std::vector<uint16_t>& seen) const {
  const Words words = bounds_.words();
  const Tiles tiles(words[opener], words.length, pattern);
  const size_t stride = round_up(words.count, kVectorBytes);
  std::vector<uint8_t> allowed(stride, mode_ == Mode::kHard);
  for (int place = 0; place < words.length && mode_ == Mode::kHard; ++place) {
    if (tiles.at[place] == kGrey) continue;
    const uint8_t letter = words[opener][place], least = tiles.coloured[place];
    for (size_t first = 0; first < stride; first += kVectorBytes) {
      const auto holds = [&](int at) {
        return Bytes(load_bytes(&planes_[at * stride + first]) == letter);
      };
      Bytes copies = {};
      for (int other = 0; other < words.length; ++other) copies -= holds(other);
      Bytes keeps = load_bytes(&allowed[first]) & Bytes(copies >= least);
      if (tiles.at[place] == kGreen) keeps &= holds(place);
      std::memcpy(&allowed[first], &keeps, kVectorBytes);
    }
  }
  // Under the true rule, a word that fits keeps them anyway.
  if (mode_ == Mode::kUltra || bounds_.rule() != Rule::kWordle) {
    if (seen.empty()) seen = patterns_of(words[opener], words, bounds_.rule());
    std::ranges::transform(seen, allowed, allowed.begin(),
                           [=](uint16_t its, uint8_t keeps) { return keeps | (its == pattern); });
  }
  std::fill(allowed.begin() + words.count, allowed.end(), 0);
  std::vector<uint32_t> legal;
  for_each_flag(allowed, [&](size_t guess) { legal.push_back(guess); });
  return legal;
}

void TwoStep::open(Bucket& bucket) const {
  if (!bucket.answers.empty()) return;
  const size_t size = bucket.members.size();
  bucket.answers.resize(size);
  bucket.chances.resize(size);
  for (size_t i = 0; i < size; ++i) {
    bucket.answers[i] = answers_[bucket.members[i]];
    bucket.chances[i] = chances_[bucket.members[i]] / bucket.share;
  }
}

// Where every guess stays legal, the next few buckets share one pass over the guesses: as many as
// seem likely to leave the bits that are `needed`.
void TwoStep::survey(std::span<Bucket* const> buckets, double needed) const {
  std::vector<BitBounds::Survey*> surveys;
  for (Bucket* bucket : buckets) {
    if (surveys.size() == BitBounds::kSurveysAtOnce || needed < 0) break;
    if (bucket->members.size() < kLeastLarge || !bucket->survey.peaks.empty()) continue;
    open(*bucket);
    bucket->survey.feature_bits = bounds_.feature_bits(bucket->answers, bucket->chances.data());
    surveys.push_back(&bucket->survey);
    needed -= bucket->share * std::max(portable_log2(bucket->members.size()) - kUsualBits, 0.0);
  }
  if (!surveys.empty()) bounds_.find_peaks(guesses_, surveys);
}

// Settles for a floor on what the bucket leaves, if that floor is `enough`.
void TwoStep::measure(uint32_t opener, Bucket& bucket, double enough,
                      std::vector<uint16_t>& seen) const {
  open(bucket);
  const double all = entropy_of(bucket.chances);
  std::vector<uint32_t> legal;
  if (mode_ != Mode::kNormal) legal = legal_after(opener, bucket.pattern, seen);
  const auto [bits, reached] =
      bounds_.most(mode_ == Mode::kNormal ? guesses_ : legal, bucket.answers, bucket.chances.data(),
                   bucket.survey, all - enough / bucket.share);
  bucket.unfound = bucket.share * std::max(all - bits, 0.0);
  bucket.exact = reached;
}

double TwoStep::bits(uint32_t opener, double bar) {
  const Words words = bounds_.words();
  std::vector<uint32_t> members;
  std::vector<Bucket> buckets = split(opener, members);
  const auto ceiling = [&] {
    double bits = all_there_is_;
    for (const Bucket& bucket : buckets) bits -= bucket.unfound;
    return bits;
  };

  for (Bucket& bucket : buckets) {
    if (bucket.members.size() < kLeastLarge) continue;
    bucket.clue = name_of(words[opener], words.length, bucket.pattern);
    const std::lock_guard lock(mutex_);
    if (const auto found = known_.find(bucket.clue); found != known_.end())
      std::tie(bucket.unfound, bucket.exact) = found->second;
  }
  std::vector<uint16_t> seen;
  std::vector<Bucket*> pending;
  for (Bucket& bucket : buckets)
    if (!bucket.exact) pending.push_back(&bucket);
  for (size_t next = 0; next < pending.size() && ceiling() >= bar; ++next) {
    Bucket& bucket = *pending[next];
    if (mode_ == Mode::kNormal && !bucket.clue.empty() && bucket.survey.peaks.empty())
      survey(std::span(pending).subspan(next), ceiling() - bar);
    measure(opener, bucket, bucket.unfound + ceiling() - bar + kPastTheBar, seen);
    if (bucket.clue.empty()) continue;
    const std::lock_guard lock(mutex_);
    known_[bucket.clue] = {bucket.unfound, bucket.exact};
  }
  return ceiling();
}

}  // namespace bitsleft
