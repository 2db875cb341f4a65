#include "storage/system.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "storage/error.h"

namespace kindling::system {

std::byte* mapPages(size_t bytes) {
  // Only an aligned range gets huge pages, so map a little more and cut both ends.
  const size_t slack = bytes >= kHugePageBytes ? kHugePageBytes : 0;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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

void retirePages([[maybe_unused]] const std::byte* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_PAGEOUT
  const size_t before = reinterpret_cast<uintptr_t>(start) % static_cast<size_t>(sysconf(_SC_PAGESIZE));
  madvise(const_cast<std::byte*>(start - before), bytes + before, MADV_PAGEOUT);
#endif
}

size_t physicalMemoryBytes() {
  static const auto bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return bytes;
}

void lowerThreadPriority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
}

void readFile(int descriptor, int64_t position, std::byte* target, size_t bytes) {
  while (bytes > 0) {
    const ssize_t count = pread(descriptor, target, bytes, position);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Error(Fault::File, std::generic_category().message(errno));
    if (count == 0) throw Error(Fault::File, "the file became shorter while it was being read");
    position += count;
    target += count;
    bytes -= static_cast<size_t>(count);
  }
}

}  // namespace kindling::system
