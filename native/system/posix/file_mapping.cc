#include "system/file_mapping.h"

#include <signal.h>
#include <sys/mman.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <system_error>

#include "storage/error.h"
#include "system/pages.h"

namespace kindling::system {
namespace {

// A signal handler may take no lock, so it searches a fixed table of atomics. A slot is live while `start` is
// set.
struct Slot {
  std::atomic<bool> taken{false};
  std::atomic<std::byte*> start{nullptr};
  std::atomic<size_t> bytes{0};
  std::atomic<bool> stale{false};
};

constexpr size_t kMostMappings = 4096;
Slot slots[kMostMappings];
struct sigaction earlierAction;

void onBusError(int signal, siginfo_t* info, void*) {
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  for (Slot& slot : slots) {
    std::byte* start = slot.start;
    if (!start || address - reinterpret_cast<uintptr_t>(start) >= slot.bytes) continue;
    slot.stale = true;
    if (replaceWithZeros(start, slot.bytes)) return;
  }
  // The fault is not ours, so it goes to whoever would have had it.
  sigaction(signal, &earlierAction, nullptr);
  raise(signal);
}

// Called at the first mapping, which is after any crash reporter has installed its own handler.
void installHandler() {
  struct sigaction action = {};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGBUS, &action, &earlierAction);
}

size_t takeSlot() {
  for (size_t slot = 0; slot < kMostMappings; ++slot) {
    if (!slots[slot].taken.exchange(true)) return slot;
  }
  throw Error(Fault::Memory, "at most 4096 files can be mapped at once");
}

}  // namespace

FileMapping::FileMapping(int descriptor, size_t bytes, bool shared, std::string name)
    : name_(std::move(name)), shared_(shared), file_(descriptor), bytes_(bytes), slot_(takeSlot()) {
  static std::once_flag installed;
  std::call_once(installed, installHandler);
  Slot& slot = slots[slot_];
  const int flags = shared ? MAP_SHARED : MAP_PRIVATE | MAP_NORESERVE;
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, descriptor, 0);
  if (pages == MAP_FAILED) {
    const int cause = errno;
    slot.taken = false;
    // Collecting unused tensors may free address space.
    throw Error(cause == ENOMEM ? Fault::Memory : Fault::File, std::generic_category().message(cause));
  }
  data_ = static_cast<std::byte*>(pages);
  slot.stale = false;
  slot.bytes = bytes;
  slot.start = data_;
}

FileMapping::~FileMapping() {
  slots[slot_].start = nullptr;
  munmap(data_, bytes_);
  slots[slot_].taken = false;
}

bool FileMapping::isStale() const {
  if (!shared_ && file_.hasChanged()) slots[slot_].stale = true;
  return slots[slot_].stale;
}

}  // namespace kindling::system
