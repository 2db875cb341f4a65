#pragma once

#include <string>

namespace kindling::system {

// Lets other threads go first when the cores are all wanted. It does nothing where a thread has no priority
// of its own.
void lowerThreadPriority();

// A shared library, which stays loaded; or null. A bare name is looked for where the system keeps them.
void* openLibrary(const std::string& path);
// Null if it has none of that name.
void* findSymbol(void* library, const char* name);

}  // namespace kindling::system
