// The patterns of some answers against the guesses that matter to them.
#pragma once

#include <mutex>
#include <numeric>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/stop.hpp"
#include "kernels/patterns.hpp"
#include "search/lanes.hpp"
#include "search/transposition_table.hpp"

namespace bitsleft::search {

// The numbering of words starts with the answers, heaviest first.
using Word = uint32_t;
using Column = uint32_t;
using Row = uint16_t;

// Rows of one matrix in rising order, so that the heaviest comes first.
using Rows = std::span<const Row>;

// Thrown to unwind a search that is cut short, so that nothing half-proven reaches the table.
struct Stopped {};

// Some columns of a matrix: a set of lanes for each block of kVectorBytes columns.
class ColumnSet {
 public:
  std::vector<LaneSet> blocks;

  void take_all(size_t columns) {
    blocks.assign(columns / kVectorBytes, kAllLanes);
    if (columns % kVectorBytes) blocks.push_back((LaneSet{1} << columns % kVectorBytes) - 1);
  }

  void take_only(Rows rows) {
    blocks.assign(rows.back() / kVectorBytes + 1, 0);
    flip(rows);
  }

  void flip(Rows rows) {
    for (Row row : rows) blocks[row / kVectorBytes] ^= LaneSet{1} << row % kVectorBytes;
  }

  bool has(Column column) const {
    return blocks[column / kVectorBytes] >> column % kVectorBytes & 1;
  }

  void remove(const ColumnSet& other) {
    assert(other.blocks.size() == blocks.size());
    for (size_t block = 0; block < blocks.size(); ++block) blocks[block] &= ~other.blocks[block];
  }

  // Keeps, or counts, the columns whose value is at least `least`.
  void keep_from(const uint8_t* values, uint8_t least) {
    for (LaneSet& lanes : blocks) {
      lanes &= ~lanes_below(load_bytes(values), splat(least));
      values += kVectorBytes;
    }
  }

  size_t count_from(const uint8_t* values, uint8_t least) const {
    size_t count = 0;
    for (LaneSet lanes : blocks) {
      count += std::popcount(lanes & ~lanes_below(load_bytes(values), splat(least)));
      values += kVectorBytes;
    }
    return count;
  }

  // How many columns there are up to the last one, in whole cache lines.
  size_t span() const { return round_up(blocks.size() * kVectorBytes, 64); }

  size_t count() const {
    size_t count = 0;
    for (LaneSet lanes : blocks) count += std::popcount(lanes);
    return count;
  }

  template <class Number>
  void list(std::vector<Number>& columns) const {
    columns.resize(count());
    Number* out = columns.data();
    for (size_t block = 0; block < blocks.size(); ++block)
      for (LaneSet lanes = blocks[block]; lanes; lanes &= lanes - 1)
        *out++ = block * kVectorBytes + std::countr_zero(lanes);
  }
};

// The answers of a matrix that have some traits. See ceilings.hpp.
struct Superset {
  ColumnSet members;
  size_t size = 0;
  uint64_t spent = 0;
  bool ordered = false;
  std::vector<uint8_t> reaches;  // by column; empty until measured, and then never changed
};

struct Supersets {
  std::mutex mutex;
  std::unordered_map<uint64_t, Superset> by_name;
  size_t bytes = 0;
};

// A row an answer and a column a guess. Column i guesses the answer of row i, for every row.
template <class Pattern>
class Matrix {
 public:
  std::vector<Word> words;    // by column
  std::vector<Cost> weights;  // by row
  std::vector<Key> keys;      // by row
  mutable Supersets supersets;
  // Buckets' matrices lie one inside another, so each gets less room than the root's.
  size_t most_bytes = kMostStoredBytes == SIZE_MAX ? SIZE_MAX : kMostStoredBytes / 4;

  size_t rows() const { return weights.size(); }
  size_t columns() const { return words.size(); }
  size_t blocks() const { return (columns() + kVectorBytes - 1) / kVectorBytes; }

  // A huge matrix may store only its first rows. See missing_rows.hpp.
  bool stores(Row row) const { return kMostStoredBytes == SIZE_MAX || row < stored_; }
  // Differs each time that any matrix is filled with some rows missing.
  uint64_t filling() const { return filling_; }

  const Pattern* row(Row row) const {
    assert(stores(row));
    return patterns_.data() + row * stride_;
  }
  size_t stride() const { return stride_; }
  const uint8_t* letters_at(int place) const { return letters_.data() + place * stride_; }

  // A unit of weight so large that no guess's buckets have heaviest words of more than 255 units.
  Cost reach_step() const { return reach_step_; }

  // Computes the patterns of `words`. That is quicker than copying them out of a larger matrix.
  void fill(Words all, Watch& watch) {
    assert(rows() > 0 && rows() <= columns());
    assert(std::is_sorted(weights.rbegin(), weights.rend()));
    supersets.by_name.clear();
    supersets.bytes = 0;
    const auto heaviest =
        std::span(weights).first(std::min<size_t>(rows(), pattern_count(all.length)));
    reach_step_ = weights[0] == weights.back() && heaviest.size() <= 255
                      ? weights[0]
                      : std::accumulate(heaviest.begin(), heaviest.end(), Cost{254}) / 255;
    fill(all, words.data(), watch);
  }

  // The same for a matrix that is only scanned, whose answers need not be its first columns if it
  // stores all.
  void fill(Words all, const Word* answers, Watch& watch) {
    // An odd number of cache lines, or the entries of a column would share a few cache sets.
    stride_ = round_up(columns(), 64) | 64;
    length_ = all.length;
    stored_ = rows();
    const size_t room = most_bytes / sizeof(Pattern) / stride_;
    if (room < rows() && takes(Shortcut::kMissingRows)) {
      static std::atomic<uint64_t> fillings;
      stored_ = room;
      filling_ = ++fillings;
    }
    if (patterns_.size() < stored_ * stride_) {
      // Freed first, so that the two are never held at once.
      patterns_ = {};
      patterns_ = ZeroedArray<Pattern>(stored_ * stride_);
    }
    if (letters_.size() < all.length * stride_)
      letters_ = ZeroedArray<uint8_t>(all.length * stride_);
    with_own_length([&](auto length) { fill<length>(all.letters, answers, watch); });
  }

  // One guess's patterns, of which those of some rows can be read.
  struct ColumnView {
    const Pattern* first;
    size_t stride;

    Pattern operator[](Row row) const { return first[row * stride]; }
  };

  ColumnView column(Column column, Rows rows, std::vector<Pattern>& scratch) const {
    if (stores(rows.back())) return {row(0) + column, stride_};
    scratch.resize(std::max(scratch.size(), this->rows()));
    with_own_length([&](auto length) { compute_column<length>(column, rows, scratch.data()); });
    return {scratch.data(), 1};
  }

  // Writes a row's patterns from column `first` up to `end`, in whole vectors.
  void compute_row(Row row, size_t first, size_t end, Pattern* out) const {
    with_own_length(
        [&](auto length) { colour_row<length>(spelling<length>(row), first, end, out); });
  }

 private:
  template <class Body>
  void with_own_length(Body&& body) const {
    with_length(length_, [&](auto length) {
      if constexpr (std::is_same_v<Pattern, PatternFor<length>>) body(length);
    });
  }

  template <int Length>
  Lanes<Length> spelling(Column column) const {
    Lanes<Length> lanes;
    for (int place = 0; place < Length; ++place) lanes[place] = splat(letters_at(place)[column]);
    return lanes;
  }

  template <int Length>
  void colour_row(const Lanes<Length> answer, size_t first, size_t end, Pattern* out) const {
    const uint8_t* letters = letters_.data();
    for (const size_t stride = stride_; first < end; first += kVectorBytes, out += kVectorBytes) {
      Lanes<Length> guesses;
      for (int place = 0; place < Length; ++place)
        guesses[place] = load_bytes(letters + place * stride + first);
      colour<Length>(guesses, answer, out);
    }
  }

  template <int Length>
  void compute_column(Column column, Rows rows, Pattern* by_row) const {
    const Lanes<Length> guess = spelling<Length>(column);
    for (size_t first = 0; first < rows.size(); first += kVectorBytes) {
      const Rows some = rows.subspan(first, std::min(kVectorBytes, rows.size() - first));
      Lanes<Length> answers = {};
      for (int place = 0; place < Length; ++place)
        for (size_t i = 0; i < some.size(); ++i) answers[place][i] = letters_at(place)[some[i]];
      Pattern patterns[kVectorBytes];
      colour<Length>(guess, answers, patterns);
      for (size_t i = 0; i < some.size(); ++i) by_row[some[i]] = patterns[i];
    }
  }

  template <int Length>
  void fill(const uint8_t* all, const Word* answers, Watch& watch) {
    const size_t stride = stride_, count = columns();
    const Word* word = words.data();
    uint8_t* letters = letters_.data();
    for (size_t column = 0; column < count; ++column) {
      const uint8_t* spelling = all + word[column] * Length;
      for (int place = 0; place < Length; ++place)
        letters[place * stride + column] = spelling[place];
    }
    for (size_t row = 0; row < stored_; ++row) {
      if (watch.stopped()) throw Stopped{};
      const auto answer = in_every_lane<Length>(all + answers[row] * Length);
      colour_row<Length>(answer, 0, count, patterns_.data() + row * stride);
    }
  }

  size_t stride_ = 0, stored_ = 0;
  int length_ = 0;
  uint64_t filling_ = 0;
  Cost reach_step_ = 1;
  ZeroedArray<Pattern> patterns_;
  ZeroedArray<uint8_t> letters_;
};

}  // namespace bitsleft::search
