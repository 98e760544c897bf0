// The rows that a matrix has no room for, computed when a scan needs them.
//
// Every pattern is the one that would have been stored, and so no result, and no count of work,
// depends on this.
#pragma once

#include "search/kernels/matrix.hpp"

namespace bitsleft::search {

template <class Pattern>
class MissingRows {
 public:
  // Points `out` at each row's patterns from column `first` on. Returns the column where they end.
  size_t bring(const Matrix<Pattern>& matrix, Rows rows, size_t first, const Pattern** out) {
    for (; !rows.empty() && matrix.stores(rows[0]); rows = rows.subspan(1))
      *out++ = matrix.row(rows[0]) + first;
    const size_t end = std::min(first + kWidth, matrix.columns());
    if (strip_.size() < rows.size() * kWidth) strip_.resize(rows.size() * kWidth);
    matrix.compute_rows(rows, first, end, strip_.data(), kWidth);
    for (size_t i = 0; i < rows.size(); ++i) out[i] = &strip_[i * kWidth];
    return end;
  }

 private:
  // A narrow strip stays in the processor's cache until it is scanned.
  static constexpr size_t kWidth = 64;

  std::vector<Pattern> strip_;
};

}  // namespace bitsleft::search
