// The QR decomposition as Householder reflectors: vectors below a matrix's diagonal, with a scale for each.
#include "linalg/batch.h"

namespace kindling {
namespace {

// The matrices become R and the reflectors.
template <class T>
void findReflectors(Call& call, Out<T> reflectors, Out<T> scales) {
  const Batch batch(call, reflectors);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n);
  const auto a = batch.items(reflectors, {m, n});
  const auto tau = batch.items(scales, {k});
  batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
    return workspace.run(n, [&](T* work, int size) {
      return KINDLING_LAPACK(geqrf, m, n, a[index], m, tau[index], work, size);
    });
  });
}

const Entry findReflectorsEntry("findReflectors", "reflectors scales", Device::Cpu, findReflectors<float>,
                                findReflectors<double>);

// The reflectors become the first columns of their product.
template <class T>
void multiplyReflectors(Call& call, Out<T> reflectors, In<T> scales) {
  const Batch batch(call, reflectors);
  const int m = batch.rows, n = batch.columns, k = sizeFromEnd(scales, 1);
  require(m >= n && n >= k, "there are too many reflectors");
  const auto a = batch.items(reflectors, {m, n});
  const auto tau = batch.items(scales, {k});
  batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
    return workspace.run(n, [&](T* work, int size) {
      return KINDLING_LAPACK(orgqr, m, n, k, a[index], m, tau[index], work, size);
    });
  });
}

const Entry multiplyReflectorsEntry("multiplyReflectors", "reflectors scales", Device::Cpu,
                                    multiplyReflectors<float>, multiplyReflectors<double>);

// Multiplies `products` in place. The reflectors are an output because LAPACK writes to them as it goes.
template <class T>
void applyReflectors(Call& call, Out<T> products, Out<T> reflectors, In<T> scales, bool left,
                     bool transpose) {
  const char transposition = transpose ? 'T' : 'N';
  const Batch batch(call, products);
  const int m = batch.rows, n = batch.columns, k = sizeFromEnd(scales, 1), order = left ? m : n;
  require(k <= order, "there are too many reflectors");
  const auto c = batch.items(products, {m, n});
  const auto a = batch.items(reflectors, {order, k});
  const auto tau = batch.items(scales, {k});
  batch.run<T>(2.0 * k, [&](int64_t index, Workspace<T>& workspace) {
    return workspace.run(left ? n : m, [&](T* work, int size) {
      return KINDLING_LAPACK(ormqr, left ? 'L' : 'R', transposition, m, n, k, a[index], order, tau[index],
                             c[index], m, work, size);
    });
  });
}

const Entry applyReflectorsEntry("applyReflectors", "products reflectors scales left transpose", Device::Cpu,
                                 applyReflectors<float>, applyReflectors<double>);

}  // namespace
}  // namespace kindling
