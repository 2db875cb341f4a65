// The steps that large factorisations are made of. LAPACK cannot be stopped, so a large problem is halved
// until each call is brief. That leaves most of the work to matrix products, as LAPACK itself would.
#pragma once

#include "linalg/product.h"

namespace kindling {

// Some routines write the matrix, and the others only read it.
template <class T>
Matrix<T> columnMajor(const T* data, int rows, int columns) {
  return {const_cast<T*>(data), rows, columns, 1, rows};
}

// c -= a * b
template <class T>
void subtractProduct(const Execution& execution, Matrix<T> c, Matrix<T> a, Matrix<T> b) {
  if (!c.isRowMajor()) return subtractProduct(execution, c.transposed(), b.transposed(), a.transposed());
  if (c.rows > 0 && c.columns > 0 && a.columns > 0)
    multiplyFloats<T>(execution, {c.data, c.rowStride, -1, c.data, c.rowStride}, Factor::of(a),
                      Factor::of(b));
}

template <class T>
struct Triangle {
  Matrix<T> matrix;
  bool isLower;
  CBLAS_DIAG diagonal = CblasNonUnit;

  Triangle transposed() const { return {matrix.transposed(), !isLower, diagonal}; }
  Triangle part(int64_t begin, int64_t end) const {
    return {matrix.block(begin, end, begin, end), isLower, diagonal};
  }
};

// OpenBLAS solves with a triangle more slowly than it multiplies, so a large triangle is halved to turn most
// of the work into products.
constexpr bool isWorthHalving(int64_t order, int64_t sides) { return order > 32 && sides >= 16; }

// Replaces b with the x of a * x = b.
template <class T>
void solveTriangle(const Execution& execution, Triangle<T> a, Matrix<T> b) {
  const int64_t n = b.rows, count = b.columns;
  // Right-hand sides are independent. Where they are cut depends on the shape alone.
  constexpr int64_t kSides = 256;
  if (count > kSides) {
    const int64_t parts = divideUp(divideUp(count, kSides), 2) * 2, width = divideUp(count, parts);
    return parallelFor(execution, divideUp(count, width), std::min(n * n / 4 + 1, kWorkBetweenPolls) * width,
                       [&](int64_t part, int64_t end) {
                         for (; part < end; ++part)
                           solveTriangle(execution, a,
                                         b.columnRange(part * width, std::min((part + 1) * width, count)));
                       });
  }
  const bool isLong = !isBrief<T>(n, count, n);
  if (!isLong && !isWorthHalving(n, count)) {
    execution.stop.check();
    // BLAS is given rows, so columns are solved for as x' * a' = b'.
    const bool byColumns = b.transposed().isRowMajor();
    if (byColumns) a = a.transposed(), b = b.transposed();
    pick<T>(cblas_strsm, cblas_dtrsm)(CblasRowMajor, byColumns ? CblasRight : CblasLeft,
                                      a.isLower == a.matrix.isRowMajor() ? CblasLower : CblasUpper,
                                      a.matrix.flag(), a.diagonal, static_cast<int>(b.rows),
                                      static_cast<int>(b.columns), 1, a.matrix.data,
                                      a.matrix.stored().leading(), b.data, b.leading());
  } else {
    const int64_t half = halfOf(n);
    const Matrix<T> top = b.rowRange(0, half), bottom = b.rowRange(half, n);
    if (a.isLower) {
      solveTriangle(execution, a.part(0, half), top);
      subtractProduct(execution, bottom, a.matrix.block(half, n, 0, half), top);
      solveTriangle(execution, a.part(half, n), bottom);
    } else {
      solveTriangle(execution, a.part(half, n), bottom);
      subtractProduct(execution, top, a.matrix.block(0, half, half, n), bottom);
      solveTriangle(execution, a.part(0, half), top);
    }
  }
}

}  // namespace kindling
