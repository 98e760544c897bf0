// The loop that the search lives in: how well each guess tells the words of a set apart.
//
// The overlap of a guess is the weight of the words that share their bucket with an earlier row,
// which is all but the heaviest of each bucket. The next guess cannot find those words.
#pragma once

#include <functional>
#include <utility>

#include "search/kernels/missing_rows.hpp"
#include "search/kernels/sorting.hpp"
#include "search/kernels/tallies.hpp"
#include "search/sets/problem.hpp"

namespace bitsleft::search {

struct Overlap {
  Cost weight;
  bool measured = false;  // if not, the weight may be too low
};

// The units of work that a scan takes.
inline uint64_t scan_work(uint64_t rows, uint64_t columns) {
  return 50 + columns * (80 + rows * std::min<uint64_t>(rows, 64)) / 768;
}

template <class Pattern>
class Overlaps {
 public:
  using Visit = std::function<Cost(Column, Cost)>;
  static constexpr size_t kMostForPairs = tuned(128, 10);

  Overlaps(const Problem& problem, Meter& meter)
      : meter_(meter), stamps_(pattern_count(problem.words.length)) {}

  Overlap of_one(const Matrix<Pattern>& matrix, Rows rows, Column column) {
    const auto patterns = matrix.column(column, rows, column_);
    const uint64_t now = ++stamp_;
    uint64_t* stamps = stamps_.data();
    Overlap overlap{0, true};
    for (Row row : rows) {
      const bool repeat = std::exchange(stamps[patterns[row]], now) == now;
      overlap.weight += matrix.weights[row] & -Cost{repeat};
    }
    return overlap;
  }

  // Calls visit(column, overlap) in column order, for every column whose overlap is below `limit`.
  // `visit` returns the limit from then on. Unequal weights are rounded down to fit the lanes, so
  // an overlap may come out low, and a few more columns may be visited.
  void scan(const Matrix<Pattern>& matrix, Rows rows, const ColumnSet& columns, Cost limit,
            const Visit& visit) {
    assert(!rows.empty() && limit > 0);
    const bool equal = matrix.weights[rows[rows.size() > 1]] == matrix.weights[rows.back()];
    if (!suits_pairs(matrix, rows, limit) && takes(Shortcut::kBySorting)) {
      const Scan scan{matrix, rows.first(count_for_reach(matrix, rows, equal, limit)), columns,
                      visit};
      if constexpr (sizeof(Pattern) == 1) {
        if (suits_table(scan.rows.size(), equal) && takes(Shortcut::kByTable)) {
          if (equal) units_.assign(rows.size(), 1);
          return sweep<PlainTally, &Overlaps::by_table>(scan, limit);
        }
      }
      if (equal) return sweep<PlainTally, &Overlaps::by_sorting<Pattern>>(scan, limit);
      return sweep<PlainTally, &Overlaps::by_sorting<Weighed>>(scan, limit);
    }
    if (rows.size() <= kMostForPairs) {
      const Scan scan{matrix, rows.first(count_for_pairs(matrix, rows, equal, limit)), columns,
                      visit};
      if (equal) return sweep<CountTally, &Overlaps::by_pairs<CountTally>>(scan, limit);
      return sweep<WeightTally, &Overlaps::by_pairs<WeightTally>>(scan, limit);
    }
    // Only a build that can switch sorting off gets here.
    columns.list(listed_);
    for (Column column : listed_)
      if (const Cost overlap = of_one(matrix, rows, column).weight; overlap < limit)
        limit = visit(column, overlap);
  }

  // The same as if each word weighed one, for kMostForPairs rows at most.
  void count(const Matrix<Pattern>& matrix, Rows rows, const ColumnSet& columns, Cost limit,
             const Visit& visit) {
    count_for_pairs(matrix, rows, true, limit);
    unit_ = 1;
    sweep<CountTally, &Overlaps::by_pairs<CountTally>>({matrix, rows, columns, visit}, limit);
  }

 private:
  using Block = decltype(load_block(static_cast<const Pattern*>(nullptr)));
  // A pattern above a byte of weight.
  using Weighed = std::conditional_t<sizeof(Pattern) == 1, uint16_t, uint32_t>;
  static constexpr size_t kAlwaysPairs = tuned(24, 5), kFirstFew = tuned(10, 2);
  // What a lane of 16 bits can count.
  static constexpr unsigned kMostUnits = tuned(0xffff, 63), kMostInByte = tuned(255, 7);

  struct Scan {
    const Matrix<Pattern>& matrix;
    Rows rows;
    const ColumnSet& columns;
    const Visit& visit;
  };

  // The comparison of pairs takes the square of the rows, but gives up early under a low limit.
  static bool suits_pairs(const Matrix<Pattern>& matrix, Rows rows, Cost limit) {
    if (rows.size() <= kAlwaysPairs) return true;
    Cost first_few = 0;
    for (Row row : rows.subspan(1, kFirstFew)) first_few += matrix.weights[row];
    return rows.size() <= kMostForPairs && limit < first_few;
  }

  // The table takes as long for any width of vector, and sorting less the more lanes there are. The
  // two give the same overlaps, so no result and no count of work depends on the processor.
  static bool suits_table(size_t rows, bool equal) {
    return tuned(rows >= (equal ? kVectorBytes / 2 : 2) * kVectorBytes, rows % 2 == 0);
  }

  // Chooses the unit of weight that the lanes count in, and drops the rows that weigh less.
  size_t count_for_pairs(const Matrix<Pattern>& matrix, Rows rows, bool equal, Cost limit) {
    units_.assign(rows.size(), 1);
    units_[0] = 0;
    unit_ = matrix.weights[rows.back()];
    total_ = rows.size() - 1;
    if (equal) return rows.size();

    // Any weight that reaches the limit rules a guess out, so capping it there loses nothing and
    // leaves more bits for the light words. The first row never overlaps.
    Cost capped = 0;
    for (Row row : rows.subspan(1)) capped += std::min(matrix.weights[row], limit);
    const int shift = std::bit_width(uint64_t(capped / kMostUnits));
    unit_ = Cost{1} << shift;
    total_ = 0;
    for (size_t i = 1; i < rows.size(); ++i) {
      units_[i] = std::min(matrix.weights[rows[i]], limit + unit_ - 1) >> shift;
      if (!units_[i] || total_ + units_[i] >= kMostUnits) return i;
      total_ += units_[i];
    }
    return rows.size();
  }

  // The same for the kernels that add up each bucket's heaviest word, and so round weights up.
  size_t count_for_reach(const Matrix<Pattern>& matrix, Rows rows, bool equal, Cost limit) {
    unit_ = matrix.weights[rows.back()];
    total_ = rows.size();
    if (equal) return rows.size();

    const Cost cap = std::min(matrix.weights[rows[1]], limit);
    unit_ = (cap + kMostInByte - 1) / kMostInByte;
    units_.clear();
    Cost capped = 0;
    for (Row row : rows) {
      const Cost weight = std::min(matrix.weights[row], cap);
      // Rounding such a word up would hide more overlap than the word can add.
      if (weight * 4 < unit_) break;
      units_.push_back((weight + unit_ - 1) / unit_);
      capped += weight;
    }
    total_ = capped / unit_;
    return units_.size();
  }

  template <class Tally, auto Kernel>
  void sweep(const Scan& scan, Cost limit) {
    const auto& [matrix, rows, columns, visit] = scan;
    rows_.resize(rows.size());
    // The columns that `rows_` points at.
    size_t begin = 0, end = 0;
    const bool stored = matrix.stores(rows.back());
    if (stored)
      for (size_t i = 0; i < rows.size(); ++i) rows_[i] = matrix.row(rows[i]);
    const auto in_units = [&](Cost weight) {
      return unsigned(std::min<Cost>((weight + unit_ - 1) / unit_, total_ + 1));
    };
    unsigned units = in_units(limit);
    for (size_t block = 0; block < columns.blocks.size(); ++block) {
      LaneSet lanes = columns.blocks[block];
      if (!lanes) continue;
      if (!stored && block * kVectorBytes >= end) {
        begin = block * kVectorBytes;
        end = missing_.bring(matrix, rows, begin, rows_.data());
      }
      Tally tally{};
      lanes = (this->*Kernel)(block * kVectorBytes - begin, lanes, Tally::limit(units), tally);
      for (; lanes; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        if (tally[lane] >= units) continue;
        const Cost next = visit(Column(block * kVectorBytes + lane), tally[lane] * unit_);
        if (next <= 0) return;
        if (next == limit) continue;
        limit = next;
        units = in_units(limit);
      }
    }
  }

  // Compares every pair of rows, four new rows at a time, and gives up on a block as soon as all
  // of its guesses have reached the limit.
  template <class Tally>
  LaneSet by_pairs(size_t first, LaneSet lanes, typename Tally::Limit limit, Tally& out) {
    const size_t size = rows_.size();
    const Pattern* const* rows = rows_.data();
    const uint16_t* units = units_.data();
    assert(size <= kMostForPairs);
    Block seen[kMostForPairs];
    Tally tally;
    size_t done = 1;
    seen[0] = load_block(rows[0] + first);
    for (; done < size && (size - done) % 4; ++done) {
      const Block next = load_block(rows[done] + first);
      seen[done] = next;
      Bytes nearest = next ^ seen[0];
      for (size_t i = 1; i < done; ++i) nearest = lesser(nearest, next ^ seen[i]);
      tally.add(Bytes(nearest == 0), units[done]);
    }
    for (; done < size; done += 4) {
      const Block a = load_block(rows[done] + first), b = load_block(rows[done + 1] + first);
      const Block c = load_block(rows[done + 2] + first), d = load_block(rows[done + 3] + first);
      for (int i = 0; i < 4; ++i) __builtin_prefetch(rows[done + i] + first + 128, 0, 3);
      Bytes to_a = splat(1), to_b = b ^ a, to_c = lesser(c ^ a, c ^ b);
      Bytes to_d = lesser(lesser(d ^ a, d ^ b), d ^ c);
      for (size_t i = 0; i < done; ++i) {
        to_a = lesser(to_a, a ^ seen[i]);
        to_b = lesser(to_b, b ^ seen[i]);
        to_c = lesser(to_c, c ^ seen[i]);
        to_d = lesser(to_d, d ^ seen[i]);
      }
      seen[done] = a;
      seen[done + 1] = b;
      seen[done + 2] = c;
      seen[done + 3] = d;
      tally.add(Bytes(to_a == 0), units[done]);
      tally.add(Bytes(to_b == 0), units[done + 1]);
      tally.add(Bytes(to_c == 0), units[done + 2]);
      tally.add(Bytes(to_d == 0), units[done + 3]);
      if (!(tally.below(limit) & lanes)) return 0;
    }
    out = tally;
    return tally.below(limit) & lanes;
  }

  // Sorts each guess's patterns, with the weights below them if those differ. The last of each run
  // is then the heaviest word of its bucket.
  template <class Item>
  LaneSet by_sorting(size_t first, LaneSet lanes, uint32_t limit, PlainTally& tally) {
    using Items = Vector<Item>;
    constexpr size_t kLanes = kVectorBytes / sizeof(Item);
    constexpr int kWeightBits = std::is_same_v<Item, Pattern> ? 0 : 8;
    const size_t size = rows_.size(), room = LaneSorter<Items>::room(size + 1);
    const Pattern* const* rows = rows_.data();
    const uint16_t* units = units_.data();
    meter_.check(size);
    if (sorted_.size() < room * kVectorBytes) sorted_ = ZeroedArray<uint8_t>(room * kVectorBytes);
    Items* const sorted = reinterpret_cast<Items*>(sorted_.data());
    std::fill(sorted + size, sorted + room, ~Items{});
    for (size_t lane = 0; lane < kVectorBytes; lane += kLanes, first += kLanes) {
      if (!(lanes >> lane & kAllLanes >> (kVectorBytes - kLanes))) continue;
      const auto item = [&](size_t i) -> Items {
        __builtin_prefetch(rows[i] + first + 128 / sizeof(Pattern), 0, 2);
        const Items patterns = load_widened<Item>(rows[i] + first);
        if constexpr (kWeightBits) return patterns << kWeightBits | Item(units[i]);
        return patterns;
      };
      LaneSorter<Items>::sort(item, size, sorted);
      Items reach = {};
#pragma GCC unroll 4
      for (size_t i = 0; i < size; ++i) {
        const Items goes_on = Items((sorted[i] ^ sorted[i + 1]) >> kWeightBits == 0);
        reach += kWeightBits ? sorted[i] & 255 & ~goes_on : goes_on;
      }
      // Without weights, repeats were taken off. A byte may wrap, but holds any number of buckets.
      if (!kWeightBits) reach += Item(size);
      for (size_t i = 0; i < kLanes; ++i)
        tally.overlaps[lane + i] = std::max<int32_t>(total_ - reach[i], 0);
    }
    return tally.below(limit) & lanes;
  }

  // Writes each row's weight under its pattern, the heaviest last, in a table for each guess.
  LaneSet by_table(size_t first, LaneSet lanes, uint32_t limit, PlainTally& tally) {
    constexpr size_t kLanes = 16;
    const Pattern* const* rows = rows_.data();
    const uint16_t* units = units_.data();
    meter_.check(rows_.size());
    for (size_t lane = 0; lane < kVectorBytes; lane += kLanes, first += kLanes) {
      if (!uint16_t(lanes >> lane)) continue;
      alignas(64) uint8_t heaviest[kLanes][256] = {};
      for (size_t i = rows_.size(); i-- > 0;) {
        const Pattern* patterns = rows[i] + first;
        const uint8_t weight = units[i];
        __builtin_prefetch(patterns + 128, 0, 2);
#pragma GCC unroll 16
        for (size_t k = 0; k < kLanes; ++k) heaviest[k][patterns[k]] = weight;
      }
      for (size_t k = 0; k < kLanes; ++k) {
        uint16_t reach = 0;
        for (uint8_t weight : heaviest[k]) reach += weight;
        tally.overlaps[lane + k] = std::max<int32_t>(total_ - reach, 0);
      }
    }
    return tally.below(limit) & lanes;
  }

  Meter& meter_;
  std::vector<const Pattern*> rows_;
  ZeroedArray<uint8_t> sorted_;
  MissingRows<Pattern> missing_;
  std::vector<Pattern> column_;
  std::vector<uint16_t> units_;
  Cost unit_ = 1;
  unsigned total_ = 0;
  std::vector<Column> listed_;
  std::vector<uint64_t> stamps_;
  uint64_t stamp_ = 0;
};

}  // namespace bitsleft::search
