// The rows and columns of a matrix, and sets of them.
#pragma once

#include <algorithm>
#include <cassert>
#include <optional>
#include <span>
#include <vector>

#include "search/kernels/lanes.hpp"

namespace bitsleft::search {

using Column = uint32_t;
using Row = uint16_t;

// Rows of one matrix in rising order, so that the heaviest comes first.
using Rows = std::span<const Row>;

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

  void add(Column column) { blocks[column / kVectorBytes] |= LaneSet{1} << column % kVectorBytes; }

  bool has(Column column) const {
    return blocks[column / kVectorBytes] >> column % kVectorBytes & 1;
  }

  std::optional<Column> first(Column from = 0) const {
    LaneSet wanted = kAllLanes << from % kVectorBytes;
    for (size_t block = from / kVectorBytes; block < blocks.size(); ++block, wanted = kAllLanes)
      if (const LaneSet lanes = blocks[block] & wanted)
        return block * kVectorBytes + std::countr_zero(lanes);
    return std::nullopt;
  }

  void remove(Column column) {
    blocks[column / kVectorBytes] &= ~(LaneSet{1} << column % kVectorBytes);
  }

  void remove(const ColumnSet& other) {
    assert(other.blocks.size() == blocks.size());
    for (size_t block = 0; block < blocks.size(); ++block) blocks[block] &= ~other.blocks[block];
  }

  void keep(const ColumnSet& other) {
    assert(other.blocks.size() >= blocks.size());
    for (size_t block = 0; block < blocks.size(); ++block) blocks[block] &= other.blocks[block];
  }

  void keep_below(const uint8_t* values, uint8_t limit) {
    for (LaneSet& lanes : blocks) {
      lanes &= lanes_below(load_bytes(values), splat(limit));
      values += kVectorBytes;
    }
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

  // The highest value of any of the columns.
  uint8_t highest(const uint8_t* values) const {
    uint8_t most = 0;
    for (LaneSet lanes : blocks) {
      for (lanes &= lanes_below(splat(most), load_bytes(values)); lanes; lanes &= lanes - 1)
        most = std::max(most, values[std::countr_zero(lanes)]);
      values += kVectorBytes;
    }
    return most;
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

}  // namespace bitsleft::search
