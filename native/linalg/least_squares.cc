#include <bit>

#include "linalg/batch.h"

namespace kindling {
namespace {

enum Driver : int64_t { kQr, kPivotedQr, kDividedSvd, kSvd };
const Constants drivers{{"driver.gels", kQr},
                        {"driver.gelsy", kPivotedQr},
                        {"driver.gelsd", kDividedSvd},
                        {"driver.gelss", kSvd}};

// The matrices are destroyed, and the first rows of the right-hand sides become the solutions. The sides have
// rows enough for either. A driver leaves alone the ranks or singular values that it does not compute. A
// positive status means a rank that is too low for plain QR, or an SVD that did not converge.
template <class T>
void leastSquares(Call& call, Out<T> matrices, Out<T> sides, Out<int32_t> ranks, Out<T> values,
                  int64_t driver, double cutoff) {
  const Batch batch(call, matrices);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n), height = std::max(m, n);
  const int count = sizeFromEnd(sides, 1);
  require(driver >= kQr && driver <= kSvd, "there is no such driver");
  require(count > 0, "expected a right-hand side");
  // This covers the least that each driver documents. The divided SVD needs most, by the depth of its tree.
  const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(k)));
  const double enough = m + 3.0 * n + (k + 1.0) * (count + 8.0 * levels + 62) + 676;
  const auto allA = batch.items(matrices, {m, n});
  const auto allB = batch.items(sides, {height, count});
  const auto allRanks = batch.items(ranks, {});
  const auto s = batch.items(values, {k});
  const auto rcond = static_cast<T>(cutoff);
  batch.run<T>(4.0 * k + 2.0 * count, [&](int64_t index, Workspace<T>& workspace) {
    T* a = allA[index];
    T* b = allB[index];
    if (!areFinite(a, m * n) || !areFinite(b, height * count)) return kNotFinite;
    // LAPACK reads this back, so it must lie where no other write can change it.
    int rank = *allRanks[index];
    const int status = workspace.run(enough, [&](T* work, int size) {
      if (driver == kQr) return KINDLING_LAPACK(gels, 'N', m, n, count, a, m, b, height, work, size);
      if (driver == kPivotedQr) {
        // A zero leaves its column free to move.
        int* pivots = workspace.integers(n);
        std::fill_n(pivots, n, 0);
        return KINDLING_LAPACK(gelsy, m, n, count, a, m, b, height, pivots, rcond, &rank, work, size);
      }
      if (driver == kDividedSvd) {
        return KINDLING_LAPACK(gelsd, m, n, count, a, m, b, height, s[index], rcond, &rank, work, size,
                               workspace.integers(k * (3 * levels + 11)));
      }
      return KINDLING_LAPACK(gelss, m, n, count, a, m, b, height, s[index], rcond, &rank, work, size);
    });
    *allRanks[index] = rank;
    return status;
  });
}

const Entry leastSquaresEntry("leastSquares", "matrices sides ranks values driver cutoff", Device::Cpu,
                              leastSquares<float>, leastSquares<double>);

}  // namespace
}  // namespace kindling
