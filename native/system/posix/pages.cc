#include "system/pages.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace kindling::system {
namespace {

#ifdef __linux__
constexpr size_t kPagesAtOnce = 4096;

// Sets the lowest bit of a page's flag if it has memory of its own.
bool readWrittenFlags(int pageMap, size_t firstPage, size_t count, unsigned char* flags) {
  uint64_t entries[kPagesAtOnce];
  const auto wanted = static_cast<ssize_t>(count * sizeof(uint64_t));
  if (pread(pageMap, entries, count * sizeof(uint64_t), static_cast<off_t>(firstPage * sizeof(uint64_t))) !=
      wanted) {
    // A fallback, which also counts a page that has merely been read.
    return mincore(reinterpret_cast<void*>(firstPage * pageBytes()), count * pageBytes(), flags) == 0;
  }
  constexpr uint64_t kSwapped = 1ull << 62, kFromFile = 1ull << 61, kExclusive = 1ull << 56;
  for (size_t page = 0; page < count; ++page)
    flags[page] = (entries[page] & (kSwapped | kExclusive)) != 0 && (entries[page] & kFromFile) == 0;
  return true;
}
#endif

}  // namespace

size_t pageBytes() {
  static const auto bytes = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  return bytes;
}

std::byte* mapPages(size_t bytes) {
  // Only an aligned range gets huge pages, so map a little more and cut both ends.
  const size_t slack = bytes >= kHugePageBytes ? kHugePageBytes : 0;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  auto* pages = static_cast<std::byte*>(mapped);
  if (slack == 0) return pages;

  const size_t before = -reinterpret_cast<uintptr_t>(pages) % kHugePageBytes;
  if (before > 0) munmap(pages, before);
  munmap(pages + before + bytes, slack - before);
#ifdef MADV_HUGEPAGE
  madvise(pages + before, bytes, MADV_HUGEPAGE);
#endif
  return pages + before;
}

void unmapPages(std::byte* pages, size_t bytes) { munmap(pages, bytes); }

bool replaceWithZeros(std::byte* pages, size_t bytes) {
  const int flags = MAP_FIXED | MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
  return mmap(pages, bytes, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED;
}

void retirePages([[maybe_unused]] const std::byte* start, [[maybe_unused]] size_t bytes) {
// macOS has the name too, for its own use.
#if defined(__linux__) && defined(MADV_PAGEOUT)
  const size_t before = reinterpret_cast<uintptr_t>(start) % pageBytes();
  madvise(const_cast<std::byte*>(start - before), bytes + before, MADV_PAGEOUT);
#endif
}

Unwritten findUnwritten([[maybe_unused]] const std::byte* start, size_t bytes) {
#ifdef __linux__
  const auto address = reinterpret_cast<uintptr_t>(start);
  const size_t end = (address + bytes + pageBytes() - 1) / pageBytes();
  const int pageMap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  Unwritten found{0, bytes};
  for (size_t first = address / pageBytes(); first < end; first += kPagesAtOnce) {
    const size_t count = std::min(kPagesAtOnce, end - first);
    unsigned char flags[kPagesAtOnce];
    const bool isKnown = readWrittenFlags(pageMap, first, count, flags);
    for (size_t page = 0; page < count; ++page) {
      if (isKnown && flags[page] & 1) continue;
      if (found.bytes == 0) found.first = std::max<size_t>((first + page) * pageBytes(), address) - address;
      found.bytes += pageBytes();
    }
  }
  if (pageMap >= 0) close(pageMap);
  return found;
#else
  return {bytes, 0};
#endif
}

std::byte* allocateBlock(size_t bytes, size_t alignment) {
  void* block = nullptr;
  return posix_memalign(&block, alignment, bytes) == 0 ? static_cast<std::byte*>(block) : nullptr;
}

void freeBlock(std::byte* block) { std::free(block); }

void returnFreedBlocks() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace kindling::system
