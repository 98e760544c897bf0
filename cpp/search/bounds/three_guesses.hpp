// Shows quickly that a set has no sure win in three guesses.
//
// After the first of the three, some guess must tell all the words of each bucket apart. A bucket
// where none does is inseparable. If every guess overlaps it by more than r words, it is still
// inseparable without any r of them. So it refutes not just the guess that made it, but every guess
// that keeps all but r of its words together, and those are found a vector at a time.
#pragma once

#include "search/bounds/guess_filter.hpp"
#include "search/bounds/thinner.hpp"
#include "search/sets/buckets.hpp"

namespace bitsleft::search {

template <class Pattern>
class ThreeGuessTest {
 public:
  ThreeGuessTest(const Problem& problem, Meter& meter, Splitter<Pattern>& splitter,
                 GuessFilter<Pattern>& filter, Thinner<Pattern>& thinner)
      : problem_(problem), meter_(meter), splitter_(splitter), filter_(filter), thinner_(thinner) {}

  // Returns true if the set has no sure win. False proves nothing.
  bool refute(const Set<Pattern>& set) {
    if (!applies(set) || set.size() < kLeastWords || !takes(Shortcut::kThreeGuesses)) return false;
    if (is_on(Shortcut::kRefutedSets) && refuted_set_in(set) && takes(Shortcut::kRefutedSets))
      return true;
    const Set<Pattern> hard_part = shrink(set);
    return refute_anew(hard_part) || (hard_part.size() < set.size() && refute_anew(set));
  }

  // The same, but returns the part of the set that has no sure win.
  const std::vector<Word>* refuted_part(const Set<Pattern>& set) {
    return refute(set) ? refuted_set_in(set) : nullptr;
  }

  // Drops from a set's choices many of those that have no sure win, for as long as that pays.
  void drop_losers(const Set<Pattern>& set, std::vector<Choice>& choices) {
    if (!applies(set) || set.size() < kLeastForLosers || choices.size() < kLeastChoices ||
        !takes(Shortcut::kLosers))
      return;
    standing_.blocks.assign(set.matrix->blocks(), 0);
    for (Choice choice : choices) standing_.add(choice.column);
    while (choices.size() >= kLeastChoices) {
      // The best guess may well win, and the worst one's buckets are too large to refute others.
      const size_t before = choices.size();
      std::nth_element(choices.begin(), choices.begin() + before / 2, choices.end());
      const Column middling = choices[before / 2].column;
      if (!leaves_inseparable(set, middling)) return;
      std::erase_if(choices, [&](Choice choice) {
        return choice.column == middling || !standing_.has(choice.column);
      });
      meter_.spend(3 * before);
      if (before - choices.size() < kLeastDropped) return;
    }
  }

 private:
  static constexpr size_t kLeastWords = tuned(60, 4), kEnoughWords = tuned(240, 6);
  static constexpr size_t kLikelyInseparable = tuned(10, 4), kLargestPart = tuned(23, 6);
  // Words with rare letters are what makes a set hard, so such letters are not as cheap as they
  // look.
  static constexpr size_t kRareLetterToll = 100;
  static constexpr size_t kMostRefuted = tuned(5000, 20), kBatch = tuned(32, 2), kPivots = 3;

  static constexpr size_t kLeastForLosers = tuned(7, 4), kLeastChoices = tuned(32, 2),
                          kLeastDropped = tuned(4, 1);

  // In the other modes a bucket's legal guesses depend on the guess that made it.
  bool applies(const Set<Pattern>& set) const {
    return set.left == 3 && problem_.mode == Mode::kNormal && problem_.prices.loss == kImpossible &&
           problem_.terms.parts_are_easier();
  }

  // A set that has no sure win passes that on to every set that holds it.
  const std::vector<Word>* refuted_set_in(const Set<Pattern>& set) {
    present_.assign(problem_.words.count, false);
    for (Row row : set.rows) present_[set.matrix->words[row]] = true;
    meter_.spend(1000 + 10 * refuted_.size());
    for (auto words = refuted_.rbegin(); words != refuted_.rend(); ++words)
      if (std::ranges::all_of(*words, [&](Word word) { return present_[word]; })) return &*words;
    return nullptr;
  }

  // Part of a large set is nearly always hard enough. The part without some more letters also lies
  // in a bucket of other guesses, so the letters to go are those that many guesses have for each
  // word lost.
  Set<Pattern> shrink(Set<Pattern> set) {
    const Words words = problem_.words;
    if (in_guesses_.empty()) {
      in_guesses_.resize(256);
      for (const uint8_t* letter = words[0]; letter != words[words.count]; ++letter)
        ++in_guesses_[*letter];
    }
    const auto spelling = [&](Row row) {
      return std::span(words[set.matrix->words[row]], words.length);
    };
    hard_part_.assign(set.rows.begin(), set.rows.end());
    while (true) {
      std::array<size_t, 256> lost = {};
      for (Row row : hard_part_)
        for (uint8_t letter : spelling(row)) ++lost[letter];
      size_t best = 0, best_gain = 0;
      for (size_t letter = 0; letter < lost.size(); ++letter) {
        if (!lost[letter] || lost[letter] + kEnoughWords > hard_part_.size()) continue;
        const size_t gain = 1 + 1024 * in_guesses_[letter] / (lost[letter] + kRareLetterToll);
        if (gain <= best_gain) continue;
        best = letter;
        best_gain = gain;
      }
      if (!best_gain || !takes(Shortcut::kHardPart)) break;
      std::erase_if(hard_part_, [&](Row row) { return std::ranges::count(spelling(row), best); });
    }
    set.rows = hard_part_;
    splitter_.weigh(set);
    return set;
  }

  // Returns whether every guess leaves an inseparable bucket.
  bool refute_anew(Set<Pattern> set) {
    set = thinner_.with_own_matrix(set, matrix_, rows_);
    standing_.take_all(set.matrix->columns());
    // The best guesses leave the smallest such buckets, which refute the most others.
    filter_.list(set, kImpossible, choices_);
    while (!choices_.empty()) {
      const auto batch_end = choices_.begin() + std::min<size_t>(choices_.size(), kBatch);
      std::partial_sort(choices_.begin(), batch_end, choices_.end());
      for (auto choice = choices_.begin(); choice != batch_end; ++choice)
        if (standing_.has(choice->column) && !leaves_inseparable(set, choice->column)) return false;
      choices_.erase(choices_.begin(), batch_end);
      std::erase_if(choices_, [&](Choice choice) { return !standing_.has(choice.column); });
    }
    if (refuted_.size() < kMostRefuted)
      refuted_.emplace_back(matrix_.words.begin(), matrix_.words.begin() + set.size());
    return true;
  }

  bool leaves_inseparable(const Set<Pattern>& set, Column column) {
    ++meter_.guesses;
    splitter_.template split<3>(set, column, kImpossible, set.matrix, split_);
    // Small buckets refute more guesses, but very small ones are seldom inseparable.
    std::vector<Set<Pattern>>& buckets = split_.buckets;
    std::reverse(buckets.begin(), std::find_if(buckets.begin(), buckets.end(), [](auto& bucket) {
                   return bucket.size() < kLikelyInseparable;
                 }));
    for (Set<Pattern>& bucket : buckets) {
      // Without a limit, a floor is two guesses for each word and one more for the overlap, at
      // most.
      Set<Pattern> part = bucket;
      part.left = kNoLimit;
      part.rows = part.rows.first(std::min(part.size(), kLargestPart));
      splitter_.weigh(part);
      const Cost overlap =
          filter_.least_floor(part, kImpossible).cost / problem_.prices.guess - 2 * part.weight;
      if (overlap > 0) {
        if (takes(Shortcut::kRefuteAll)) refute_all(part, overlap);
        return true;
      }
      if (set.size() >= kLeastWords && filter_.least_floor(bucket, kImpossible).cost == kImpossible)
        return true;
    }
    return false;
  }

  void refute_all(const Set<Pattern>& part, Cost overlap) {
    const Matrix<Pattern>& matrix = *part.matrix;
    uint8_t spare = 0;
    for (Row row : part.rows) {
      overlap -= matrix.weights[row];
      if (overlap <= 0) break;
      ++spare;
    }
    assert(overlap <= 0);
    // Such a guess's large bucket holds most words, so it is almost sure to hold one of a few.
    const size_t size = part.size();
    const Pattern* rows[kLargestPart];
    for (size_t i = 0; i < size; ++i) rows[i] = matrix.row(part.rows[i], computed_[i]);
    const Pattern* pivots[kPivots] = {rows[0], rows[size / 2], rows[size - 1]};
    for (size_t block = 0; block < standing_.blocks.size(); ++block) {
      if (!standing_.blocks[block]) continue;
      const size_t first = block * kVectorBytes;
      Bytes apart[kPivots] = {};
      for (const Pattern* row : std::span(rows, size)) {
        const auto patterns = load_block(row + first);
        for (size_t i = 0; i < kPivots; ++i)
          apart[i] += lesser(patterns ^ load_block(pivots[i] + first), splat(1));
      }
      standing_.blocks[block] &=
          lanes_below(splat(spare), lesser(apart[0], lesser(apart[1], apart[2])));
    }
    meter_.spend(100 + size * matrix.columns() / 64);
  }

  const Problem& problem_;
  Meter& meter_;
  Splitter<Pattern>& splitter_;
  GuessFilter<Pattern>& filter_;
  Thinner<Pattern>& thinner_;
  Matrix<Pattern> matrix_;
  std::vector<Pattern> computed_[kLargestPart];
  std::vector<Row> rows_, hard_part_;
  std::vector<std::vector<Word>> refuted_;
  std::vector<uint8_t> present_;
  std::vector<size_t> in_guesses_;
  std::vector<Choice> choices_;
  Split<Pattern> split_;
  ColumnSet standing_;
};

}  // namespace bitsleft::search
