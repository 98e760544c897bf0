// The colouring rule, a vector of pairs at a time.
//
// A pattern is the sum of digit * 3^place, with grey 0, yellow 1 and green 2. It takes 8 bits up
// to five letters and 16 bits up to ten.
#pragma once

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "common/vectors.hpp"

namespace bitsleft {

inline constexpr int kMaxLength = 10;
inline constexpr int kPlacesPerByte = 5;

constexpr unsigned pattern_count(int length) { return length ? 3 * pattern_count(length - 1) : 1; }

// `rules.py` has both, written plainly.
enum class Rule { kWordle, kTagged };

// A view of words of one length, letter after letter.
struct Words {
  const uint8_t* letters;
  size_t count;
  int length;

  const uint8_t* operator[](size_t word) const { return letters + word * length; }
};

template <int Length>
using PatternFor = std::conditional_t<(Length <= kPlacesPerByte), uint8_t, uint16_t>;

// One word in each lane, and one vector for each place.
template <int Length>
using Lanes = std::array<Bytes, Length>;

// Calls body with the length as a constant, so that loops over places unroll.
template <int Length = 3, class Body>
void with_length(int length, Body&& body) {
  if (length == Length) return body(std::integral_constant<int, Length>{});
  if constexpr (Length < kMaxLength) with_length<Length + 1>(length, body);
}

// The same for the rule, whose test would otherwise cost the true one a tenth of its speed.
template <class Body>
[[gnu::always_inline]] inline void with_rule(Rule rule, Body&& body) {
  if (rule == Rule::kTagged) return body(std::integral_constant<Rule, Rule::kTagged>{});
  body(std::integral_constant<Rule, Rule::kWordle>{});
}

template <int Length>
Lanes<Length> in_every_lane(const uint8_t* word) {
  Lanes<Length> lanes;
  for (int place = 0; place < Length; ++place) lanes[place] = Bytes{} + word[place];
  return lanes;
}

// Words stored place by place, so that one load holds one place of many words.
class Planes {
 public:
  explicit Planes(Words words)
      : stride_(round_up(words.count, kVectorBytes)), letters_(stride_ * words.length) {
    uint8_t* letters = letters_.data();
    for (int place = 0; place < words.length; ++place, letters += stride_)
      for (size_t word = 0; word < words.count; ++word) letters[word] = words[word][place];
  }

  template <int Length>
  Lanes<Length> from(size_t first) const {
    Lanes<Length> lanes;
    for (int place = 0; place < Length; ++place)
      lanes[place] = load_bytes(&letters_[place * stride_ + first]);
    return lanes;
  }

 private:
  size_t stride_;
  std::vector<uint8_t> letters_;
};

// Patterns are added up in two bytes, each for five places. This is a yellow tile's share of one.
constexpr uint8_t yellow_at(int place) { return pattern_count(place % kPlacesPerByte); }

template <int Length>
[[gnu::always_inline]] inline void join_halves(const Bytes (&halves)[2], PatternFor<Length>* out) {
  if constexpr (Length <= kPlacesPerByte) {
    std::memcpy(out, &halves[0], kVectorBytes);
  } else {
    using Wide = uint16_t __attribute__((vector_size(2 * kVectorBytes)));
    constexpr uint16_t kCarry = pattern_count(kPlacesPerByte);
    const Wide whole = __builtin_convertvector(halves[0], Wide) +
                       __builtin_convertvector(halves[1], Wide) * kCarry;
    std::memcpy(out, &whole, sizeof whole);
  }
}

// Writes kVectorBytes patterns. A tile that is not green is yellow when the answer has more
// unmatched copies of its letter than the guess has unmatched copies to its left. The tagged rule's
// one mistake is to count the matched copies too.
template <int Length>
[[gnu::always_inline]] inline void colour(const Lanes<Length>& guess, const Lanes<Length>& answer,
                                          PatternFor<Length>* out, Rule rule = Rule::kWordle) {
  // A comparison gives -1 for true, so subtracting comparisons counts them.
  using Signed = int8_t __attribute__((vector_size(kVectorBytes)));
  Signed missed[Length], counted[Length];
#pragma GCC unroll 10
  for (int place = 0; place < Length; ++place) {
    missed[place] = Signed(guess[place] != answer[place]);
    counted[place] = rule == Rule::kTagged ? ~Signed{} : missed[place];
  }

  Bytes halves[2] = {};
#pragma GCC unroll 10
  for (int place = 0; place < Length; ++place) {
    Signed spare = {};
#pragma GCC unroll 10
    for (int other = 0; other < Length; ++other) {
      if (other != place) spare -= Signed(guess[place] == answer[other]) & counted[other];
      if (other < place) spare += Signed(guess[place] == guess[other]) & counted[other];
    }
    const uint8_t yellow = yellow_at(place), green = 2 * yellow;
    halves[place / kPlacesPerByte] +=
        (Bytes(missed[place] & Signed(spare > 0)) & yellow) | (Bytes(~missed[place]) & green);
  }
  join_halves<Length>(halves, out);
}

// Fills a row for each answer, `stride` patterns apart, with a column for each guess. Pattern must
// be uint8_t up to five letters and uint16_t beyond.
template <class Pattern>
void fill_patterns(Words guesses, Words answers, Rule rule, Pattern* out, size_t stride);

}  // namespace bitsleft
