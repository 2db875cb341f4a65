#include "storage/buffer.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include "storage/error.h"
#include "storage/system.h"

namespace kindling {
namespace {

constexpr size_t kAlignment = 64;
// Smaller blocks come from the C allocator.
constexpr size_t kSmallestMapping = size_t{128} << 10;
// Spare blocks may add up to this, or to as much as is in use if that is more.
constexpr size_t kSpareAllowance = size_t{160} << 20;
constexpr size_t kMostSpares = 256;
// Stop is not heard while a spare block is cleared, so more zeros than this come as fresh pages.
constexpr size_t kMostCleared = size_t{512} << 20;

std::atomic<size_t> live{0};

size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

// Eight sizes to each doubling, so that a block fits the next request of about the same size.
size_t mappedSize(size_t bytes) {
  return roundUp(bytes, std::clamp(std::bit_floor(bytes) / 8, kSmallestMapping / 2, system::kHugePageBytes));
}

// Freed mappings. Writing to fresh pages takes several times as long as writing to used ones.
class Spares {
 public:
  // The newest block of that size, which is the likeliest to be in cache still; or null.
  std::byte* take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    for (size_t index = blocks_.size(); index-- > 0;) {
      if (blocks_[index].bytes != bytes) continue;
      std::byte* data = blocks_[index].data;
      blocks_.erase(blocks_.begin() + static_cast<ptrdiff_t>(index));
      total_ -= bytes;
      return data;
    }
    return nullptr;
  }

  void keep(std::byte* data, size_t bytes) {
    const size_t allowance = std::max(kSpareAllowance, live.load());
    if (bytes > allowance) {
      system::unmapPages(data, bytes);
    } else {
      const std::lock_guard lock(mutex_);
      blocks_.push_back({data, bytes});
      total_ += bytes;
    }
    trim(allowance);
  }

  void trim(size_t allowance) {
    const std::lock_guard lock(mutex_);
    while (total_ > allowance || blocks_.size() > kMostSpares) {
      system::unmapPages(blocks_.front().data, blocks_.front().bytes);
      total_ -= blocks_.front().bytes;
      blocks_.erase(blocks_.begin());
    }
  }

 private:
  struct Block {
    std::byte* data;
    size_t bytes;
  };
  std::mutex mutex_;
  std::vector<Block> blocks_;
  size_t total_ = 0;
};

// Never destroyed: a worker may still free a buffer while the process exits.
Spares& spares = *new Spares;

// Freed small blocks, by size. They die in thousands at a collection, and the C allocator would join them,
// hand the pages back, and then split them again.
class SmallSpares {
 public:
  // Four sizes to each doubling, from 1 KB.
  static size_t sizeFor(size_t bytes) {
    return roundUp(std::max<size_t>(bytes, 1024), std::bit_floor(bytes | 1024) / 4);
  }

  std::byte* take(size_t size) {
    const std::lock_guard lock(mutex_);
    Link*& first = listFor(size);
    if (!first) return nullptr;
    total_ -= size;
    return reinterpret_cast<std::byte*>(std::exchange(first, first->next));
  }

  void keep(std::byte* data, size_t size) {
    const std::lock_guard lock(mutex_);
    // Emptying every list lets another size take over from one that is no longer asked for.
    if (total_ + size > kAllowance) clear();
    listFor(size) = new (data) Link{listFor(size)};
    total_ += size;
  }

  void release() {
    const std::lock_guard lock(mutex_);
    clear();
  }

 private:
  struct Link {
    Link* next;
  };
  static constexpr size_t kAllowance = size_t{24} << 20;

  Link*& listFor(size_t size) {
    return lists_[4 * (std::bit_width(size) - 11) + size / (std::bit_floor(size) / 4) - 4];
  }

  void clear() {
    for (Link*& first : lists_) {
      while (first) std::free(std::exchange(first, first->next));
    }
    total_ = 0;
  }

  std::mutex mutex_;
  Link* lists_[4 * (std::bit_width(kSmallestMapping) - 10)] = {};
  size_t total_ = 0;
};

SmallSpares& smallSpares = *new SmallSpares;

Error outOfMemory(size_t bytes) {
  const auto gibibytes = [](size_t count) { return static_cast<double>(count) / (1 << 30); };
  char message[160];
  std::snprintf(
      message, sizeof message,
      "out of memory: %.2f GiB more is needed, with %.2f GiB in tensors on a machine that has %.2f GiB",
      gibibytes(bytes), gibibytes(live), gibibytes(system::physicalMemoryBytes()));
  return {Fault::Memory, message};
}

std::byte* allocateSmall(size_t bytes, Contents contents) {
  const size_t size = SmallSpares::sizeFor(bytes);
  void* data = smallSpares.take(size);
  if (!data) data = std::aligned_alloc(kAlignment, size);
  if (data && contents == Contents::Zeros) std::memset(data, 0, bytes);
  return static_cast<std::byte*>(data);
}

std::byte* allocateLarge(size_t bytes, Contents contents) {
  // The system would promise more than it has, and end the process when the pages are first written.
  const size_t room = system::physicalMemoryBytes() - std::min(live.load(), system::physicalMemoryBytes());
  if (bytes > room) return nullptr;
  const size_t size = mappedSize(bytes);
  const bool mayReuse = contents == Contents::Any || bytes <= kMostCleared;
  if (std::byte* spare = mayReuse ? spares.take(size) : nullptr) {
    if (contents == Contents::Zeros) std::memset(spare, 0, bytes);
    return spare;
  }
  spares.trim((room - bytes) / 2);
  return system::mapPages(size);
}

}  // namespace

Buffer::Buffer(size_t bytes, Contents contents)
    : data_(bytes < kSmallestMapping ? allocateSmall(bytes, contents) : allocateLarge(bytes, contents)),
      bytes_(bytes) {
  if (!data_) throw outOfMemory(bytes);
  live += bytes_;
}

Buffer::Buffer(int descriptor, size_t bytes, bool shared, std::string name)
    : mapping_(std::in_place, descriptor, bytes, shared, std::move(name)),
      data_(mapping_->data()),
      bytes_(bytes) {}

void Buffer::checkIntact() const {
  if (!isStale()) return;
  throw Error(Fault::File, "this tensor is mapped from " + mapping_->name() +
                               ", which has since been rewritten or cut short; load it again");
}

Buffer::~Buffer() {
  if (mapping_) return;
  live -= bytes_;
  if (bytes_ < kSmallestMapping) {
    smallSpares.keep(data_, SmallSpares::sizeFor(bytes_));
  } else {
    spares.keep(data_, mappedSize(bytes_));
  }
}

size_t Buffer::liveBytes() { return live; }

void Buffer::releaseSpares() {
  spares.trim(0);
  smallSpares.release();
}

}  // namespace kindling
