// Scans some of a matrix's columns: where they lie, or side by side if they are few.
#pragma once

#include "search/kernels/overlap.hpp"

namespace bitsleft::search {

template <class Pattern>
class Scanner {
 public:
  Scanner(const Problem& problem, Meter& meter, Overlaps<Pattern>& overlaps)
      : problem_(problem), meter_(meter), overlaps_(overlaps) {}

  // As Overlaps::scan or Overlaps::count, and it pays for the work.
  template <auto Kernel = &Overlaps<Pattern>::scan, class Visit>
  void scan(const Matrix<Pattern>& matrix, Rows rows, const ColumnSet& columns, Cost limit,
            Visit&& visit) {
    const size_t size = rows.size(), live = columns.count();
    if (limit <= 0 || !live) return;
    size_t spread = std::min(64 * live, columns.span());
    const bool sparse = tuned(packed_work(size, live) < scan_work(size, spread), live % 2 == 1);
    if (!(sparse && takes(Shortcut::kPacking))) {
      (overlaps_.*Kernel)(matrix, rows, columns, limit, [&](Column column, Cost overlap) {
        limit = visit(column, overlap);
        if (limit <= 0) spread = std::min<size_t>(spread, column);
        return limit;
      });
      meter_.spend(scan_work(size, spread));
      return;
    }

    // A few columns far apart would leave most lanes idle, so their patterns are made afresh, side
    // by side.
    columns.list(listed_);
    answers_.resize(size);
    packed_.weights.resize(size);
    for (size_t i = 0; i < size; ++i) {
      answers_[i] = matrix.words[rows[i]];
      packed_.weights[i] = matrix.weights[rows[i]];
    }
    for (size_t row = packed_rows_.size(); row < size; ++row) packed_rows_.push_back(row);
    for (size_t first = 0; first < live && limit > 0; first += kPackedColumns) {
      const Column* batch = &listed_[first];
      const size_t count = std::min(kPackedColumns, live - first);
      meter_.spend(packed_work(size, count));
      packed_.words.resize(count);
      for (size_t i = 0; i < count; ++i) packed_.words[i] = matrix.words[batch[i]];
      packed_.fill(problem_.features, answers_.data(), meter_.watch);
      packed_columns_.take_all(count);
      (overlaps_.*Kernel)(packed_, Rows(packed_rows_).first(size), packed_columns_, limit,
                          [&](Column column, Cost overlap) {
                            limit = visit(batch[column], overlap);
                            return limit;
                          });
    }
  }

 private:
  static constexpr size_t kPackedColumns = tuned(256, 5);

  static uint64_t packed_work(size_t rows, size_t columns) {
    columns = round_up(columns, 64);
    return scan_work(rows, columns) + columns * (2 + rows * 3 / 32);
  }

  const Problem& problem_;
  Meter& meter_;
  Overlaps<Pattern>& overlaps_;
  ColumnSet packed_columns_;
  Matrix<Pattern> packed_;
  std::vector<Row> packed_rows_;
  std::vector<Column> listed_;
  std::vector<Word> answers_;
};

}  // namespace bitsleft::search
