#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "stand_in.h"

namespace stand_in {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kInvalid = 1, kOutOfMemory = 2, kNoContext = 201, kNotReady = 600, kLaunchFailed = 719;
constexpr size_t kAlignment = 256, kStackBytes = 64 << 10;

struct Card {
  size_t bytes = static_cast<size_t>(setting("CUDA_STAND_IN_MEBIBYTES", 1024)) << 20;
  char* memory =
      static_cast<char*>(mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  // The size of each block, by its address.
  std::map<char*, size_t> blocks;
  size_t used = 0;
  Clock::time_point busyUntil;
};

Card* const cards = new Card[2];
thread_local Card* current = nullptr;
std::recursive_mutex& mutex = *new std::recursive_mutex;
// The modules' variables, which are device memory too.
auto& globals = *new std::map<char*, size_t>;

bool holds(const std::map<char*, size_t>& blocks, const void* data, size_t bytes) {
  auto block = blocks.upper_bound(static_cast<char*>(const_cast<void*>(data)));
  return block != blocks.begin() &&
         (--block, static_cast<const char*>(data) + bytes <= block->first + block->second);
}

template <class Body>
int touching(const void* data, size_t bytes, const Body& body) {
  if (!current) return kNoContext;
  const Access access;
  if (!holds(current->blocks, data, bytes) && !holds(globals, data, bytes)) return kInvalid;
  body();
  return 0;
}

// As in host.h.
struct Thread {
  unsigned thread, block, size;
  void (*barrier)();
};

struct Kernel {
  void (*run)(void** arguments);
  Thread* running;
};

// Runs a block's threads from the last to the first. If they meet at barriers, each is a fiber.
class Block {
 public:
  static bool run(const Kernel& kernel, void** arguments) {
    static Block& block = *new Block;
    self = &block;
    block.kernel_ = &kernel, block.arguments_ = arguments, block.isBroken_ = false;
    kernel.running->barrier = [] {
      if (self->active_)
        swapcontext(&self->active_->context, &self->main_);
      else
        self->isBroken_ = true;
    };
    return block.runThreads(kernel.running->size);
  }

 private:
  struct Fiber {
    ucontext_t context;
    std::vector<char> stack;
    bool isDone;
  };

  void resume(unsigned thread, bool starts) {
    Fiber& fiber = *(active_ = &fibers_[thread]);
    if (starts) {
      fiber.stack.resize(kStackBytes);
      fiber.isDone = false;
      getcontext(&fiber.context);
      fiber.context.uc_stack = {fiber.stack.data(), 0, kStackBytes};
      fiber.context.uc_link = &main_;
      makecontext(
          &fiber.context, +[] { self->kernel_->run(self->arguments_), self->active_->isDone = true; }, 0);
    }
    kernel_->running->thread = thread;
    swapcontext(&main_, &fiber.context);
    active_ = nullptr;
  }

  // False if some threads end while others wait at a barrier.
  bool runThreads(unsigned count) {
    const Fiber& leader = fibers_[count - 1];
    resume(count - 1, true);
    if (leader.isDone) {
      for (unsigned thread = count - 1; thread-- > 0;)
        kernel_->running->thread = thread, kernel_->run(arguments_);
      return !isBroken_;
    }
    for (bool starts = true;; starts = false) {
      for (unsigned thread = count - 1; thread-- > 0;) {
        resume(thread, starts);
        if (fibers_[thread].isDone != leader.isDone) return false;
      }
      if (leader.isDone) return true;
      resume(count - 1, false);
    }
  }

  static inline Block* self;
  const Kernel* kernel_;
  void** arguments_;
  ucontext_t main_;
  Fiber fibers_[1024];
  Fiber* active_ = nullptr;
  bool isBroken_;
};

}  // namespace

Access::Access() {
  mutex.lock();
  mprotect(current->memory, current->bytes, PROT_READ | PROT_WRITE);
}

Access::~Access() {
  mprotect(current->memory, current->bytes, PROT_NONE);
  mutex.unlock();
}

extern "C" {

int cuInit(unsigned) { return 0; }
int cuDriverGetVersion(int* version) {
  return *version = static_cast<int>(setting("CUDA_STAND_IN_VERSION", 13000)), 0;
}
int cuGetErrorString(int, const char** text) { return *text = "the stand-in was misused", 0; }
int cuDeviceGetCount(int* count) { return *count = 2, 0; }
int cuDeviceGet(int* device, int index) { return *device = index, 0; }
int cuDeviceGetName(char* name, int length, int) { return std::snprintf(name, length, "Stand-in"), 0; }
int cuDeviceTotalMem_v2(size_t* bytes, int device) { return *bytes = cards[device].bytes, 0; }
int cuDevicePrimaryCtxRetain(Card** context, int device) { return *context = cards + device, 0; }
int cuCtxSetCurrent(Card* context) { return current = context, 0; }
int cuCtxSynchronize() { return std::this_thread::sleep_until(current->busyUntil), 0; }
int cuStreamQuery(void*) { return Clock::now() < current->busyUntil ? kNotReady : 0; }
int cuDeviceGetDefaultMemPool(Card** pool, int device) { return *pool = cards + device, 0; }
int cuMemPoolSetAttribute(Card*, int, void*) { return 0; }
int cuMemPoolTrimTo(Card*, size_t) { return 0; }

// The two parts of the compute capability, and 1 for the rest.
int cuDeviceGetAttribute(int* value, int attribute, int) {
  return *value = attribute == 75   ? static_cast<int>(setting("CUDA_STAND_IN_MAJOR", 8))
                  : attribute == 76 ? 0
                                    : 1,
         0;
}

int cuMemGetInfo_v2(size_t* free, size_t* total) {
  const std::lock_guard lock(mutex);
  return *total = current->bytes, *free = current->bytes - current->used, 0;
}

// A new block is filled with NaNs, and with -1 as integers.
int cuMemAllocAsync(char** data, size_t bytes, void*) {
  if (!current) return kNoContext;
  const Access access;
  const auto after = [](const auto& block) {
    return block.first + (block.second / kAlignment + 1) * kAlignment;
  };
  const auto fits = [&](char* start, char* end) {
    return end >= start && static_cast<size_t>(end - start) >= bytes;
  };
  char* const end = current->memory + current->bytes;
  // Gaps are searched only once the memory has been gone through, which keeps this quick.
  char* start = current->blocks.empty() ? current->memory : after(*current->blocks.rbegin());
  if (!fits(start, end) || bytes >= 1 << 20) {
    start = current->memory;
    for (const auto& block : current->blocks) {
      if (fits(start, block.first)) break;
      start = after(block);
    }
    if (!fits(start, end)) return kOutOfMemory;
  }
  current->blocks[*data = start] = bytes;
  current->used += bytes;
  std::memset(start, 0xff, bytes);
  return 0;
}

int cuMemFreeAsync(char* data, void*) {
  const std::lock_guard lock(mutex);
  const auto block = current->blocks.extract(data);
  if (!block) std::abort();
  current->used -= block.mapped();
  return 0;
}

int cuMemsetD8Async(char* data, unsigned char value, size_t bytes, void*) {
  return touching(data, bytes, [&] { std::memset(data, value, bytes); });
}

int cuMemcpyHtoD_v2(char* target, const void* source, size_t bytes) {
  return touching(target, bytes, [&] { std::memcpy(target, source, bytes); });
}

int cuMemcpyDtoH_v2(void* target, const char* source, size_t bytes) {
  return touching(source, bytes, [&] { std::memcpy(target, source, bytes); });
}

int cuMemcpyDtoDAsync_v2(char* target, const char* source, size_t bytes, void*) {
  return touching(source, bytes, [] {}) ?: cuMemcpyHtoD_v2(target, source, bytes);
}

int cuEventCreate(Clock::time_point** event, unsigned) { return *event = new Clock::time_point, 0; }
int cuEventQuery(Clock::time_point* event) { return Clock::now() < *event ? kNotReady : 0; }
int cuEventDestroy_v2(Clock::time_point* event) { return delete event, 0; }

int cuEventRecord(Clock::time_point* event, void*) {
  const std::lock_guard lock(mutex);
  return *event = current->busyUntil, 0;
}

// An image is the path of a shared library.
int cuModuleLoadData(void** module, const char* image) {
  return (*module = dlopen(image, RTLD_NOW)) ? 0 : kInvalid;
}

int cuModuleGetFunction(Kernel** kernel, void* module, const char* name) {
  *kernel = new Kernel{reinterpret_cast<void (*)(void**)>(dlsym(module, name)),
                       static_cast<Thread*>(dlsym(module, "running"))};
  return 0;
}

int cuModuleGetGlobal_v2(char** data, size_t* bytes, void* module, const char* name) {
  const std::lock_guard lock(mutex);
  *data = static_cast<char*>(dlsym(module, name));
  globals[*data] = *bytes = 256;
  return *data ? 0 : kInvalid;
}

int cuLaunchKernel(Kernel* kernel, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned, unsigned,
                   unsigned, void*, void** arguments, void**) {
  if (!current) return kNoContext;
  if (blocks == 0 || threads == 0 || threads > 1024) return kInvalid;
  const Access access;
  current->busyUntil = std::max(current->busyUntil, Clock::now()) +
                       std::chrono::milliseconds(setting("CUDA_STAND_IN_LAUNCH_MS", 0));
  kernel->running->size = threads;
  while (blocks-- > 0) {
    kernel->running->block = blocks;
    if (!Block::run(*kernel, arguments)) return kLaunchFailed;
  }
  return 0;
}
}

}  // namespace stand_in
