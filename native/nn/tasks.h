#pragma once

#include <atomic>

#include "loops/parallel.h"

namespace kindling {

// Hands out the numbers below a count, each once.
class Tasks {
 public:
  explicit Tasks(int64_t count) : count_(count) {}

  bool take(int64_t& task) { return (task = next_.fetch_add(1, std::memory_order_relaxed)) < count_; }

 private:
  const int64_t count_;
  std::atomic<int64_t> next_{0};
};

// Calls worker(tasks) once on each thread that `work` pays for, so that a thread sets up its scratch only
// once. The worker listens for Stop.
template <class Worker>
void shareTasks(const Execution& execution, int64_t count, double work, const Worker& worker) {
  Tasks tasks(count);
  const auto most = static_cast<double>(std::min<int64_t>(execution.threads, count));
  const auto threads = static_cast<int64_t>(std::max(1.0, std::min(most, work / kParallelWork)));
  parallelFor(execution, threads, kWorkBetweenPolls, [&](int64_t, int64_t) { worker(tasks); });
}

}  // namespace kindling
