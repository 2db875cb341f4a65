// One card. Every thread queues its work on the card's default stream, and allocates from the driver's pool
// in that order. So work runs in the order of the calls, the inspector sees what a cell has queued, and the
// collector can free a tensor that a waiting kernel still reads.
//
// A kernel that checks its input leaves a message, and its call waits for it. An assertion on the card would
// spoil the context, and every tensor with it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "cuda/api.h"
#include "cuda/device/parameters.h"
#include "cuda/views.h"
#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling::cuda {

inline constexpr int64_t kStagingBytes = 16 << 20;

struct Launch {
  // As `compile` takes them.
  std::string source, function;
  int64_t blocks;
  // Roughly the number of elements that it moves.
  int64_t work;
  // Whether it calls `require`. If so, the launch waits for it, and throws what it says.
  bool mayRefuse = false;
  int threads = kBlockThreads;
};

class Gpu final : public Accelerator {
 public:
  // It is opened when it is first asked for.
  static Gpu& at(int64_t index);
  static std::vector<Gpu*> opened();
  // Gives the memory that is kept for reuse back to the driver. A card that is busy is passed over, so this
  // does not wait.
  static void emptyCaches() noexcept;
  size_t liveBytes() const { return live_; }

  int index() const override { return index_; }
  std::byte* allocate(size_t bytes, Contents contents) override;
  void release(std::byte* data, size_t bytes) noexcept override;
  void copyBytes(std::byte* target, const std::byte* source, size_t bytes) override;
  void copy(const Execution& execution, const View& output, const View& input) override;

  void upload(const StopFlag& stop, std::byte* target, const void* source, size_t bytes);
  void download(const StopFlag& stop, void* target, const std::byte* source, size_t bytes);
  // Waits for the work that is queued now.
  void synchronize(const StopFlag& stop);

  // Calls body(a contiguous view of that type and shape), which may take up to kStagingBytes. It is set aside
  // from the start, so that tensors can be read from a card that is full.
  template <class Body>
  void withStaging(const StopFlag& stop, DType dtype, const Sizes& shape, const Body& body) {
    const auto lock = lockOrStop(stop, stagingMutex_);
    body(View::over(staging_, dtype, shape));
  }

  // The kernel is compiled when it is first launched.
  void launch(const StopFlag& stop, const Launch& launch, void** arguments);

  // Calls body(the cuBLAS handle), which queues that much work and gives cuBLAS's status.
  template <class Body>
  void withBlas(const StopFlag& stop, int64_t work, const Body& body) {
    pace(stop, work);
    const std::lock_guard lock(blasMutex_);
    checkBlas(body(blas_));
  }

 private:
  struct Kernel {
    Handle function;
    std::byte* refusal;
    std::timed_mutex refusing;
  };
  using Event = std::shared_ptr<void>;

  explicit Gpu(int64_t index);
  // Makes this the calling thread's card.
  void enter() const { check(api().cuCtxSetCurrent(context_)); }
  void trim() const noexcept;
  Event record() const;
  // For a lock that is held while the card is waited for.
  static std::unique_lock<std::timed_mutex> lockOrStop(const StopFlag& stop, std::timed_mutex& mutex);
  void pace(const StopFlag& stop, int64_t work);
  Kernel& kernelFor(const Launch& launch);
  static void checkBlas(int status);

  const int index_;
  const Properties properties_;
  Handle context_, pool_, blas_;
  std::atomic<size_t> live_{0};

  std::shared_ptr<const Buffer> staging_;
  std::timed_mutex stagingMutex_;
  std::mutex blasMutex_, kernelsMutex_, queueMutex_;
  std::unordered_map<std::string, std::unique_ptr<Kernel>> kernels_;
  // The end of the last batch of work, and how much has been queued since.
  Event batchEnd_;
  int64_t queued_ = 0;
};

}  // namespace kindling::cuda
