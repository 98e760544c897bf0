// The best pair of fixed guesses, by trying every pair that a bound on its bits leaves open.
#pragma once

#include <cmath>
#include <numeric>

#include "common/stop.hpp"
#include "coverage/groups.hpp"
#include "kernels/bit_bounds.hpp"
#include "kernels/logarithm.hpp"

namespace bitsleft::coverage {

// Smaller groups add little to the bound, for the same work.
inline constexpr size_t kMostGroupsBounded = 12;

// Returns which of the first `count` guesses might split some groups for at most `bound`. The words
// of `bounds` are the table's guesses, and then its answers.
//
// Give each answer the root of its weight as its mass, and let a group's mass be M. By Cauchy and
// Schwarz, a part's weight times its answers is at least the square of its mass. A guess with H
// bits, by mass, leaves parts whose squared masses sum to at least M^2 / 2^H, since 2^-x is convex.
// For the same reason several groups leave at least Q / 2^B, where Q is the sum of their M^2, and B
// is the mean of their H, weighted by M^2. Less their weight, that is a floor on the cost. And B is
// at most the sum, over the guess's features, of the same mean of their bits.
template <class Pattern>
std::vector<uint8_t> worth_trying(const Table<Pattern>& table, const BitBounds& bounds,
                                  const Groups& groups, uint32_t count, uint64_t bound) {
  std::vector<double> feature_bits;  // each times Q
  double squares = 0, weight = 0;
  for (size_t i = 0; i < std::min(groups.extents.size(), kMostGroupsBounded); ++i) {
    std::vector<uint32_t> answers;
    std::vector<double> chances;
    double mass = 0;
    for (const uint32_t answer : groups[groups.extents[i]]) {
      const double own = table.weights ? table.weights[answer] : 1;
      answers.push_back(table.guesses + answer);
      mass += chances.emplace_back(std::sqrt(own));
      weight += own;
    }
    for (double& chance : chances) chance /= mass;
    const std::vector<double> bits = bounds.feature_bits(answers, chances.data());
    feature_bits.resize(bits.size());
    for (size_t feature = 0; feature < bits.size(); ++feature)
      feature_bits[feature] += mass * mass * bits[feature];
    squares += mass * mass;
  }
  std::vector<uint8_t> open(count, true);
  if (squares <= weight + bound) return open;

  std::vector<uint32_t> guesses(count);
  std::iota(guesses.begin(), guesses.end(), 0);
  std::vector<double> most(count);
  bounds.each(guesses, feature_bits, most.data());
  constexpr double kAboveRounding = 1e-6;
  const double needed = squares * (portable_log2(squares / (weight + bound)) - kAboveRounding);
  std::ranges::transform(most, open.begin(), [=](double bits) { return bits >= needed; });
  return open;
}

// The cheapest pair whose later guess is in [begin, end), if it costs at most `bound`. A tie goes
// to the lowest later guess, then the lowest earlier one. A pair that equals the bound is still
// found, so the best over all jobs does not depend on what bound each was given.
template <class Pattern>
Choice best_pair(const Table<Pattern>& table, const BitBounds& bounds, const Groups& start,
                 uint32_t begin, uint32_t end, uint64_t bound, Watch watch) {
  Splitter<Pattern> splitter(table);
  // The later guess is the worse one. It goes first, because its large groups refute soonest.
  std::vector<Groups> groups;
  std::vector<std::vector<uint8_t>> open;
  for (uint32_t later = begin; later < end; ++later) {
    groups.push_back(splitter.split(start, later));
    open.push_back(worth_trying(table, bounds, groups.back(), later, bound));
  }

  Choice best;
  // This way round, a row is fetched from memory once for the whole job.
  for (uint32_t earlier = 0; earlier < end && !watch.stopped(); ++earlier) {
    for (uint32_t later = std::max(begin, earlier + 1); later < end; ++later) {
      if (!open[later - begin][earlier]) continue;
      const uint64_t cost = splitter.cost(groups[later - begin], earlier, bound);
      if (cost > bound || (cost == best.cost && later >= best.guesses[0])) continue;
      best = {cost, {later, earlier}};
      bound = cost;
    }
  }
  return best;
}

}  // namespace bitsleft::coverage
