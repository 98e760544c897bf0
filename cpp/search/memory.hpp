// Large zeroed arrays that cost nothing until they are touched.
#pragma once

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

template <class Item>
class ZeroedArray {
 public:
  ZeroedArray() = default;

  explicit ZeroedArray(size_t size) : size_(size) {
    const size_t bytes = size * sizeof(Item);
    const size_t alignment = kHasHugePages && bytes >= kHugePage / 2 ? kHugePage : kCacheLine;
    const size_t whole = (bytes + alignment - 1) / alignment * alignment;
    block_.reset(std::calloc(whole + alignment, 1));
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

  std::unique_ptr<void, Free> block_;
  Item* items_ = nullptr;
  size_t size_ = 0;
};

}  // namespace bitsleft::search
