// Which guesses hard and ultra mode allow after a clue.
//
// In hard mode the last clue says it all. Its guess was legal, so it repeated every green and every
// coloured letter so far, and the answer coloured them again. In ultra mode clues add up, so the
// search gives each set a matrix of just its legal guesses, and again only the last clue is new.
#pragma once

#include "search/kernels/matrix.hpp"

namespace bitsleft::search {

enum class Mode { kNormal, kHard, kUltra };

struct Clue {
  static constexpr Word kNone = ~Word{0};

  Word guess = kNone;
  unsigned pattern = 0;
};

// Names the guesses that are legal after a clue. Equal keys mean equal sets of guesses.
inline Key legal_key(Mode mode, Words words, Key before, Clue clue) {
  if (mode == Mode::kUltra)
    return before + key_of(KeyPart::kClue, uint64_t{clue.guess} << 16 | clue.pattern);
  Key key;
  const uint8_t* guess = words[clue.guess];
  for (unsigned place = 0, rest = clue.pattern; rest; ++place, rest /= 3) {
    assert(place < unsigned(words.length));
    if (rest % 3 == 1) key += key_of(KeyPart::kColoured, guess[place]);
    if (rest % 3 == 2) key += key_of(KeyPart::kGreen, place << 8 | guess[place]);
  }
  return key;
}

template <class Pattern>
void keep_legal(Mode mode, Words words, Clue clue, const Matrix<Pattern>& matrix, ColumnSet& set) {
  if (mode == Mode::kNormal || clue.guess == Clue::kNone) return;
  const uint8_t* guess = words[clue.guess];
  int tiles[kMaxLength];
  for (int place = 0, rest = clue.pattern; place < words.length; ++place, rest /= 3)
    tiles[place] = rest % 3;

  const auto keep = [&](auto&& allowed) {
    LaneSet* lanes = set.blocks.data();
    for (size_t block = 0, count = set.blocks.size(); block < count; ++block)
      lanes[block] &= allowed(block * kVectorBytes);
  };
  for (int place = 0; place < words.length; ++place) {
    const Bytes letter = splat(guess[place]);
    const uint8_t* here = matrix.letters_at(place);
    if (tiles[place] == 2) {
      keep([&](size_t first) { return ~nonzero_lanes(load_bytes(here + first) ^ letter); });
      continue;
    }
    if (mode == Mode::kUltra)
      keep([&](size_t first) { return nonzero_lanes(load_bytes(here + first) ^ letter); });
    else if (tiles[place] == 0)
      continue;

    // A yellow tile asks for all the coloured copies of its letter, and a grey one for no more.
    uint8_t coloured = 0;
    for (int other = 0; other < words.length; ++other)
      coloured += guess[other] == guess[place] && tiles[other];
    const uint8_t* letters = matrix.letters_at(0);
    const size_t stride = matrix.stride();
    const bool yellow = tiles[place];
    keep([&](size_t first) {
      Bytes copies = {};
      for (int other = 0; other < words.length; ++other)
        copies -= Bytes(load_bytes(letters + other * stride + first) == letter);
      return ~(yellow ? lanes_below(copies, splat(coloured))
                      : lanes_below(splat(coloured), copies));
    });
  }
}

}  // namespace bitsleft::search
