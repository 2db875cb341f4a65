#include "loops/parallel.h"

#include <omp.h>

#include <atomic>
#include <exception>

namespace kindling {

void runRanges(const Execution& execution, int64_t count, int64_t itemWork, RangeFunction run,
               const void* body) {
  itemWork = std::max<int64_t>(itemWork, 1);
  const int64_t step = divideUp(kWorkBetweenPolls, itemWork);
  const int64_t worthwhile = count / divideUp(kParallelWork / 2, itemWork);
  const auto threads = static_cast<int>(std::min<int64_t>(execution.threads, worthwhile));

  std::atomic<bool> failed{false};
  const auto runShare = [&](int64_t begin, int64_t end) {
    for (; begin < end && !failed.load(std::memory_order_relaxed); begin += step) {
      execution.stop.check();
      run(body, begin, std::min(begin + step, end));
    }
  };
  if (threads <= 1 || omp_in_parallel()) return runShare(0, count);

  // An exception that left the region would end the process.
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  {
    // Each thread takes one stretch, and the same one next time, so that it finds its data in its own cache.
    const int64_t share = divideUp(count, omp_get_num_threads());
    const int64_t begin = share * omp_get_thread_num();
    try {
      runShare(begin, std::min(begin + share, count));
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace kindling
