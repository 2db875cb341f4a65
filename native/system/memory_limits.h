#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kindling::system {

// An amount of memory past which the system would end the process.
struct MemoryLimit {
  // Completes "the 2 GiB that", as "the machine has" does.
  std::string source;
  int64_t bytes;
  // By every process that shares the limit, without the cache that the system would give up.
  int64_t used;
};

int64_t physicalMemoryBytes();

// The machine's limit, and then any others, as they are now. It reads several files, which a test may keep
// under another `root`.
std::vector<MemoryLimit> readMemoryLimits(const std::string& root = "");

// What this process has written and shares with no file, or 0 if the system does not say.
int64_t readPrivateBytes();

}  // namespace kindling::system
