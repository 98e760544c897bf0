// Good sets of three or more fixed guesses, by local search.
//
// Good sets repeat few letters, and the best of them often hold the same letters in different
// words. So letters propose the moves, which is cheap, and the true cost decides among them.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "common/stop.hpp"
#include "coverage/groups.hpp"
#include "coverage/random.hpp"

namespace bitsleft::coverage {

struct Walk {
  uint64_t seed, stream;
  size_t size;    // at least 2, and at most the guesses
  uint64_t work;  // in answers and guesses looked at
};

template <class Pattern>
class Walker {
 public:
  // `masks` holds each guess's letters, a bit each. Letters may share a bit: it is only a guide.
  Walker(const Table<Pattern>& table, const uint64_t* masks, const Groups& start, const Walk& walk,
         Watch watch)
      : masks_(masks, table.guesses),
        start_(start),
        walk_(walk),
        watch_(watch),
        splitter_(table),
        random_(walk.seed, walk.stream),
        free_at_(table.guesses) {}

  Choice run() && {
    // 1. A random guess, completed greedily.
    now_.guesses = {random_.below(masks_.size())};
    while (now_.guesses.size() < walk_.size && !watch_.stopped()) {
      now_ = add_one(now_.guesses, kNoBound, kShortlist);
    }
    // 2. Wander. A move may cost a little more than the set that it leaves, and a guess that has
    // just gone may not come straight back, so the walk climbs out of hollows.
    Choice best = now_;
    while (best.cost > 0 && splitter_.work < walk_.work && !watch_.stopped()) {
      ++moves_;
      const uint64_t bound = now_.cost * (100 + random_.below(kSlackPercent)) / 100;
      std::vector<uint32_t> rest = now_.guesses;
      const uint32_t dropped = drop(rest);
      if (random_.below(100) < kRedealPercent) {
        const uint32_t other = drop(rest);
        move_to(redeal(rest, masks_[dropped] | masks_[other], bound));
      } else {
        move_to(add_one(rest, bound, kShortlist));
      }
      if (now_.cost < best.cost) best = now_;
    }
    // 3. Polish the best set with every guess, whatever its letters, until no swap helps.
    now_ = best;
    moves_ = UINT64_MAX;
    for (size_t tried = 0; tried < walk_.size && now_.cost > 0 && !watch_.stopped(); ++tried) {
      std::rotate(now_.guesses.begin(), now_.guesses.begin() + 1, now_.guesses.end());
      const std::vector<uint32_t> rest(now_.guesses.begin() + 1, now_.guesses.end());
      const Choice better = add_one(rest, now_.cost - 1, masks_.size());
      if (better.guesses.empty()) continue;
      now_.cost = better.cost;
      now_.guesses.front() = better.guesses.back();
      tried = 0;
    }
    return now_;
  }

 private:
  // Tuned on the original lists, for three and four words.
  static constexpr size_t kShortlist = 50;
  static constexpr uint32_t kSlackPercent = 20;
  static constexpr uint32_t kRedealPercent = 60;
  static constexpr uint64_t kBan = 10;

  uint32_t drop(std::vector<uint32_t>& guesses) {
    std::swap(guesses[random_.below(guesses.size())], guesses.back());
    const uint32_t dropped = guesses.back();
    guesses.pop_back();
    return dropped;
  }

  void move_to(Choice next) {
    if (next.guesses.empty()) return;
    for (const uint32_t guess : now_.guesses) free_at_[guess] = moves_ + kBan;
    now_ = std::move(next);
  }

  bool is_free(uint32_t guess) const {
    return free_at_[guess] <= moves_ && std::ranges::count(now_.guesses, guess) == 0;
  }

  Groups groups_after(const std::vector<uint32_t>& guesses) {
    Groups groups = start_;
    for (const uint32_t guess : guesses) groups = splitter_.split(groups, guess);
    splitter_.work += masks_.size();  // for the pass over the masks that every move makes
    return groups;
  }

  // Adds the best of the `shortlist` or more guesses that bring the most new letters.
  Choice add_one(const std::vector<uint32_t>& rest, uint64_t bound, size_t shortlist) {
    uint64_t unused = ~uint64_t{0};
    for (const uint32_t guess : rest) unused &= ~masks_[guess];
    std::array<size_t, 65> bringing{};
    for (const uint64_t mask : masks_) ++bringing[std::popcount(mask & unused)];
    int fewest = 64;
    for (size_t listed = bringing[64]; fewest > 0 && listed < shortlist + walk_.size;) {
      --fewest;
      listed += bringing[fewest];
    }

    const Groups groups = groups_after(rest);
    Choice best;
    for (uint32_t guess = 0; guess < masks_.size(); ++guess) {
      if (std::popcount(masks_[guess] & unused) < fewest || !is_free(guess)) continue;
      if (watch_.stopped()) break;
      const uint64_t cost = splitter_.cost(groups, guess, bound);
      if (cost > bound || cost == best.cost) continue;
      bound = cost;
      best = {cost, rest};
      best.guesses.push_back(guess);
    }
    return best;
  }

  // Adds the best two guesses that spell `letters` between them.
  Choice redeal(const std::vector<uint32_t>& rest, uint64_t letters, uint64_t bound) {
    std::vector<uint32_t> spelled;
    for (uint32_t guess = 0; guess < masks_.size(); ++guess) {
      if ((masks_[guess] & ~letters) == 0 && is_free(guess)) spelled.push_back(guess);
    }
    // With few letters in the alphabet this can be most of the list. Good guesses come first.
    spelled.resize(std::min<size_t>(spelled.size(), 1000));

    const Groups groups = groups_after(rest);
    Choice best;
    for (size_t i = 0; i < spelled.size() && splitter_.work < walk_.work; ++i) {
      if (watch_.stopped()) break;
      splitter_.work += i / 8;
      std::optional<Groups> parts;
      for (size_t j = 0; j < i; ++j) {
        if ((masks_[spelled[i]] | masks_[spelled[j]]) != letters) continue;
        if (!parts) parts = splitter_.split(groups, spelled[i]);
        const uint64_t cost = splitter_.cost(*parts, spelled[j], bound);
        if (cost > bound || cost == best.cost) continue;
        bound = cost;
        best = {cost, rest};
        best.guesses.insert(best.guesses.end(), {spelled[i], spelled[j]});
      }
    }
    return best;
  }

  const std::span<const uint64_t> masks_;
  const Groups& start_;
  const Walk walk_;
  Watch watch_;
  Splitter<Pattern> splitter_;
  Random random_;
  Choice now_;
  uint64_t moves_ = 0;
  std::vector<uint64_t> free_at_;  // for each guess, the move from which it may come back
};

}  // namespace bitsleft::coverage
