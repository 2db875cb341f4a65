// Cholesky factors, each of which replaces the lower triangle of a symmetric matrix.
#include "linalg/batch.h"

namespace kindling {
namespace {

// Clears what lies above the diagonal, and every column from `rank` on.
template <class T>
void keepLower(T* matrix, int order, int rank) {
  for (int column = 0; column < order; ++column, matrix += order)
    std::fill_n(matrix, column < rank ? column : order, T{0});
}

// (matrices that become their factors). A positive status is the order of a minor that is not positive.
const Routine cholesky("cholesky", [](Call& call) {
  const View factors = call.output();
  const Batch batch(call, factors);
  const int n = batch.rows;
  withTypeOf(Floats(), factors, [&]<class T>(T) {
    const auto a = batch.items<T>(factors, {n, n});
    batch.run<T>(n / 3.0, [&](int64_t index, auto&) {
      if (const int status = KINDLING_LAPACK(potrf, 'L', n, a[index], n)) return status;
      keepLower(a[index], n, n);
      // OpenBLAS takes a NaN for positive.
      return findOnDiagonal(a[index], n, [](T value) { return std::isnan(value); });
    });
  });
});

// (matrices that become their factors, pivots). The status is 1 where the factor ended short of full rank.
const Routine pivotedCholesky("pivotedCholesky", [](Call& call) {
  const View factors = call.output();
  const View pivots = call.output();
  const Batch batch(call, factors);
  const int n = batch.rows;
  withTypeOf(Floats(), factors, [&]<class T>(T) {
    const auto a = batch.items<T>(factors, {n, n});
    const auto order = batch.items<int>(pivots, {n});
    batch.run<T>(n / 3.0, [&](int64_t index, Workspace<T>& workspace) {
      keepLower(a[index], n, n);
      if (!areFinite(a[index], n * n)) return kNotFinite;
      const T defaultTolerance = -1;
      int rank = 0;
      const int status = KINDLING_LAPACK(pstrf, 'L', n, a[index], n, order[index], &rank, defaultTolerance,
                                         workspace.elements(2 * n));
      keepLower(a[index], n, rank);
      return status;
    });
  });
});

}  // namespace
}  // namespace kindling
