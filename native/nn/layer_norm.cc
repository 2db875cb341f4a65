// Normalises each row. Unless `isCentred`, a row is only divided by its root mean square. `moments` is
// [rows, 2]: what is taken from each row, and what it is then multiplied by.
#include <cmath>

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/columns.h"
#include "nn/normalization_loops.h"

namespace kindling {
namespace {

constexpr int64_t kWork = 3;

template <class T>
void layerNorm(const Execution& execution, Out<T> output, Out<T> moments, In<T> input, Optional<In<T>> weight,
               Optional<In<T>> bias, double eps, bool isCentred) {
  requireAlike(output, input);
  const auto& loops = Compiled<NormalizationLoops<T>>::current();
  const Rows rows(input);
  require(moments.count() >= 2 * rows.count, "expected two moments for each row");
  const auto length = static_cast<double>(rows.length);
  const T* const weights = vectorOf(weight, rows.length);
  const T* const biases = vectorOf(bias, rows.length);
  const T* const inputs = input.array();
  T* const outputs = output.array();
  T* const found = moments.array();
  forEachRow(execution, rows, kWork, [&](int64_t row) {
    const T* x = inputs + row * rows.length;
    const auto sumsAbout = [&](T centre) {
      return foldPieces(execution, rows.length, [&](int64_t start, int64_t count) {
        return loops.sums(x + start, centre, x + start, centre, count);
      });
    };
    const T guess = isCentred ? static_cast<T>(sumsAbout(0).first / length) : 0;
    const Sums sums = sumsAbout(guess);
    const double miss = isCentred ? sums.first / length : 0;
    const T centre = found[2 * row] = static_cast<T>(guess + miss);
    const T scale = found[2 * row + 1] =
        static_cast<T>(1 / std::sqrt(std::max(sums.second / length - miss * miss, 0.0) + eps));
    forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
      loops.normalize(outputs + row * rows.length + start, x + start, centre, scale,
                      weights ? weights + start : nullptr, biases ? biases + start : nullptr, count);
    });
  });
}

template <class T>
void layerNormBackward(const Execution& execution, Out<T> output, In<T> gradient, In<T> input, In<T> moments,
                       Optional<In<T>> weight, bool isCentred) {
  requireAlike(output, input);
  requireAlike(gradient, input);
  const auto& loops = Compiled<NormalizationLoops<T>>::current();
  const Rows rows(input);
  require(moments.count() >= 2 * rows.count, "expected two moments for each row");
  const auto length = static_cast<double>(rows.length);
  const T* const weights = vectorOf(weight, rows.length);
  const T* const gradients = gradient.array();
  const T* const inputs = input.array();
  const T* const found = moments.array();
  T* const outputs = output.array();
  forEachRow(execution, rows, kWork, [&](int64_t row) {
    const T* x = inputs + row * rows.length;
    const T* g = gradients + row * rows.length;
    T* slopes = outputs + row * rows.length;
    const T* weighted = weights ? slopes : g;
    const T centre = found[2 * row];
    const double scale = found[2 * row + 1];
    const Sums sums = foldPieces(execution, rows.length, [&](int64_t start, int64_t count) {
      if (weights) loops.normalize(slopes + start, g + start, 0, 1, weights + start, nullptr, count);
      return loops.sums(weighted + start, 0, x + start, centre, count);
    });
    const Affine<T> map{centre, static_cast<T>(-sums.second * scale * scale * scale / length),
                        static_cast<T>(scale), static_cast<T>(isCentred ? -sums.first * scale / length : 0)};
    forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
      loops.affine(slopes + start, x + start, weighted + start, map, count);
    });
  });
}

template <class T>
void layerNormWeightBackward(const Execution& execution, Out<T> weightGradient, Out<T> biasGradient,
                             In<T> gradient, In<T> input, In<T> moments) {
  requireAlike(gradient, input);
  const auto add = Compiled<NormalizationLoops<T>>::current().normalizedSumsAcross;
  const Rows rows(input);
  require(moments.count() >= 2 * rows.count, "expected two moments for each row");
  T* const forWeight = vectorOf(Optional<Out<T>>(weightGradient), rows.length);
  T* const forBias = vectorOf(Optional<Out<T>>(biasGradient), rows.length);
  const T* const g = gradient.array();
  const T* const x = input.array();
  const T* const found = moments.array();
  const ColumnSums<T> totals(
      execution, rows, [&](T* first, T* second, int64_t row, int64_t start, int64_t count) {
        const int64_t place = row * rows.length + start;
        add(first, second, g + place, x + place, found[2 * row], found[2 * row + 1], count);
      });
  forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
    for (int64_t column = start; column < start + count; ++column) {
      const Sums sums = totals.at(column);
      forBias[column] = static_cast<T>(sums.first);
      forWeight[column] = static_cast<T>(sums.second);
    }
  });
}

const Entry forward("layerNorm", "output moments input weight bias eps isCentred", Device::Cpu,
                    layerNorm<float>, layerNorm<double>);
const Entry backward("layerNormBackward", "output gradient input moments weight isCentred", Device::Cpu,
                     layerNormBackward<float>, layerNormBackward<double>);
const Entry weightBackward("layerNormWeightBackward", "weightGradient biasGradient gradient input moments",
                           Device::Cpu, layerNormWeightBackward<float>, layerNormWeightBackward<double>);

}  // namespace
}  // namespace kindling
