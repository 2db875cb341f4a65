// One card. Every thread queues its work on the card's default stream, so work runs in the order of the
// calls, and memory can be given back while kernels that use it are still waiting.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "cuda/api.h"
#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling::cuda {

struct Properties {
  std::string name;
  int major, minor;
  size_t totalMemory;
  // In bytes a second, from the memory's clock and bus.
  double memoryBandwidth;
};

struct Launch {
  // As `compile` takes them.
  std::string source, function;
  int64_t blocks;
  // Roughly the number of elements that it moves.
  int64_t work;
  // Whether it calls `require`. If so, the launch waits for it, and throws what it says.
  bool mayRefuse = false;
  // In a block, if not kBlockThreads.
  int threads = 0;
};

class Gpu final : public Accelerator {
 public:
  // It is opened when it is first asked for.
  static Gpu& at(int64_t index);
  // Gives the memory that is kept for reuse back to the driver, on every card that is open.
  static void emptyCaches() noexcept;

  const Properties& properties() const { return properties_; }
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
    std::mutex refusing;
  };
  using Event = std::shared_ptr<void>;

  explicit Gpu(int index);
  // Makes this the calling thread's card.
  void enter() const { check(api().cuCtxSetCurrent(context_)); }
  void trim() const noexcept;
  Event record() const;
  void pace(const StopFlag& stop, int64_t work);
  Kernel& kernelFor(const Launch& launch);
  static void checkBlas(int status);

  const int index_;
  Properties properties_;
  Handle context_, pool_, blas_;
  std::atomic<size_t> live_{0};

  std::mutex blasMutex_, kernelsMutex_, queueMutex_;
  std::unordered_map<std::string, std::unique_ptr<Kernel>> kernels_;
  // The end of the last batch of work, and how much has been queued since.
  Event batchEnd_;
  int64_t queued_ = 0;
};

}  // namespace kindling::cuda
