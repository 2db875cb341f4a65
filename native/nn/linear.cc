#include "linalg/product.h"
#include "loops/entry.h"

namespace kindling {
namespace {

template <class T>
Matrix<T> matrixOf(const View& view) {
  require(view.rank == 2 && view.count() > 0, "expected a matrix that is not empty");
  const Matrix<T> matrix{view.data<T>(), view.shape[0], view.shape[1], view.strides[0], view.strides[1]};
  require(matrix.stored().isRowMajor(), "BLAS cannot read these strides");
  return matrix;
}

// The bias is written first, in place of the zeros that BLAS would start from.
template <class T>
void linear(const Execution& execution, Out<T> output, In<T> input, In<T> weight, In<T> bias) {
  const Matrix<T> c = matrixOf<T>(output), a = matrixOf<T>(input), b = matrixOf<T>(weight).transposed();
  require(a.rows == c.rows && b.columns == c.columns && a.columns == b.rows && bias.count() == c.columns,
          "the operands' shapes do not match");
  T* target = output.array();
  const T* biases = bias.array();
  parallelFor(execution, output.count(), 1, [&](int64_t begin, int64_t end) {
    for (int64_t column = begin % c.columns; begin < end; column = 0) {
      const int64_t count = std::min(c.columns - column, end - begin);
      std::copy_n(biases + column, count, target + begin);
      begin += count;
    }
  });
  multiply(execution, c, a, b, T{1}, T{1});
}

const Entry entry("linear", "output input weight bias", Device::Cpu, linear<float>, linear<double>);

}  // namespace
}  // namespace kindling
