#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "bindings/arrays.hpp"
#include "coverage/census.hpp"
#include "coverage/exact.hpp"
#include "coverage/monte_carlo.hpp"
#include "coverage/pairs.hpp"
#include "coverage/walk.hpp"

namespace bitsleft {
namespace {

using namespace coverage;
using Masks = Array<const uint64_t>;
using Labels = Array<const uint32_t>;
using Weights = std::optional<Array<const uint64_t>>;
template <class Pattern>
using Rows = Array<const Pattern, 2>;

template <class Values>
nb::bytes as_bytes(const Values& values) {
  return nb::bytes(values.data(), values.size() * sizeof(values[0]));
}

Pool as_pool(const Masks& array, uint64_t required, int size) {
  const std::span masks(array.data(), array.size());
  require(size >= 1 && !masks.empty() && masks.back() != 0, "nothing to choose");
  require(std::ranges::is_sorted(masks, std::greater{}), "the masks must descend");
  return {masks, required, std::popcount(masks[0]), size};
}

nb::tuple covers(const Masks& masks, uint64_t required, int size, int letters, size_t begin,
                 size_t end, uint64_t keep, uint64_t limit, uint64_t vowels, Stop& stop) {
  const Pool pool = as_pool(masks, required, size);
  const Covers found = [&] {
    nb::gil_scoped_release unlocked;
    return find_covers(pool, {letters, begin, end, keep, limit, vowels}, Watch(stop));
  }();
  return nb::make_tuple(as_bytes(found.words), as_bytes(found.by_letters), found.up_to_anagrams);
}

void census(const Masks& masks, int low_bits, uint64_t begin, uint64_t end,
            const Array<uint64_t, 2>& out, Stop& stop) {
  require(low_bits >= 0 && low_bits <= 20 && begin < end, "no such sets of letters");
  const auto letters = static_cast<size_t>(low_bits + std::bit_width(end - 1));
  require(out.shape(0) > letters && out.shape(1) == masks.size() + 1, "wrong output shape");
  take_census({masks.data(), masks.size()}, low_bits, begin, end, out.data(), Watch(stop));
}

nb::tuple sample(const Masks& masks, uint64_t required, int size, uint64_t seed, uint64_t stream,
                 uint64_t samples, int threshold, int rounds, size_t room, Stop& stop) {
  const Pool pool = as_pool(masks, required, size);
  const Sampled found = [&] {
    nb::gil_scoped_release unlocked;
    return sample_covers(pool, {seed, stream, samples, threshold, rounds, room}, Watch(stop));
  }();
  return nb::make_tuple(as_bytes(found.sets.words), as_bytes(found.sets.letters), found.stage_ends);
}

template <class Pattern>
std::pair<Table<Pattern>, Groups> as_problem(const Rows<Pattern>& rows, const Labels& labels,
                                             const Weights& weights) {
  const size_t answers = rows.shape(1);
  require(labels.size() == answers, "one label for each answer");
  require(!weights || weights->size() == answers, "one weight for each answer");
  return {{rows.data(), rows.shape(0), answers, weights ? weights->data() : nullptr},
          Groups::of({labels.data(), answers})};
}

template <class Pattern>
std::vector<uint64_t> costs(const Rows<Pattern>& rows, const Labels& labels,
                            const Weights& weights) {
  const auto [table, groups] = as_problem(rows, labels, weights);
  Splitter<Pattern> splitter(table);
  std::vector<uint64_t> each(table.guesses);
  for (size_t guess = 0; guess < each.size(); ++guess) {
    each[guess] = splitter.cost(groups, guess, kNoBound);
  }
  return each;
}

using CostAndGuesses = std::pair<uint64_t, std::vector<uint32_t>>;

template <class Pattern>
CostAndGuesses pair(const Rows<Pattern>& rows, const Labels& labels, const Weights& weights,
                    const BitBounds& bounds, uint32_t begin, uint32_t end, uint64_t bound,
                    Stop& stop) {
  const auto [table, groups] = as_problem(rows, labels, weights);
  require(end <= table.guesses, "no such guess");
  require(bounds.words().count == table.guesses + table.answers, "bounds for other words");
  const Choice best = best_pair(table, bounds, groups, begin, end, bound, Watch(stop));
  return {best.cost, best.guesses};
}

template <class Pattern>
CostAndGuesses walk(const Rows<Pattern>& rows, const Labels& labels, const Weights& weights,
                    const Masks& masks, size_t size, uint64_t seed, uint64_t stream, uint64_t work,
                    Stop& stop) {
  const auto [table, groups] = as_problem(rows, labels, weights);
  require(masks.size() == table.guesses, "one mask for each guess");
  require(size >= 2 && size <= table.guesses, "no set has that size");
  const Choice best =
      Walker<Pattern>(table, masks.data(), groups, {seed, stream, size, work}, Watch(stop)).run();
  return {best.cost, best.guesses};
}

template <class Pattern>
void bind_fixed(nb::module_& module) {
  const auto any = nb::arg();
  const auto rows = nb::arg().noconvert();
  const auto weights = nb::arg().none();
  module.def("fixed_costs", &costs<Pattern>, rows, any, weights, WithoutGil());
  module.def("fixed_pair", &pair<Pattern>, rows, any, weights, any, any, any, any, any,
             WithoutGil());
  module.def("fixed_walk", &walk<Pattern>, rows, any, weights, any, any, any, any, any, any,
             WithoutGil());
}

}  // namespace

void bind_coverage(nb::module_& module) {
  const auto any = nb::arg();
  module.def("find_covers", &covers);
  module.def("take_census", &census, any, any, any, any, nb::arg().noconvert(), any, WithoutGil());
  module.def("sample_covers", &sample);
  bind_fixed<uint8_t>(module);
  bind_fixed<uint16_t>(module);
}

}  // namespace bitsleft
