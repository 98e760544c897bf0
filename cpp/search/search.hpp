// The exact search of one position. What one call proves serves all later calls.
//
// root.cpp implements this, and solver.hpp is the recursion. docs/search.md has a map of the rest.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "search/sets/legality.hpp"
#include "search/sets/terms.hpp"

namespace bitsleft::search {

// Rows and their positions in a split take 16 bits.
inline constexpr size_t kMostAnswers = 65000;

struct Setup {
  Words words;                    // the legal guesses
  std::span<const Cost> weights;  // of the first words, which are the answers; falling, above zero
  Mode mode;
  int left;
  Prices prices;
  Terms terms;
  uint64_t bytes;  // the most that its patterns and all that it learns may take
};

// How one call runs. A budget is the same on every machine only with one thread.
struct Allowance {
  Stop& stop;
  size_t threads;
  uint64_t budget;
  size_t beam_width;  // if not zero, the call is a beam search, on one thread; see beam.hpp
};

// The cost lies from `lower` to `upper`. `guesses` are the likeliest answers among those that reach
// `upper`, and there are none if that is kImpossible.
struct CostBounds {
  Cost lower;
  Cost upper;
  std::vector<Word> guesses;
  bool finished;
};

// A tree is a list of these, each after its parent. The root's parent and pattern mean nothing.
struct Branch {
  uint32_t parent;
  uint32_t pattern;
  Word guess;
  bool is_answer;
};

// Each word's place in the order that settles ties inside a tree.
using Ranks = std::span<const int64_t>;

struct Counts {
  uint64_t work;
  uint64_t guesses;
};

// How large a proof may grow. Each claim holds its words, `held_a_claim` more, and `held_a_step`
// for each step of its depth.
struct ProofLimits {
  uint64_t claims, depth, held, held_a_claim, held_a_step;
  uint64_t bytes;  // of memory, beyond the search's own
};

// What a certificate is to prove: that some or all of the answers cost `bound` or more.
struct Goal {
  Rows answers;
  std::optional<Word> first;
  Cost bound;
  ProofLimits limits;
};

// The words of an earlier claim that give a guess a pattern cost `bound` or more.
struct Claim {
  int64_t parent, guess, pattern, bound;
};

// Some answers that have no sure win in `left` guesses.
using Trap = std::pair<int, std::vector<Row>>;

// The goal is claim 0, the traps have the next numbers, and then come the claims.
struct Argument {
  std::vector<Trap> traps;
  std::vector<Claim> claims;
};

struct TooManyClaims : std::length_error {
  using length_error::length_error;
};

struct NoRoomForClaims : std::length_error {
  using length_error::length_error;
};

// Thrown when the search contradicts itself.
struct Inconsistent : std::logic_error {
  using logic_error::logic_error;
};

// One call at a time, except for the const ones. A call that is stopped returns what it has.
class Search {
 public:
  // A `lender` has the same words, and shares its patterns if it has made them.
  static std::unique_ptr<Search> create(const Setup& setup, const Search* lender);
  virtual ~Search() = default;

  // Each stops as soon as it is sure that the cost is not below `cutoff`. A guess that is named may
  // be one that the terms do not allow.
  virtual CostBounds best(Cost cutoff, const Allowance& allowance) = 0;
  virtual CostBounds after(Word guess, Cost cutoff, const Allowance& allowance) = 0;

  // Looks for any sure win, by a beam that tries the guesses in this order.
  virtual std::optional<Word> first_win(std::span<const Word> guesses,
                                        const Allowance& allowance) = 0;

  // Whether the guess, or any guess, is sure to win when the answer is one of a few. Nothing if the
  // call was stopped.
  virtual std::optional<bool> wins(Rows answers, std::optional<Word> guess,
                                   const Allowance& allowance) = 0;

  // A lower bound for each guess, and the tree after one. Each is empty if the call was stopped.
  virtual std::vector<Cost> floors(const Allowance& allowance) = 0;
  virtual std::vector<Branch> tree(Word guess, Ranks ranks, const Allowance& allowance) = 0;

  // A strategy that is made at once, and may lose games.
  virtual std::vector<Branch> sketch(std::optional<Word> guess, Ranks ranks,
                                     const Allowance& allowance) = 0;

  // What a certificate needs for a true bound, or nothing if the call was stopped.
  virtual std::optional<Argument> argue(const Goal& goal, const Allowance& allowance) = 0;

  // What is known of a guess's cost, and the way to bring in what was proven elsewhere.
  virtual Cost lower(Word guess) const = 0;
  virtual Cost upper(Word guess) const = 0;
  virtual void assume(Word guess, Cost lower) = 0;

  // How many guesses the running call has dealt with, how many `argue` has met, and all the work.
  virtual size_t settled() const = 0;
  virtual size_t to_settle() const = 0;
  virtual Counts counts() const = 0;
};

}  // namespace bitsleft::search
