// Softmax and its logarithm along an earlier dimension of a contiguous tensor, for many columns at once.
#include <cmath>

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/rows.h"
#include "nn/softmax_loops.h"

namespace kindling {
namespace {

constexpr int64_t kWidth = 512;
// So many terms are added up in their own type, and then in float64.
constexpr int64_t kRowsAtOnce = 64;

// Neighbouring columns, at most kWidth of them. A place is the position of one of their rows in the tensor.
struct Strip {
  const StopFlag& stop;
  int64_t first;
  int64_t width;
  int64_t rows;
  int64_t stride;

  template <class Body>
  void forEachPlace(const Body& body) const {
    for (int64_t row = 0; row < rows; ++row) {
      stop.check();
      body(first + row * stride);
    }
  }

  // Fills `sums` with each column's total, to which add(place) adds the terms of a row.
  template <class T, class Add>
  void sum(T* sums, const Add& add) const {
    double totals[kWidth];
    std::fill_n(totals, width, 0);
    for (int64_t top = 0; top < rows; top += kRowsAtOnce) {
      stop.check();
      std::fill_n(sums, width, 0);
      for (int64_t row = top; row < std::min(top + kRowsAtOnce, rows); ++row) add(first + row * stride);
      for (int64_t column = 0; column < width; ++column) totals[column] += sums[column];
    }
    std::copy_n(totals, width, sums);
  }
};

template <class Body>
void forEachStrip(const Execution& execution, const View& view, int64_t dim, const Body& body) {
  require(dim >= 0 && dim < view.rank, "there is no such dimension");
  if (view.count() == 0) return;
  const int64_t rows = view.shape[dim];
  int64_t columns = 1;
  for (int64_t later = dim + 1; later < view.rank; ++later) columns *= view.shape[later];
  const int64_t strips = divideUp(columns, kWidth);
  const Rows tasks(view.count() / (rows * columns) * strips, rows * std::min(columns, kWidth));
  forEachRow(execution, tasks, 6, [&](int64_t task) {
    const int64_t start = task % strips * kWidth;
    body(Strip{execution.stop, task / strips * rows * columns + start, std::min(kWidth, columns - start),
               rows, columns});
  });
}

template <class T>
void softmax(const Execution& execution, Out<T> output, In<T> input, int64_t dim, bool isLogarithm) {
  requireAlike(output, input);
  const auto& loops = Compiled<SoftmaxColumnLoops<T>>::current();
  const T* const x = input.array();
  T* const y = output.array();
  forEachStrip(execution, input, dim, [&](const Strip& strip) {
    alignas(64) T pivots[kWidth];
    alignas(64) T sums[kWidth];
    std::fill_n(pivots, strip.width, -INFINITY);
    strip.forEachPlace([&](int64_t place) { loops.largest(pivots, x + place, strip.width); });
    strip.sum(sums, [&](int64_t place) {
      loops.exponentiate(sums, isLogarithm ? nullptr : y + place, x + place, pivots, strip.width);
    });
    for (T& sum : std::span(sums, static_cast<size_t>(strip.width)))
      sum = isLogarithm ? std::log(sum) : 1 / sum;
    strip.forEachPlace([&](int64_t place) {
      if (isLogarithm) return loops.lower(y + place, x + place, pivots, sums, strip.width);
      loops.scale(y + place, sums, strip.width);
    });
  });
}

template <class T>
void softmaxBackward(const Execution& execution, Out<T> output, In<T> gradient, In<T> result, int64_t dim,
                     bool isLogarithm) {
  requireAlike(output, gradient);
  requireAlike(output, result);
  const auto& loops = Compiled<SoftmaxColumnLoops<T>>::current();
  const auto finish = isLogarithm ? loops.logBackward : loops.backward;
  const T* const g = gradient.array();
  const T* const y = result.array();
  T* const slopes = output.array();
  forEachStrip(execution, result, dim, [&](const Strip& strip) {
    alignas(64) T sums[kWidth];
    strip.sum(sums, [&](int64_t place) {
      loops.total(sums, g + place, isLogarithm ? nullptr : y + place, strip.width);
    });
    strip.forEachPlace(
        [&](int64_t place) { finish(slopes + place, g + place, y + place, sums, strip.width); });
  });
}

const Entry forward("columnSoftmax", "output input dim isLogarithm", Device::Cpu, softmax<float>,
                    softmax<double>);
const Entry backward("columnSoftmaxBackward", "output gradient result dim isLogarithm", Device::Cpu,
                     softmaxBackward<float>, softmaxBackward<double>);

}  // namespace
}  // namespace kindling
