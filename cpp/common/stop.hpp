// How a long call is watched, and ended early, without a second thread.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace bitsleft {

// A flag that all threads of a call share. The thread that made it also calls `poll` now and then,
// which is the caller's chance to report progress, read a clock, and raise the flag.
class Stop {
 public:
  static constexpr std::chrono::milliseconds kPollInterval{50};

  virtual ~Stop() = default;

  void request() { requested_.store(true, std::memory_order_relaxed); }
  bool requested() const { return requested_.load(std::memory_order_relaxed); }

  // Does nothing on other threads.
  void poll_if_due() {
    if (std::this_thread::get_id() != owner_ || requested() || Clock::now() < due_) return;
    poll();
    due_ = Clock::now() + kPollInterval;
  }

 private:
  using Clock = std::chrono::steady_clock;

  virtual void poll() = 0;

  std::atomic<bool> requested_{false};
  const std::thread::id owner_ = std::this_thread::get_id();
  Clock::time_point due_ = Clock::now() + kPollInterval;
};

// One thread's view of a Stop, cheap enough for an inner loop: it seldom reads the clock.
class Watch {
 public:
  Watch() = default;
  explicit Watch(Stop& stop) : stop_(&stop) {}

  // `work` is the nanoseconds, roughly, of a step that is known to be long.
  bool stopped(uint64_t work = 0) {
    unwatched_ += work + kMostUnwatched / kMostSteps;
    if (unwatched_ >= kMostUnwatched) [[unlikely]] {
      unwatched_ = 0;
      stop_->poll_if_due();
    }
    return stop_->requested();
  }

 private:
  static constexpr uint64_t kMostUnwatched = 1 << 20, kMostSteps = 64;

  Stop* stop_ = nullptr;
  uint64_t unwatched_ = 0;
};

}  // namespace bitsleft
