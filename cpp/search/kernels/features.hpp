// Words taken apart into features, each a letter with the places where it stands.
//
// The tiles of a letter depend only on where that letter stands in the guess and in the answer. So
// a pattern is the sum of what each feature of the answer adds, and many answers share a feature.
#pragma once

#include <span>

#include "common/stop.hpp"
#include "kernels/patterns.hpp"
#include "search/kernels/lanes.hpp"
#include "search/support/memory.hpp"

namespace bitsleft::search {

// The numbering of words starts with the answers, heaviest first.
using Word = uint32_t;

// Thrown to unwind a search that is cut short, so that nothing half-proven reaches the table.
struct Stopped {};

class Features {
 public:
  using Id = uint32_t;
  // Fills the slots of a word with repeated letters. It tells nothing.
  static constexpr Id kBlank = 0;

  explicit Features(Words words)
      : words_(words), length_(words.length), of_words_(words.count * length_) {
    const size_t letters = *std::max_element(words[0], words[words.count]) + 1;
    std::vector<Id> ids(letters << length_);
    uint16_t places[256] = {};
    for (size_t word = 0; word < words.count; ++word) {
      const uint8_t* spelling = words[word];
      for (int place = 0; place < length_; ++place) places[spelling[place]] |= 1 << place;
      for (int place = 0; place < length_; ++place) {
        const uint8_t letter = spelling[place];
        const Id code = letter << length_ | places[letter];
        places[letter] = 0;
        of_words_[word * length_ + place] = code;
        ids[code] = 1;
      }
    }
    places_.push_back(0);
    letters_.push_back(0);
    for (size_t code = 0; code < ids.size(); ++code) {
      const uint16_t mask = code % (1 << length_);
      if (!mask) starts_.push_back(places_.size());
      const bool used = mask && ids[code];
      ids[code] = used ? places_.size() : kBlank;
      if (used) places_.push_back(mask);
      if (used) letters_.push_back(code >> length_);
    }
    starts_.push_back(places_.size());
    for (Id& id : of_words_) id = ids[id];
  }

  size_t count() const { return places_.size(); }
  size_t letters() const { return starts_.size() - 1; }
  Words words() const { return words_; }
  int length() const { return length_; }
  const Id* of(Word word) const { return &of_words_[word * length_]; }
  unsigned places(Id feature) const { return places_[feature]; }
  uint8_t letter(Id feature) const { return letters_[feature]; }
  // The features of a letter run from first(letter) up to first(letter + 1).
  Id first(size_t letter) const { return starts_[letter]; }

 private:
  Words words_;
  int length_;
  std::vector<Id> of_words_, starts_;
  std::vector<uint16_t> places_;
  std::vector<uint8_t> letters_;
};

// A feature's part is what it adds to each guess's pattern: green at its places, and yellow at the
// guess's other copies, from the left, while any of the answer's are spare.
template <int Length>
void colour_feature(uint8_t letter, unsigned places, const uint8_t* letters, size_t stride,
                    size_t width, PatternFor<Length>* out) {
  const Bytes wanted = splat(letter), copies = splat(std::popcount(places));
  for (size_t first = 0; first < width; first += kVectorBytes) {
    Bytes has[Length], halves[2] = {}, spare = copies;
#pragma GCC unroll 10
    for (int place = 0; place < Length; ++place) {
      has[place] = Bytes(load_bytes(letters + place * stride + first) == wanted);
      if (!(places >> place & 1)) continue;
      spare += has[place];
      halves[place / kPlacesPerByte] += has[place] & uint8_t(2 * yellow_at(place));
      has[place] = Bytes{};
    }
#pragma GCC unroll 10
    for (int place = 0; place < Length; ++place) {
      const Bytes yellow = has[place] & ~Bytes(spare == 0);
      spare += yellow;
      halves[place / kPlacesPerByte] += yellow & yellow_at(place);
    }
    join_halves<Length>(halves, out + first);
  }
}

// Adds up the parts of an answer's features, in whole vectors.
template <class Pattern, size_t Length>
[[gnu::always_inline]] inline void add_parts(const Pattern* const (&parts)[Length], size_t width,
                                             Pattern* out) {
  for (size_t at = 0; at < width; at += kVectorBytes / sizeof(Pattern)) {
    Vector<Pattern> sum = load_vector(parts[0] + at);
    for (size_t slot = 1; slot < Length; ++slot) sum += load_vector(parts[slot] + at);
    std::memcpy(out + at, &sum, sizeof sum);
  }
}

// Computes the patterns of many answers, by colouring each of their features just once.
template <class Pattern>
class Painter {
 public:
  // Writes a row for each answer. `letters` spells the guesses place by place, and it and `out`
  // have lines of `stride`.
  template <int Length>
  void paint(const Features& features, std::span<const Word> answers, const uint8_t* letters,
             size_t columns, size_t stride, Pattern* out, Watch& watch) {
    gather<Length>(features, answers);
    if (parts_.size() < used_.size() * kStrip)
      parts_ = ZeroedArray<Pattern>(2 * used_.size() * kStrip);
    Pattern* const parts = parts_.data();
    for (size_t first = 0; first < columns; first += kStrip) {
      if (watch.stopped(answers.size() * 16)) throw Stopped{};
      const size_t width = round_up(std::min(kStrip, columns - first), kVectorBytes);
      for (size_t i = 1; i < used_.size(); ++i)
        colour_feature<Length>(features.letter(used_[i]), features.places(used_[i]),
                               letters + first, stride, width, parts + i * kStrip);
      const uint32_t* starts = starts_.data();
      for (size_t row = 0; row < answers.size(); ++row, starts += Length) {
        const Pattern* from[Length];
        for (int slot = 0; slot < Length; ++slot) from[slot] = parts + starts[slot];
        add_parts(from, width, out + row * stride + first);
      }
    }
  }

 private:
  // So many columns at a time, that the parts stay in the processor's cache.
  static constexpr size_t kStrip = 256;

  template <int Length>
  void gather(const Features& features, std::span<const Word> answers) {
    start_of_.assign(features.count(), 0);
    used_.resize(features.count() + 1);
    starts_.resize(answers.size() * Length);
    // The first part is that of the blank feature, and stays zero.
    size_t count = 1, slot = 0;
    for (Word answer : answers) {
      for (Features::Id id : std::span(features.of(answer), Length)) {
        const bool is_new = (id != Features::kBlank) & !start_of_[id];
        used_[count] = id;
        starts_[slot++] = start_of_[id] += is_new * count * kStrip;
        count += is_new;
      }
    }
    used_.resize(count);
  }

  std::vector<Features::Id> used_;
  std::vector<uint32_t> start_of_, starts_;  // in `parts_`: by feature, and by answer and slot
  ZeroedArray<Pattern> parts_;
};

}  // namespace bitsleft::search
