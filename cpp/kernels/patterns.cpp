#include "kernels/patterns.hpp"

namespace bitsleft {
namespace {

// Colours each word of `singles` against all of `many`, which lie across the lanes.
template <int Length, bool ManyAreGuesses>
void fill_rows(Words singles, Words many, Rule rule, PatternFor<Length>* out, size_t stride) {
  const Planes planes(many);
  for (size_t row = 0; row < singles.count; ++row, out += stride) {
    const auto single = in_every_lane<Length>(singles[row]);
    for (size_t first = 0; first < many.count; first += kVectorBytes) {
      const auto lanes = planes.from<Length>(first);
      PatternFor<Length> last[kVectorBytes];
      const bool whole = first + kVectorBytes <= many.count;
      colour<Length>(ManyAreGuesses ? lanes : single, ManyAreGuesses ? single : lanes,
                     whole ? out + first : last, rule);
      if (!whole) std::copy_n(last, many.count - first, out + first);
    }
  }
}

}  // namespace

template <class Pattern>
void fill_patterns(Words guesses, Words answers, Rule rule, Pattern* out, size_t stride) {
  with_length(guesses.length, [&](auto length) {
    if constexpr (std::is_same_v<Pattern, PatternFor<length>>) {
      // A single column would leave all lanes but one idle.
      if (guesses.count == 1 && stride == 1) {
        fill_rows<length, false>(guesses, answers, rule, out, 0);
      } else {
        fill_rows<length, true>(answers, guesses, rule, out, stride);
      }
    }
  });
}

template void fill_patterns(Words, Words, Rule, uint8_t*, size_t);
template void fill_patterns(Words, Words, Rule, uint16_t*, size_t);

}  // namespace bitsleft
