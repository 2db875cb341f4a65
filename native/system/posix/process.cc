#include "system/process.h"

#include <dlfcn.h>
#include <sys/resource.h>

namespace kindling::system {

void lowerThreadPriority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
}

void* openLibrary(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }

void* findSymbol(void* library, const char* name) { return dlsym(library, name); }

}  // namespace kindling::system
