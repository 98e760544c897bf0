// Asks only whether a set has a sure win, which takes far less than to count its guesses.
//
// A part of a set that has none is a trap. In normal mode a trap refutes every set that holds it,
// and every guess that leaves it together. So the search looks first at the most crowded words,
// which make the smallest traps. A win that it finds is only a hint: nothing rests on it.
#pragma once

#include "search/bounds/thinner.hpp"
#include "search/losses/family_test.hpp"
#include "search/losses/inseparable.hpp"
#include "search/losses/old_traps.hpp"
#include "search/support/scratch.hpp"

namespace bitsleft::search {

template <class Pattern>
class LossSearch {
 public:
  using Answers = Set<Pattern>;

  LossSearch(Problem& problem, Meter& meter, Splitter<Pattern>& splitter,
             GuessFilter<Pattern>& filter, Thinner<Pattern>& thinner, Families& families,
             FamilyTest& family_test, Inseparables<Pattern>& inseparables)
      : problem_(problem),
        meter_(meter),
        splitter_(splitter),
        filter_(filter),
        thinner_(thinner),
        families_(families),
        family_test_(family_test),
        inseparables_(inseparables),
        old_traps_(problem, meter) {}

  // Returns a trap in the set, if so much work finds one.
  const std::vector<Word>* find_trap(const Answers& set, uint64_t work) {
    if (!applies(set) || !takes(Shortcut::kLossSearch)) return nullptr;
    if (const std::vector<Word>* old = old_traps_.find_in(set)) return old;
    until_ = meter_.work + work;
    Answers part = set;
    if (set.left == 3) {
      part.rows = old_traps_.widely_held_part(set);
      splitter_.weigh(part);
    }
    if (!(part.size() < set.size() && loses_whole(part, *steps_.borrow())) && !loses(set))
      return nullptr;
    old_traps_.add(trap_, set.left);
    return &trap_;
  }

  // The guess by which an earlier call found that the set wins, if the table still has it.
  std::optional<Word> winner(const Answers& set) const {
    const Bound entry = problem_.table.find(winner_key(set));
    return entry.exact() ? std::optional(Word(entry.cost)) : std::nullopt;
  }

 private:
  // Sizes of set, found by measurement.
  static constexpr size_t kLeastToList = tuned(60, 8), kLeastCrowded = 4;

  struct Step {
    Matrix<Pattern> matrix;
    std::vector<Row> rows, crowded;
    std::vector<Choice> choices;
    std::vector<Families::Part> parts;
    std::vector<std::pair<Cost, size_t>> by_ease;
    ColumnSet standing;
    Split<Pattern> split;
    std::vector<Pattern> computed[2];
  };

  // In the other modes a bucket's legal guesses depend on the guess that made it.
  bool applies(const Answers& set) const {
    return set.left >= 3 && set.left != kNoLimit && problem_.mode == Mode::kNormal &&
           problem_.prices.loss == kImpossible && problem_.terms.parts_are_easier();
  }

  static Key winner_key(const Answers& set) { return set.key + key_of(KeyPart::kWinner, 0); }

  bool is_tired() const { return meter_.work > until_; }

  // If true, the proof is in `trap_`. False proves nothing: the search may be tired, or may
  // have won by a guess that the terms bar.
  bool loses(const Answers& set) {
    if (set.size() <= size_t(set.left) || winner(set)) return false;
    const auto step = steps_.borrow();
    Answers part = set;
    for (size_t size = least_trap(set.left); size * 3 / 2 < set.size() && !is_tired(); size *= 3) {
      if (!takes(Shortcut::kCrowdedPart)) break;
      families_.most_crowded(set, size, step->crowded);
      part.rows = step->crowded;
      splitter_.weigh(part);
      if (loses_whole(part, *step)) return true;
    }
    return !is_tired() && loses_whole(set, *step);
  }

  // How many crowded words it mostly takes to lose, found by measurement.
  static size_t least_trap(int left) {
    return tuned<size_t>(left == 3 ? 32 : left == 4 ? 90 : 300, left + 2);
  }

  bool loses_whole(const Answers& set, Step& step) {
    const Bound known = problem_.table.find(set.key);
    if (known.cost < kImpossible) {
      if (known.exact() || winner(set)) return false;
      if (!family_test_.refutes(set)) {
        const std::optional<Word> guess = first_winner(set, step);
        if (is_tired()) return false;
        if (guess) {
          problem_.table.store(winner_key(set), {*guess, Proof::kExact}, set.size());
          return false;
        }
      }
      problem_.table.store(set.key, {kImpossible, Proof::kExact}, set.size());
    }
    return is_trap(set);
  }

  bool is_trap(const Answers& set) {
    trap_.clear();
    for (Row row : set.rows) trap_.push_back(set.matrix->words[row]);
    return true;
  }

  // Means nothing if the search is tired.
  std::optional<Word> first_winner(Answers set, Step& step) {
    const size_t least_for_own_matrix = tuned(set.left == 3 ? 100 : 30, 8);
    if (set.size() >= least_for_own_matrix && !set.has_own_matrix())
      set = thinner_.with_own_matrix(set, step.matrix, step.rows);
    const std::optional<Column> column =
        set.left == 3 ? inseparables_.winner(set) : try_each(set, step);
    return column ? std::optional(set.matrix->words[*column]) : std::nullopt;
  }

  std::optional<Column> try_each(const Answers& set, Step& step) {
    std::vector<Choice>& choices = step.choices;
    // A small set is seldom in doubt, so its best split comes before any list of the others.
    if (set.size() < kLeastToList) {
      filter_.list_best(set, kImpossible, 1, choices);
      if (!loses_after(set, choices[0].column, step)) return choices[0].column;
    }
    choices.clear();
    for (Column column = 0; column < set.matrix->columns(); ++column)
      choices.push_back({0, column});
    family_test_.drop_losers(set, choices);
    family_test_.add_crowding(set, choices);
    meter_.spend(30 * choices.size());
    std::sort(choices.begin(), choices.end());
    step.standing.take_all(set.matrix->columns());
    for (Choice choice : choices) {
      if (!step.standing.has(choice.column)) continue;
      if (!loses_after(set, choice.column, step)) return choice.column;
      drop_keepers_of_trap(*set.matrix, step);
    }
    return std::nullopt;
  }

  // A guess that tells nothing is never needed, so its trap is the whole set.
  bool loses_after(const Answers& set, Column column, Step& step) {
    ++meter_.guesses;
    meter_.spend(100 + 4 * set.size());
    splitter_.template split<3>(set, column, kImpossible, set.matrix, step.split);
    const std::vector<Answers>& buckets = step.split.buckets;
    if (step.split.tells_nothing_about(set)) return is_trap(set);
    // The buckets with the largest families are the likeliest to lose.
    step.by_ease.clear();
    for (size_t i = 0; i < buckets.size() && buckets[i].left != kNoLimit; ++i) {
      Cost ease = -Cost(buckets[i].size());
      families_.parts_of(buckets[i], kLeastCrowded, step.parts);
      for (Families::Part part : step.parts) {
        const Cost square = part.size() * part.size();
        ease -= square * square;
      }
      step.by_ease.emplace_back(ease, i);
    }
    std::ranges::sort(step.by_ease);
    return std::ranges::any_of(step.by_ease,
                               [&](auto next) { return loses(buckets[next.second]); });
  }

  void drop_keepers_of_trap(const Matrix<Pattern>& matrix, Step& step) {
    const auto answers = std::span(matrix.words).first(matrix.rows());
    const auto patterns_of = [&](Word word, std::vector<Pattern>& scratch) {
      return matrix.row(std::ranges::lower_bound(answers, word) - answers.begin(), scratch);
    };
    keepers_ = step.standing;
    const Pattern* pivot = patterns_of(trap_[0], step.computed[0]);
    for (Word word : trap_) {
      const Pattern* row = patterns_of(word, step.computed[1]);
      for (size_t block = 0; block < keepers_.blocks.size(); ++block)
        if (const size_t first = block * kVectorBytes; keepers_.blocks[block])
          keepers_.blocks[block] &=
              ~nonzero_lanes(load_block(row + first) ^ load_block(pivot + first));
    }
    step.standing.remove(keepers_);
    meter_.spend(trap_.size() * (20 + matrix.columns() / 128));
  }

  Problem& problem_;
  Meter& meter_;
  Splitter<Pattern>& splitter_;
  GuessFilter<Pattern>& filter_;
  Thinner<Pattern>& thinner_;
  Families& families_;
  FamilyTest& family_test_;
  Inseparables<Pattern>& inseparables_;
  OldTraps old_traps_;
  Scratch<Step> steps_;
  uint64_t until_ = 0;
  std::vector<Word> trap_;
  ColumnSet keepers_;
};

}  // namespace bitsleft::search
