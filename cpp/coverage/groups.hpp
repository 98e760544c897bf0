// The groups of answers that some fixed guesses cannot tell apart, and what one more guess leaves.
//
// The cost of a grouping is the sum, over its groups, of weight times (answers - 1): the expected
// answers left, less the one that always is, times the whole weight.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace bitsleft::coverage {

inline constexpr uint64_t kNoBound = UINT64_MAX;

template <class Pattern>
struct Table {
  const Pattern* patterns;  // a row a guess; the searches are quickest with good guesses first
  size_t guesses, answers;
  const uint64_t* weights;  // null when they are equal; times `answers`, their sum fits 56 bits

  const Pattern* row(size_t guess) const { return patterns + guess * answers; }
};

// Only groups of two or more, since an answer on its own costs nothing.
struct Groups {
  std::vector<uint32_t> members;
  struct Extent {
    uint32_t begin, size;
  };
  std::vector<Extent> extents;  // largest first

  std::span<const uint32_t> operator[](Extent extent) const {
    return {members.data() + extent.begin, extent.size};
  }

  // One group for each label that two answers share. The answers of a label stand together.
  static Groups of(std::span<const uint32_t> labels) {
    Groups groups;
    for (uint32_t answer = 0; answer < labels.size(); ++answer) {
      if (answer == 0 || labels[answer] != labels[answer - 1])
        groups.extents.push_back({answer, 0});
      groups.members.push_back(answer);
      ++groups.extents.back().size;
    }
    groups.tidy();
    return groups;
  }

  void tidy() {
    std::erase_if(extents, [](Extent extent) { return extent.size < 2; });
    std::sort(extents.begin(), extents.end(), [](Extent a, Extent b) {
      return a.size != b.size ? a.size > b.size : a.begin < b.begin;
    });
  }
};

template <class Pattern>
class Splitter {
 public:
  explicit Splitter(const Table<Pattern>& table)
      : table_(table), counts_(kPatterns), weights_(table.weights ? kPatterns : 0) {}

  Groups split(const Groups& groups, size_t guess) {
    const Pattern* row = table_.row(guess);
    Groups parts;
    parts.members.resize(table_.answers);
    uint32_t filled = 0;
    for (const auto extent : groups.extents) {
      // A counting sort. A count turns into the place to write, marked so as to be told from one.
      constexpr uint32_t kPlaced = 1u << 31;
      for (const uint32_t answer : groups[extent]) ++counts_[row[answer]];
      for (const uint32_t answer : groups[extent]) {
        uint32_t& cell = counts_[row[answer]];
        if (cell < kPlaced) {
          parts.extents.push_back({filled, cell});
          const uint32_t size = cell;
          cell = kPlaced + filled;
          filled += size;
        }
        parts.members[cell - kPlaced] = answer;
        ++cell;
      }
      clear(groups[extent], row);
    }
    parts.tidy();
    return parts;
  }

  // The cost once `guess` has split the groups, or some number above `bound` if it is above that.
  uint64_t cost(const Groups& groups, size_t guess, uint64_t bound) {
    const Pattern* row = table_.row(guess);
    uint64_t cost = 0;
    for (const auto extent : groups.extents) {
      // An answer never lowers the cost, so a part of the sum can refute a guess; and the largest
      // groups, which come first, refute soonest.
      const auto group = groups[extent];
      size_t seen = 0;
      while (seen < group.size() && cost <= bound) {
        const auto part = group.subspan(seen, std::min<size_t>(64, group.size() - seen));
        cost += table_.weights ? add_weighted(part, row) : add_equal(part, row);
        seen += part.size();
      }
      clear(group.first(seen), row);
      if (cost > bound) break;
    }
    return cost;
  }

  uint64_t work = 0;  // answers looked at

 private:
  static constexpr size_t kPatterns = size_t{1} << 8 * sizeof(Pattern);

  uint64_t add_equal(std::span<const uint32_t> answers, const Pattern* row) {
    uint32_t* counts = counts_.data();
    uint64_t pairs = 0;
    for (const uint32_t answer : answers) {
      uint32_t& count = counts[row[answer]];
      pairs += count;
      ++count;
    }
    return 2 * pairs;
  }

  uint64_t add_weighted(std::span<const uint32_t> answers, const Pattern* row) {
    uint64_t cost = 0;
    for (const uint32_t answer : answers) {
      const Pattern pattern = row[answer];
      const uint64_t weight = table_.weights[answer];
      cost += weights_[pattern] + weight * counts_[pattern];
      ++counts_[pattern];
      weights_[pattern] += weight;
    }
    return cost;
  }

  void clear(std::span<const uint32_t> answers, const Pattern* row) {
    work += answers.size();
    if (answers.size() * 16 > kPatterns) {
      std::fill(counts_.begin(), counts_.end(), 0);
      std::fill(weights_.begin(), weights_.end(), 0);
      return;
    }
    for (const uint32_t answer : answers) counts_[row[answer]] = 0;
    if (!table_.weights) return;
    for (const uint32_t answer : answers) weights_[row[answer]] = 0;
  }

  const Table<Pattern> table_;
  std::vector<uint32_t> counts_;   // by pattern, zero between calls
  std::vector<uint64_t> weights_;  // likewise
};

// Guesses, and the cost that they leave.
struct Choice {
  uint64_t cost = kNoBound;
  std::vector<uint32_t> guesses;
};

}  // namespace bitsleft::coverage
