// One matrix product: OpenBLAS for floats, and a plain loop for int64. Transposed and padded views go to BLAS
// as they lie, as flags and leading dimensions. A very large product is cut into pieces, between which Stop
// is heard.
#pragma once

#include <cblas.h>

#include <climits>
#include <type_traits>

#include "linalg/precision.h"
#include "loops/parallel.h"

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
  constexpr double kMostProducts = std::is_integral_v<T> ? 0x1p24 : 0x1p35 / sizeof(T);
  constexpr double kMostElements = 0x1p28 / sizeof(T);
  const auto rows = static_cast<double>(m), columns = static_cast<double>(n), depth = static_cast<double>(k);
  return rows * columns * depth <= kMostProducts &&
         rows * columns + (rows + columns) * depth <= kMostElements;
}

// Where to cut a side of at least 2, so that BLAS's blocks stay whole.
constexpr int64_t halfOf(int64_t side) { return side < 128 ? side / 2 : divideUp(side / 2, 64) * 64; }

template <class T>
void multiplyOnce(Matrix<T> c, Matrix<T> a, Matrix<T> b, T alpha, T beta) {
  const auto m = static_cast<int>(c.rows), n = static_cast<int>(c.columns), k = static_cast<int>(a.columns);
  if (m == 1 && n == 1) {
    const T sum =
        alpha * pick<T>(cblas_sdot, cblas_ddot)(k, a.data, a.transposed().leading(), b.data, b.leading());
    *c.data = beta == 0 ? sum : *c.data + sum;
  } else if (m == 1) {
    multiplyOnce(c.transposed(), b.transposed(), a.transposed(), alpha, beta);
  } else if (n == 1) {
    const Matrix<T> stored = a.stored();
    // Some versions scale the old contents by a zero beta, which keeps a NaN.
    for (int row = 0; beta == 0 && row < m; ++row) c.data[row * c.rowStride] = 0;
    pick<T>(cblas_sgemv, cblas_dgemv)(CblasRowMajor, a.flag(), static_cast<int>(stored.rows),
                                      static_cast<int>(stored.columns), alpha, a.data, stored.leading(),
                                      b.data, b.leading(), 1, c.data, c.leading());
  } else {
    pick<T>(cblas_sgemm, cblas_dgemm)(CblasRowMajor, a.flag(), b.flag(), m, n, k, alpha, a.data,
                                      a.stored().leading(), b.data, b.stored().leading(), beta, c.data,
                                      c.leading());
  }
}

// OpenBLAS's threads wait for each other by spinning, many times in one product, so one that loses its core
// to another program stalls them all for milliseconds. A product that takes less than that is cut into
// independent strips.
template <class T>
void multiplyFloats(const Execution& execution, Matrix<T> c, Matrix<T> a, Matrix<T> b, T alpha, T beta) {
  constexpr int64_t kMostProducts = int64_t{1} << 28, kProductsPerStrip = 1 << 20, kNarrowestStrip = 32;
  const int64_t products = c.rows * c.columns * a.columns, longer = std::max(c.rows, c.columns);
  const int64_t strips =
      std::min<int64_t>({execution.threads, products / kProductsPerStrip, longer / kNarrowestStrip});
  if (strips < 2 || products > kMostProducts || std::min(c.rows, c.columns) == 1)
    return multiplyOnce(c, a, b, alpha, beta);
  const int64_t width = divideUp(longer, strips * 8) * 8;
  parallelFor(execution, divideUp(longer, width), kWorkBetweenPolls, [&](int64_t strip, int64_t last) {
    const int64_t begin = strip * width, end = std::min(last * width, longer);
    if (longer == c.rows) {
      multiplyOnce(c.rowRange(begin, end), a.rowRange(begin, end), b, alpha, beta);
    } else {
      multiplyOnce(c.columnRange(begin, end), a, b.columnRange(begin, end), alpha, beta);
    }
  });
}

inline void multiplyIntegers(const Execution& execution, Matrix<int64_t> c, Matrix<int64_t> a,
                             Matrix<int64_t> b, int64_t alpha, int64_t beta) {
  parallelFor(execution, c.rows, c.columns * a.columns * 4, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      int64_t* target = c.data + row * c.rowStride;
      if (beta == 0) std::fill_n(target, c.columns, 0);
      for (int64_t inner = 0; inner < a.columns; ++inner) {
        const int64_t scale = alpha * a.data[row * a.rowStride + inner * a.columnStride];
        const int64_t* source = b.data + inner * b.rowStride;
        for (int64_t column = 0; column < c.columns; ++column)
          target[column] += scale * source[column * b.columnStride];
      }
    }
  });
}

// c = alpha * a * b + beta * c, where c is row-major and beta is 0 or 1. A large product is halved along its
// longest side.
template <class T>
void multiply(const Execution& execution, Matrix<T> c, Matrix<T> a, Matrix<T> b, T alpha, T beta) {
  const int64_t m = c.rows, n = c.columns, k = a.columns;
  const int64_t longest = std::max({m, n, k});
  if (isBrief<T>(m, n, k)) {
    execution.stop.check();
    if constexpr (std::is_integral_v<T>) {
      return multiplyIntegers(execution, c, a, b, alpha, beta);
    } else {
      return multiplyFloats(execution, c, a, b, alpha, beta);
    }
  }
  const int64_t half = halfOf(longest);
  if (longest == m) {
    multiply(execution, c.rowRange(0, half), a.rowRange(0, half), b, alpha, beta);
    multiply(execution, c.rowRange(half, m), a.rowRange(half, m), b, alpha, beta);
  } else if (longest == n) {
    multiply(execution, c.columnRange(0, half), a, b.columnRange(0, half), alpha, beta);
    multiply(execution, c.columnRange(half, n), a, b.columnRange(half, n), alpha, beta);
  } else {
    multiply(execution, c, a.columnRange(0, half), b.rowRange(0, half), alpha, beta);
    multiply(execution, c, a.columnRange(half, k), b.rowRange(half, k), alpha, T{1});
  }
}

}  // namespace kindling
