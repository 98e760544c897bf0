// The best pair of fixed guesses, by trying them all.
#pragma once

#include "common/stop.hpp"
#include "coverage/groups.hpp"

namespace bitsleft::coverage {

// The cheapest pair whose later guess is in [begin, end), if it costs at most `bound`. A tie goes
// to the lowest later guess, then the lowest earlier one. A pair that equals the bound is still
// found, so the best over all jobs does not depend on what bound each was given.
template <class Pattern>
Choice best_pair(const Table<Pattern>& table, const Groups& start, uint32_t begin, uint32_t end,
                 uint64_t bound, Watch watch) {
  Splitter<Pattern> splitter(table);
  // The later guess is the worse one. It goes first, because its large groups refute soonest.
  std::vector<Groups> groups;
  for (uint32_t later = begin; later < end; ++later) groups.push_back(splitter.split(start, later));

  Choice best;
  // This way round, a row is fetched from memory once for the whole job.
  for (uint32_t earlier = 0; earlier < end && !watch.stopped(); ++earlier) {
    for (uint32_t later = std::max(begin, earlier + 1); later < end; ++later) {
      const uint64_t cost = splitter.cost(groups[later - begin], earlier, bound);
      if (cost > bound || (cost == best.cost && later >= best.guesses[0])) continue;
      best = {cost, {later, earlier}};
      bound = cost;
    }
  }
  return best;
}

}  // namespace bitsleft::coverage
