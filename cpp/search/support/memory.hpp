// Large zeroed arrays that cost nothing until they are touched, and the room that there is for
// them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace bitsleft::search {

#ifdef __linux__
inline constexpr bool kHasHugePages = true;
#else
inline constexpr bool kHasHugePages = false;
#endif

// Bytes that threads share. Whatever asks for them must be able to do without, at a cost in time.
class Room {
 public:
  explicit Room(size_t bytes) : left_(bytes) {}

  // Returns how many of them are granted.
  size_t take_up_to(size_t bytes) {
    size_t left = left_;
    while (!left_.compare_exchange_weak(left, left - std::min(left, bytes))) {
    }
    return std::min(left, bytes);
  }

  // All or none.
  bool take(size_t bytes) {
    const size_t granted = take_up_to(bytes);
    if (granted < bytes) give_back(granted);
    return granted == bytes;
  }

  void give_back(size_t bytes) { left_ += bytes; }

 private:
  std::atomic<size_t> left_;
};

// A copy shares the items.
template <class Item>
class ZeroedArray {
 public:
  ZeroedArray() = default;

  explicit ZeroedArray(size_t size) : size_(size) {
    const size_t bytes = size * sizeof(Item);
    const size_t alignment = kHasHugePages && bytes >= kHugePage / 2 ? kHugePage : kCacheLine;
    const size_t whole = (bytes + alignment - 1) / alignment * alignment;
    block_.reset(std::calloc(whole + alignment, 1), Free());
    if (!block_) throw std::bad_alloc();
    char* start = static_cast<char*>(block_.get());
    start += alignment - reinterpret_cast<uintptr_t>(start) % alignment;
    items_ = reinterpret_cast<Item*>(start);
#ifdef __linux__
    // The search jumps all over these arrays, and small pages would miss the TLB at every jump.
    if (alignment == kHugePage) madvise(start, whole, MADV_HUGEPAGE);
#endif
  }

  Item* data() const { return items_; }
  size_t size() const { return size_; }

 private:
  static constexpr size_t kHugePage = 2 << 20, kCacheLine = 64;
  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::shared_ptr<void> block_;
  Item* items_ = nullptr;
  size_t size_ = 0;
};

}  // namespace bitsleft::search
