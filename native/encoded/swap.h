#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace kindling {

// Reverses the bytes of each of `count` numbers, which need no alignment.
inline void reverseEach(std::byte* numbers, int64_t count, int64_t width) {
  const auto each = [&]<class Word>(Word word, auto reversed) {
    for (std::byte *at = numbers, *end = at + count * width; at < end; at += sizeof word) {
      std::memcpy(&word, at, sizeof word);
      word = reversed(word);
      std::memcpy(at, &word, sizeof word);
    }
  };
  if (width == 2) return each(uint16_t{}, [](uint16_t word) { return __builtin_bswap16(word); });
  if (width == 4) return each(uint32_t{}, [](uint32_t word) { return __builtin_bswap32(word); });
  if (width == 8) return each(uint64_t{}, [](uint64_t word) { return __builtin_bswap64(word); });
  for (int64_t index = 0; index < count; ++index)
    std::reverse(numbers + index * width, numbers + (index + 1) * width);
}

}  // namespace kindling
