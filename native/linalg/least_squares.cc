#include <bit>

#include "linalg/batch.h"

namespace kindling {
namespace {

// In the order of app/torch/algebra/linalg/least-squares.ts.
enum Driver : int64_t { kQr, kPivotedQr, kDividedSvd, kSvd };

// (matrices to destroy, right-hand sides whose first rows become the solutions, ranks, singular values,
// driver, cut-off). The sides have rows enough for either. A driver leaves alone what it does not compute.
// A positive status means a rank that is too low for plain QR, or an SVD that did not converge.
const Routine leastSquares("leastSquares", [](Call& call) {
  const View matrices = call.output();
  const View sides = call.output();
  const View ranks = call.output();
  const View values = call.output();
  const int64_t driver = call.integer();
  const double cutoff = call.number();
  const Batch batch(call, matrices);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n), height = std::max(m, n);
  const int count = sizeFromEnd(sides, 1);
  require(driver >= kQr && driver <= kSvd, "there is no such driver");
  require(count > 0, "expected a right-hand side");
  // This covers the least that each driver documents. The divided SVD needs most, by the depth of its tree.
  const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(k)));
  const double enough = m + 3.0 * n + (k + 1.0) * (count + 8.0 * levels + 62) + 676;
  withTypeOf(Floats(), matrices, [&]<class T>(T) {
    const auto allA = batch.items<T>(matrices, {m, n});
    const auto allB = batch.items<T>(sides, {height, count});
    const auto rank = batch.items<int>(ranks, {});
    const auto s = batch.items<T>(values, {k});
    const auto rcond = static_cast<T>(cutoff);
    batch.run<T>(4.0 * k + 2.0 * count, [&](int64_t index, Workspace<T>& workspace) {
      T* a = allA[index];
      T* b = allB[index];
      if (!areFinite(a, m * n) || !areFinite(b, height * count)) return kNotFinite;
      return workspace.run(enough, [&](T* work, int size) {
        if (driver == kQr) return KINDLING_LAPACK(gels, 'N', m, n, count, a, m, b, height, work, size);
        if (driver == kPivotedQr) {
          // A zero leaves its column free to move.
          int* pivots = workspace.integers(n);
          std::fill_n(pivots, n, 0);
          return KINDLING_LAPACK(gelsy, m, n, count, a, m, b, height, pivots, rcond, rank[index], work, size);
        }
        if (driver == kDividedSvd) {
          return KINDLING_LAPACK(gelsd, m, n, count, a, m, b, height, s[index], rcond, rank[index], work,
                                 size, workspace.integers(k * (3 * levels + 11)));
        }
        return KINDLING_LAPACK(gelss, m, n, count, a, m, b, height, s[index], rcond, rank[index], work, size);
      });
    });
  });
});

}  // namespace
}  // namespace kindling
