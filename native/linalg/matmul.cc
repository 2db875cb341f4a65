// Batched matrix products.
#include "linalg/product.h"
#include "loops/entry.h"
#include "loops/layout.h"

namespace kindling {
namespace {

// Below this many multiplications, a batch is better shared out by matrix than within each one.
constexpr double kSmallProduct = 0x1p24;

template <class T>
Matrix<T> lastMatrixOf(const View& view) {
  require(view.rank >= 2, "expected a matrix");
  const int row = view.rank - 2, column = view.rank - 1;
  return {view.data<T>(), view.shape[row], view.shape[column], view.strides[row], view.strides[column]};
}

// All but the last two dimensions are a batch, which the inputs are broadcast over.
template <class T>
void multiplyBatch(const Execution& execution, Out<T> output, In<T> left, In<T> right) {
  const Matrix<T> c = lastMatrixOf<T>(output), a = lastMatrixOf<T>(left), b = lastMatrixOf<T>(right);
  require(a.rows == c.rows && b.columns == c.columns && a.columns == b.rows,
          "the matrices' shapes do not match");
  require(output.count() > 0 && a.columns > 0, "expected matrices that are not empty");
  require(c.isRowMajor() && a.stored().isRowMajor() && b.stored().isRowMajor(),
          "BLAS cannot read these strides");

  Layout batch(output, 0, output.rank() - 2);
  for (const View* view : {&output.view, &left.view, &right.view}) batch.add(*view, 0, view->rank - 2);
  batch.merge();
  const auto multiplyRange = [&](int64_t begin, int64_t end) {
    for (Cursor at(batch, begin); begin < end; ++begin, at.advance()) {
      const auto moved = [&](Matrix<T> matrix, int operand) {
        matrix.data += at.offset(operand) / bytesOf(output->dtype);
        return matrix;
      };
      multiply(execution, moved(c, 0), moved(a, 1), moved(b, 2), T{1}, T{0});
    }
  };
  const double products = static_cast<double>(c.rows * c.columns) * static_cast<double>(a.columns);
  if (products > kSmallProduct) return multiplyRange(0, batch.count());
  parallelFor(execution, batch.count(), static_cast<int64_t>(products) / 4 + 500, multiplyRange);
}

const Entry matmul("matmul", "output left right", Device::Cpu, Types<float, double, int64_t>(),
                   KINDLING_EACH(multiplyBatch));

}  // namespace
}  // namespace kindling
