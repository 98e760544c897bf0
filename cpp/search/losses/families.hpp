// The families among the answers: words that differ in one place only, such as ?ILLS.
//
// They are what makes a set hard. Which of them are looked at is only ever a matter of speed.
#pragma once

#include "search/sets/problem.hpp"

namespace bitsleft::search {

class Families {
 public:
  // A bit for each word of a family, which keeps only so many of its heaviest.
  using Members = uint32_t;
  static constexpr size_t kMostWords = tuned(32, 7);

  struct Family {
    int place;
    std::vector<Word> words;
  };

  // The members of a family that a set holds.
  struct Part {
    uint32_t family;
    Members members;

    size_t size() const { return std::popcount(members); }
  };

  Families(const Problem& problem, Meter& meter) : problem_(problem), meter_(meter) {}

  // The largest first.
  const std::vector<Family>& all() {
    if (starts_.empty()) find_all();
    return families_;
  }

  // Lists the parts of `least` words or more.
  template <class Pattern>
  void parts_of(const Set<Pattern>& set, size_t least, std::vector<Part>& parts) {
    parts.clear();
    if (set.size() < least || all().empty() || families_[0].words.size() < least) return;
    for (Row row : set.rows) {
      for (Part own : of(set.matrix->words[row])) {
        if (families_[own.family].words.size() < least) break;
        if (!tallies_[own.family]) parts.push_back(own);
        tallies_[own.family] |= own.members;
      }
    }
    for (Part& part : parts) part.members = std::exchange(tallies_[part.family], 0);
    std::erase_if(parts, [&](Part part) { return part.size() < least; });
    meter_.spend(20 + 3 * set.size());
  }

  // Leaves `count` of a set's rows, by dropping again and again the words with the least kin.
  template <class Pattern>
  void most_crowded(const Set<Pattern>& set, size_t count, std::vector<Row>& rows) {
    rows.assign(set.rows.begin(), set.rows.end());
    if (rows.size() <= count) return;
    all();
    const auto each_family = [&](Row row, auto&& visit) {
      for (Part own : of(set.matrix->words[row])) visit(tallies_[own.family]);
    };
    while (rows.size() > count) {
      meter_.spend(20 * rows.size());
      for (Row row : rows) each_family(row, [](uint32_t& size) { ++size; });
      by_kin_.clear();
      for (Row row : rows) {
        uint32_t kin = 0;
        each_family(row, [&](uint32_t size) { kin += size - 1; });
        by_kin_.push_back(~kin << 16 | row);
      }
      for (Row row : rows) each_family(row, [](uint32_t& size) { size = 0; });
      rows.resize(std::max(count, rows.size() * 3 / 4));
      std::nth_element(by_kin_.begin(), by_kin_.begin() + rows.size(), by_kin_.end());
      std::copy_n(by_kin_.begin(), rows.size(), rows.begin());
    }
    std::ranges::sort(rows);
  }

 private:
  static constexpr size_t kLeastWords = 3;

  // The families of an answer, the largest first, each with that answer as its only member.
  std::span<const Part> of(Word answer) const {
    return {memberships_.data() + starts_[answer], memberships_.data() + starts_[answer + 1]};
  }

  void find_all() {
    const Words words = problem_.words;
    std::vector<Word> order(problem_.answers);
    for (int place = 0; place < words.length; ++place) {
      const auto compare = [&](Word a, Word b) {
        const int before = std::memcmp(words[a], words[b], place), rest = place + 1;
        return before ? before : std::memcmp(words[a] + rest, words[b] + rest, words.length - rest);
      };
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, [&](Word a, Word b) { return compare(a, b) < 0; });
      for (auto first = order.begin(); first != order.end();) {
        const auto end =
            std::find_if(first, order.end(), [&](Word w) { return compare(*first, w); });
        const size_t size = std::min<size_t>(end - first, kMostWords);
        if (size >= kLeastWords) families_.push_back({place, {first, first + size}});
        first = end;
      }
    }
    std::ranges::stable_sort(families_, std::greater(),
                             [](const Family& family) { return family.words.size(); });
    tallies_.resize(families_.size());

    starts_.assign(problem_.answers + 2, 0);
    for (const Family& family : families_)
      for (Word word : family.words) ++starts_[word + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    memberships_.resize(starts_.back());
    for (uint32_t family = 0; family < families_.size(); ++family)
      for (Members bit = 1; Word word : families_[family].words)
        memberships_[starts_[word + 1]++] = {family, std::exchange(bit, bit << 1)};
  }

  const Problem& problem_;
  Meter& meter_;
  std::vector<Family> families_;
  std::vector<Part> memberships_;
  std::vector<uint32_t> starts_;   // in `memberships_`, by answer
  std::vector<uint32_t> tallies_;  // by family; zero between calls
  std::vector<uint32_t> by_kin_;
};

}  // namespace bitsleft::search
