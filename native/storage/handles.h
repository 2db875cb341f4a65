#pragma once

#include <memory>
#include <vector>

#include "storage/error.h"
#include "storage/storage.h"

namespace kindling {

// The storages that one JavaScript thread holds, by small numbers that fit in its argument list.
class Handles {
 public:
  int64_t add(std::shared_ptr<Storage> storage) {
    if (unused_.empty()) {
      storages_.push_back(std::move(storage));
      // remove() runs inside the garbage collector, where it must not fail.
      unused_.reserve(storages_.capacity());
      return static_cast<int64_t>(storages_.size()) - 1;
    }
    const int64_t handle = unused_.back();
    unused_.pop_back();
    storages_[static_cast<size_t>(handle)] = std::move(storage);
    return handle;
  }

  void remove(int64_t handle) {
    storages_[static_cast<size_t>(handle)].reset();
    unused_.push_back(handle);
  }

  Storage& operator[](int64_t handle) const {
    const auto index = static_cast<size_t>(handle);
    require(index < storages_.size() && storages_[index], "there is no such storage");
    return *storages_[index];
  }

 private:
  std::vector<std::shared_ptr<Storage>> storages_;
  std::vector<int64_t> unused_;
};

}  // namespace kindling
