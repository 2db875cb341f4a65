#include "storage/storage.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "storage/error.h"
#include "storage/sanitizer.h"

namespace kindling {
namespace {

constexpr int64_t kMostSpareBytes = int64_t{1} << 30;

struct Table {
  std::mutex mutex;
  std::unordered_map<int64_t, std::weak_ptr<Storage>> storages;
  int64_t lastId = 0;
};

// Never destroyed: a worker may still drop a storage while the process exits.
Table& table = *new Table;

Region wholeOf(std::shared_ptr<const Buffer> buffer) {
  std::byte* data = buffer->data();
  const auto bytes = static_cast<int64_t>(buffer->bytes());
  return {std::move(buffer), data, bytes};
}

Region allocate(int64_t bytes, Contents contents, Accelerator* device) {
  require(bytes >= 0, "a storage cannot have a negative size");
  return wholeOf(std::make_shared<Buffer>(static_cast<size_t>(bytes), contents, device));
}

Region copyOf(const Region& source, int64_t bytes, Contents rest) {
  Accelerator* const device = source.buffer->device();
  Region fresh = allocate(bytes, rest, device);
  const auto kept = static_cast<size_t>(std::min(bytes, source.bytes));
  if (device) {
    device->copyBytes(fresh.data, source.data, kept);
  } else {
    std::memcpy(fresh.data, source.data, kept);
  }
  source.buffer->checkIntact();
  return fresh;
}

}  // namespace

Storage::Storage(int64_t bytes, Contents contents, Accelerator* device)
    : region_(allocate(bytes, contents, device)) {}

Storage::Storage(std::shared_ptr<const Buffer> buffer) : region_(wholeOf(std::move(buffer))) {}

Storage::Storage(const Storage& whole, int64_t start, int64_t bytes, int64_t alignment)
    : region_(whole.region()) {
  require(start >= 0 && bytes >= 0 && bytes <= region_.bytes - start, "the part lies outside its storage");
  require(alignment > 0, "expected an alignment above 0");
  region_.data += start;
  region_.bytes = bytes;
  region_.isResized = false;
  misaligned_ = !region_.buffer->encoding() &&
                reinterpret_cast<uintptr_t>(region_.data) % static_cast<uintptr_t>(alignment) != 0;
}

Storage::~Storage() {
  if (id_ == 0) return;
  const std::lock_guard lock(table.mutex);
  table.storages.erase(id_);
}

Region Storage::region() const {
  {
    const std::lock_guard lock(mutex_);
    if (!misaligned_) [[likely]]
      return region_;
  }
  const std::lock_guard moving(moving_);
  const Region old = regionInPlace();
  if (!misaligned_) return old;
  const Region moved = copyOf(old, old.bytes, Contents::Any);
  const std::lock_guard lock(mutex_);
  misaligned_ = false;
  return region_ = moved;
}

Region Storage::regionInPlace() const {
  const std::lock_guard lock(mutex_);
  return region_;
}

int64_t Storage::bytes() const {
  const std::lock_guard lock(mutex_);
  return region_.bytes;
}

uint64_t Storage::version() const {
  const std::lock_guard lock(mutex_);
  if (!countedStale_ && region_.buffer->isStale()) {
    countedStale_ = true;
    ++version_;
  }
  return version_.load(std::memory_order_acquire);
}

void Storage::replace(std::shared_ptr<const Buffer> buffer, const Buffer* expected) {
  Region fresh = wholeOf(std::move(buffer));
  const std::lock_guard moving(moving_);
  const std::lock_guard lock(mutex_);
  if (expected && region_.buffer.get() != expected) return;
  std::swap(region_, fresh);
  misaligned_ = false;
}

void Storage::resize(int64_t bytes) {
  const Region old = region();
  require(!old.buffer->encoding(), "an encoded storage must be decoded before it is resized");
  require(!old.buffer->writesToFile(), "a storage that is shared with a file cannot be resized");
  Region fresh = old;
  // Any other buffer may hold other storages too.
  if (old.isResized && bytes >= old.bytes && bytes <= static_cast<int64_t>(old.buffer->bytes())) {
    sanitizer::allow(old.data, static_cast<size_t>(bytes));
    std::memset(old.data + old.bytes, 0, static_cast<size_t>(bytes - old.bytes));
  } else {
    // A storage that grows a second time gets room to spare, so that appending takes linear time.
    const bool grows = old.isResized && bytes > old.bytes;
    fresh = copyOf(old, grows ? std::max(bytes, old.bytes + std::min(old.bytes / 2, kMostSpareBytes)) : bytes,
                   Contents::Zeros);
    sanitizer::forbid(fresh.data + bytes, static_cast<size_t>(fresh.bytes - bytes));
  }
  fresh.bytes = bytes;
  fresh.isResized = !fresh.buffer->device();
  {
    const std::lock_guard lock(mutex_);
    std::swap(region_, fresh);
  }
  markWritten();
}

int64_t Storage::publish() {
  const std::lock_guard lock(table.mutex);
  if (id_ == 0) {
    id_ = ++table.lastId;
    table.storages.emplace(id_, weak_from_this());
  }
  return id_;
}

std::shared_ptr<Storage> Storage::find(int64_t id) {
  const std::lock_guard lock(table.mutex);
  const auto entry = table.storages.find(id);
  return entry == table.storages.end() ? nullptr : entry->second.lock();
}

}  // namespace kindling
