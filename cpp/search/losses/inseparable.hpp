// Counts the words that each guess must lose, when a set has three guesses left.
//
// After the first of the three, a bucket loses as many words as the second guess overlaps there.
// Some words are inseparable by r if every legal guess overlaps r of them. Without any m of them
// they still are by r - m. So a bucket counts not just against the guess that made it, but against
// every guess that keeps most of its words together, and those are found a vector at a time.
//
// That holds in every mode and under any terms, since a bucket may play no guess that the set's
// matrix lacks, or that is illegal for the set.
#pragma once

#include "search/bounds/guess_filter.hpp"
#include "search/losses/families.hpp"
#include "search/sets/buckets.hpp"

namespace bitsleft::search {

template <class Pattern>
class Inseparables {
 public:
  Inseparables(const Problem& problem, Meter& meter, Splitter<Pattern>& splitter,
               GuessFilter<Pattern>& filter, Families& families)
      : problem_(problem),
        meter_(meter),
        splitter_(splitter),
        filter_(filter),
        families_(families) {}

  // As GuessFilter::list, for a set with three guesses left, less many guesses whose lost words
  // bring them to the cutoff. A floor counts three guesses at most, so the fourth guess of each
  // lost word comes on top.
  void list(const Set<Pattern>& set, Cost cutoff, std::vector<Choice>& choices) {
    begin(set);
    price_losses(set);
    drop_unlisted(set, cutoff);
    filter_.list(set, cutoff, choices, &standing_);
    const auto drop = [&] {
      meter_.spend(3 * choices.size());
      return std::erase_if(choices, [&](Choice choice) {
        return !standing_.has(choice.column) ||
               choice.floor + price_of_[lost_[choice.column]] >= cutoff;
      });
    };
    drop();
    while (choices.size() >= kLeastChoices) {
      std::ranges::fill(standing_.blocks, 0);
      for (Choice choice : choices) standing_.add(choice.column);
      if (!learn_from(set, choices[choices.size() / 2].column) || drop() < kLeastDropped) break;
    }
    for (Choice& choice : choices) choice.floor += price_of_[lost_[choice.column]];
  }

  // A guess that seems to lose no word. None is a proof that all do. Only for normal mode with a
  // sure win demanded.
  std::optional<Column> winner(const Set<Pattern>& set) {
    begin(set);
    // A thinned matrix has its most telling guesses right after its answers.
    std::optional<Column> column = std::min(set.matrix->rows(), set.matrix->columns() - 1);
    for (; column; column = standing_.first()) {
      if (!learn_from(set, *column) && !has_large_inseparable()) break;
      standing_.remove(*column);
      standing_.keep_below(lost_.data(), 1);
    }
    return column;
  }

 private:
  // Counts of guesses, and sizes of bucket, found by measurement.
  static constexpr size_t kLeastUnlisted = tuned(100, 4), kLeastChoices = tuned(16, 2),
                          kLeastDropped = tuned(4, 1);
  static constexpr size_t kLikelyInseparable = tuned(10, 4), kLargestPart = tuned(23, 6),
                          kPivots = 3;

  void begin(const Set<Pattern>& set) {
    take_legal(problem_, set, legal_);
    standing_ = legal_;
    lost_.assign(set.matrix->stride(), 0);
  }

  // Most guesses lose too many words even for the least floor, and so their own is never needed.
  void drop_unlisted(const Set<Pattern>& set, Cost cutoff) {
    const Cost room = cutoff - filter_.least_floor(set, cutoff).cost;
    const size_t too_many = std::ranges::lower_bound(price_of_, room) - price_of_.begin();
    if (too_many > std::min<size_t>(set.size() / 2, 255)) return;
    size_t count = standing_.count(), misses = 0;
    for (std::optional<Column> column = standing_.first(set.matrix->rows());
         column && count >= kLeastUnlisted && misses < 2; column = standing_.first(*column + 1)) {
      learn_from(set, *column);
      standing_.keep_below(lost_.data(), too_many);
      const size_t before = std::exchange(count, standing_.count());
      misses = count + before / 16 > before ? misses + 1 : 0;
    }
  }

  // What it costs at least to lose so many words: the lightest, of those that may be lost.
  void price_losses(const Set<Pattern>& set) {
    price_of_.assign(1, 0);
    Cost weight = 0;
    for (auto row = set.rows.rbegin(); row != set.rows.rend(); ++row) {
      if (problem_.terms.is_guarded(set.matrix->words[*row])) continue;
      weight += set.matrix->weights[*row];
      price_of_.push_back(charge(problem_.prices.of(4, set.left), weight));
    }
    price_of_.resize(set.size() + 1, kImpossible);
  }

  // Raises `lost_` for the standing guesses by one guess's buckets. Returns whether any is
  // inseparable.
  bool learn_from(const Set<Pattern>& set, Column column) {
    ++meter_.guesses;
    meter_.spend(100 + 4 * set.size());
    splitter_.template split<3>(set, column, kImpossible, set.matrix, split_);
    bool found = false;
    // Small buckets count against more guesses, but very small ones are seldom inseparable.
    std::vector<Set<Pattern>>& buckets = split_.buckets;
    std::reverse(buckets.begin(), std::find_if(buckets.begin(), buckets.end(), [](auto& bucket) {
                   return bucket.size() < kLikelyInseparable;
                 }));
    for (const Set<Pattern>& bucket : split_.buckets) {
      families_.most_crowded(bucket, kLargestPart, part_);
      Cost least = part_.size();
      filter_.count_overlaps(*set.matrix, part_, legal_, least,
                             [&](Column, Cost overlap) { return least = overlap; });
      if (!least) continue;
      if (!std::exchange(found, true)) by_this_guess_.assign(lost_.size(), 0);
      count_against_all(*set.matrix, least);
      if (problem_.prices.loss == kImpossible) break;  // one lost word is as bad as many
    }
    return found;
  }

  // One guess's buckets share no word, so what they lose adds up. A sum that wraps is only lower.
  void count_against_all(const Matrix<Pattern>& matrix, uint8_t overlap) {
    // A guess's bucket that holds most of the words is almost sure to hold one of a few.
    const size_t size = part_.size();
    const Pattern* rows[kLargestPart];
    for (size_t i = 0; i < size; ++i) rows[i] = matrix.row(part_[i], computed_[i]);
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
      const Bytes missing = lesser(lesser(apart[0], apart[1]), lesser(apart[2], splat(overlap)));
      const Bytes sum = load_bytes(&by_this_guess_[first]) + (overlap - missing);
      const Bytes most = ~lesser(~sum, ~load_bytes(&lost_[first]));
      std::memcpy(&by_this_guess_[first], &sum, sizeof sum);
      std::memcpy(&lost_[first], &most, sizeof most);
    }
    meter_.spend(100 + size * matrix.columns() / 64);
  }

  // Of the last guess's buckets, those that `learn_from` saw only in part.
  bool has_large_inseparable() {
    return std::ranges::any_of(split_.buckets, [&](const Set<Pattern>& bucket) {
      return bucket.size() > kLargestPart &&
             filter_.least_floor(bucket, kImpossible).cost == kImpossible;
    });
  }

  const Problem& problem_;
  Meter& meter_;
  Splitter<Pattern>& splitter_;
  GuessFilter<Pattern>& filter_;
  Families& families_;
  ColumnSet legal_, standing_;
  std::vector<uint8_t> lost_, by_this_guess_;  // by column
  std::vector<Cost> price_of_;
  Split<Pattern> split_;
  std::vector<Row> part_;
  std::vector<Pattern> computed_[kLargestPart];
};

}  // namespace bitsleft::search
