// The inner loops of pooling, as compiled for one instruction set.
#pragma once

#include <span>

#include "loops/parallel.h"

namespace kindling {
class View;
}

namespace kindling::pooling {

// The inputs that one output is made from along one axis, which are `dilation` apart.
struct Window {
  int64_t first, count;
  // With the padding.
  int64_t paddedCount;
};

struct Axis {
  int64_t outputs, inputs;
  // With no taps the axis is adaptive: its windows share out the inputs evenly.
  int64_t taps = 0, stride = 1, padding = 0, dilation = 1;

  Window window(int64_t output) const {
    if (taps == 0) {
      const int64_t first = output * inputs / outputs,
                    count = divideUp((output + 1) * inputs, outputs) - first;
      return {first, count, count};
    }
    const int64_t start = output * stride - padding;
    const int64_t skipped = tapsWithin(-start);
    // Even an empty window lies within the input, since an average reads whatever is between windows.
    return {std::clamp<int64_t>(start + skipped * dilation, 0, inputs), tapsWithin(inputs - start) - skipped,
            tapsWithin(inputs + padding - start)};
  }

  int64_t tapsWithin(int64_t length) const {
    return length <= 0 ? 0 : std::min(taps, dilation == 1 ? length : divideUp(length, dilation));
  }
};

// Rows of output are cut into strips no longer than this.
inline constexpr int64_t kStrip = 256;

// Contiguous planes, each of which is pooled by itself.
struct Shape {
  int64_t planes;
  Axis depth, height, width;
  // An average is over this many elements, unless it is 0.
  int64_t divisor = 0;
  bool countsPadding = false;

  int64_t inputVolume() const { return depth.inputs * height.inputs * width.inputs; }
  int64_t stripsOfRow() const { return divideUp(width.outputs, kStrip); }
  int64_t stripsOfPlane() const { return depth.outputs * height.outputs * stripsOfRow(); }
};

#ifndef __CUDACC_RTC__

inline constexpr int64_t kUndilated[] = {1, 1, 1};

// Checks a call's arguments.
Shape shapeOf(const View& output, const View& input, std::span<const int64_t> size,
              std::span<const int64_t> stride, std::span<const int64_t> padding,
              std::span<const int64_t> dilation);

// Each does strips [begin, end) of the output, counted through all planes.
template <class T>
struct Loops {
  // `indices` may be null. A window of nothing but padding has the index -1.
  void (*findLargest)(const StopFlag&, const Shape&, T* output, int64_t* indices, const T* input,
                      int64_t begin, int64_t end);
  void (*average)(const StopFlag&, const Shape&, T* output, const T* input, int64_t begin, int64_t end);
  // Adds each output's share to the inputs of its window.
  void (*spread)(const StopFlag&, const Shape&, T* input, const T* output, int64_t begin, int64_t end);
};

#endif

}  // namespace kindling::pooling
