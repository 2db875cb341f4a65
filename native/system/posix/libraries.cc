#include "system/libraries.h"

#include <dlfcn.h>

namespace kindling::system {

void* openLibrary(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }

void* findSymbol(void* library, const char* name) { return dlsym(library, name); }

}  // namespace kindling::system
