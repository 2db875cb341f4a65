// Large buffers come from the system's own mapping call and ask for huge pages, and freed buffers go to
// bounded caches. Faulting in fresh pages costs more than adding two tensors does.
#include "storage/buffer.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include "storage/budget.h"
#include "storage/error.h"
#include "storage/sanitizer.h"
#include "system/pages.h"

namespace kindling {
namespace {

constexpr size_t kAlignment = 64;
// Smaller blocks come from the C allocator.
constexpr size_t kSmallestMapping = size_t{128} << 10;
// The sanitizer guards both ends of a block from its own allocator, and does not hand a freed one out again
// soon. So there, blocks up to this size have their exact size and are not kept.
constexpr size_t kSmallestSanitizedMapping = size_t{8} << 20;
// A mapping has at least this much after its end, which the sanitizer guards.
constexpr size_t kGuardBytes = sanitizer::kIsOn ? size_t{64} << 10 : 0;
// More than any machine has, and yet small enough to round up without overflow.
constexpr size_t kImpossible = size_t{1} << 62;
// Spare blocks may add up to this, or to as much as is in use if that is more.
constexpr size_t kSpareAllowance = size_t{160} << 20;
constexpr size_t kMostCached = 256;
// Stop is not heard while a spare block is cleared, so more zeros than this come as fresh pages.
constexpr size_t kMostCleared = size_t{512} << 20;

std::atomic<size_t> live{0};

size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

bool isSmall(size_t bytes) {
  return bytes < (sanitizer::kIsOn ? kSmallestSanitizedMapping : kSmallestMapping);
}

// Eight sizes to each doubling, so that a block fits the next request of about the same size.
size_t mappedSize(size_t bytes) {
  return roundUp(std::min(bytes, kImpossible) + kGuardBytes,
                 std::clamp(std::bit_floor(bytes) / 8, kSmallestMapping / 2, system::kHugePageBytes));
}

void unmap(std::byte* data, size_t bytes) {
  sanitizer::allow(data, bytes);
  budget::unmapPages(data, bytes);
}

// Freed mappings. Writing to fresh pages takes several times as long as writing to used ones.
class BlockCache {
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
      unmap(data, bytes);
    } else {
      sanitizer::forbid(data, bytes);
      const std::lock_guard lock(mutex_);
      blocks_.push_back({data, bytes});
      total_ += bytes;
    }
    trim(allowance);
  }

  void trim(size_t allowance) {
    const std::lock_guard lock(mutex_);
    while (total_ > allowance || blocks_.size() > kMostCached) {
      unmap(blocks_.front().data, blocks_.front().bytes);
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
BlockCache& cache = *new BlockCache;

// Freed small blocks, by size. They die in thousands at a collection, and the C allocator would join them,
// hand the pages back, and then split them again.
class SmallBlockCache {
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
      while (first) system::freeBlock(reinterpret_cast<std::byte*>(std::exchange(first, first->next)));
    }
    total_ = 0;
  }

  std::mutex mutex_;
  Link* lists_[4 * (std::bit_width(kSmallestMapping) - 10)] = {};
  size_t total_ = 0;
};

SmallBlockCache& smallCache = *new SmallBlockCache;

// Calls `take`, and if memory is short, gives back all that is kept for reuse and calls it again.
template <class Take>
auto retryingWithoutCaches(const Take& take) {
  try {
    return take();
  } catch (const Error&) {
    Buffer::emptyCaches();
    system::returnFreedBlocks();
    return take();
  }
}

std::byte* freshBlock(size_t size) {
  Buffer::claimMemory(size);
  std::byte* data = system::allocateBlock(size, kAlignment);
  if (!data) throw std::bad_alloc();
  // The system counts a page only once it is written.
  for (size_t offset = 0, step = system::pageBytes(); offset < size; offset += step) data[offset] = {};
  return data;
}

std::byte* allocateSmall(size_t bytes, Contents contents) {
  const size_t size = sanitizer::kIsOn ? bytes : SmallBlockCache::sizeFor(bytes);
  std::byte* data = sanitizer::kIsOn ? nullptr : smallCache.take(size);
  if (!data) data = freshBlock(size);
  if (contents == Contents::Zeros) std::memset(data, 0, bytes);
  return data;
}

std::byte* allocateLarge(size_t bytes, Contents contents) {
  const size_t size = mappedSize(bytes);
  const bool mayReuse = contents == Contents::Any || bytes <= kMostCleared;
  if (std::byte* cached = mayReuse ? cache.take(size) : nullptr) {
    sanitizer::allow(cached, bytes);
    if (contents == Contents::Zeros) std::memset(cached, 0, bytes);
    return cached;
  }
  std::byte* data = retryingWithoutCaches([size] { return budget::mapPages(size); });
  sanitizer::forbid(data + bytes, size - bytes);
  return data;
}

std::vector<void (*)()>& releasers() {
  static auto& all = *new std::vector<void (*)()>;
  return all;
}

// Beyond what a process can map, yet exact as a float64. Each buffer has its own until they wrap round.
std::byte* unusedAddresses(size_t bytes) {
  constexpr uintptr_t kFirst = uintptr_t{1} << 52;
  static std::atomic<uintptr_t> taken{0};
  return reinterpret_cast<std::byte*>(kFirst + taken.fetch_add(roundUp(bytes, kAlignment)) % kFirst);
}

}  // namespace

SpareMemory::SpareMemory(void (*release)()) { releasers().push_back(release); }

Buffer::Buffer(std::shared_ptr<const Encoding> encoding, size_t bytes)
    : data_(unusedAddresses(bytes)), bytes_(bytes), encoding_(std::move(encoding)) {}

Buffer::Buffer(size_t bytes, Contents contents, Accelerator* device)
    : data_(device           ? device->allocate(bytes, contents)
            : isSmall(bytes) ? allocateSmall(bytes, contents)
                             : allocateLarge(bytes, contents)),
      bytes_(bytes),
      device_(device) {
  if (!device_) live += bytes_;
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
  if (mapping_ || encoding_) return;
  if (device_) {
    device_->release(data_, bytes_);
    return;
  }
  live -= bytes_;
  if (!isSmall(bytes_)) {
    cache.keep(data_, mappedSize(bytes_));
  } else if (sanitizer::kIsOn) {
    system::freeBlock(data_);
  } else {
    smallCache.keep(data_, SmallBlockCache::sizeFor(bytes_));
  }
}

size_t Buffer::prepareWrite(const std::byte* start, size_t span, size_t most) const {
  if (writesToFile() || device_) return 0;
  if (mapping_) return retryingWithoutCaches([&] { return budget::beginCopies(start, span, most); });
  if (most >= budget::kLargeWrite && !isSmall(bytes_))
    retryingWithoutCaches([&] { budget::confirm(data_, most); });
  return 0;
}

void Buffer::claimMemory(size_t bytes) {
  retryingWithoutCaches([bytes] { budget::claim(bytes); });
}

size_t Buffer::liveBytes() { return live; }

void Buffer::emptyCaches() {
  for (const auto release : releasers()) release();
  cache.trim(0);
  smallCache.release();
}

}  // namespace kindling
