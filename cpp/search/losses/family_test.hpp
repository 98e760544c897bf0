// Settles whether a family has a sure win, as a small set cover.
//
// The tiles of a letter depend only on where that letter stands. So a guess gives all the words of
// a family one pattern, except those whose own letter it tests, and each of those is then alone.
// Only the untested words stay together, in whatever order the guesses come. A win in k guesses is
// sure just if k - 1 of them test all the words but one.
//
// Any word counts as a guess here, so a loss is one in every mode and under any terms. It is one
// too for every set that holds the family, since a strategy for the set is one for the family.
#pragma once

#include <unordered_set>

#include "search/bounds/guess_filter.hpp"
#include "search/losses/families.hpp"

namespace bitsleft::search {

class FamilyTest {
 public:
  FamilyTest(const Problem& problem, Meter& meter, Families& families)
      : problem_(problem), meter_(meter), families_(families) {}

  // Returns true if a family of the set has no sure win. It looks only at the risky ones.
  template <class Pattern>
  bool refutes(const Set<Pattern>& set) {
    find_risky(set, set.left);
    return std::ranges::any_of(parts_, [&](Part part) { return loses(part, set.left); }) &&
           takes(Shortcut::kFamilies);
  }

  // Whether the set has a family large enough to make a loss likely.
  template <class Pattern>
  bool is_risky(const Set<Pattern>& set) {
    find_risky(set, set.left);
    return !parts_.empty();
  }

  // Drops the choices that leave such a family in a bucket.
  template <class Pattern>
  void drop_losers(const Set<Pattern>& set, std::vector<Choice>& choices) {
    find_risky(set, set.left - 1);
    for (Part part : parts_) {
      if (!loses(part, set.left - 1) || !takes(Shortcut::kFamilies)) continue;
      meter_.spend(5 * choices.size());
      std::erase_if(choices, [&](Choice choice) {
        return loses(untested(part, set.matrix->words[choice.column]), set.left - 1);
      });
    }
  }

  // Adds to each choice's floor a measure of how much of the families it leaves together.
  template <class Pattern>
  void add_crowding(const Set<Pattern>& set, std::vector<Choice>& choices) {
    families_.parts_of(set, kLeastCrowded, parts_);
    for (Part part : parts_) {
      meter_.spend(2 * choices.size());
      for (Choice& choice : choices) {
        const Cost size = untested(part, set.matrix->words[choice.column]).size();
        choice.floor += size * size * size;
      }
    }
  }

 private:
  using Members = Families::Members;
  using Part = Families::Part;
  static constexpr size_t kKnownBits = tuned(15, 4), kLeastCrowded = tuned(6, 3);

  // What the guesses test of one family.
  struct Tests {
    std::vector<Members> by_feature;
    std::vector<Members> widest;  // those of single guesses that lie in no other's
  };

  template <class Pattern>
  void find_risky(const Set<Pattern>& set, int left) {
    parts_.clear();
    if (problem_.prices.loss == kImpossible && set.left != kNoLimit && left >= 3 &&
        set.size() >= least_risky(left) && is_on(Shortcut::kFamilies) && any_family_loses(left))
      families_.parts_of(set, least_risky(left), parts_);
  }

  // A family of fewer words than twice the guesses seldom loses.
  static size_t least_risky(int left) { return tuned(2 * left, left + 1); }

  // On most lists no family loses with over three guesses left, and then no set needs a look.
  bool any_family_loses(int left) {
    if (left > int(Families::kMostWords)) return false;
    std::optional<bool>& known = any_loses_[left];
    const std::vector<Families::Family>& all = families_.all();
    for (uint32_t family = 0; !known; ++family) {
      const size_t size = family < all.size() ? all[family].words.size() : 0;
      if (size < least_risky(left)) {
        known = false;
      } else if (loses({family, ~Members{0} >> (32 - size)}, left)) {
        known = true;
      }
    }
    return *known;
  }

  Part untested(Part part, Word guess) {
    return {part.family, part.members & ~tested(tests_of(part.family), guess)};
  }

  Members tested(const Tests& tests, Word guess) const {
    Members members = 0;
    for (Features::Id id : std::span(problem_.features.of(guess), problem_.words.length))
      members |= tests.by_feature[id];
    return members;
  }

  bool loses(Part part, int left) {
    const int size = part.size();
    if (size <= left || left == 1) return size > left;
    if (known_.empty()) known_.resize(size_t{1} << kKnownBits);
    const uint64_t name = (uint64_t{part.family} << 5 | left) << 32 | part.members;
    uint64_t& known = known_[name * 0x9e3779b97f4a7c15 >> (64 - kKnownBits)];
    if (known >> 1 != name) known = name << 1 | !covers(part, left - 1);
    return known & 1;
  }

  // Whether so many guesses can test all the words but one. The one that tests the most may as well
  // come first, and it tests its share at least.
  bool covers(Part part, int guesses) {
    const std::vector<Members>& widest = tests_of(part.family).widest;
    const int share = (part.size() - 2) / guesses + 1;
    for (int count = problem_.words.length; count >= share; --count) {
      meter_.spend(10 + widest.size());
      for (Members members : widest)
        if (std::popcount(members & part.members) == count &&
            !loses({part.family, part.members & ~members}, guesses))
          return true;
    }
    return false;
  }

  const Tests& tests_of(uint32_t family) {
    tests_.resize(families_.all().size());
    if (tests_[family].widest.empty()) tests_[family] = study(families_.all()[family]);
    return tests_[family];
  }

  // A guess tests a word if it has the word's own letter in the open place, or more copies of that
  // letter than the shared places account for.
  Tests study(const Families::Family& family) {
    const Features& features = problem_.features;
    const Words words = problem_.words;
    meter_.spend(8 * words.count);
    Tests tests{std::vector<Members>(features.count()), {}};
    for (size_t member = 0; member < family.words.size(); ++member) {
      const uint8_t *word = words[family.words[member]], letter = word[family.place];
      const int copies = std::count(word, word + words.length, letter);
      for (Features::Id id = features.first(letter); id < features.first(letter + 1); ++id)
        if (features.places(id) >> family.place & 1 || std::popcount(features.places(id)) >= copies)
          tests.by_feature[id] |= Members{1} << member;
    }

    std::vector<Members> by_count[kMaxLength + 1];
    for (Word guess = 0; guess < words.count; ++guess) {
      const Members members = tested(tests, guess);
      by_count[std::popcount(members)].push_back(members);
    }
    std::unordered_set<Members> covered;
    for (int count = words.length; count > 0; --count) {
      for (Members members : by_count[count]) {
        if (covered.contains(members)) continue;
        tests.widest.push_back(members);
        for (Members some = members; some; some = (some - 1) & members) covered.insert(some);
      }
    }
    return tests;
  }

  const Problem& problem_;
  Meter& meter_;
  Families& families_;
  std::vector<Tests> tests_;     // by family, each made when it is first needed
  std::vector<uint64_t> known_;  // some of the results of `loses`, each below its name
  std::vector<Part> parts_;
  std::array<std::optional<bool>, Families::kMostWords + 1> any_loses_;  // by guesses left
};

}  // namespace bitsleft::search
