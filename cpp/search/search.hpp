// The exact search of one position. What one call proves serves all later calls.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "search/legality.hpp"

namespace bitsleft::search {

// Rows and their positions in a split take 16 bits.
inline constexpr size_t kMostAnswers = 65000;

struct Setup {
  Words words;                    // the legal guesses
  std::span<const Cost> weights;  // of the first words, which are the answers; falling, above zero
  Mode mode;
  int left;
  Prices prices;
  size_t table_bytes;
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

// Thrown when the search contradicts itself.
struct Inconsistent : std::logic_error {
  using logic_error::logic_error;
};

// One call at a time, except for `settled`. A call that is stopped returns what it has.
class Search {
 public:
  static std::unique_ptr<Search> create(const Setup& setup);
  virtual ~Search() = default;

  // Each stops as soon as it is sure that the cost is not below `cutoff`.
  virtual CostBounds best(Cost cutoff, const Allowance& allowance) = 0;
  virtual CostBounds after(Word guess, Cost cutoff, const Allowance& allowance) = 0;

  // Whether the guess, or any guess, is sure to win when the answer is one of a few. Nothing if the
  // call was stopped.
  virtual std::optional<bool> wins(Rows answers, std::optional<Word> guess,
                                   const Allowance& allowance) = 0;

  // A lower bound for each guess, and the tree after one. Each is empty if the call was stopped.
  virtual std::vector<Cost> floors(const Allowance& allowance) = 0;
  virtual std::vector<Branch> tree(Word guess, Ranks ranks, const Allowance& allowance) = 0;

  // How many guesses the running `best` has dealt with, and all the work so far.
  virtual size_t settled() const = 0;
  virtual Counts counts() const = 0;
};

}  // namespace bitsleft::search
