// Reads bytes from front to back, and never past their end.
#pragma once

#include <cstring>

#include "encoded/codec.h"

namespace kindling::parquet {

template <class T>
T load(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

struct Cursor {
  Bytes rest;

  Bytes take(uint64_t count) {
    require(count <= rest.size(), "it ends too soon");
    return std::exchange(rest, rest.subspan(count)).first(count);
  }
  uint8_t byte() { return static_cast<uint8_t>(take(1)[0]); }
  // Bytes that follow their count.
  Bytes counted() { return take(load<uint32_t>(take(4).data())); }

  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint8_t next = byte();
      value |= uint64_t{next & 127u} << shift;
      if (next < 128) return value;
    }
    fail("it has a number of more than 64 bits");
  }
  int64_t zigzag() {
    const uint64_t value = varint();
    return static_cast<int64_t>(value >> 1 ^ -(value & 1));
  }
};

}  // namespace kindling::parquet
