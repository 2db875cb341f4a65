#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "storage/error.h"

namespace kindling {

// The flag through which another thread asks for work to end.
class StopFlag {
 public:
  StopFlag() = default;
  explicit StopFlag(const int32_t* word) : word_(word) {}

  void check() const {
    if (word_ && (__atomic_load_n(word_, __ATOMIC_RELAXED) & 1)) [[unlikely]]
      throw Error(Fault::Stopped, "stopped");
  }

 private:
  const int32_t* word_ = nullptr;
};

// How a loop may run.
struct Execution {
  StopFlag stop;
  int threads = 1;
};

// Work is counted in elements of a float32 addition. Below this much, a second thread costs more than it
// saves.
inline constexpr int64_t kParallelWork = 1 << 16;
// The stop flag is read about this often.
inline constexpr int64_t kWorkBetweenPolls = 1 << 18;

constexpr int64_t divideUp(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }

using RangeFunction = void (*)(const void* body, int64_t begin, int64_t end);
void runRanges(const Execution& execution, int64_t count, int64_t itemWork, RangeFunction run,
               const void* body);

// Calls body(begin, end) on ranges that cover [0, count), on several threads when that pays. Where the ranges
// are cut depends on the number of threads, so no result may depend on it. The first exception is thrown
// again here.
template <class Body>
void parallelFor(const Execution& execution, int64_t count, int64_t itemWork, const Body& body) {
  runRanges(
      execution, count, itemWork,
      [](const void* erased, int64_t begin, int64_t end) { (*static_cast<const Body*>(erased))(begin, end); },
      &body);
}

// Call it once on each thread that starts loops.
void limitIdleSpinning();

// While one lives, OpenBLAS starts no threads for this one. They wait for each other many times in one call,
// so they pay only on a large problem.
class OneBlasThread {
 public:
  OneBlasThread();
  ~OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;

 private:
  int before_;
};

// This thread's own working space, which is not cleared. Node leaves native code under 200 KB of stack.
template <class Space>
Space& threadSpace() {
  static thread_local const std::unique_ptr<Space> space(new Space);
  return *space;
}

}  // namespace kindling
