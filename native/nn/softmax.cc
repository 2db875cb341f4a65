// Softmax and its logarithm, along the last dimension.
#include <cmath>

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/rows.h"
#include "nn/softmax_loops.h"

namespace kindling {
namespace {

constexpr int64_t kWork = 6;

// With `allowsEmpty`, a row of nothing but -Infinity gives zeros, and not NaN.
template <class T>
void softmax(const Execution& execution, Out<T> output, In<T> input, bool isLogarithm, bool allowsEmpty) {
  requireAlike(output, input);
  const auto& loops = Compiled<SoftmaxLoops<T>>::current();
  const Rows rows(input);
  const T* const inputs = input.array();
  T* const outputs = output.array();
  forEachRow(execution, rows, kWork, [&](int64_t row) {
    const T* x = inputs + row * rows.length;
    T* y = outputs + row * rows.length;
    T pivot = foldPieces(
        execution, rows.length, [&](int64_t start, int64_t count) { return loops.largest(x + start, count); },
        [](T a, T b) { return std::max(a, b); });
    if (allowsEmpty && pivot == -INFINITY) pivot = 0;
    const double sum = foldPieces(execution, rows.length, [&](int64_t start, int64_t count) {
      return loops.exponentiate(isLogarithm ? nullptr : y + start, x + start, pivot, count);
    });
    forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
      if (isLogarithm) {
        loops.lower(y + start, x + start, pivot, std::log(sum), count);
      } else if (sum != 0) {
        loops.scale(y + start, 1 / sum, count);
      }
    });
  });
}

template <class T>
void softmaxBackward(const Execution& execution, Out<T> output, In<T> gradient, In<T> result,
                     bool isLogarithm) {
  requireAlike(output, gradient);
  requireAlike(output, result);
  const auto& loops = Compiled<SoftmaxLoops<T>>::current();
  const auto finish = isLogarithm ? loops.logBackward : loops.backward;
  const Rows rows(result);
  const T* const g = gradient.array();
  const T* const y = result.array();
  T* const outputs = output.array();
  forEachRow(execution, rows, kWork, [&](int64_t row) {
    const int64_t first = row * rows.length;
    const double total = foldPieces(execution, rows.length, [&](int64_t start, int64_t count) {
      return loops.total(g + first + start, isLogarithm ? nullptr : y + first + start, count);
    });
    forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
      finish(outputs + first + start, g + first + start, y + first + start, total, count);
    });
  });
}

const Entry forward("softmax", "output input isLogarithm allowsEmpty", Device::Cpu, softmax<float>,
                    softmax<double>);
const Entry backward("softmaxBackward", "output gradient result isLogarithm", Device::Cpu,
                     softmaxBackward<float>, softmaxBackward<double>);

}  // namespace
}  // namespace kindling
