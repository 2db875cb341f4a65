// Moves strided elements of any type to and from the contiguous blocks that kernels work on.
#pragma once

#include <cstdint>

#include "storage/dtype.h"

namespace kindling {

// Small enough that the blocks of a few operands stay in the first-level cache together.
inline constexpr int64_t kBlockElements = 1024;

struct alignas(64) Block {
  std::byte bytes[kBlockElements * kMaxElementBytes];

  template <class T>
  T* as() {
    return reinterpret_cast<T*>(bytes);
  }
};

// At most kBlockElements elements of a view, as rows and columns.
struct Patch {
  std::byte* origin;
  DType dtype;
  int64_t columns;
  int64_t columnStep;  // in bytes
  int64_t rows = 1;
  int64_t rowStep = 0;

  int64_t count() const { return rows * columns; }
  bool isDense() const {
    return (columns == 1 || columnStep == bytesOf(dtype)) &&
           (rows == 1 || rowStep == columns * bytesOf(dtype));
  }
  bool isArrayOf(DType wanted) const { return dtype == wanted && isDense(); }
};

// Converts up to kBlockElements contiguous elements.
void convertBlock(void* target, DType to, const void* source, DType from, int64_t count);

// The two have one type, and the same rows and columns.
void copyPatch(const Patch& target, const Patch& source);

// Writes the patch's elements to `target`, row by row, as type `to`.
void gatherPatch(void* target, DType to, const Patch& patch);
// The reverse.
void scatterPatch(const Patch& patch, const void* source, DType from);

// The patch as an array of `wanted`: where it lies if it is one already, and otherwise copied to `spare`.
inline const void* readPatch(const Patch& patch, DType wanted, Block& spare) {
  if (patch.isArrayOf(wanted)) return patch.origin;
  gatherPatch(spare.bytes, wanted, patch);
  return spare.bytes;
}

// Elements that are moved without being read need one instantiation for each size, not for each type.
struct Bytes16 {
  uint64_t halves[2];
};

template <class Body>
void withElementSize(DType dtype, Body&& body) {
  switch (bytesOf(dtype)) {
    case 1:
      return body(uint8_t{});
    case 2:
      return body(uint16_t{});
    case 4:
      return body(uint32_t{});
    case 8:
      return body(uint64_t{});
    default:
      return body(Bytes16{});
  }
}

}  // namespace kindling
