#pragma once

#include <cstddef>
#include <cstdint>

namespace kindling::system {

// Fills `target` from the file, or throws. Descriptors are those that Node's `fs` gives.
void readFile(int descriptor, int64_t position, std::byte* target, size_t bytes);

// A file that is kept open, to tell whether it has been written to. Renaming another file over it does not
// count.
class HeldFile {
 public:
  explicit HeldFile(int descriptor);
  ~HeldFile();
  HeldFile(const HeldFile&) = delete;

  int descriptor() const { return descriptor_; }
  bool hasChanged() const { return stamp() != first_; }
  bool hasShrunk() const { return stamp().size < first_.size; }

 private:
  struct Stamp {
    int64_t size, seconds, nanoseconds;
    bool operator==(const Stamp&) const = default;
  };
  Stamp stamp() const;

  int descriptor_;
  Stamp first_;
};

// Whether the file's only home is memory, as in /dev/shm. Its pages are never written back.
bool isInMemory(int descriptor);

struct Extent {
  int64_t start, end;
};
// The first run of bytes from `position` to `end` that is no hole. It is empty when there is none.
Extent findData(int descriptor, int64_t position, int64_t end);

// Starts to write some of the file's changed pages to its disk. The system may do nothing.
void startWriteBack(int descriptor, Extent extent);
// When this returns, any further write through a mapping of the file gives it a later time than it had before
// the call. That does not hold for a file in memory.
void finishWriteBack(int descriptor);

}  // namespace kindling::system
