#include "system/engine.h"

#include <dlfcn.h>

namespace kindling::system {
namespace {

template <typename... Arguments>
void callOnIsolate(const char* symbol, Arguments... arguments) {
  void* current = dlsym(RTLD_DEFAULT, "_ZN2v87Isolate10GetCurrentEv");
  void* method = dlsym(RTLD_DEFAULT, symbol);
  if (!current || !method) return;
  void* isolate = reinterpret_cast<void* (*)()>(current)();
  reinterpret_cast<void (*)(void*, Arguments...)>(method)(isolate, arguments...);
}

}  // namespace

void addNearHeapLimitCallback(NearHeapLimitCallback callback, void* data) {
  callOnIsolate("_ZN2v87Isolate24AddNearHeapLimitCallbackEPFmPvmmES1_", callback, data);
}

void removeNearHeapLimitCallback(NearHeapLimitCallback callback, size_t limit) {
  callOnIsolate("_ZN2v87Isolate27RemoveNearHeapLimitCallbackEPFmPvmmEm", callback, limit);
}

void setOutOfMemoryHandler(OutOfMemoryHandler handler) {
  callOnIsolate("_ZN2v87Isolate18SetOOMErrorHandlerEPFvPKcRKNS_10OOMDetailsEE", handler);
}

}  // namespace kindling::system
