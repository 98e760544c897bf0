// The loop that the search lives in: how well each guess tells the words of a set apart.
//
// The overlap of a guess is the weight of the words that share their bucket with an earlier row,
// which is all but the heaviest of each bucket. The next guess cannot find those words.
#pragma once

#include <functional>

#include "search/missing_rows.hpp"
#include "search/problem.hpp"

namespace bitsleft::search {

struct Overlap {
  Cost weight;
  bool measured = false;  // if not, the weight may be too low and `crowded` is unknown
  bool crowded = false;   // whether some bucket has more than two words
};

// The units of work that a scan takes.
inline uint64_t scan_work(uint64_t rows, uint64_t columns) {
  return 50 + columns * (80 + rows * std::min<uint64_t>(rows, 64)) / 768;
}

// Adds up overlaps, one guess in each lane, when the words weigh the same.
class CountTally {
 public:
  using Limit = Bytes;
  static Limit limit(unsigned units) { return splat(units); }

  void add(Bytes repeats, uint16_t) { count_ -= repeats; }
  LaneSet below(Limit limit) const { return lanes_below(count_, limit); }
  unsigned operator[](int lane) const { return count_[lane]; }

 private:
  Bytes count_ = {};
};

// The same for any weights that add up to less than 2^16.
class WeightTally {
 public:
  using Limit = Shorts;
  static Limit limit(unsigned units) { return Shorts{} + uint16_t(units); }

  void add(Bytes repeats, uint16_t weight) {
    even_ += Shorts(SignedShorts(Shorts(repeats) << 8) >> 8) & weight;
    odd_ += Shorts(SignedShorts(repeats) >> 8) & weight;
  }
  void set(uint16_t words, Bytes buckets) {
    even_ = words - (Shorts(buckets) & 0xff);
    odd_ = words - (Shorts(buckets) >> 8);
  }
  void set_rest(uint16_t total, Shorts even, Shorts odd) {
    even_ = total - even;
    odd_ = total - odd;
  }
  LaneSet below(Limit limit) const {
    return nonzero_lanes(Bytes((Shorts(even_ < limit) & 0x00ff) | (Shorts(odd_ < limit) & 0xff00)));
  }
  // Not `(odd ? odd_ : even_)[i]`, which GCC 12 miscompiles under its sanitizer.
  unsigned operator[](int lane) const { return lane % 2 ? odd_[lane / 2] : even_[lane / 2]; }

 private:
  Shorts even_ = {}, odd_ = {};
};

// One answer's patterns against a block of guesses. `a ^ b` is zero in the lanes that agree.
inline Bytes load_block(const uint8_t* from) { return load_bytes(from); }

struct WideBlock {
  Bytes low, high;

  Bytes operator^(const WideBlock& other) const { return (low ^ other.low) | (high ^ other.high); }
};

inline WideBlock load_block(const uint16_t* from) {
  using Wide = uint16_t __attribute__((vector_size(2 * kVectorBytes)));
  Wide wide;
  std::memcpy(&wide, from, sizeof wide);
  return {__builtin_convertvector(wide, Bytes), __builtin_convertvector(wide >> 8, Bytes)};
}

template <class Pattern>
class Overlaps {
 public:
  using Visit = std::function<Cost(Column, Cost)>;

  Overlaps(int length, Meter& meter) : meter_(meter), stamps_(pattern_count(length)) {}

  Overlap of_one(const Matrix<Pattern>& matrix, Rows rows, Column column) {
    const auto patterns = matrix.column(column, rows, column_);
    // A pattern's stamp is `once` after its first word, and one more after any other.
    stamp_ += 2;
    const uint64_t once = stamp_;
    uint64_t* stamps = stamps_.data();
    Overlap overlap{0, true};
    for (Row row : rows) {
      uint64_t& stamp = stamps[patterns[row]];
      const bool repeat = stamp >= once;
      overlap.crowded |= stamp > once;
      overlap.weight += matrix.weights[row] & -Cost{repeat};
      stamp = once + repeat;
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
    prepare(matrix, rows, equal, limit);
    const size_t size = rows_.size();
    const Scan scan{matrix, rows.first(size), columns, visit};
    if (size <= (sizeof(Pattern) == 1 ? kMostForPairs : kMostForWidePairs) ||
        (equal && size <= kMostForWidePairs && limit < kQuickLimit * unit_)) {
      if (equal) return sweep<CountTally, &Overlaps::by_pairs<CountTally>>(scan, limit);
      return sweep<WeightTally, &Overlaps::by_pairs<WeightTally>>(scan, limit);
    }
    if constexpr (sizeof(Pattern) == 1) {
      // A browser has few and narrow vectors. With AVX2, sets of bits are half as quick again.
      if (tuned(kInBrowser, size % 2 == 0) && takes(Shortcut::kByTable))
        return sweep<WeightTally, &Overlaps::by_table>(scan, limit);
      if (takes(Shortcut::kByBits)) {
        if (equal) return sweep<WeightTally, &Overlaps::by_bits<true>>(scan, limit);
        return sweep<WeightTally, &Overlaps::by_bits<false>>(scan, limit);
      }
    }
    columns.list(listed_);
    for (Column column : listed_) {
      meter_.check();
      if (const Cost overlap = of_one(matrix, rows, column).weight; overlap < limit)
        limit = visit(column, overlap);
    }
  }

 private:
  using Block = decltype(load_block(static_cast<const Pattern*>(nullptr)));
  static constexpr size_t kMostForPairs = tuned(64, 5), kMostForWidePairs = tuned(250, 10);
  // Under a limit of so few words, the comparison of pairs gives up early even on a large set.
  static constexpr Cost kQuickLimit = tuned(20, 2);
  static constexpr size_t kBytePatterns = pattern_count(kPlacesPerByte);
  // What a lane of 16 bits can count.
  static constexpr unsigned kMostUnits = tuned(0xffff, 63);

  struct Scan {
    const Matrix<Pattern>& matrix;
    Rows rows;
    const ColumnSet& columns;
    const Visit& visit;
  };

  // Chooses the unit of weight that the lanes count in, and drops the rows that weigh less.
  void prepare(const Matrix<Pattern>& matrix, Rows rows, bool equal, Cost limit) {
    rows_.resize(rows.size());
    units_.assign(rows.size(), 1);
    units_[0] = 0;
    unit_ = matrix.weights[rows.back()];
    total_ = rows.size() - 1;
    if (equal) return;

    // Any weight that reaches the limit rules a guess out, so capping it there loses nothing and
    // leaves more bits for the light words. The first row never overlaps.
    Cost capped = 0;
    for (Row row : rows.subspan(1)) capped += std::min(matrix.weights[row], limit);
    const int shift = std::bit_width(uint64_t(capped / kMostUnits));
    unit_ = Cost{1} << shift;
    total_ = 0;
    for (size_t i = 1; i < rows.size(); ++i) {
      units_[i] = std::min(matrix.weights[rows[i]], limit + unit_ - 1) >> shift;
      if (!units_[i] || total_ + units_[i] >= kMostUnits) {
        rows_.resize(i);
        return;
      }
      total_ += units_[i];
    }
  }

  template <class Tally, auto Kernel>
  void sweep(const Scan& scan, Cost limit) {
    const auto& [matrix, rows, columns, visit] = scan;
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
      Tally tally;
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
    assert(size <= kMostForWidePairs);
    Block seen[kMostForWidePairs];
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

  // Keeps a set of 256 bits in each lane, for the patterns seen so far. Linear in the rows.
  template <bool Equal>
  LaneSet by_bits(size_t first, LaneSet lanes, Shorts limit, WeightTally& tally) {
    static constexpr uint8_t kLow[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static constexpr uint8_t kHigh[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
    static constexpr uint8_t kBitsIn[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    // As many groups of sixteen patterns at once as there are registers for.
    constexpr int kGroups = kVectorBytes == 64 ? 8 : 4;
    const size_t size = rows_.size();
    meter_.check();
    Bytes distinct = {};
    for (uint8_t base = 0; base < 16; base += kGroups) {
      Bytes seen[2 * kGroups] = {};
      for (size_t i = 0; i < size; ++i) {
        const Bytes patterns = load_bytes(rows_[i] + first);
        __builtin_prefetch(rows_[i] + first + 128, 0, 2);
        const Bytes low = look_up(kLow, patterns & 15), high = look_up(kHigh, patterns & 15);
        const Bytes group = (patterns >> 4) - base;
        Bytes old_low = {}, old_high = {};
#pragma GCC unroll 8
        for (uint8_t g = 0; g < kGroups; ++g) {
          const Bytes here = Bytes(group == g);
          if (!Equal) {
            old_low |= seen[2 * g] & here;
            old_high |= seen[2 * g + 1] & here;
          }
          seen[2 * g] |= low & here;
          seen[2 * g + 1] |= high & here;
        }
        if (!Equal) tally.add(Bytes(((old_low & low) | (old_high & high)) != 0), units_[i]);
      }
      if (Equal)
        for (Bytes bits : seen)
          distinct += look_up(kBitsIn, bits & 15) + look_up(kBitsIn, bits >> 4);
    }
    if (Equal) tally.set(size, distinct);
    return tally.below(limit) & lanes;
  }

  // Writes each row's weight under its pattern, the heaviest last, so that the table's sum is the
  // weight that does not overlap. Linear in the rows, and a lane at a time.
  LaneSet by_table(size_t first, LaneSet lanes, Shorts limit, WeightTally& tally) {
    constexpr size_t kHalf = kVectorBytes / 2;
    meter_.check();
    const Pattern* const* rows = rows_.data();
    const uint16_t* units = units_.data();
    auto* const table = heaviest_;
    for (size_t i = rows_.size(); i-- > 0;) {
      const Pattern* patterns = rows[i] + first;
      const uint16_t weight = units[i];
#pragma GCC unroll 64
      for (size_t lane = 0; lane < kVectorBytes; ++lane)
        table[patterns[lane]][lane % 2 * kHalf + lane / 2] = weight;
    }
    Shorts even = {}, odd = {};
    for (size_t pattern = 0; pattern < kBytePatterns; ++pattern) {
      Shorts halves[2];
      std::memcpy(halves, table[pattern], sizeof halves);
      even += halves[0];
      odd += halves[1];
    }
    std::memset(table, 0, sizeof heaviest_);
    tally.set_rest(total_, even, odd);
    return tally.below(limit) & lanes;
  }

  Meter& meter_;
  alignas(64) uint16_t heaviest_[kBytePatterns][kVectorBytes] = {};
  std::vector<const Pattern*> rows_;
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
