// The QR decomposition as Householder reflectors: vectors below a matrix's diagonal, with a scale for each.
#include "linalg/batch.h"

namespace kindling {
namespace {

// (matrices that become R and the reflectors, scales)
const Routine findReflectors("findReflectors", [](Call& call) {
  const View reflectors = call.output();
  const View scales = call.output();
  const Batch batch(call, reflectors);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n);
  withTypeOf(Floats(), reflectors, [&]<class T>(T) {
    const auto a = batch.items<T>(reflectors, {m, n});
    const auto tau = batch.items<T>(scales, {k});
    batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
      return workspace.run(n, [&](T* work, int size) {
        return KINDLING_LAPACK(geqrf, m, n, a[index], m, tau[index], work, size);
      });
    });
  });
});

// (reflectors that become the first columns of their product, scales)
const Routine multiplyReflectors("multiplyReflectors", [](Call& call) {
  const View reflectors = call.output();
  const View scales = call.input();
  const Batch batch(call, reflectors);
  const int m = batch.rows, n = batch.columns, k = sizeFromEnd(scales, 1);
  require(m >= n && n >= k, "there are too many reflectors");
  withTypeOf(Floats(), reflectors, [&]<class T>(T) {
    const auto a = batch.items<T>(reflectors, {m, n});
    const auto tau = batch.items<const T>(scales, {k});
    batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
      return workspace.run(n, [&](T* work, int size) {
        return KINDLING_LAPACK(orgqr, m, n, k, a[index], m, tau[index], work, size);
      });
    });
  });
});

// (matrices to multiply, reflectors, scales, whether from the left, whether by the transpose). The reflectors
// are an output because LAPACK writes to them as it goes.
const Routine applyReflectors("applyReflectors", [](Call& call) {
  const View products = call.output();
  const View reflectors = call.output();
  const View scales = call.input();
  const bool left = call.flag();
  const char transposition = call.flag() ? 'T' : 'N';
  const Batch batch(call, products);
  const int m = batch.rows, n = batch.columns, k = sizeFromEnd(scales, 1), order = left ? m : n;
  require(k <= order, "there are too many reflectors");
  withTypeOf(Floats(), products, [&]<class T>(T) {
    const auto c = batch.items<T>(products, {m, n});
    const auto a = batch.items<T>(reflectors, {order, k});
    const auto tau = batch.items<const T>(scales, {k});
    batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
      return workspace.run(left ? n : m, [&](T* work, int size) {
        return KINDLING_LAPACK(ormqr, left ? 'L' : 'R', transposition, m, n, k, a[index], order, tau[index],
                               c[index], m, work, size);
      });
    });
  });
});

}  // namespace
}  // namespace kindling
