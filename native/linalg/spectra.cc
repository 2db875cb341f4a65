// Singular values and eigenvalues. Each routine destroys its matrices, and a positive status means that it
// did not converge.
#include "linalg/batch.h"

namespace kindling {
namespace {

// These methods iterate, and take about this many times the work of a matrix product.
constexpr double kSweeps = 10;

// The right vectors are transposed. The vectors' shapes say how many are wanted: none, one for each value, or
// all.
template <class T>
void svd(Call& call, Out<T> matrices, Out<T> values, Out<T> left, Out<T> right) {
  const Batch batch(call, matrices);
  const int m = batch.rows, n = batch.columns, k = std::min(m, n);
  const int leftCount = sizeFromEnd(left, 1), rightCount = sizeFromEnd(right, 2);
  const bool none = leftCount == 0 && rightCount == 0, some = leftCount == k && rightCount == k;
  require(none || some || (leftCount == m && rightCount == n), "the operands' shapes do not match");
  const char job = none ? 'N' : some ? 'S' : 'A';
  const double enough = (none ? 0 : 4.0 * k * k) + 10.0 * k + std::max(m, n);
  const auto a = batch.items(matrices, {m, n});
  const auto s = batch.items(values, {k});
  const auto u = batch.items(left, {m, leftCount});
  const auto vt = batch.items(right, {rightCount, n});
  batch.run<T>(kSweeps * k, [&](int64_t index, Workspace<T>& workspace) {
    if (!areFinite(a[index], m * n)) return kNotFinite;
    return workspace.run(enough, [&](T* work, int size) {
      return KINDLING_LAPACK(gesdd, job, m, n, a[index], m, s[index], u[index], m, vt[index],
                             leading(rightCount), work, size, workspace.integers(8 * k));
    });
  });
}

const Entry svdEntry("svd", "matrices values left right", Device::Cpu, svd<float>, svd<double>);

// The matrices become the eigenvectors. Only the lower triangle is read.
template <class T>
void symmetricEigen(Call& call, Out<T> matrices, Out<T> values, bool wantsVectors) {
  const Batch batch(call, matrices);
  const int n = batch.rows;
  const double enough = (wantsVectors ? 2.0 * n * n : 0) + 6.0 * n + 1;
  const auto all = batch.items(matrices, {n, n});
  const auto w = batch.items(values, {n});
  batch.run<T>(kSweeps * n, [&](int64_t index, Workspace<T>& workspace) {
    T* a = all[index];
    for (int column = 0; column < n; ++column) {
      if (!areFinite(a + column * n + column, n - column)) return kNotFinite;
    }
    const int integerCount = 5 * n + 3;
    return workspace.run(enough, [&](T* work, int size) {
      return KINDLING_LAPACK(syevd, wantsVectors ? 'V' : 'N', 'L', n, a, n, w[index], work, size,
                             workspace.integers(integerCount), integerCount);
    });
  });
}

const Entry symmetricEigenEntry("symmetricEigen", "matrices values wantsVectors", Device::Cpu,
                                symmetricEigen<float>, symmetricEigen<double>);

template <class T>
struct Complex {
  static constexpr DType kDType = std::is_same_v<T, float> ? DType::Complex64 : DType::Complex128;
  T real, imaginary;
};

// LAPACK gives a conjugate pair of vectors as two columns: the real parts, then the first's imaginary parts.
template <class T>
void unpackVectors(Complex<T>* vectors, const T* packed, const T* imaginaryValues, int n) {
  for (int column = 0; column < n; ++column, vectors += n, packed += n) {
    const bool paired = imaginaryValues[column] != 0 && column + 1 < n;
    for (int row = 0; row < n; ++row) vectors[row] = {packed[row], paired ? packed[n + row] : 0};
    if (!paired) continue;
    for (int row = 0; row < n; ++row) vectors[n + row] = {packed[row], -packed[n + row]};
    ++column, vectors += n, packed += n;
  }
}

// The vectors have no columns if they are not wanted.
template <class T>
void generalEigen(Call& call, Out<T> matrices, Out<Complex<T>> values, Out<Complex<T>> vectors) {
  const Batch batch(call, matrices);
  const int n = batch.rows, vectorCount = sizeFromEnd(vectors, 1) == 0 ? 0 : n;
  const auto a = batch.items(matrices, {n, n});
  const auto w = batch.items(values, {n});
  const auto v = batch.items(vectors, {n, vectorCount});
  batch.run<T>(kSweeps * n, [&](int64_t index, Workspace<T>& workspace) {
    if (!areFinite(a[index], n * n)) return kNotFinite;
    T* real = workspace.elements(int64_t{n} * (2 + vectorCount));
    T* imaginary = real + n;
    T* packed = imaginary + n;
    const int status = workspace.run(4.0 * n, [&](T* work, int size) {
      return KINDLING_LAPACK(geev, 'N', vectorCount > 0 ? 'V' : 'N', n, a[index], n, real, imaginary, nullptr,
                             1, packed, n, work, size);
    });
    if (status != 0) return status;
    std::transform(real, real + n, imaginary, w[index], [](T x, T y) { return Complex<T>{x, y}; });
    if (vectorCount > 0) unpackVectors(v[index], packed, imaginary, n);
    return 0;
  });
}

const Entry generalEigenEntry("generalEigen", "matrices values vectors", Device::Cpu, generalEigen<float>,
                              generalEigen<double>);

}  // namespace
}  // namespace kindling
