// Cholesky factors, each of which replaces the lower triangle of a symmetric matrix.
#include "linalg/batch.h"
#include "linalg/blocked.h"

namespace kindling {
namespace {

// Clears what lies above the diagonal, and every column from `rank` on.
template <class T>
void keepLower(T* matrix, int order, int rank) {
  for (int column = 0; column < order; ++column, matrix += order)
    std::fill_n(matrix, column < rank ? column : order, T{0});
}

// c -= a * a', in the lower triangle alone. Both are column-major.
template <class T>
void subtractSquare(const Execution& execution, Matrix<T> c, Matrix<T> a) {
  const int64_t n = c.rows;
  if (isBrief<T>(n, n, a.columns)) {
    execution.stop.check();
    return pick<T>(cblas_ssyrk, cblas_dsyrk)(
        CblasColMajor, CblasLower, CblasNoTrans, static_cast<int>(n), static_cast<int>(a.columns), -1, a.data,
        static_cast<int>(a.columnStride), 1, c.data, static_cast<int>(c.columnStride));
  }
  const int64_t half = halfOf(n);
  const Matrix<T> top = a.rowRange(0, half), bottom = a.rowRange(half, n);
  subtractSquare(execution, c.block(0, half, 0, half), top);
  subtractProduct(execution, c.block(half, n, 0, half), bottom, top.transposed());
  subtractSquare(execution, c.block(half, n, half, n), bottom);
}

// potrf, by halves.
template <class T>
int factorize(const Execution& execution, Matrix<T> a) {
  const int64_t n = a.rows;
  if (isBrief<T>(n, n, n / 2)) {
    execution.stop.check();
    return KINDLING_LAPACK(potrf, 'L', static_cast<int>(n), a.data, static_cast<int>(a.columnStride));
  }
  const auto half = static_cast<int>(halfOf(n));
  const Matrix<T> corner = a.block(0, half, 0, half), below = a.block(half, n, 0, half),
                  rest = a.block(half, n, half, n);
  if (const int status = factorize(execution, corner)) return status;
  solveTriangle<T>(execution, {corner, true}, below.transposed());
  subtractSquare(execution, rest, below);
  const int status = factorize(execution, rest);
  return status == 0 ? 0 : half + status;
}

// A positive status is the order of a minor that is not positive.
template <class T>
void cholesky(Call& call, Out<T> factors) {
  const Batch batch(call, factors);
  const int n = batch.rows;
  const auto a = batch.items(factors, {n, n});
  batch.run<T>(n / 3.0, [&](int64_t index, auto&) {
    if (const int status = factorize(call.execution, columnMajor(a[index], n, n))) return status;
    keepLower(a[index], n, n);
    // OpenBLAS takes a NaN for positive.
    return findOnDiagonal(a[index], n, [](T value) { return std::isnan(value); });
  });
}

const Entry choleskyEntry("cholesky", "factors", Device::Cpu, cholesky<float>, cholesky<double>);

// The status is 1 where the factor ended short of full rank.
template <class T>
void pivotedCholesky(Call& call, Out<T> factors, Out<int32_t> pivots) {
  const Batch batch(call, factors);
  const int n = batch.rows;
  const auto a = batch.items(factors, {n, n});
  const auto order = batch.items(pivots, {n});
  batch.run<T>(n / 3.0, [&](int64_t index, Workspace<T>& workspace) {
    keepLower(a[index], n, n);
    if (!areFinite(a[index], n * n)) return kNotFinite;
    const T defaultTolerance = -1;
    int rank = 0;
    int* chosen = workspace.integers(n);
    const int status = KINDLING_LAPACK(pstrf, 'L', n, a[index], n, chosen, &rank, defaultTolerance,
                                       workspace.elements(2 * n));
    std::copy_n(chosen, n, order[index]);
    keepLower(a[index], n, rank);
    return status;
  });
}

const Entry pivotedCholeskyEntry("pivotedCholesky", "factors pivots", Device::Cpu, pivotedCholesky<float>,
                                 pivotedCholesky<double>);

}  // namespace
}  // namespace kindling
