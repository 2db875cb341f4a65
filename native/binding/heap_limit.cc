// When a worker's JavaScript heap is full, Node allows it 16 MB more in which to end. A larger array or
// string overshoots that, and V8 then ends the whole process. Node-API cannot change this, so V8 is asked
// directly.
#include "binding/context.h"
#include "system/process.h"

namespace kindling {
namespace {

// More than V8's largest object.
constexpr size_t kGraceBytes = size_t{1280} << 20;

size_t raiseLimit(void* words, size_t, size_t initialLimit) {
  auto* flags = static_cast<int32_t*>(words);
  __atomic_store_n(flags + 1, 1, __ATOMIC_SEQ_CST);
  __atomic_or_fetch(flags, 1, __ATOMIC_SEQ_CST);
  return initialLimit + kGraceBytes;
}

// (flags). Once the heap is full, the first word asks for a stop and the second is 1.
Napi::Value watchHeapLimit(const Napi::CallbackInfo& info) {
  int32_t* flags = Context::of(info.Env()).keepHeapFlags(info[0]);
  const auto [current, add] = system::findEngineFunctions();
  // Without them, Node's own callback stays.
  if (!current || !add) return {};
  void* isolate = reinterpret_cast<void* (*)()>(current)();
  reinterpret_cast<void (*)(void*, decltype(&raiseLimit), void*)>(add)(isolate, raiseLimit, flags);
  return {};
}

}  // namespace

void defineHeapFunctions(Napi::Object exports) { define<watchHeapLimit>(exports, "watchHeapLimit"); }

}  // namespace kindling
