#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "system/files.h"

namespace kindling::system {

// The start of a file, mapped into memory. When another program cuts the file short, touching the lost pages
// raises SIGBUS, which would end the process. A handler maps zeros over them instead, and the mapping turns
// stale, after which using it is an ordinary error. A private mapping also turns stale when its file is
// rewritten in place, which changes the pages with no signal. To notice that, the file is kept open, and each
// native call compares its size and time with those at the start. That needs no watcher, and works the same
// in a script.
class FileMapping {
 public:
  // Writes reach the file only when it is `shared`.
  FileMapping(int descriptor, size_t bytes, bool shared, std::string name);
  ~FileMapping();
  FileMapping(const FileMapping&) = delete;
  FileMapping& operator=(const FileMapping&) = delete;

  std::byte* data() const { return data_; }
  bool isShared() const { return shared_; }
  const std::string& name() const { return name_; }
  bool isStale() const;

 private:
  std::string name_;
  bool shared_;
  HeldFile file_;
  std::byte* data_;
  size_t bytes_;
  size_t slot_;
};

}  // namespace kindling::system
