#include "encoded/cache.h"

#include <deque>
#include <list>
#include <map>
#include <mutex>

#include "storage/budget.h"

namespace kindling::cache {
namespace {

constexpr int64_t kMostBytes = int64_t{192} << 20;
constexpr size_t kAlwaysKept = 2;
constexpr size_t kMostRetired = 4;
// The allocator's smallest block, and this file's own records.
constexpr int64_t kBytesPerChunk = 1280;

using Key = std::pair<uintptr_t, int64_t>;

struct Chunk {
  Key key;
  std::shared_ptr<const Buffer> elements;
  int64_t cost() const { return static_cast<int64_t>(elements->bytes()) + kBytesPerChunk; }
};

struct State {
  std::mutex mutex;
  std::list<Chunk> newestFirst;
  std::map<Key, std::list<Chunk>::iterator> places;
  std::deque<Key> retired;
  int64_t bytes = 0;

  void erase(std::list<Chunk>::iterator chunk) {
    bytes -= chunk->cost();
    places.erase(chunk->key);
    newestFirst.erase(chunk);
  }
};

// Never destroyed: a worker may still drop a storage while the process exits.
State& state = *new State;

Key keyOf(const void* owner, int64_t chunk) { return {reinterpret_cast<uintptr_t>(owner), chunk}; }

const SpareMemory spare([] {
  const std::lock_guard lock(state.mutex);
  while (!state.newestFirst.empty()) state.erase(state.newestFirst.begin());
});

}  // namespace

int64_t capacity() { return std::min(kMostBytes, budget::smallestLimit() / 8); }

std::shared_ptr<const Buffer> find(const void* owner, int64_t chunk) {
  const std::lock_guard lock(state.mutex);
  const auto place = state.places.find(keyOf(owner, chunk));
  if (place == state.places.end()) return nullptr;
  state.newestFirst.splice(state.newestFirst.begin(), state.newestFirst, place->second);
  return place->second->elements;
}

void keep(const void* owner, int64_t chunk, std::shared_ptr<const Buffer> elements) {
  const int64_t most = capacity();
  const Key key = keyOf(owner, chunk);
  const std::lock_guard lock(state.mutex);
  if (state.places.contains(key)) return;
  state.newestFirst.push_front({key, std::move(elements)});
  state.bytes += state.newestFirst.front().cost();
  state.places.emplace(key, state.newestFirst.begin());
  while (state.bytes > most && state.newestFirst.size() > kAlwaysKept) state.erase(--state.newestFirst.end());
}

void retire(const void* owner, int64_t chunk) {
  const std::lock_guard lock(state.mutex);
  state.retired.push_back(keyOf(owner, chunk));
  if (state.retired.size() <= kMostRetired) return;
  const auto place = state.places.find(state.retired.front());
  state.retired.pop_front();
  if (place != state.places.end()) state.erase(place->second);
}

void forget(const void* owner) {
  const Key first = keyOf(owner, 0);
  const std::lock_guard lock(state.mutex);
  for (auto place = state.places.lower_bound(first);
       place != state.places.end() && place->first.first == first.first;)
    state.erase((place++)->second);
}

}  // namespace kindling::cache
