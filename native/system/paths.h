// Files by their paths, for a store that has too many to hold open.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace kindling::system {

// Times are in nanoseconds since 1970. Every function throws a Fault::File with the system's cause.
struct Status {
  enum class Kind { Missing, File, Folder, Link, Other } kind = Kind::Missing;
  uint64_t device = 0, inode = 0;
  int64_t size = 0;
  // Of the last write, which a program can set, and of the last change of any kind, which none can.
  int64_t written = 0, changed = 0;
};

// Of a link itself, and not of what it leads to.
Status statusOf(const std::string& path);
Status statusOf(int descriptor);
// Nothing, for a link that leads nowhere.
std::optional<std::string> realPathOf(const std::string& path);

class OpenFile {
 public:
  // It follows no link at the path's end, and waits for no pipe.
  explicit OpenFile(const std::string& path);
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;

  int descriptor() const { return descriptor_; }
  Status status() const { return statusOf(descriptor_); }

 private:
  int descriptor_;
};

int64_t timeNow();
// A time that no change so far is later than, and that every change after the call is. Files take their times
// from a clock that moves in ticks, so this waits for the next.
int64_t markTime();

// Swaps two paths in one step. False where the system or the disk cannot.
bool exchangePaths(const std::string& first, const std::string& second);

}  // namespace kindling::system
