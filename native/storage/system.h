// With file_mapping.h, every call to the operating system.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kindling::system {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

// Zeroed pages, or null when there are none to be had. `bytes` is a multiple of the page size.
std::byte* mapPages(size_t bytes);
void unmapPages(std::byte* pages, size_t bytes);

// Says that these pages of a mapped file will not be read again soon. Nothing that they hold is lost.
void retirePages(const std::byte* start, size_t bytes);

size_t physicalMemoryBytes();

// Lets other threads go first when the cores are all wanted. It does nothing where a thread has no priority
// of its own.
void lowerThreadPriority();

// Fills `target` from the file, or throws.
void readFile(int descriptor, int64_t position, std::byte* target, size_t bytes);

}  // namespace kindling::system
