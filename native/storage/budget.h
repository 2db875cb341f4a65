// Decides whether memory can be had. The system itself promises more than it has, and ends the process when
// the pages are first written. Each function that takes memory throws an error that names the limit instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace kindling::budget {

// A smaller write to pages that were counted when they were mapped is not looked at again.
inline constexpr size_t kLargeWrite = size_t{16} << 20;

// For memory that is about to be written, and so will show in the system's own count.
void claim(size_t bytes);

// Zeroed pages, which count in full from now on, whether they are written or not.
std::byte* mapPages(size_t bytes);
void unmapPages(std::byte* pages, size_t bytes);
// Before a large write to them, since others may have taken memory meanwhile.
void confirm(const std::byte* pages, size_t bytes);

// Before a write to at most `most` bytes' worth of pages in a range of a mapped file, each of which gets a
// copy of its own. What this returns counts until it is given to `endCopies`.
size_t beginCopies(const std::byte* start, size_t span, size_t most);
void endCopies(size_t claimed);

// Roughly what tensors could still take, from the last look at the system.
int64_t lastSeen();
// The smallest limit, from the last look.
int64_t smallestLimit();

// Such as "2.00 GiB".
std::string sizeText(double bytes);

struct Pressure {
  // How much more can be written, by anything, before the process is in danger. It may be negative.
  int64_t margin;
  // Such as "the 2.00 GiB that the machine has".
  std::string limit;
};
Pressure measurePressure();

}  // namespace kindling::budget
