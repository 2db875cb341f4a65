#pragma once

#include <string>

namespace kindling::system {

// A shared library, which stays loaded; or null. A bare name is looked for where the system keeps them.
void* openLibrary(const std::string& path);
// Null if it has none of that name.
void* findSymbol(void* library, const char* name);

}  // namespace kindling::system
