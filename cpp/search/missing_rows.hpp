// The rows that a matrix has no room for, computed when a scan needs them.
//
// A search stays within one bucket for a long while, so the latest rows are kept. Every pattern is
// the one that would have been stored, and so no result, and no count of work, depends on this.
#pragma once

#include "search/matrix.hpp"

namespace bitsleft::search {

template <class Pattern>
class MissingRows {
 public:
  // Points `out` at each row's patterns from column `first` on. Returns the column where they end.
  size_t bring(const Matrix<Pattern>& matrix, Rows rows, size_t first, const Pattern** out) {
    for (; !rows.empty() && matrix.stores(rows[0]); rows = rows.subspan(1))
      *out++ = matrix.row(rows[0]) + first;
    if (rows.size() * matrix.stride() > kRoom) return bring_strip(matrix, rows, first, out);

    const auto is_new = [&](Row row) { return !kept_[row]; };
    if (filling_ != matrix.filling() ||
        used_ + std::ranges::count_if(rows, is_new) * matrix.stride() > kRoom) {
      patterns_.resize(kRoom);
      kept_.assign(matrix.rows(), nullptr);
      filling_ = matrix.filling();
      used_ = 0;
    }
    for (Row row : rows) {
      if (is_new(row)) {
        kept_[row] = &patterns_[used_];
        used_ += matrix.stride();
        matrix.compute_row(row, 0, matrix.columns(), kept_[row]);
      }
      *out++ = kept_[row] + first;
    }
    return matrix.columns();
  }

 private:
  static constexpr size_t kRoom = tuned(12'000'000, 256);

  // Of so many rows, only some of the columns fit at a time.
  size_t bring_strip(const Matrix<Pattern>& matrix, Rows rows, size_t first, const Pattern** out) {
    // A narrow strip stays in the processor's cache until it is scanned.
    constexpr size_t kWidth = 64;
    const size_t end = std::min(first + kWidth, matrix.columns());
    strip_.resize(rows.size() * kWidth);
    for (size_t i = 0; i < rows.size(); ++i) {
      matrix.compute_row(rows[i], first, end, &strip_[i * kWidth]);
      out[i] = &strip_[i * kWidth];
    }
    return end;
  }

  std::vector<Pattern> patterns_, strip_;
  std::vector<Pattern*> kept_;  // by row
  size_t used_ = 0;
  uint64_t filling_ = 0;
};

}  // namespace bitsleft::search
