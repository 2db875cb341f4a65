// One matrix product, of views as they lie. product.cc multiplies floats, and a plain loop here int64.
#pragma once

#include <cblas.h>

#include <climits>
#include <type_traits>

#include "linalg/precision.h"
#include "linalg/product_loops.h"
#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling {

template <class T>
struct Matrix {
  T* data;
  int64_t rows, columns, rowStride, columnStride;

  Matrix rowRange(int64_t begin, int64_t end) const {
    return {data + begin * rowStride, end - begin, columns, rowStride, columnStride};
  }
  Matrix columnRange(int64_t begin, int64_t end) const {
    return transposed().rowRange(begin, end).transposed();
  }
  Matrix block(int64_t top, int64_t bottom, int64_t left, int64_t right) const {
    return rowRange(top, bottom).columnRange(left, right);
  }
  Matrix transposed() const { return {data, columns, rows, columnStride, rowStride}; }

  bool isRowMajor() const {
    return (columns == 1 || columnStride == 1) &&
           (rows == 1 || (rowStride >= columns && rowStride <= INT_MAX));
  }
  CBLAS_TRANSPOSE flag() const { return isRowMajor() ? CblasNoTrans : CblasTrans; }
  // The matrix as it lies in memory.
  Matrix stored() const { return isRowMajor() ? *this : transposed(); }
  int leading() const { return static_cast<int>(rows == 1 ? columns : rowStride); }
};

// Whether an m by k times k by n product takes no more than about a tenth of a second. A thin one is bound by
// memory, and that limit also keeps its sides within BLAS's 32 bits.
template <class T>
bool isBrief(int64_t m, int64_t n, int64_t k) {
  constexpr double kMostProducts = 0x1p35 / sizeof(T);
  constexpr double kMostElements = 0x1p28 / sizeof(T);
  const auto rows = static_cast<double>(m), columns = static_cast<double>(n), depth = static_cast<double>(k);
  return rows * columns * depth <= kMostProducts &&
         rows * columns + (rows + columns) * depth <= kMostElements;
}

// Where to cut a side of at least 2, so that BLAS's blocks stay whole.
constexpr int64_t halfOf(int64_t side) { return side < 128 ? side / 2 : divideUp(side / 2, 64) * 64; }

// A matrix that is only read, whose elements are T or, where T is float, of a half type.
struct Factor {
  const std::byte* data;
  DType dtype;
  int64_t rows, columns, rowStride, columnStride;

  template <class T>
  static Factor of(Matrix<T> matrix) {
    return {reinterpret_cast<const std::byte*>(matrix.data),
            dtypeOf<T>(),
            matrix.rows,
            matrix.columns,
            matrix.rowStride,
            matrix.columnStride};
  }

  // A view's last two dimensions.
  template <class T>
  static Factor lastOf(const View& view) {
    require(view.rank >= 2, "expected a matrix");
    const bool isHalf = view.dtype == DType::Float16 || view.dtype == DType::BFloat16;
    if (!isHalf || !std::is_same_v<T, float>) view.requireType(dtypeOf<T>());
    const int row = view.rank - 2, column = view.rank - 1;
    return {view.bytes(),       view.dtype,        view.shape[row],
            view.shape[column], view.strides[row], view.strides[column]};
  }

  Factor from(int64_t row, int64_t column) const { return part(row, column, rows, columns); }
  // At most so many rows and columns.
  Factor part(int64_t row, int64_t column, int64_t height, int64_t width) const {
    return {data + (row * rowStride + column * columnStride) * bytesOf(dtype),
            dtype,
            std::min(height, rows - row),
            std::min(width, columns - column),
            rowStride,
            columnStride};
  }
  Factor moved(int64_t bytes) const { return {data + bytes, dtype, rows, columns, rowStride, columnStride}; }
  Factor transposed() const { return {data, dtype, columns, rows, columnStride, rowStride}; }
  bool hasContiguousRows() const { return columns == 1 || columnStride == 1; }
};

// Neither factor may be empty, and the destination has a row for each of the left's and a column for each of
// the right's.
template <class T>
void multiplyFloats(const Execution& execution, const Destination<T>& to, const Factor& left,
                    const Factor& right);

inline void multiplyIntegers(const Execution& execution, Matrix<int64_t> c, const Factor& a,
                             const Factor& b) {
  const auto *left = reinterpret_cast<const int64_t*>(a.data),
             *right = reinterpret_cast<const int64_t*>(b.data);
  parallelFor(execution, c.rows, c.columns * std::min(a.columns, kWorkBetweenPolls) * 4,
              [&](int64_t begin, int64_t end) {
                for (int64_t row = begin; row < end; ++row) {
                  int64_t* target = c.data + row * c.rowStride;
                  std::fill_n(target, c.columns, 0);
                  for (int64_t inner = 0; inner < a.columns; ++inner) {
                    execution.stop.check();
                    const int64_t scale = left[row * a.rowStride + inner * a.columnStride];
                    const int64_t* source = right + inner * b.rowStride;
                    for (int64_t column = 0; column < c.columns; ++column)
                      target[column] += scale * source[column * b.columnStride];
                  }
                }
              });
}

}  // namespace kindling
