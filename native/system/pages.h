// Memory from the operating system. The headers of this folder are all that the addon knows of the system,
// and each kind of system has a folder beside them that defines what they declare.
#pragma once

#include <cstddef>

namespace kindling::system {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

size_t pageBytes();

// Zeroed pages, or null when there are none to be had. `bytes` is a multiple of the page size.
std::byte* mapPages(size_t bytes);
void unmapPages(std::byte* pages, size_t bytes);

// Puts zeros in the place of a mapping of a file. They take no memory until they are written.
bool replaceWithZeros(std::byte* pages, size_t bytes);

// Says that these pages of a mapped file will not be read again soon. Nothing that they hold is lost.
void retirePages(const std::byte* start, size_t bytes);

// A page of a mapping takes no memory of its own until it is first written.
struct Unwritten {
  size_t bytes;
  // No page before this offset is among them.
  size_t first;
};
// A system that does not count such pages in a MemoryLimit's use reports them all as unwritten.
Unwritten findUnwritten(const std::byte* start, size_t bytes);

// A block from the C allocator, or null. `alignment` is a power of two, and at least a pointer's size.
std::byte* allocateBlock(size_t bytes, size_t alignment);
void freeBlock(std::byte* block);
// Has the C allocator give back what it keeps of freed blocks.
void returnFreedBlocks();

}  // namespace kindling::system
