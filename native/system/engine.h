// What Node-API lacks, asked of V8 as the program that loaded the addon exports it. Each call is about this
// thread's isolate, and does nothing where the program does not export it.
#pragma once

#include <cstddef>

namespace kindling::system {

// Gives the heap's new limit.
using NearHeapLimitCallback = size_t (*)(void* data, size_t currentLimit, size_t initialLimit);
void addNearHeapLimitCallback(NearHeapLimitCallback callback, void* data);

// Also lowers the limit to `limit`, or to a quarter more than the heap holds if that is higher.
void removeNearHeapLimitCallback(NearHeapLimitCallback callback, size_t limit);

// V8 calls it for an allocation that it can neither make nor refuse, and it must not return.
using OutOfMemoryHandler = void (*)(const char* location, const void* details);
void setOutOfMemoryHandler(OutOfMemoryHandler handler);

}  // namespace kindling::system
