#include "system/process.h"

#include <dlfcn.h>
#include <sys/resource.h>

namespace kindling::system {

void lowerThreadPriority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
}

EngineFunctions findEngineFunctions() {
  return {dlsym(RTLD_DEFAULT, "_ZN2v87Isolate10GetCurrentEv"),
          dlsym(RTLD_DEFAULT, "_ZN2v87Isolate24AddNearHeapLimitCallbackEPFmPvmmES1_")};
}

}  // namespace kindling::system
