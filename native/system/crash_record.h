// A text file in which a dying process leaves the cause, for the next one to read. Its lines are
// "memory LOCATION", "signal NUMBER", "sender PID" for a signal that a process sent, and then the stack.
#pragma once

#include <string>

namespace kindling::system {

// From now on, a fatal signal is written to `path` on its way to whoever would have had it. The file is made
// only then, and not at all for an empty path. WebAssembly's faults become errors. A second call changes
// nothing.
void recordCrashes(const std::string& path);

// Ends the process, for an allocation that V8 has given up on.
[[noreturn]] void abortForMemory(const char* location);

}  // namespace kindling::system
