// Makes a tensor's elements from a page's values.
#pragma once

#include "encoded/parquet/values.h"

namespace kindling::parquet {

// The column is sound, but does not suit the type or shape that was chosen without reading all of it.
struct Misfit {
  const char* what;
};

enum class Meaning {
  // The bits as they are, for floats.
  Plain,
  // Of any physical type but a float. Byte arrays are big-endian, and Int96 gives nanoseconds since 1970.
  Signed,
  Unsigned,
  // The number of bytes in a byte array.
  Length,
  // An entry's level, in place of its value.
  Definition,
  Repetition,
};

struct Conversion {
  Meaning meaning;
  DType dtype;
  // A decimal's digits after the point.
  int64_t scale;
  // Whether an integer may be rounded to float64, or if it is too wide for int64, hashed into one.
  bool mayRound;

  // Throws unless `convert` can do this.
  void check(Physical type, size_t width) const;
  // The values must not be indices.
  void convert(const Values& values, std::byte* elements) const;
  // NaN, or 0 for a type that has none.
  uint64_t nullBits() const;
};

// Calls `body` with an unsigned integer of an element's size.
template <class Body>
void withWord(DType dtype, const Body& body) {
  if (bytesOf(dtype) == 1) return body(uint8_t{});
  if (bytesOf(dtype) == 2) return body(uint16_t{});
  if (bytesOf(dtype) == 4) return body(uint32_t{});
  body(uint64_t{});
}

}  // namespace kindling::parquet
