#pragma once

namespace kindling::system {

// Lets other threads go first when the cores are all wanted. It does nothing where a thread has no priority
// of its own.
void lowerThreadPriority();

}  // namespace kindling::system
