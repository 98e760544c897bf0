// Turns a bound that the search has found into claims that the checker's few rules can follow.
//
// For each guess that a claim's floors leave standing, it picks bounds for the buckets that add up
// to the claim, and claims those in turn. The search only advises which bounds are true: if it is
// wrong, some guess is left over here, or else the checker finds one.
#pragma once

#include "search/certifying/traps.hpp"

namespace bitsleft::search {

template <class Pattern>
class Prover {
 public:
  using Answers = Set<Pattern>;
  using Worker = Solver<Pattern>;
  using Draft = Claims::Draft;

  // `whole` has every guess, each in the column of its number. `below` has the same rows.
  Prover(const Problem& problem, const Matrix<Pattern>& whole, const Matrix<Pattern>& below,
         Claims& claims, Progress progress)
      : problem_(problem), whole_(whole), below_(below), claims_(claims), progress_(progress) {}

  void prove(Worker& solver, const Goal& goal, int left) {
    Draft& root = claims_.add_listed(goal.answers, left, goal.bound);
    claims_.take_largest();
    if (goal.first) {
      refute(solver, root, set_of(solver, root), *goal.first, true);
    } else if (root.rows.size() > 2) {
      expand(solver, root);
    }
    for (auto drafts = claims_.take_largest(); !drafts.empty(); drafts = claims_.take_largest())
      solver.each(drafts.size(), true, [&](Worker& worker, size_t i) {
        if (drafts[i]->needs_claims()) expand(worker, *drafts[i]);
        return true;
      });
  }

 private:
  // A count of guesses and a size of set, found by measurement.
  static constexpr size_t kLeastToThin = tuned(100, 4), kLeastToShare = tuned(24, 4);
  // In a larger bucket, its own words show too little to be worth asking.
  static constexpr size_t kMostForOwnWords = 16;

  // A bucket's bounds, each of which is dearer to check than the one before.
  struct Part {
    Answers bucket;
    Cost free;       // needs no claim, or is claimed already
    Cost by_floors;  // needs one claim

    Cost bound() const { return bucket.bound.cost; }
  };

  Answers set_of(Worker& solver, Draft& draft) const {
    if (draft.parent) {
      std::vector<Pattern> scratch;
      const auto patterns = whole_.column(draft.clue.guess, draft.parent->rows, scratch);
      for (Row row : draft.parent->rows)
        if (patterns[row] == draft.clue.pattern) draft.rows.push_back(row);
    }
    Answers set{&whole_, draft.rows, 0, draft.left, draft.clue, draft.legal, {}, {}};
    solver.space.splitter.weigh(set);
    return set;
  }

  void expand(Worker& solver, Draft& draft) {
    GuessFilter<Pattern>& filter = solver.space.filter;
    const auto one = solver.space.guess_lists.borrow(), other = solver.space.guess_lists.borrow();
    GuessList<Pattern>*own = &*one, *spare = &*other;
    Answers set = set_of(solver, draft);
    if (draft.bound == kImpossible && problem_.mode == Mode::kNormal && set.left >= 3)
      return Trapper<Pattern>(solver, set, below_, claims_).refute_every_guess(progress_);
    // In ultra mode clues add up, so each of them takes guesses out of the matrix.
    for (const Draft* step = &draft; problem_.mode == Mode::kUltra && step->parent;
         step = step->parent) {
      std::swap(own, spare);
      set.clue = step->clue;
      set = solver.space.thinner.with_own_matrix(set, own->matrix, own->rows);
    }
    std::vector<Choice>& choices = own->choices;
    filter.list(set, draft.bound, choices);
    // The checker knows of dominance, but not of hard mode's duplicates.
    if (problem_.mode == Mode::kNormal && draft.parent && choices.size() >= kLeastToThin) {
      set = solver.space.thinner.with_own_matrix(set, own->matrix, own->rows);
      filter.list(set, draft.bound, choices);
    }
    std::sort(choices.begin(), choices.end());
    progress_.met += choices.size();
    solver.each(choices.size(), set.size() >= kLeastToShare, [&](Worker& worker, size_t i) {
      refute(worker, draft, set, choices[i].column, false);
      ++progress_.done;
      return true;
    });
  }

  // Makes the claims which show that a guess costs the draft's bound or more. One that tells
  // nothing needs none, unless it is the fixed first guess.
  void refute(Worker& solver, const Draft& draft, const Answers& set, Column column,
              bool is_fixed) {
    const auto split = solver.space.splits.borrow();
    const Matrix<Pattern>* below = set.matrix == &whole_ ? &below_ : set.matrix;
    solver.space.meter.spend(50 + 2 * set.size());
    Cost lacking = draft.bound -
                   solver.space.splitter.template split<3>(set, column, draft.bound, below, *split);
    if (lacking <= 0 || (!is_fixed && split->tells_nothing_about(set))) return;

    std::vector<Part> parts;
    const auto raise = [&](Part& part, Cost bound) {
      // No finite bound helps to show that there is no sure win.
      if (bound <= part.bound() || (draft.bound == kImpossible && bound < kImpossible)) return;
      lacking -= bound - part.bound();
      part.bucket.bound.cost = bound;
    };
    for (Answers& bucket : split->buckets) {
      Part& part = parts.emplace_back(Part{bucket, 0, 0});
      raise(part, std::max(claims_.claimed(bucket.key), by_own_words(solver, bucket)));
      part.free = part.by_floors = part.bound();
      if (lacking <= 0) return;
    }
    const auto wanted = [&](const Part& part, Cost gain) {
      return draft.bound == kImpossible ? kImpossible : part.bound() + gain;
    };
    for (Part& part : parts) {
      if (lacking <= 0) break;
      raise(part, least_floor(solver, part.bucket, wanted(part, lacking)));
      part.by_floors = part.bound();
    }

    const auto search = [&](Part& part, Cost gain) {
      const Cost cutoff = wanted(part, gain);
      raise(part, std::min(cutoff, solver.solve(part.bucket, cutoff)));
    };
    if (draft.bound < kImpossible) {
      // As in the search: if little is lacking, each bucket is asked for a share of it, and
      // otherwise the smallest are asked for all that they have.
      std::ranges::reverse(parts);
      double all = 0;
      for (const Part& part : parts) all += solver.promise(part.bucket);
      const bool little = lacking <= all * tuned(0.5, 50.0);
      for (auto part = parts.begin(); little && lacking > 0 && part != parts.end(); ++part) {
        const double own = solver.promise(part->bucket);
        search(*part, std::min<Cost>(lacking, lacking * own / std::max(all, own) + 1));
        all -= own;
      }
    }
    for (Part& part : parts)
      if (lacking > 0) search(part, lacking);
    if (lacking > 0) throw Inconsistent("a guess costs less than the bound that it proved");

    for (const Part& part : parts)
      if (part.bound() > part.free) claims_.claim(draft, part.bucket, part.bound(), part.by_floors);
  }

  // What the checker grants without a claim: the least floor of the bucket's own words, or that of
  // a guess which cannot win at once.
  Cost by_own_words(Worker& solver, const Answers& bucket) const {
    if (bucket.size() > kMostForOwnWords) return 0;
    const Floor floor(problem_.prices, bucket.weight, bucket.left);
    Cost least = floor(0, 0);
    for (Row row : bucket.rows) {
      const Cost guessed = bucket.matrix->weights[row];
      if (floor(guessed, 0) >= least) break;
      least = std::min(least, floor(guessed, solver.space.filter.overlap_of(bucket, row).weight));
    }
    return least;
  }

  // The search's own table would not do, since its bounds may rest on much more than floors.
  Cost least_floor(Worker& solver, const Answers& bucket, Cost enough) {
    Bound bound = claims_.scans().find(bucket.key);
    if (bound.proof == Proof::kSize && bound.cost < enough) {
      bound = solver.space.filter.least_floor(bucket, enough);
      claims_.scans().store(bucket.key, bound, bucket.size());
    }
    return std::min(bound.cost, enough);
  }

  const Problem& problem_;
  const Matrix<Pattern>&whole_, &below_;
  Claims& claims_;
  const Progress progress_;
};

}  // namespace bitsleft::search
