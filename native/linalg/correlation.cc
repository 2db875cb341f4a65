// Slides kernels over volumes. An image is a volume of depth 1, and a convolution has its kernel flipped.
#include "loops/entry.h"

namespace kindling {
namespace {

// A strip of the output stays in the first-level cache while every weight is added to it.
constexpr int64_t kStripWidth = 1024;

// One dimension, along which weight `tap` joins input `position + tap - margin` to output `position`.
struct Axis {
  int64_t outputs, inputs, taps, margin;

  int64_t firstTap(int64_t position) const { return std::max<int64_t>(0, margin - position); }
  int64_t endTap(int64_t position) const { return std::min(taps, inputs + margin - position); }
};

Axis axisOf(const View& output, const View& input, const View& kernel, int place, bool full) {
  const int64_t inputs = input.shape[2 + place], taps = kernel.shape[2 + place];
  const Axis axis{output.shape[1 + place], inputs, taps, full ? taps - 1 : 0};
  require(taps > 0 && axis.outputs == inputs + 2 * axis.margin - taps + 1,
          "the operands' shapes do not match");
  return axis;
}

// Adds one row of weights, slid over one row of input, to positions [begin, end) of a row of output.
template <class T>
void addRow(const StopFlag& stop, T* __restrict target, const T* __restrict source, const T* weights,
            const Axis& axis, int64_t begin, int64_t end) {
  for (int64_t tap = axis.firstTap(end - 1); tap < axis.endTap(begin); ++tap) {
    if (tap % 4096 == 4095) stop.check();
    const T weight = weights[tap];
    const int64_t shift = tap - axis.margin, last = std::min(end, axis.inputs - shift);
    for (int64_t position = std::max(begin, -shift); position < last; ++position)
      target[position] += weight * source[position + shift];
  }
}

// The output is [results, ...], the input [results or 1, planes, ...] and the kernel [results, planes, ...].
// Each is contiguous and ends in three dimensions of space. The planes are summed. With `full`, partial
// overlaps count.
template <class T>
void correlateAll(const Execution& execution, Out<T> output, In<T> input, In<T> kernel, bool full) {
  require(output.rank() == 4 && input.rank() == 5 && kernel.rank() == 5,
          "an operand has the wrong number of dimensions");
  const int64_t results = output.size(0), planes = input.size(1);
  const bool shared = input.size(0) == 1;
  require((shared || input.size(0) == results) && kernel.size(0) == results && kernel.size(1) == planes,
          "the operands' shapes do not match");
  const Axis depth = axisOf(output, input, kernel, 0, full), height = axisOf(output, input, kernel, 1, full),
             width = axisOf(output, input, kernel, 2, full);
  if (output.count() == 0) return;
  T* targets = output.array();
  const T* sources = input.array();
  const T* weights = kernel.array();
  const int64_t strips = divideUp(width.outputs, kStripWidth);

  const auto fillStrip = [&](int64_t row, int64_t begin, int64_t end) {
    const int64_t y = row % height.outputs, z = row / height.outputs % depth.outputs;
    const int64_t result = row / height.outputs / depth.outputs;
    T* target = targets + row * width.outputs;
    std::fill(target + begin, target + end, T{0});
    for (int64_t plane = 0; plane < planes; ++plane) {
      const int64_t volume = (shared ? 0 : result * planes) + plane;
      for (int64_t deep = depth.firstTap(z); deep < depth.endTap(z); ++deep) {
        const int64_t image = volume * depth.inputs + z + deep - depth.margin;
        const int64_t slice = (result * planes + plane) * depth.taps + deep;
        for (int64_t down = height.firstTap(y); down < height.endTap(y); ++down) {
          execution.stop.check();
          addRow(execution.stop, target,
                 sources + (image * height.inputs + y + down - height.margin) * width.inputs,
                 weights + (slice * height.taps + down) * width.taps, width, begin, end);
        }
      }
    }
  };
  const int64_t stripWork = (kernel.count() / results + 1) * std::min(width.outputs + 8, kStripWidth);
  parallelFor(execution, output.count() / width.outputs * strips, stripWork, [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      const int64_t first = task % strips * kStripWidth;
      fillStrip(task / strips, first, std::min(first + kStripWidth, width.outputs));
    }
  });
}

const Entry correlateEntry("correlate", "output input kernel full", Device::Cpu,
                           Types<float, double, int64_t>(), KINDLING_EACH(correlateAll));

}  // namespace
}  // namespace kindling
