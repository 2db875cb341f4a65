#include "storage/budget.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>

#include "storage/buffer.h"
#include "storage/error.h"
#include "system/memory_limits.h"
#include "system/pages.h"

namespace kindling::budget {
namespace {

using Clock = std::chrono::steady_clock;
using system::MemoryLimit;

constexpr int64_t kMebibyte = 1 << 20;
// Looking at the system takes a tenth of a millisecond, so up to this much is handed out between looks.
constexpr int64_t kMostCredit = 32 * kMebibyte;
// Requests this small may use a quarter of the reserve, so that a full notebook can still be looked into.
constexpr int64_t kSmall = kMebibyte;
// Other programs may have used up the reserve. Tensors may still grow this much past the size at which they
// last fitted, so that small work goes on.
constexpr size_t kGrace = 8 * kMebibyte;
// A reading of the system is reused for this long, so that the write which follows an allocation needs none
// of its own.
constexpr auto kLookLasts = std::chrono::milliseconds(2);

// What tensors leave for JavaScript, the window, BLAS's buffers and the program's own code.
int64_t reserveOf(const MemoryLimit& limit) {
  return std::clamp(limit.bytes / 8, 96 * kMebibyte, 384 * kMebibyte);
}
int64_t headroomIn(const MemoryLimit& limit) { return limit.bytes - limit.used - reserveOf(limit); }
MemoryLimit tightestOf(const std::vector<MemoryLimit>& limits) {
  return std::ranges::min(limits, {}, headroomIn);
}

std::string describe(const MemoryLimit& limit) {
  return "the " + sizeText(static_cast<double>(limit.bytes)) + " that " + limit.source;
}

[[noreturn]] void refuse(size_t bytes, const std::string& cause) {
  throw Error(Fault::Memory, "out of memory: " + sizeText(static_cast<double>(bytes)) +
                                 " more is needed, but " + cause + "; tensors hold " +
                                 sizeText(static_cast<double>(Buffer::liveBytes())));
}

// What has been handed out that the system does not count yet. Its members need the mutex, bar the atomics.
struct Budget {
  struct Mapping {
    size_t bytes;
    // The unwritten pages when they were last counted. A page that has been written stays so.
    system::Unwritten unwritten;
    // The bytes of the large writes since then.
    size_t confirmed = 0;
  };

  void look() {
    std::vector<MemoryLimit> limits = system::readMemoryLimits();
    // However much swap there is, tensors keep within memory.
    limits.push_back({limits[0].source, limits[0].bytes, mapped - promised});
    tightest = tightestOf(limits);
    smallest = std::ranges::min(limits, {}, &MemoryLimit::bytes).bytes;
    headroom = headroomIn(tightest);
    // Room was already found for the unspent credit, so spending it must not count against kGrace.
    fittedBytes = std::min(fittedBytes, Buffer::liveBytes() + static_cast<size_t>(credit.load()));
  }

  void recount(const std::byte* pages, Mapping& mapping) {
    system::Unwritten& known = mapping.unwritten;
    if (known.bytes == 0) return;
    const system::Unwritten found = system::findUnwritten(pages + known.first, mapping.bytes - known.first);
    promised += static_cast<int64_t>(found.bytes) - static_cast<int64_t>(known.bytes);
    mapping.confirmed = 0;
    known = {found.bytes, known.first + found.first};
  }

  bool fits(size_t bytes, int64_t owed) const {
    const int64_t left = headroom - owed + (bytes <= kSmall ? reserveOf(tightest) / 4 : 0);
    return left >= 0 && bytes <= static_cast<size_t>(left);
  }

  void require(size_t bytes, int64_t owed) const {
    if (!fits(bytes, owed))
      refuse(bytes, sizeText(static_cast<double>(headroom - owed)) + " is left of " + describe(tightest) +
                        ", after a reserve of " + sizeText(static_cast<double>(reserveOf(tightest))));
  }

  bool takeCredit(size_t bytes) {
    if (bytes > kMostCredit) return false;
    const auto wanted = static_cast<int64_t>(bytes);
    int64_t left = credit.load(std::memory_order_relaxed);
    while (left >= wanted && !credit.compare_exchange_weak(left, left - wanted)) continue;
    return left >= wanted;
  }

  // Counting pages is slow, so `narrow`, which may give a smaller need, waits until that could matter.
  template <class Narrow>
  size_t take(size_t bytes, size_t grace, const Narrow& narrow) {
    if (takeCredit(bytes)) return bytes;
    credit = 0;
    look();
    if (!fits(bytes, promised + copying)) {
      if ((bytes = narrow()) == 0) return 0;
      // Before the look, so that a page which is written meanwhile is counted twice rather than missed.
      for (auto& [pages, mapping] : mappings) recount(pages, mapping);
      look();
      const bool hasGrace = grace > 0 && Buffer::liveBytes() + bytes <= fittedBytes + grace;
      if (hasGrace && !fits(bytes, promised + copying)) return bytes;
      require(bytes, promised + copying);
    }
    headroom -= static_cast<int64_t>(bytes);
    fittedAt = Clock::now();
    credit = std::clamp(headroom - promised - copying, kSmall, kMostCredit);
    fittedBytes = Buffer::liveBytes() + bytes + static_cast<size_t>(credit.load());
    return bytes;
  }

  void take(size_t bytes) {
    take(bytes, bytes <= kSmall ? kGrace : 0, [bytes] { return bytes; });
  }

  std::mutex mutex;
  std::map<const std::byte*, Mapping> mappings;
  int64_t mapped = 0;
  // The unwritten bytes of all mappings.
  int64_t promised = 0;
  MemoryLimit tightest{};
  // When there was last seen to be room for all that is promised.
  Clock::time_point fittedAt;
  // The bytes that tensors could hold at that time, or the least that they have held since.
  size_t fittedBytes = 0;
  std::atomic<int64_t> copying{0}, credit{0}, headroom{0}, smallest{system::physicalMemoryBytes()};
};

// Never destroyed: a worker may still free a buffer while the process exits.
Budget& state = *new Budget;

}  // namespace

std::string sizeText(double bytes) {
  char text[40];
  const double mebibytes = bytes / kMebibyte;
  if (mebibytes >= 1024) {
    std::snprintf(text, sizeof text, "%.2f GiB", mebibytes / 1024);
  } else {
    std::snprintf(text, sizeof text, "%.0f MiB", mebibytes > 0 ? std::max(mebibytes, 1.0) : 0.0);
  }
  return text;
}

void claim(size_t bytes) {
  if (state.takeCredit(bytes)) return;
  const std::lock_guard lock(state.mutex);
  state.take(bytes);
}

std::byte* mapPages(size_t bytes) {
  const std::lock_guard lock(state.mutex);
  state.take(bytes);
  std::byte* pages = system::mapPages(bytes);
  if (!pages) refuse(bytes, "the system refuses the process that much address space");
  state.mappings.emplace(pages, Budget::Mapping{bytes, {bytes, 0}});
  state.mapped += static_cast<int64_t>(bytes);
  state.promised += static_cast<int64_t>(bytes);
  return pages;
}

void unmapPages(std::byte* pages, size_t bytes) {
  {
    const std::lock_guard lock(state.mutex);
    state.promised -= static_cast<int64_t>(state.mappings.extract(pages).mapped().unwritten.bytes);
    state.mapped -= static_cast<int64_t>(bytes);
  }
  system::unmapPages(pages, bytes);
}

void confirm(const std::byte* pages, size_t bytes) {
  const std::lock_guard lock(state.mutex);
  Budget::Mapping& mapping = state.mappings.at(pages);
  const auto need = [&] { return std::min(bytes, mapping.unwritten.bytes); };
  // Once a block is known to be written, using it again costs nothing here.
  if (mapping.confirmed >= mapping.bytes / 2) state.recount(pages, mapping);
  if (need() < kLargeWrite) return;
  mapping.confirmed += bytes;
  if (Clock::now() - state.fittedAt < kLookLasts) return;
  state.look();
  // Room was found for these pages when they were mapped, so they may use the part of the reserve that small
  // requests may.
  const int64_t owed = -reserveOf(state.tightest) / 4;
  if (state.fits(need(), owed)) return;
  state.recount(pages, mapping);
  if (need() >= kLargeWrite) state.require(need(), owed);
}

size_t beginCopies(const std::byte* start, size_t span, size_t most) {
  const std::lock_guard lock(state.mutex);
  // kGrace does not apply here: copied pages do not count as tensors' bytes, so it would never be used up.
  const size_t claimed =
      state.take(most, 0, [&] { return std::min(most, system::findUnwritten(start, span).bytes); });
  state.copying += static_cast<int64_t>(claimed);
  return claimed;
}

void endCopies(size_t claimed) { state.copying -= static_cast<int64_t>(claimed); }

int64_t lastSeen() { return state.headroom; }

int64_t smallestLimit() { return state.smallest; }

Pressure measurePressure() {
  const MemoryLimit limit = tightestOf(system::readMemoryLimits());
  return {headroomIn(limit) + reserveOf(limit) / 3, describe(limit)};
}

}  // namespace kindling::budget
