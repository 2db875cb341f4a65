#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "storage/buffer.h"

namespace kindling {

// Bytes that stay put for as long as this value is held, whatever happens to their storage.
struct Region {
  std::shared_ptr<const Buffer> buffer;
  std::byte* data = nullptr;
  int64_t bytes = 0;
  // A resize made the buffer, in the CPU's memory, so the rest of it is this storage's to grow into.
  bool isResized = false;
};

// The bytes behind tensors, which every thread may use at once. A storage points to a counted buffer, and a
// resize swaps the buffer, so a reader on another thread keeps valid bytes.
class Storage : public std::enable_shared_from_this<Storage> {
 public:
  Storage(int64_t bytes, Contents contents, Accelerator* device = nullptr);
  explicit Storage(std::shared_ptr<const Buffer> buffer);
  // A part of another storage, such as one small result in a slab or one tensor in a mapped file. Kernels
  // need aligned elements, so a part that lacks `alignment` moves to a buffer of its own when it is first
  // used.
  Storage(const Storage& whole, int64_t start, int64_t bytes, int64_t alignment);
  ~Storage();

  // It may be encoded, and then its bytes are reached only through encoded/decode.h.
  Region region() const;
  // The bytes where they lie now, which may lack their alignment. It never waits for a part to move.
  Region regionInPlace() const;
  int64_t bytes() const;
  // Takes all of another buffer. With `expected`, it does so only if it still has that one.
  void replace(std::shared_ptr<const Buffer> buffer, const Buffer* expected = nullptr);
  // What fits is kept, and any new bytes are zero.
  void resize(int64_t bytes);

  // Counts finished writes, so that a reader on another thread can tell when to look again. A change to a
  // mapped file is one.
  uint64_t version() const;
  void markWritten() { version_.fetch_add(1, std::memory_order_release); }

  // Enters the process's table, once, under an id that is never used again.
  int64_t publish();
  // The published storage, or null when it is gone.
  static std::shared_ptr<Storage> find(int64_t id);

 private:
  mutable std::mutex mutex_;
  // Held while a part moves, so that it moves once. Taken before `mutex_`.
  mutable std::mutex moving_;
  mutable Region region_;
  mutable bool misaligned_ = false;
  mutable bool countedStale_ = false;
  mutable std::atomic<uint64_t> version_{0};
  int64_t id_ = 0;
};

}  // namespace kindling
