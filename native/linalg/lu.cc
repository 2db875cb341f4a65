// LU factors, and solving with triangles. A positive status is the position of a zero on a diagonal.
#include <numeric>

#include "linalg/batch.h"
#include "linalg/blocked.h"

namespace kindling {
namespace {

constexpr auto isZero = [](auto value) { return value == 0; };

void checkPivots(const int* pivots, int count, int rows) {
  require(std::all_of(pivots, pivots + count, [rows](int row) { return row >= 1 && row <= rows; }),
          "expected each pivot to be the number of a row, counted from 1");
}

// Swaps each of the first `count` rows of a column-major matrix with its pivot, or undoes that.
template <class T>
void swapRows(const Execution& execution, Matrix<T> a, const int* pivots, int64_t count, bool undo = false) {
  parallelFor(execution, a.columns, count * 8, [&](int64_t begin, int64_t end) {
    for (T* column = a.data + begin * a.columnStride; begin < end; ++begin, column += a.columnStride) {
      for (int64_t step = 0; step < count; ++step) {
        const int64_t row = undo ? count - 1 - step : step;
        if (const int64_t other = pivots[row] - 1; other != row) std::swap(column[row], column[other]);
      }
    }
  });
}

// LAPACK takes this many columns on one thread as fast as products on several would.
constexpr int64_t kNarrowPanel = 96;

// Up to this side, a call of LAPACK costs more than the arithmetic. Batches of such matrices are common.
constexpr int64_t kTinySide = 8;

template <class T>
int factorizePlainly(Matrix<T> a, int* pivots) {
  int status = 0;
  for (int64_t step = 0; step < std::min(a.rows, a.columns); ++step) {
    T* const column = a.data + step * a.columnStride;
    int64_t best = step;
    for (int64_t row = step + 1; row < a.rows; ++row)
      best = std::abs(column[row]) > std::abs(column[best]) ? row : best;
    pivots[step] = static_cast<int>(best) + 1;
    const T pivot = column[best];
    if (pivot == 0 && status == 0) status = static_cast<int>(step) + 1;
    for (int64_t other = 0; other < a.columns; ++other)
      std::swap(a.data[other * a.columnStride + step], a.data[other * a.columnStride + best]);
    for (int64_t row = step + 1; row < a.rows && pivot != 0; ++row) column[row] /= pivot;
    for (int64_t other = step + 1; other < a.columns; ++other) {
      T* const later = a.data + other * a.columnStride;
      for (int64_t row = step + 1; row < a.rows; ++row) later[row] -= column[row] * later[step];
    }
  }
  return status;
}

// OpenBLAS passes over a pivot that is NaN or subnormal, and so gives ordinary numbers that are wrong.
template <class T>
bool suitsLapack(Matrix<T> a) {
  using Limits = std::numeric_limits<T>;
  for (int64_t place = 0; place < a.columns; ++place) {
    const T* const column = a.data + place * a.columnStride;
    T size = 0;
#pragma omp simd reduction(+ : size)
    for (int64_t row = 0; row < a.rows; ++row) size += std::abs(column[row]);
    if (!std::isfinite(size) || (size > 0 && size < Limits::min() / Limits::epsilon())) return false;
  }
  return true;
}

// Replaces one right-hand side with its solution.
template <class T>
void solveTiny(const T* factors, const int* pivots, int n, T* side) {
  for (int row = 0; row < n; ++row) std::swap(side[row], side[pivots[row] - 1]);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < row; ++column) side[row] -= factors[column * n + row] * side[column];
  }
  for (int row = n - 1; row >= 0; --row) {
    for (int column = n - 1; column > row; --column) side[row] -= factors[column * n + row] * side[column];
    side[row] /= factors[row * n + row];
  }
}

// getrf, by halves of the columns (Toledo, 1997).
template <class T>
int factorize(const Execution& execution, Matrix<T> a, int* pivots) {
  const int64_t m = a.rows, n = a.columns, k = std::min(m, n);
  if (std::max(m, n) <= kTinySide) return factorizePlainly(a, pivots);
  // A thin matrix is swept many times, at the speed of memory.
  if (k == 1 || (k <= kNarrowPanel && isBrief<T>(m, n, 1024))) {
    execution.stop.check();
    if (!suitsLapack(a)) return factorizePlainly(a, pivots);
    return KINDLING_LAPACK(getrf, static_cast<int>(m), static_cast<int>(n), a.data,
                           static_cast<int>(a.columnStride), pivots);
  }
  const auto half = static_cast<int>(halfOf(k));
  const Matrix<T> upper = a.block(0, half, half, n), lower = a.block(half, m, 0, half),
                  rest = a.block(half, m, half, n);
  const int first = factorize(execution, a.columnRange(0, half), pivots);
  swapRows(execution, a.columnRange(half, n), pivots, half);
  solveTriangle<T>(execution, {a.block(0, half, 0, half), true, CblasUnit}, upper);
  subtractProduct(execution, rest, lower, upper);
  const int second = factorize(execution, rest, pivots + half);
  swapRows(execution, lower, pivots + half, k - half);
  for (int64_t row = half; row < k; ++row) pivots[row] += half;
  return first != 0 || second == 0 ? first : half + second;
}

// getrs, in pieces.
template <class T>
void solveFactored(const Execution& execution, Matrix<T> factors, const int* pivots, bool transpose,
                   Matrix<T> b) {
  const Triangle<T> lower{factors, true, CblasUnit}, upper{factors, false};
  if (!transpose) swapRows(execution, b, pivots, b.rows);
  solveTriangle(execution, transpose ? upper.transposed() : lower, b);
  solveTriangle(execution, transpose ? lower.transposed() : upper, b);
  if (transpose) swapRows(execution, b, pivots, b.rows, true);
}

// The matrices become their factors.
template <class T>
void luFactor(Call& call, Out<T> factors, Out<int32_t> pivots) {
  const Batch batch(call, factors);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n);
  const auto a = batch.items(factors, {m, n});
  const auto swaps = batch.items(pivots, {k});
  batch.run<T>(k, [&](int64_t index, Workspace<T>& workspace) {
    // LAPACK moves rows by these, so they must lie where no other write can change them.
    int* chosen = workspace.integers(k);
    const int status = factorize(call.execution, columnMajor(a[index], m, n), chosen);
    std::copy_n(chosen, k, swaps[index]);
    return status;
  });
}

const Entry luFactorEntry("luFactor", "factors pivots", Device::Cpu, luFactor<float>, luFactor<double>);

// `permutations` comes in as zeros.
template <class T>
void luPermutation(Call& call, Out<T> permutations, In<int32_t> pivots) {
  const Batch batch(call, permutations);
  const int m = batch.rows, k = sizeFromEnd(pivots, 1);
  require(k <= m, "there are more pivots than rows");
  const auto p = batch.items(permutations, {m, m});
  const auto allSwaps = batch.items(pivots, {k});
  batch.run<T>(0, [&](int64_t index, Workspace<T>& workspace) {
    int* order = workspace.integers(int64_t{m} + k);
    int* swaps = order + m;
    std::copy_n(allSwaps[index], k, swaps);
    checkPivots(swaps, k, m);
    std::iota(order, order + m, 0);
    for (int row = 0; row < k; ++row) std::swap(order[row], order[swaps[row] - 1]);
    T* column = p[index];
    for (int position = 0; position < m; ++position, column += m) column[order[position]] = 1;
    return 0;
  });
}

const Entry luPermutationEntry("luPermutation", "permutations pivots", Device::Cpu, luPermutation<float>,
                               luPermutation<double>);

// The right-hand sides become the solutions.
template <class T>
void luSolve(Call& call, Out<T> sides, In<T> factors, In<int32_t> pivots, bool transpose) {
  const Batch batch(call, sides);
  const int n = batch.rows, count = batch.columns;
  const auto b = batch.items(sides, {n, count});
  const auto a = batch.items(factors, {n, n});
  const auto allSwaps = batch.items(pivots, {n});
  batch.run<T>(n, [&](int64_t index, Workspace<T>& workspace) {
    // A copy, which no other thread can change once it has been checked.
    int* swaps = workspace.integers(n);
    std::copy_n(allSwaps[index], n, swaps);
    checkPivots(swaps, n, n);
    if (const int zero = findOnDiagonal(a[index], n, isZero)) return zero;
    if (std::max(n, count) <= kTinySide && !transpose) {
      for (int side = 0; side < count; ++side) solveTiny(a[index], swaps, n, b[index] + side * n);
      return 0;
    }
    if (isBrief<T>(n, 2 * int64_t{count}, n) && !isWorthHalving(n, count))
      return KINDLING_LAPACK(getrs, transpose ? 'T' : 'N', n, count, a[index], n, swaps, b[index], n);
    solveFactored(call.execution, columnMajor(a[index], n, n), swaps, transpose,
                  columnMajor(b[index], n, count));
    return 0;
  });
}

const Entry luSolveEntry("luSolve", "sides factors pivots transpose", Device::Cpu, luSolve<float>,
                         luSolve<double>);

// The right-hand sides become the solutions.
template <class T>
void solveTriangular(Call& call, Out<T> sides, In<T> triangles, bool upper, bool transpose,
                     bool unitDiagonal) {
  const CBLAS_DIAG diagonal = unitDiagonal ? CblasUnit : CblasNonUnit;
  const Batch batch(call, sides);
  const int n = batch.rows, count = batch.columns;
  const auto b = batch.items(sides, {n, count});
  const auto a = batch.items(triangles, {n, n});
  batch.run<T>(n, [&](int64_t index, auto&) {
    if (const int zero = diagonal == CblasUnit ? 0 : findOnDiagonal(a[index], n, isZero)) return zero;
    const Triangle<T> triangle{columnMajor(a[index], n, n), !upper, diagonal};
    solveTriangle(call.execution, transpose ? triangle.transposed() : triangle,
                  columnMajor(b[index], n, count));
    return 0;
  });
}

const Entry solveTriangularEntry("solveTriangular", "sides triangles upper transpose unitDiagonal",
                                 Device::Cpu, solveTriangular<float>, solveTriangular<double>);

}  // namespace
}  // namespace kindling
