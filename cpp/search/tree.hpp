// Writes out the strategy behind a cost.
//
// The table holds costs and no guesses, since which thread stored a guess would show in the tree.
// Each set instead takes the first guess, in a fixed order, that reaches the set's cost.
#pragma once

#include <tuple>

#include "search/beam.hpp"
#include "search/search.hpp"
#include "search/solver.hpp"

namespace bitsleft::search {

template <class Pattern>
class TreeWriter {
 public:
  TreeWriter(Solver<Pattern>& solver, Ranks ranks)
      : solver_(solver), space_(solver.space), ranks_(ranks) {}

  // The optimal strategy after a guess or, given a `beam`, the one that it finds. The guess must
  // have a sure win, if one is demanded.
  std::vector<Branch> write(const Set<Pattern>& set, Column column, const Matrix<Pattern>* below,
                            Beam<Pattern>* beam) {
    play(set, column, below, {0, 0, beam});
    return std::move(branches_);
  }

  // A strategy that takes no search, and may lose games. Each set plays the best of its likeliest
  // few words, which are legal in every mode.
  std::vector<Branch> sketch(const Set<Pattern>& set, std::optional<Column> first) {
    sketching_ = true;
    return write(set, first ? *first : likely_guess(set), set.matrix, nullptr);
  }

 private:
  static constexpr size_t kLikelyFew = 24;

  // Where a branch hangs, and the beam that chooses the guesses from there on, if any.
  struct Place {
    uint32_t parent, pattern;
    Beam<Pattern>* beam;
  };

  void play(const Set<Pattern>& set, Column column, const Matrix<Pattern>* below, Place place) {
    const uint32_t self = branches_.size(),
                   all_green = pattern_count(space_.problem.words.length) - 1;
    branches_.push_back({place.parent, place.pattern, set.matrix->words[column], set.has(column)});
    const auto split = space_.splits.borrow();
    space_.splitter.template split<1>(set, column, kImpossible, below, *split);
    for (const Set<Pattern>& bucket : split->buckets)
      if (bucket.clue.pattern != all_green) choose(bucket, {self, bucket.clue.pattern, place.beam});
  }

  void choose(Set<Pattern> set, Place place) {
    if (set.size() <= 2) {
      const Terms& terms = space_.problem.terms;
      const auto order = [&](Row row) {
        const Word word = set.matrix->words[row];
        return std::tuple(!(set.left == 1 && terms.is_guarded(word)), !terms.allow(set, row),
                          -set.matrix->weights[row], ranks_[word]);
      };
      const Row row = order(set.rows[0]) < order(set.rows.back()) ? set.rows[0] : set.rows.back();
      return play(set, row, set.matrix, place);
    }

    if (sketching_) return play(set, likely_guess(set), set.matrix, place);

    space_.recall(set);
    if (const std::optional<Column> column = recorded(set, place.beam))
      return play(set, *column, set.matrix, place);
    // Wherever the work of proving is done, or is slight, perfect play takes over from a beam.
    if (set.bound.exact() || set.size() < space_.kLeastToStore) place.beam = nullptr;
    const auto guesses = space_.guess_lists.borrow();
    const Column column =
        place.beam ? best_guess(*place.beam, set, *guesses) : best_guess(solver_, set, *guesses);
    play(guesses->set, column, guesses->set.matrix, place);
  }

  Column likely_guess(const Set<Pattern>& set) {
    std::vector<Choice> choices;
    for (Row row : set.rows.first(std::min(set.size(), kLikelyFew)))
      choices.push_back(
          {space_.filter.overlap_of(set, row).weight - set.matrix->weights[row], row});
    return std::min_element(choices.begin(), choices.end())->column;
  }

  // A beam runs on one thread, so it can afford to record its guesses. Ultra mode has no use for
  // them, since it needs each set's own matrix anyway.
  std::optional<Column> recorded(const Set<Pattern>& set, const Beam<Pattern>* beam) const {
    if (!beam || set.bound.exact() || space_.problem.mode == Mode::kUltra) return std::nullopt;
    const std::optional<Word> word = beam->chosen(set);
    const std::vector<Word>& words = set.matrix->words;
    const auto at = word ? std::find(words.begin(), words.end(), *word) : words.end();
    return at == words.end() ? std::nullopt : std::optional(Column(at - words.begin()));
  }

  // Some guess reaches an exact cost. If none does, the search is wrong, and no other will do.
  Column best_guess(Solver<Pattern>& solver, const Set<Pattern>& set, GuessList<Pattern>& guesses) {
    const Cost cost = solver.solve(set, kImpossible);
    return found(first_below(solver, set, cost + 1, guesses));
  }

  // A beam may have met this set before, with other guesses to choose from, and then any win will
  // do. Its tree claims no cost: the caller counts that.
  Column best_guess(Beam<Pattern>& beam, const Set<Pattern>& set, GuessList<Pattern>& guesses) {
    const Cost cost = beam.solve(set, kImpossible);
    const std::optional<Column> column = first_below(beam, set, cost + 1, guesses);
    return column ? *column : found(first_below(beam, set, kImpossible, guesses));
  }

  static Column found(std::optional<Column> column) {
    if (!column) throw Inconsistent("no guess reaches the cost that it found for a set");
    return *column;
  }

  template <class Searcher>
  std::optional<Column> first_below(Searcher& searcher, const Set<Pattern>& set, Cost cutoff,
                                    GuessList<Pattern>& guesses) {
    assert(cutoff <= kImpossible);
    space_.list(set, cutoff, guesses);
    const auto later = [&](Choice a, Choice b) {
      return std::pair(a.floor, ranks_[guesses.word_of(a)]) >
             std::pair(b.floor, ranks_[guesses.word_of(b)]);
    };
    std::vector<Choice>& heap = guesses.choices;
    std::make_heap(heap.begin(), heap.end(), later);
    for (; !heap.empty(); heap.pop_back()) {
      std::pop_heap(heap.begin(), heap.end(), later);
      if (searcher.after(guesses.set, heap.back().column, cutoff) < cutoff)
        return heap.back().column;
    }
    return std::nullopt;
  }

  Solver<Pattern>& solver_;
  Workspace<Pattern>& space_;
  Ranks ranks_;
  bool sketching_ = false;
  std::vector<Branch> branches_;
};

}  // namespace bitsleft::search
