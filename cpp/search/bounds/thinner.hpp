// Gives a set a matrix of its own, without the guesses that neither it nor its buckets can need.
//
// A guess that is illegal now stays so. One that the terms allow only as an answer is of no use
// unless it is one of the set's words. dominance.hpp argues for the rest.
#pragma once

#include "search/bounds/dominance.hpp"
#include "search/sets/problem.hpp"

namespace bitsleft::search {

template <class Pattern>
class Thinner {
 public:
  Thinner(const Problem& problem, Meter& meter) : problem_(problem), meter_(meter) {}

  // Returns the same set, as the `rows` of `matrix`.
  Set<Pattern> with_own_matrix(const Set<Pattern>& set, Matrix<Pattern>& matrix,
                               std::vector<Row>& rows, Word* dominators = nullptr) {
    const Matrix<Pattern>& old = *set.matrix;
    assert(&old != &matrix);
    matrix.words.clear();
    matrix.weights.clear();
    matrix.keys.clear();
    for (Row row : set.rows) {
      matrix.words.push_back(old.words[row]);
      matrix.weights.push_back(old.weights[row]);
      matrix.keys.push_back(old.keys[row]);
    }
    take_probes(problem_, set, probes_);
    probes_.list(guesses_);
    for (Word& guess : guesses_) guess = old.words[guess];
    std::erase_if(guesses_, [&](Word guess) { return !problem_.terms.is_free(guess); });
    meter_.spend(2000 + 15 * guesses_.size());
    if (problem_.mode == Mode::kNormal && problem_.terms.parts_are_easier() &&
        takes(Shortcut::kDominance))
      dominance_.thin(problem_.features, matrix.words, guesses_, dominators);
    if (problem_.mode == Mode::kHard && takes(Shortcut::kDuplicates))
      duplicates_.thin(problem_.words, matrix.words, guesses_, dominators);
    matrix.words.insert(matrix.words.end(), guesses_.begin(), guesses_.end());
    meter_.spend(set.size() * matrix.columns() / 8);
    matrix.fill(problem_.features, problem_.matrix_room, problem_.ceiling_room, meter_.watch);

    rows.resize(set.size());
    std::iota(rows.begin(), rows.end(), 0);
    Set<Pattern> moved = set;
    moved.matrix = &matrix;
    moved.rows = rows;
    moved.clue = {};
    return moved;
  }

 private:
  const Problem& problem_;
  Meter& meter_;
  ColumnSet probes_;
  std::vector<Word> guesses_;
  Dominance dominance_;
  Duplicates duplicates_;
};

}  // namespace bitsleft::search
