// A desktop is never idle. A thread that has lost its core to another program holds the rest up for
// milliseconds, which is longer than most loops take. So threads take over each other's work, and loops run
// on one thread for a while whenever waiting has cost more than the other threads have saved.
#include "loops/parallel.h"

#include <omp.h>

#include <atomic>
#include <chrono>
#include <exception>

// LLVM's runtime has these, and GNU's does not.
extern "C" int kmp_get_blocktime() __attribute__((weak));
extern "C" void kmp_set_blocktime(int milliseconds) __attribute__((weak));

namespace kindling {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr int kMostStretches = 256;

// Whether other threads have paid their way lately.
class Account {
 public:
  bool allowsThreads(Clock::time_point now) const { return now >= resumption_; }

  void add(Seconds saved, Seconds waited, Clock::time_point now) {
    balance_ = std::min(balance_ + saved - waited, kMostCredit);
    if (balance_ >= Seconds(0) || waited < kLeastStall) return;
    if (now - resumption_ > kCalm) pausePerStall_ = kFirstPausePerStall;
    resumption_ =
        now + std::chrono::duration_cast<Clock::duration>(std::min(waited * pausePerStall_, kLongestPause));
    pausePerStall_ = std::min(4 * pausePerStall_, kMostPausePerStall);
    balance_ = {};
  }

 private:
  // Enough to forgive one lost time slice.
  static constexpr Seconds kMostCredit{0.008};
  // Waking a sleeping thread takes less than this.
  static constexpr Seconds kLeastStall{0.0005};
  // Most stalls pass, as when V8 compiles a function. If they do not, the pauses grow until trying again
  // costs a small share of the time.
  static constexpr double kFirstPausePerStall = 1, kMostPausePerStall = 64;
  // After so long with no pause, a stall is taken as a new one.
  static constexpr Seconds kCalm{0.1};
  static constexpr Seconds kLongestPause{0.5};

  Seconds balance_ = kMostCredit;
  double pausePerStall_ = kFirstPausePerStall;
  Clock::time_point resumption_;
};

thread_local Account account;

}  // namespace

void limitIdleSpinning() {
  // Unless the user has chosen otherwise they would spin for 200 ms, on cores that the window and other
  // programs need.
  if (kmp_get_blocktime && kmp_get_blocktime() == 200) kmp_set_blocktime(2);
}

OneBlasThread::OneBlasThread() : before_(omp_get_max_threads()) { omp_set_num_threads(1); }
OneBlasThread::~OneBlasThread() { omp_set_num_threads(before_); }

void runRanges(const Execution& execution, int64_t count, int64_t itemWork, RangeFunction run,
               const void* body) {
  itemWork = std::max<int64_t>(itemWork, 1);
  const int64_t step = divideUp(kWorkBetweenPolls, itemWork);
  const int64_t worthwhile = count / divideUp(kParallelWork / 2, itemWork);
  const auto threads = static_cast<int>(std::min<int64_t>({execution.threads, worthwhile, kMostStretches}));
  const bool mayShare = threads > 1 && !omp_in_parallel();
  const Clock::time_point start = mayShare ? Clock::now() : Clock::time_point();
  if (!mayShare || !account.allowsThreads(start)) {
    for (int64_t begin = 0; begin < count; begin += step) {
      execution.stop.check();
      run(body, begin, std::min(begin + step, count));
    }
    return;
  }

  // Each thread starts on one stretch, and the same one next time, so that it finds its data in its own
  // cache.
  const int64_t share = divideUp(count, threads);
  struct alignas(64) Stretch {
    int64_t next;
  } stretches[kMostStretches];
  for (int stretch = 0; stretch < threads; ++stretch) stretches[stretch].next = share * stretch;
  // An exception that left the region would end the process.
  std::exception_ptr failure;
  std::atomic<bool> failed{false};
  Clock::time_point ownEnd;
  int64_t ownCount = 0;
#pragma omp parallel num_threads(threads)
  {
    const int thread = omp_get_thread_num();
    int64_t done = 0;
    try {
      for (int turn = 0; turn < threads; ++turn) {
        const int stretch = (thread + turn) % threads;
        const int64_t last = std::min(share * (stretch + 1), count);
        while (!failed.load(std::memory_order_relaxed)) {
          const int64_t begin = __atomic_fetch_add(&stretches[stretch].next, step, __ATOMIC_RELAXED);
          if (begin >= last) break;
          const int64_t end = std::min(begin + step, last);
          execution.stop.check();
          run(body, begin, end);
          done += end - begin;
        }
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    if (thread == 0) ownEnd = Clock::now(), ownCount = done;
  }
  if (failure) std::rethrow_exception(failure);
  const Clock::time_point end = Clock::now();
  const double othersPerOwn =
      static_cast<double>(count - ownCount) / static_cast<double>(std::max(ownCount, share));
  account.add((ownEnd - start) * othersPerOwn, end - ownEnd, end);
}

}  // namespace kindling
