#include "linalg/product.h"
#include "loops/entry.h"

namespace kindling {
namespace {

// For a float32 output, the input and the weight may be of a half type.
template <class T>
void linear(const Execution& execution, Out<T> output, In<Any> input, In<Any> weight, In<T> bias) {
  const Factor a = Factor::lastOf<T>(input), b = Factor::lastOf<T>(weight).transposed();
  require(output.rank() == 2 && output.count() > 0 && input.count() > 0 && weight.count() > 0,
          "expected a matrix that is not empty");
  require(a.rows == output.size(0) && b.columns == output.size(1) && a.columns == b.rows &&
              bias.count() == b.columns,
          "the operands' shapes do not match");
  multiplyFloats<T>(execution, {output.array(), b.columns, 1, bias.array(), 0}, a, b);
}

const Entry entry("linear", "output input weight bias", Device::Cpu, linear<float>, linear<double>);

}  // namespace
}  // namespace kindling
