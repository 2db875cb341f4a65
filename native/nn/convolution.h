// The sizes of a convolution, as every device checks them.
#pragma once

#include "loops/entry.h"
#include "nn/tiling.h"

namespace kindling::convolution {

// This many multiplications cost about as much as one element of an addition.
inline constexpr double kProductsPerWork = 8;

struct Shape {
  Axes axes;
  // The channels and filters are those of one group.
  int64_t groups, channels, filters;

  int64_t taps() const { return axes[1].taps * axes[2].taps * axes[3].taps; }
  int64_t positions() const { return axes[0].outputs * axes[1].outputs * axes[2].outputs * axes[3].outputs; }
  double work() const {
    return static_cast<double>(groups * filters * positions()) * static_cast<double>(channels * taps()) /
           kProductsPerWork;
  }
};

Shape shapeOf(const View& input, const View& weight, const View& output, Wholes stride, Wholes padding,
              Wholes dilation, int64_t groups);

}  // namespace kindling::convolution
