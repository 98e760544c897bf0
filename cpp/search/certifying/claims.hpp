// The claims of a certificate while it is being made. docs/reference/certificate-format.md says
// what one is.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

#include "search/search.hpp"
#include "search/sets/problem.hpp"

namespace bitsleft::search {

// The guesses that have been refuted, of those met so far.
struct Progress {
  std::atomic<size_t>&done, &met;
};

// Safe for all threads. A draft stays where it is, and is not changed once it has been taken.
class Claims {
 public:
  struct Draft {
    const Draft* parent;  // if none, its rows are listed from the start
    Clue clue;
    int left;
    Key legal;
    Cost bound;
    Cost by_floors;  // a bound up to this needs no further claim
    std::vector<Row> rows;
    uint32_t number = 0, depth = 0;

    bool needs_claims() const { return bound > by_floors; }
  };

  explicit Claims(const ProofLimits& limits)
      : limits_(limits), table_bytes_(std::min(limits.bytes / 16, kMostTableBytes)) {}

  // These two may forget, which only costs a second scan.
  Cost claimed(Key key) const { return claimed_.find(key).cost; }
  TranspositionTable& scans() { return scans_; }

  Draft& add_listed(Rows rows, int left, Cost bound) {
    const std::lock_guard lock(mutex_);
    Draft& draft = add({nullptr, {}, left, {}, bound, 0, {rows.begin(), rows.end()}}, rows.size());
    listed_.push_back(&draft);
    return draft;
  }

  // The traps so far that lie in a set, and have no sure win even in `left` guesses.
  std::vector<Rows> traps_in(Rows rows, int left) {
    std::vector<bool> present(kMostAnswers);
    for (Row row : rows) present[row] = true;
    std::vector<Rows> traps;
    const std::lock_guard lock(mutex_);
    for (const Draft* trap : std::span(listed_).subspan(1))
      if (trap->left >= left &&
          std::ranges::all_of(trap->rows, [&](Row row) { return present[row]; }))
        traps.push_back(trap->rows);
    return traps;
  }

  // Claims that a bucket costs `bound` or more. The first parent to ask gives it its name.
  template <class Pattern>
  void claim(const Draft& parent, const Set<Pattern>& bucket, Cost bound, Cost by_floors) {
    claimed_.store(bucket.key, {bound}, bucket.size());
    const std::lock_guard lock(mutex_);
    Draft*& draft = by_key_[bucket.key];
    if (!draft)
      draft = &add({&parent, bucket.clue, bucket.left, bucket.legal, 0, 0, {}}, bucket.size());
    draft->bound = std::max(draft->bound, bound);
    draft->by_floors = std::max(draft->by_floors, by_floors);
  }

  // Takes the drafts of the largest set that waits. Only larger sets ask for a bound on a set, so
  // theirs are final, and each is proven once.
  std::vector<Draft*> take_largest() {
    if (waiting_.empty()) return {};
    auto largest = waiting_.extract(std::prev(waiting_.end()));
    for (Draft* draft : largest.mapped())
      if (draft->needs_claims()) {
        spend(kBytesAList + largest.key() * sizeof(Row));
        draft->rows.reserve(largest.key());
      }
    return std::move(largest.mapped());
  }

  Argument argument() {
    Argument argument;
    argument.claims.reserve(drafts_.size() - listed_.size());
    uint32_t number = 0;
    for (Draft* trap : std::span(listed_).subspan(1)) {
      trap->number = ++number;
      argument.traps.emplace_back(trap->left, trap->rows);
    }
    for (Draft& draft : drafts_) {
      if (!draft.parent) continue;
      draft.number = ++number;
      argument.claims.push_back(
          {draft.parent->number, draft.clue.guess, draft.clue.pattern, draft.bound});
    }
    return argument;
  }

 private:
  static constexpr uint64_t kMostTableBytes = 96'000'000;
  // A draft with its entries here, and its copy on the way to the file. The words of a listed one
  // are copied too.
  static constexpr uint64_t kBytesAClaim = 220, kBytesAList = 24, kBytesAListedWord = 56;

  struct Low {
    size_t operator()(Key key) const { return key.low; }
  };

  void spend(uint64_t bytes) {
    if ((bytes_ += bytes) + 2 * table_bytes_ > limits_.bytes) throw NoRoomForClaims("no room");
  }

  Draft& add(Draft draft, size_t size) {
    if (draft.parent) draft.depth = draft.parent->depth + 1;
    held_ += size + limits_.held_a_claim + limits_.held_a_step * draft.depth;
    if (drafts_.size() >= limits_.claims || draft.depth > limits_.depth || held_ > limits_.held)
      throw TooManyClaims("too many claims");
    spend(kBytesAClaim + draft.rows.size() * kBytesAListedWord);
    waiting_[size].push_back(&drafts_.emplace_back(std::move(draft)));
    return drafts_.back();
  }

  const ProofLimits limits_;
  const size_t table_bytes_;
  uint64_t held_ = 0, bytes_ = 0;
  TranspositionTable claimed_{table_bytes_}, scans_{table_bytes_};
  std::mutex mutex_;
  std::deque<Draft> drafts_;
  std::vector<Draft*> listed_;  // the goal, then the traps
  std::unordered_map<Key, Draft*, Low> by_key_;
  std::map<size_t, std::vector<Draft*>> waiting_;  // by the size of their sets
};

}  // namespace bitsleft::search
