// Tells AddressSanitizer about memory that it would otherwise take for valid.
#pragma once

#include <cstddef>

#ifdef KINDLING_SANITIZED
#include <sanitizer/asan_interface.h>
#endif

namespace kindling::sanitizer {

#ifdef KINDLING_SANITIZED
inline constexpr bool kIsOn = true;
inline void forbid(const std::byte* start, size_t bytes) { __asan_poison_memory_region(start, bytes); }
inline void allow(const std::byte* start, size_t bytes) { __asan_unpoison_memory_region(start, bytes); }
#else
inline constexpr bool kIsOn = false;
inline void forbid(const std::byte*, size_t) {}
inline void allow(const std::byte*, size_t) {}
#endif

}  // namespace kindling::sanitizer
