// Batched matrix products: OpenBLAS for float32 and float64, and a plain loop for int64.
#include <cblas.h>

#include <climits>

#include "linalg/precision.h"
#include "loops/call.h"
#include "loops/layout.h"

namespace kindling {
namespace {

// No single call does more multiplications than this, so that Stop is noticed within about a tenth of a
// second.
template <class T>
constexpr double kLargestCall = std::is_integral_v<T> ? 0x1p26 : 0x1p35 / sizeof(T);
// Below this many multiplications, a batch is better shared out by matrix than within each one.
constexpr double kSmallProduct = 0x1p24;
// BLAS counts in 32 bits.
constexpr int64_t kLongestSide = INT_MAX / 2;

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

template <class T>
Matrix<T> lastMatrixOf(const View& view) {
  require(view.rank >= 2, "expected a matrix");
  const int row = view.rank - 2, column = view.rank - 1;
  return {view.data<T>(), view.shape[row], view.shape[column], view.strides[row], view.strides[column]};
}

template <class T>
void multiplyOnce(Matrix<T> c, Matrix<T> a, Matrix<T> b, T beta) {
  const auto m = static_cast<int>(c.rows), n = static_cast<int>(c.columns), k = static_cast<int>(a.columns);
  if (m == 1 && n == 1) {
    const T sum = pick<T>(cblas_sdot, cblas_ddot)(k, a.data, a.transposed().leading(), b.data, b.leading());
    *c.data = beta == 0 ? sum : *c.data + sum;
  } else if (m == 1) {
    multiplyOnce(c.transposed(), b.transposed(), a.transposed(), beta);
  } else if (n == 1) {
    const Matrix<T> stored = a.stored();
    // Some versions scale the old contents by a zero beta, which keeps a NaN.
    for (int row = 0; beta == 0 && row < m; ++row) c.data[row * c.rowStride] = 0;
    pick<T>(cblas_sgemv, cblas_dgemv)(CblasRowMajor, a.flag(), static_cast<int>(stored.rows),
                                      static_cast<int>(stored.columns), 1, a.data, stored.leading(), b.data,
                                      b.leading(), 1, c.data, c.leading());
  } else {
    pick<T>(cblas_sgemm, cblas_dgemm)(CblasRowMajor, a.flag(), b.flag(), m, n, k, 1, a.data,
                                      a.stored().leading(), b.data, b.stored().leading(), beta, c.data,
                                      c.leading());
  }
}

void multiplyIntegers(const Execution& execution, Matrix<int64_t> c, Matrix<int64_t> a, Matrix<int64_t> b,
                      int64_t beta) {
  parallelFor(execution, c.rows, c.columns * a.columns * 4, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) {
      int64_t* target = c.data + row * c.rowStride;
      if (beta == 0) std::fill_n(target, c.columns, 0);
      for (int64_t inner = 0; inner < a.columns; ++inner) {
        const int64_t scale = a.data[row * a.rowStride + inner * a.columnStride];
        const int64_t* source = b.data + inner * b.rowStride;
        for (int64_t column = 0; column < c.columns; ++column)
          target[column] += scale * source[column * b.columnStride];
      }
    }
  });
}

// c = a * b + beta * c, where beta is 0 or 1. A large product is halved along its longest side.
template <class T>
void multiply(const Execution& execution, Matrix<T> c, Matrix<T> a, Matrix<T> b, T beta) {
  const int64_t m = c.rows, n = c.columns, k = a.columns;
  const int64_t longest = std::max({m, n, k});
  if (static_cast<double>(m * n) * static_cast<double>(k) <= kLargestCall<T> && longest <= kLongestSide) {
    execution.stop.check();
    if constexpr (std::is_integral_v<T>) {
      return multiplyIntegers(execution, c, a, b, beta);
    } else {
      return multiplyOnce(c, a, b, beta);
    }
  }
  const int64_t half = divideUp(longest / 2, 64) * 64;
  if (longest == m) {
    multiply(execution, c.rowRange(0, half), a.rowRange(0, half), b, beta);
    multiply(execution, c.rowRange(half, m), a.rowRange(half, m), b, beta);
  } else if (longest == n) {
    multiply(execution, c.columnRange(0, half), a, b.columnRange(0, half), beta);
    multiply(execution, c.columnRange(half, n), a, b.columnRange(half, n), beta);
  } else {
    multiply(execution, c, a.columnRange(0, half), b.rowRange(0, half), beta);
    multiply(execution, c, a.columnRange(half, k), b.rowRange(half, k), T{1});
  }
}

template <class T>
void multiplyBatch(const Execution& execution, const View& output, const View& left, const View& right) {
  const Matrix<T> c = lastMatrixOf<T>(output), a = lastMatrixOf<T>(left), b = lastMatrixOf<T>(right);
  require(a.rows == c.rows && b.columns == c.columns && a.columns == b.rows,
          "the matrices' shapes do not match");
  require(output.count() > 0 && a.columns > 0, "expected matrices that are not empty");
  require(c.isRowMajor() && a.stored().isRowMajor() && b.stored().isRowMajor(),
          "BLAS cannot read these strides");

  Layout batch(output, 0, output.rank - 2);
  for (const View* view : {&output, &left, &right}) batch.add(*view, 0, view->rank - 2);
  batch.merge();
  const auto multiplyRange = [&](int64_t begin, int64_t end) {
    for (Cursor at(batch, begin); begin < end; ++begin, at.advance()) {
      const auto moved = [&](Matrix<T> matrix, int operand) {
        matrix.data += at.offset(operand) / bytesOf(output.dtype);
        return matrix;
      };
      multiply(execution, moved(c, 0), moved(a, 1), moved(b, 2), T{0});
    }
  };
  const double products = static_cast<double>(c.rows * c.columns) * static_cast<double>(a.columns);
  if (products > kSmallProduct) return multiplyRange(0, batch.count());
  parallelFor(execution, batch.count(), static_cast<int64_t>(products) / 4 + 500, multiplyRange);
}

// (output, left, right). All but the last two dimensions are a batch, which the inputs are broadcast over.
const Routine matmul("matmul", [](Call& call) {
  const View output = call.output();
  const View left = call.input();
  const View right = call.input();
  withTypeOf(Types<float, double, int64_t>(), output,
             [&]<class T>(T) { multiplyBatch<T>(call.execution, output, left, right); });
});

}  // namespace
}  // namespace kindling
