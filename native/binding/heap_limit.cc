// When a worker's JavaScript heap is full, Node allows it 16 MB more in which to end. A larger array or
// string overshoots that, and V8 then ends the whole process. Node-API cannot change this, so V8 is asked
// directly.
#include <chrono>
#include <thread>

#include "binding/context.h"
#include "system/crash_record.h"
#include "system/engine.h"

namespace kindling {
namespace {

// More than V8's largest object.
constexpr size_t kGraceBytes = size_t{1280} << 20;

// Values of the second shared word, which says how the heap stands.
constexpr int32_t kFull = 1, kAbandoned = 4;
const Constants states{{"heap.full", kFull}, {"heap.abandoned", kAbandoned}};

thread_local int32_t* heapFlags = nullptr;
thread_local size_t usualLimit = 0;

size_t raiseLimit(void* words, size_t, size_t initialLimit) {
  auto* flags = static_cast<int32_t*>(words);
  usualLimit = initialLimit;
  __atomic_store_n(flags + 1, kFull, __ATOMIC_SEQ_CST);
  __atomic_or_fetch(flags, 1, __ATOMIC_SEQ_CST);
  return initialLimit + kGraceBytes;
}

// V8 cannot go on with this isolate, and has no way to unwind it. Other isolates are unharmed, so a kernel's
// thread sleeps for good. Any other thread may be one that all notebooks depend on, so there the process must
// end.
void abandonThread(const char* location, const void*) {
  if (!heapFlags) system::abortForMemory(location);
  __atomic_store_n(heapFlags + 1, kAbandoned, __ATOMIC_SEQ_CST);
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

// Takes two shared words. Once the heap is full, the first asks for a stop and the second is kFull.
Napi::Value watchHeapLimit(const Napi::CallbackInfo& info) {
  heapFlags = Context::of(info.Env()).keepHeapFlags(info[0]);
  system::addNearHeapLimitCallback(raiseLimit, heapFlags);
  return {};
}

// Takes back the room that a full heap was given, so that it can be given again.
Napi::Value restoreHeapLimit(const Napi::CallbackInfo&) {
  if (usualLimit == 0) return {};
  system::removeNearHeapLimitCallback(raiseLimit, usualLimit);
  system::addNearHeapLimitCallback(raiseLimit, heapFlags);
  return {};
}

// After a fatal allocation, a thread whose heap is watched is abandoned, and any other ends the process.
Napi::Value catchFatalAllocations(const Napi::CallbackInfo&) {
  system::setOutOfMemoryHandler(abandonThread);
  return {};
}

Napi::Value recordCrashes(const Napi::CallbackInfo& info) {
  system::recordCrashes(textOf(info[0]));
  return catchFatalAllocations(info);
}

}  // namespace

void defineHeapFunctions(Napi::Object exports) {
  define<watchHeapLimit>(exports, "watchHeapLimit");
  define<restoreHeapLimit>(exports, "restoreHeapLimit");
  define<catchFatalAllocations>(exports, "catchFatalAllocations");
  define<recordCrashes>(exports, "recordCrashes");
}

}  // namespace kindling
