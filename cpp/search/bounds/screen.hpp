// Finds the guesses whose overlap is below a limit. Three rules take out most of the others unseen.
#pragma once

#include "search/bounds/scan_plan.hpp"
#include "search/kernels/scanner.hpp"

namespace bitsleft::search {

template <class Pattern>
class Screen {
 public:
  Screen(const Problem& problem, Meter& meter, Scanner<Pattern>& scanner)
      : terms_(problem.terms), meter_(meter), scanner_(scanner) {}

  // Comes before the scans of a set. Returns whether it has guarded words, and so few guesses left
  // that they matter.
  bool note_guarded(const Set<Pattern>& set) {
    guarded_.clear();
    if (terms_.guard_at(set.left)) {
      for (Row row : set.rows)
        if (terms_.is_guarded(set.matrix->words[row])) guarded_.push_back(row);
    }
    return !guarded_.empty();
  }

  // As Overlaps::scan, in no order, and it uses `columns` up. There may be no `ceilings`.
  template <class Visit>
  void scan(const Set<Pattern>& set, ColumnSet& columns, const uint8_t* ceilings, bool limit_falls,
            Cost limit, Visit&& visit) {
    const auto note = [&](Column column, Cost overlap) {
      limit = visit(column, overlap);
      return limit;
    };
    keep_guarded_apart(*set.matrix, columns);
    if (ceilings && limit > 0 && takes(Shortcut::kCeilings)) {
      columns.keep_from(ceilings, least_reach(set, limit));
      if (limit_falls && plan::first_pass(columns, ceilings, least_reach(set, limit), part_)) {
        scanner_.scan(*set.matrix, set.rows, part_, limit, note);
        columns.remove(part_);
        columns.keep_from(ceilings, least_reach(set, limit));
      }
    }
    plan::each_sieve(set, columns, limit, [&](size_t count) { sieve(set, count, limit, columns); });
    scanner_.scan(*set.matrix, set.rows, columns, limit, note);
  }

 private:
  // A guess that leaves two guarded words together must lose one. An overlap would not show it,
  // since a guarded word may weigh next to nothing.
  void keep_guarded_apart(const Matrix<Pattern>& matrix, ColumnSet& columns) {
    const size_t count = std::min(guarded_.size(), plan::kMostKeptApart);
    if (count < 2) return;
    const Pattern* rows[plan::kMostKeptApart];
    for (size_t i = 0; i < count; ++i) rows[i] = matrix.row(guarded_[i], computed_[i]);
    for (size_t block = 0; block < columns.blocks.size(); ++block) {
      LaneSet& lanes = columns.blocks[block];
      for (size_t i = 1; i < count && lanes; ++i) {
        const auto patterns = load_block(rows[i] + block * kVectorBytes);
        Bytes nearest = splat(1);
        for (const Pattern* other : std::span(rows, i))
          nearest = lesser(nearest, patterns ^ load_block(other + block * kVectorBytes));
        lanes &= nonzero_lanes(nearest);
      }
    }
    meter_.spend(count * count * columns.span() / 256);
  }

  // To overlap by less than the limit, a guess must reach more than the rest of the weight. So one
  // whose ceiling is below this many steps is out.
  static uint8_t least_reach(const Set<Pattern>& set, Cost limit) {
    if (limit > set.weight) return 0;
    return std::min<Cost>((set.weight - limit) / set.matrix->reach_step() + 1, 255);
  }

  // A guess is out if it reaches the limit on the `count` heaviest words alone. A lighter word is
  // never the heaviest of a bucket that has one of those, so it only adds overlap.
  void sieve(const Set<Pattern>& set, size_t count, Cost limit, ColumnSet& columns) {
    part_ = columns;
    std::ranges::fill(columns.blocks, 0);
    scanner_.scan(*set.matrix, set.rows.first(count), part_, limit, [&](Column column, Cost) {
      columns.add(column);
      return limit;
    });
  }

  const Terms& terms_;
  Meter& meter_;
  Scanner<Pattern>& scanner_;
  ColumnSet part_;
  std::vector<Row> guarded_;
  std::vector<Pattern> computed_[plan::kMostKeptApart];
};

}  // namespace bitsleft::search
