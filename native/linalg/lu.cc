// LU factors, and solving with triangles. A positive status is the position of a zero on a diagonal.
#include <cblas.h>

#include <numeric>

#include "linalg/batch.h"

namespace kindling {
namespace {

constexpr auto isZero = [](auto value) { return value == 0; };

void checkPivots(const int* pivots, int count, int rows) {
  require(std::all_of(pivots, pivots + count, [rows](int row) { return row >= 1 && row <= rows; }),
          "expected each pivot to be the number of a row, counted from 1");
}

// (matrices that become their factors, pivots)
const Routine luFactor("luFactor", [](Call& call) {
  const View factors = call.output();
  const View pivots = call.output();
  const Batch batch(call, factors);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n);
  withTypeOf(Floats(), factors, [&]<class T>(T) {
    const auto a = batch.items<T>(factors, {m, n});
    const auto swaps = batch.items<int>(pivots, {k});
    batch.run<T>(
        k, [&](int64_t index, auto&) { return KINDLING_LAPACK(getrf, m, n, a[index], m, swaps[index]); });
  });
});

// (zeros that become permutation matrices, pivots)
const Routine luPermutation("luPermutation", [](Call& call) {
  const View permutations = call.output();
  const View pivots = call.input();
  const Batch batch(call, permutations);
  const int m = batch.rows, k = sizeFromEnd(pivots, 1);
  require(k <= m, "there are more pivots than rows");
  withTypeOf(Floats(), permutations, [&]<class T>(T) {
    const auto p = batch.items<T>(permutations, {m, m});
    const auto allSwaps = batch.items<const int>(pivots, {k});
    batch.run<T>(0, [&](int64_t index, Workspace<T>& workspace) {
      const int* swaps = allSwaps[index];
      checkPivots(swaps, k, m);
      int* order = workspace.integers(m);
      std::iota(order, order + m, 0);
      for (int row = 0; row < k; ++row) std::swap(order[row], order[swaps[row] - 1]);
      T* column = p[index];
      for (int position = 0; position < m; ++position, column += m) column[order[position]] = 1;
      return 0;
    });
  });
});

// (right-hand sides that become solutions, factors, pivots, whether to solve with the transpose)
const Routine luSolve("luSolve", [](Call& call) {
  const View sides = call.output();
  const View factors = call.input();
  const View pivots = call.input();
  const char transposition = call.flag() ? 'T' : 'N';
  const Batch batch(call, sides);
  const int n = batch.rows, count = batch.columns;
  withTypeOf(Floats(), sides, [&]<class T>(T) {
    const auto b = batch.items<T>(sides, {n, count});
    const auto a = batch.items<const T>(factors, {n, n});
    const auto allSwaps = batch.items<const int>(pivots, {n});
    batch.run<T>(n, [&](int64_t index, Workspace<T>& workspace) {
      // A copy, which no other thread can change once it has been checked.
      int* swaps = workspace.integers(n);
      std::copy_n(allSwaps[index], n, swaps);
      checkPivots(swaps, n, n);
      if (const int zero = findOnDiagonal(a[index], n, isZero)) return zero;
      return KINDLING_LAPACK(getrs, transposition, n, count, a[index], n, swaps, b[index], n);
    });
  });
});

// (right-hand sides that become solutions, triangles, whether they are upper, whether to solve with the
// transpose, whether to take the diagonal for ones)
const Routine solveTriangular("solveTriangular", [](Call& call) {
  const View sides = call.output();
  const View triangles = call.input();
  const CBLAS_UPLO half = call.flag() ? CblasUpper : CblasLower;
  const CBLAS_TRANSPOSE transposition = call.flag() ? CblasTrans : CblasNoTrans;
  const CBLAS_DIAG diagonal = call.flag() ? CblasUnit : CblasNonUnit;
  const Batch batch(call, sides);
  const int n = batch.rows, count = batch.columns;
  withTypeOf(Floats(), sides, [&]<class T>(T) {
    const auto b = batch.items<T>(sides, {n, count});
    const auto a = batch.items<const T>(triangles, {n, n});
    batch.run<T>(n, [&](int64_t index, auto&) {
      if (const int zero = diagonal == CblasUnit ? 0 : findOnDiagonal(a[index], n, isZero)) return zero;
      pick<T>(cblas_strsm, cblas_dtrsm)(CblasColMajor, CblasLeft, half, transposition, diagonal, n, count, 1,
                                        a[index], n, b[index], n);
      return 0;
    });
  });
});

}  // namespace
}  // namespace kindling
