// Batched matrix products.
#include "linalg/product.h"
#include "loops/entry.h"
#include "loops/layout.h"

namespace kindling {
namespace {

// Below this many multiplications, a batch is better shared out by matrix than within each one.
constexpr double kSmallProduct = 0x1p24;

// All but the last two dimensions are a batch, which the inputs are broadcast over. For a float32 output,
// either may be of a half type.
template <class T>
void multiplyBatch(const Execution& execution, Out<T> output, In<Any> left, In<Any> right) {
  const Factor c = Factor::lastOf<T>(output), a = Factor::lastOf<T>(left), b = Factor::lastOf<T>(right);
  require(a.rows == c.rows && b.columns == c.columns && a.columns == b.rows,
          "the matrices' shapes do not match");
  require(output.count() > 0 && a.columns > 0, "expected matrices that are not empty");
  require(c.hasContiguousRows(), "the result's rows must be contiguous");

  Layout batch(output, 0, output.rank() - 2);
  for (const View* view : {&output.view, &left.view, &right.view}) batch.add(*view, 0, view->rank - 2);
  batch.merge();
  const double products = static_cast<double>(c.rows * c.columns) * static_cast<double>(a.columns);
  const bool sharesBatch = products <= kSmallProduct && batch.count() >= execution.threads;
  const Execution each{execution.stop, sharesBatch ? 1 : execution.threads};
  const auto multiplyRange = [&](int64_t begin, int64_t end) {
    for (Cursor at(batch, begin); begin < end; ++begin, at.advance()) {
      T* const result = output.data() + at.offset(0) / bytesOf(c.dtype);
      if constexpr (std::is_integral_v<T>) {
        multiplyIntegers(each, {result, c.rows, c.columns, c.rowStride, 1}, a.moved(at.offset(1)),
                         b.moved(at.offset(2)));
      } else {
        multiplyFloats<T>(each, {result, c.rowStride, 1, nullptr, 0}, a.moved(at.offset(1)),
                          b.moved(at.offset(2)));
      }
    }
  };
  if (!sharesBatch) return multiplyRange(0, batch.count());
  parallelFor(execution, batch.count(), static_cast<int64_t>(products) / 4 + 500, multiplyRange);
}

const Entry matmul("matmul", "output left right", Device::Cpu, Types<float, double, int64_t>(),
                   KINDLING_EACH(multiplyBatch));

}  // namespace
}  // namespace kindling
