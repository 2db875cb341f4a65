#pragma once

#include <cstddef>
#include <cstdint>

namespace kindling::system {

// The start of a file, mapped into memory. When another program cuts the file short, touching the lost pages
// would end the process. Here they read as zeros instead, and the mapping turns stale.
class FileMapping {
 public:
  // Writes reach the file only when it is `shared`.
  FileMapping(int descriptor, size_t bytes, bool shared);
  ~FileMapping();
  FileMapping(const FileMapping&) = delete;
  FileMapping& operator=(const FileMapping&) = delete;

  std::byte* data() const { return data_; }
  bool isStale() const;

 private:
  std::byte* data_;
  size_t bytes_;
  size_t slot_;
};

}  // namespace kindling::system
