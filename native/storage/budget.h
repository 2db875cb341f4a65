// Decides whether memory can be had. The system promises more than it has, and ends the process when the
// pages are first written. So this counts what the machine and the control groups really use, and the pages
// that are handed out but not yet written. Each function that takes memory throws an error that names the
// limit instead. The main thread watches the growth of JavaScript's own memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace kindling::budget {

// Only a write of this size or more checks again that there is memory for pages that were counted when they
// were mapped.
inline constexpr size_t kLargeWrite = size_t{16} << 20;

// For memory that is about to be written, and so will show in the system's own count.
void claim(size_t bytes);

// Zeroed pages, which count in full from now on, whether they are written or not.
std::byte* mapPages(size_t bytes);
void unmapPages(std::byte* pages, size_t bytes);
// Checks that there is still memory for such pages, before a large write. Others may have taken it meanwhile.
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
