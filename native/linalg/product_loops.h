// The inner loops of a matrix product. They work in T, and read the larger factor in its own type.
#pragma once

#include <cstdint>

#include "storage/dtype.h"

namespace kindling {

// A tile of the result has this many rows, and is as wide as a panel.
inline constexpr int64_t kTileRows = 6;
// A transposed result is delivered this many rows at a time.
inline constexpr int64_t kTransposedRows = 16;
// The thin forms take at most this many rows and columns at once.
inline constexpr int64_t kThinRows = 3, kThinStride = 1024;

// result = alpha * product + addend. The addend may be the result itself, one row with no stride, or null.
template <class T>
struct Destination {
  T* result;
  int64_t stride;
  T alpha;
  const T* addend;
  int64_t addendStride;

  Destination from(int64_t row, int64_t column) const {
    return {result + row * stride + column, stride, alpha,
            addend ? addend + row * addendStride + column : nullptr, addendStride};
  }
  Destination accumulating() const { return {result, stride, alpha, result, stride}; }
};

template <class T>
struct ProductLoops {
  // The number of columns in a panel. A panel holds them row after row, with zeros past the matrix's edge.
  int64_t panelWidth;
  // Makes one panel of rows that are contiguous.
  void (*packRows)(T* panel, const T* source, int64_t stride, int64_t depth, int64_t columns);
  // The same of columns that are.
  void (*packColumns)(T* panel, const T* source, int64_t stride, int64_t depth, int64_t columns);
  // Up to kTileRows rows of `left` times panels that follow each other.
  void (*multiplyPanels)(const Destination<T>& to, const T* left, int64_t rowStride, int64_t depthStride,
                         int64_t rows, const T* panels, int64_t depth, int64_t columns);
  // Writes sums that lie column after column. `rows` is a multiple of kTransposedRows.
  void (*deliverTransposed)(const Destination<T>& to, const T* sums, int64_t rows, int64_t columns);

  // These two write a few contiguous rows of `left` times a matrix to `sums`, whose rows are kThinStride
  // apart.
  using Thin = void (*)(T* sums, const T* left, int64_t leftStride, int64_t rows, const void* right,
                        DType dtype, int64_t stride, int64_t depth, int64_t columns);
  Thin multiplyByColumns, multiplyByRows;
};

}  // namespace kindling
