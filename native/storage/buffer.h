#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "storage/accelerator.h"
#include "system/file_mapping.h"

namespace kindling {

class Encoding;

// A block of memory of fixed size. Scratch space of any real size must be a Buffer too: Electron's allocator
// ends the process on a request of a few GiB, where this throws.
class Buffer {
 public:
  Buffer(size_t bytes, Contents contents, Accelerator* device = nullptr);
  // The start of a file, which takes no memory of its own until it is written.
  Buffer(int descriptor, size_t bytes, bool shared, std::string name);
  // Elements that are decoded when they are read. Its addresses only tell places apart, and hold nothing.
  Buffer(std::shared_ptr<const Encoding> encoding, size_t bytes);
  ~Buffer();
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  std::byte* data() const { return data_; }
  size_t bytes() const { return bytes_; }
  // Null for the CPU's memory.
  Accelerator* device() const { return device_; }

  const Encoding* encoding() const { return encoding_.get(); }
  bool isMapped() const { return mapping_.has_value(); }
  bool writesToFile() const { return mapping_ && mapping_->isShared(); }
  bool isStale() const { return mapping_ && mapping_->isStale(); }
  // Throws if the bytes were lost because their file changed.
  void checkIntact() const;

  // Throws unless there is memory for writing to at most `most` bytes' worth of pages in a range of this
  // buffer. What it returns goes to budget::endCopies after the write.
  size_t prepareWrite(const std::byte* start, size_t span, size_t most) const;

  // Throws unless that much memory can be had for something else.
  static void claimMemory(size_t bytes);
  // The bytes of all the process's buffers in the CPU's memory.
  static size_t liveBytes();
  // Gives the blocks that are kept for reuse back to the system.
  static void emptyCaches();

 private:
  std::optional<system::FileMapping> mapping_;
  std::byte* data_;
  size_t bytes_;
  Accelerator* device_ = nullptr;
  std::shared_ptr<const Encoding> encoding_;
};

// Defining a constant of this type lets `Buffer::emptyCaches` free buffers that are kept elsewhere.
struct SpareMemory {
  explicit SpareMemory(void (*release)());
};

// An array of plain values that lives as long as one call.
template <class T>
class Scratch {
 public:
  explicit Scratch(size_t count, Contents contents = Contents::Any) : buffer_(bytesFor(count), contents) {}
  T* data() const { return reinterpret_cast<T*>(buffer_.data()); }
  T& operator[](size_t index) const { return data()[index]; }

 private:
  // A count that overflows asks for more than any machine has.
  static size_t bytesFor(size_t count) {
    return count > ~size_t{0} / sizeof(T) ? ~size_t{0} : count * sizeof(T);
  }

  Buffer buffer_;
};

// For a new private mapping of a file. From now on, a write through any other mapping of that file, as
// numpy.memmap makes, either turns the buffer stale or does not reach it. `checkStop` is called often.
//
// A lease would tell of writers too, but it holds up or fails another program's open, and needs the file's
// owner.
void guardAgainstMappedWrites(const Buffer& buffer, int descriptor, const std::function<void()>& checkStop);

}  // namespace kindling
