#include "cuda/gpu.h"

#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "cuda/compiler.h"
#include "storage/budget.h"

namespace kindling::cuda {
namespace {

// The driver's and cuBLAS's numbers for these.
constexpr int kReleaseThreshold = 4;
constexpr unsigned kUntimed = 2;
constexpr int kBlasOutOfMemory = 3;
constexpr int kFullPrecisionSums = 16;

// Work that is queued cannot be stopped, so at most two batches are. One takes a fast card under 10 ms.
constexpr int64_t kBatchWork = int64_t{1} << 31;
// A sleep can overrun by far more than a short kernel takes.
constexpr std::chrono::milliseconds kLongestSpin{5};

struct Open {
  std::mutex mutex;
  std::map<int64_t, Gpu*> cards;
};

// Never destroyed: a worker may still free a buffer while the process exits.
Open& open = *new Open;

void waitFor(const StopFlag& stop, Handle event) {
  const auto start = std::chrono::steady_clock::now();
  int status;
  while ((status = api().cuEventQuery(event)) == kNotReady) {
    stop.check();
    if (std::chrono::steady_clock::now() - start > kLongestSpin)
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  check(status);
}

}  // namespace

Gpu& Gpu::at(int64_t index) {
  const std::lock_guard lock(open.mutex);
  if (const auto found = open.cards.find(index); found != open.cards.end()) return *found->second;
  return *open.cards.emplace(index, new Gpu(index)).first->second;
}

std::vector<Gpu*> Gpu::opened() {
  const std::lock_guard lock(open.mutex);
  std::vector<Gpu*> cards;
  for (const auto& [index, gpu] : open.cards) cards.push_back(gpu);
  return cards;
}

Gpu::Gpu(int64_t index) : index_(static_cast<int>(index)), properties_(propertiesOf(index)) {
  if (!properties_.shortcoming.empty()) throw Error(Fault::Device, properties_.shortcoming);
  int device;
  check(api().cuDeviceGet(&device, index_));
  check(api().cuDevicePrimaryCtxRetain(&context_, device));
  enter();
  // The pool keeps what is freed, since fresh memory takes the driver far longer than most kernels run.
  uint64_t kept = UINT64_MAX;
  check(api().cuDeviceGetDefaultMemPool(&pool_, device));
  check(api().cuMemPoolSetAttribute(pool_, kReleaseThreshold, &kept));
  // cuBLAS takes memory for its work, which tensors may not leave later.
  checkBlas(api().cublasCreate_v2(&blas_));
  checkBlas(api().cublasSetMathMode(blas_, kFullPrecisionSums));
  staging_ = std::make_shared<Buffer>(kStagingBytes, Contents::Any, this);
  live_ = 0;
}

void Gpu::checkBlas(int status) {
  if (status == kBlasOutOfMemory)
    throw Error(Fault::Memory, "CUDA out of memory: there is none left for cuBLAS");
  if (status != 0) throw Error(Fault::Device, "cuBLAS error " + std::to_string(status));
}

void Gpu::emptyCaches() noexcept {
  for (const Gpu* gpu : opened()) {
    if (api().cuCtxSetCurrent(gpu->context_) == 0 && api().cuStreamQuery(nullptr) == 0) gpu->trim();
  }
}

// The pool counts a block as free only once the host has seen the queue pass it.
void Gpu::trim() const noexcept {
  if (api().cuCtxSetCurrent(context_) == 0 && api().cuCtxSynchronize() == 0) api().cuMemPoolTrimTo(pool_, 0);
}

std::byte* Gpu::allocate(size_t bytes, Contents contents) {
  if (bytes == 0) return nullptr;
  enter();
  std::byte* data = nullptr;
  const auto attempt = [&] {
    return bytes > properties_.totalMemory - live_ ? kOutOfMemory
                                                   : api().cuMemAllocAsync(&data, bytes, nullptr);
  };
  int status = attempt();
  if (status == kOutOfMemory) {
    trim();
    status = attempt();
  }
  if (status == kOutOfMemory) {
    using budget::sizeText;
    size_t free = 0, total = 0;
    check(api().cuMemGetInfo_v2(&free, &total));
    // The driver hands memory out in large pieces, so it can refuse what would seem to fit.
    const bool seemsToFit = free >= bytes || sizeText(free) == sizeText(bytes);
    throw Error(Fault::Memory, "CUDA out of memory: " + sizeText(bytes) + " is needed, but " + nameOf(this) +
                                   " has " + (seemsToFit ? "no such block" : sizeText(free)) + " free, of " +
                                   sizeText(total) + "; Kindling's tensors hold " + sizeText(live_));
  }
  check(status);
  live_ += bytes;
  if (contents == Contents::Zeros) check(api().cuMemsetD8Async(data, 0, bytes, nullptr));
  return data;
}

// This fails only once the driver has shut down, or the card has failed and will say so at its next use.
void Gpu::release(std::byte* data, size_t bytes) noexcept {
  live_ -= bytes;
  if (data && api().cuCtxSetCurrent(context_) == 0) api().cuMemFreeAsync(data, nullptr);
}

void Gpu::copyBytes(std::byte* target, const std::byte* source, size_t bytes) {
  enter();
  if (bytes > 0) check(api().cuMemcpyDtoDAsync_v2(target, source, bytes, nullptr));
}

// The driver's copies wait for the queue too, but would not hear Stop.
void Gpu::upload(const StopFlag& stop, std::byte* target, const void* source, size_t bytes) {
  synchronize(stop);
  check(api().cuMemcpyHtoD_v2(target, source, bytes));
}

void Gpu::download(const StopFlag& stop, void* target, const std::byte* source, size_t bytes) {
  synchronize(stop);
  check(api().cuMemcpyDtoH_v2(target, source, bytes));
}

std::unique_lock<std::timed_mutex> Gpu::lockOrStop(const StopFlag& stop, std::timed_mutex& mutex) {
  while (!mutex.try_lock_for(kLongestSpin)) stop.check();
  return {mutex, std::adopt_lock};
}

Gpu::Event Gpu::record() const {
  Handle handle;
  check(api().cuEventCreate(&handle, kUntimed));
  const Event event(handle, api().cuEventDestroy_v2);
  check(api().cuEventRecord(handle, nullptr));
  return event;
}

void Gpu::synchronize(const StopFlag& stop) {
  enter();
  waitFor(stop, record().get());
}

void Gpu::pace(const StopFlag& stop, int64_t work) {
  stop.check();
  enter();
  Event earlier;
  {
    const std::lock_guard lock(queueMutex_);
    if (queued_ >= kBatchWork) {
      earlier = std::exchange(batchEnd_, record());
      queued_ = 0;
    }
    queued_ += std::min(work, kBatchWork);
  }
  if (earlier) waitFor(stop, earlier.get());
}

Gpu::Kernel& Gpu::kernelFor(const Launch& launch) {
  const std::string key = launch.function + launch.source;
  {
    const std::lock_guard lock(kernelsMutex_);
    if (const auto found = kernels_.find(key); found != kernels_.end()) return *found->second;
  }
  // Other threads go on meanwhile. If one compiles the same kernel, a small module goes to waste.
  const Compiled compiled = compile(launch.source, launch.function, properties_.capability());
  Handle module;
  int status = api().cuModuleLoadData(&module, compiled.image.data());
  if (status == kOutOfMemory) {
    trim();
    status = api().cuModuleLoadData(&module, compiled.image.data());
  }
  check(status);
  auto kernel = std::make_unique<Kernel>();
  size_t bytes;
  check(api().cuModuleGetFunction(&kernel->function, module, compiled.symbol.c_str()));
  if (launch.mayRefuse) check(api().cuModuleGetGlobal_v2(&kernel->refusal, &bytes, module, "refusal"));
  const std::lock_guard lock(kernelsMutex_);
  return *kernels_.try_emplace(key, std::move(kernel)).first->second;
}

void Gpu::launch(const StopFlag& stop, const Launch& launch, void** arguments) {
  if (launch.blocks == 0) return;
  require(launch.blocks <= INT32_MAX, "the tensor has too many elements for one CUDA kernel");
  pace(stop, launch.work);
  Kernel& kernel = kernelFor(launch);
  const auto start = [&] {
    check(api().cuLaunchKernel(kernel.function, static_cast<unsigned>(launch.blocks), 1, 1,
                               static_cast<unsigned>(launch.threads), 1, 1, 0, nullptr, arguments, nullptr));
  };
  if (!launch.mayRefuse) return start();

  const auto lock = lockOrStop(stop, kernel.refusing);
  check(api().cuMemsetD8Async(kernel.refusal, 0, sizeof(Refusal), nullptr));
  start();
  Refusal refusal;
  download(stop, &refusal, kernel.refusal, sizeof refusal);
  if (refusal.count == 0) return;
  std::string message = refusal.message;
  for (const int64_t number : refusal.numbers) {
    if (const size_t place = message.find("{}"); place != message.npos)
      message.replace(place, 2, std::to_string(number));
  }
  throw Error(Fault::Range, message);
}

}  // namespace kindling::cuda
