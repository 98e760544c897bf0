// Splits a set of answers by the patterns of one guess.
#pragma once

#include "search/bounds/floor.hpp"
#include "search/sets/problem.hpp"

namespace bitsleft::search {

template <class Pattern>
struct Split {
  std::vector<Row> rows;
  std::vector<Set<Pattern>> buckets;  // largest first

  bool tells_nothing_about(const Set<Pattern>& set) const {
    return !buckets.empty() && buckets[0].size() == set.size();
  }
};

template <class Pattern>
class Splitter {
 public:
  explicit Splitter(const Problem& problem)
      : problem_(problem), counts_(round_up(pattern_count(problem.words.length), 256)) {}

  // Returns the floor of the guess. If that is below `cutoff`, fills `split` with the buckets of
  // `Least` words or more, each bounded by its share of the floor. They get `below` as their
  // matrix, which must have the rows of the set's own.
  template <int Least>
  Cost split(const Set<Pattern>& set, Column column, Cost cutoff, const Matrix<Pattern>* below,
             Split<Pattern>& split) {
    const Matrix<Pattern>& matrix = *set.matrix;
    const size_t size = set.size();
    assert(column < matrix.columns());
    assert(below->rows() == matrix.rows());
    if (patterns_.size() <= size) {
      patterns_.resize(size + 1);
      large_.resize(size + 1);
    }
    const auto from = matrix.column(column, set.rows, column_);
    const Cost* weights = matrix.weights.data();
    uint16_t *counts = counts_.data(), *patterns = patterns_.data();
    uint32_t *const large = large_.data(), *large_end = large;

    Cost overlap = 0, guessed = 0;
    for (size_t i = 0; i < size; ++i) {
      const Row row = set.rows[i];
      const unsigned pattern = from[row], earlier = counts[pattern];
      patterns[i] = pattern;
      counts[pattern] = earlier + 1;
      overlap += weights[row] & -Cost{earlier > 0};
      *large_end = pattern;
      large_end += earlier == Least - 1;
    }
    if (counts[pattern_count_ - 1]) guessed = weights[column];
    const Terms& terms = problem_.terms;
    const Cost toll = terms.guard_at(set.left) ? terms.toll(set, column, from) : 0;
    const Cost floor = toll == kImpossible
                           ? toll
                           : Floor(problem_.prices, set.weight, set.left)(guessed, overlap + toll);

    split.buckets.clear();
    if (floor < cutoff && large_end != large) {
      for (uint32_t* entry = large; entry != large_end; ++entry) *entry |= counts[*entry] << 16;
      std::sort(large, large_end, std::greater());
      // Counts become write positions. The small buckets' fall among the first few, which go
      // unread.
      if (split.rows.size() < size + 2 * Least) split.rows.resize(size + 2 * Least);
      Row* rows = split.rows.data();
      size_t start = 2 * Least;
      for (uint32_t* entry = large; entry != large_end; ++entry) {
        counts[*entry & 0xffff] = start;
        start += *entry >> 16;
      }
      for (size_t i = 0; i < size; ++i) {
        const uint16_t pattern = patterns[i], place = counts[pattern];
        rows[place] = set.rows[i];
        counts[pattern] = place + 1;
      }

      split.buckets.resize(large_end - large);
      rows += 2 * Least;
      for (size_t i = 0; i < split.buckets.size(); ++i) {
        Set<Pattern>& bucket = split.buckets[i];
        bucket.matrix = below;
        bucket.rows = {rows, large[i] >> 16};
        bucket.clue = {matrix.words[column], large[i] & 0xffff};
        describe(bucket, set);
        rows += bucket.size();
      }
    }
    if constexpr (sizeof(Pattern) == 1) {
      std::fill_n(counts, 256, 0);
    } else {
      for (size_t i = 0; i < size; ++i) counts[patterns[i]] = 0;
    }
    return floor;
  }

  // Fills in what follows from a set's matrix, rows, guesses left and legal guesses.
  void weigh(Set<Pattern>& set) const {
    assert(!set.rows.empty() && std::ranges::is_sorted(set.rows));
    Key key = set.legal + key_of(KeyPart::kLeft, set.left);
    Cost weight = 0;
    for (Row row : set.rows) {
      key += set.matrix->keys[row];
      weight += set.matrix->weights[row];
    }
    set.key = key;
    set.weight = weight;
    set.bound = {floor_of(set), set.size() <= 2 ? Proof::kExact : Proof::kSize};
  }

 private:
  // At best the next guess finds the heaviest word, but the last guess must find any guarded one.
  Cost floor_of(const Set<Pattern>& set) const {
    Row found = set.rows[0];
    if (set.left <= 1 && problem_.terms.guard_at(set.left)) {
      int guarded = 0;
      for (Row row : set.rows) {
        if (!problem_.terms.is_guarded(set.matrix->words[row])) continue;
        if (++guarded > set.left) return kImpossible;
        found = row;
      }
    }
    return Floor(problem_.prices, set.weight, set.left)(set.matrix->weights[found], 0);
  }

  void describe(Set<Pattern>& bucket, const Set<Pattern>& parent) const {
    bucket.left = left_after(parent.left, bucket.size());
    bucket.legal = problem_.mode == Mode::kNormal
                       ? Key{}
                       : legal_key(problem_.mode, problem_.words, parent.legal, bucket.clue);
    weigh(bucket);
  }

  const Problem& problem_;
  const unsigned pattern_count_ = pattern_count(problem_.words.length);
  std::vector<uint16_t> counts_, patterns_;
  std::vector<Pattern> column_;
  std::vector<uint32_t> large_;  // a bucket's size above its pattern
};

}  // namespace bitsleft::search
