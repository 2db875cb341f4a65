// Pooling, as nn/pooling_loops.cc defines it. A gradient is gathered by each input from the windows that hold
// it, so no two threads write to one place.
#pragma once

#include "nn/pooling_loops.h"

namespace kindling::cuda {

using pooling::Axis, pooling::Shape, pooling::Window;

// A thread's element among contiguous planes.
struct Spot {
  __forceinline__ Spot(int64_t depth, int64_t height, int64_t width) : index(threadIndex()) {
    const uint64_t row = static_cast<uint64_t>(index) / width, layer = row / height;
    plane = layer / depth;
    x = index - row * width, y = row - layer * height, z = layer - plane * depth;
  }
  int64_t index, plane, z, y, x;
};

struct Windows {
  __forceinline__ Windows(const Shape& shape, int64_t z, int64_t y, int64_t x)
      : deep(shape.depth.window(z)), down(shape.height.window(y)), across(shape.width.window(x)) {}

  // Calls body(position in the plane).
  __forceinline__ void forEach(const Shape& shape, auto body) const {
#pragma unroll 1
    for (int64_t z = 0; z < deep.count; ++z) {
#pragma unroll 1
      for (int64_t y = 0; y < down.count; ++y) {
        const int64_t row = (deep.first + z * shape.depth.dilation) * shape.height.inputs + down.first +
                            y * shape.height.dilation;
        for (int64_t x = 0; x < across.count; ++x)
          body(row * shape.width.inputs + across.first + x * shape.width.dilation);
      }
    }
  }

  __forceinline__ int64_t divisor(const Shape& shape) const {
    if (shape.divisor != 0) return shape.divisor;
    return shape.countsPadding ? deep.paddedCount * down.paddedCount * across.paddedCount
                               : deep.count * down.count * across.count;
  }

  Window deep, down, across;
};

// The outputs whose windows span an input.
struct Reach {
  __forceinline__ Reach(const Axis& axis, int64_t input) {
    if (axis.taps == 0) {
      first = input * axis.outputs / axis.inputs, end = divideUp((input + 1) * axis.outputs, axis.inputs);
    } else {
      first =
          divideUp(std::max<int64_t>(input + axis.padding - (axis.taps - 1) * axis.dilation, 0), axis.stride);
      end = std::min((input + axis.padding) / axis.stride + 1, axis.outputs);
    }
  }
  int64_t first, end;
};

// Calls body(place in the output, z, y, x) for each.
__forceinline__ void forEachReaching(const Shape& shape, const Spot& input, auto body) {
  const Reach deep(shape.depth, input.z), down(shape.height, input.y), across(shape.width, input.x);
#pragma unroll 1
  for (int64_t z = deep.first; z < deep.end; ++z) {
#pragma unroll 1
    for (int64_t y = down.first; y < down.end; ++y) {
      const int64_t row = (input.plane * shape.depth.outputs + z) * shape.height.outputs + y;
#pragma unroll 1
      for (int64_t x = across.first; x < across.end; ++x) body(row * shape.width.outputs + x, z, y, x);
    }
  }
}

template <class T>
__global__ void maxPool(T* output, const T* input, int64_t* indices, Shape shape) {
  const Spot at(shape.depth.outputs, shape.height.outputs, shape.width.outputs);
  if (at.plane >= shape.planes) return;
  const T* const plane = input + at.plane * shape.inputVolume();
  using Limits = std::numeric_limits<T>;
  T best = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  int64_t bestIndex = -1;
  Windows(shape, at.z, at.y, at.x).forEach(shape, [&](int64_t index) {
    if (bestIndex < 0 || plane[index] > best || std::isnan(plane[index]))
      best = plane[index], bestIndex = index;
  });
  output[at.index] = best;
  if (indices) indices[at.index] = bestIndex;
}

template <class T>
__global__ void maxPoolBackward(T* result, const T* gradient, const int64_t* indices, Shape shape) {
  const Spot at(shape.depth.inputs, shape.height.inputs, shape.width.inputs);
  if (at.plane >= shape.planes) return;
  T total = 0;
  forEachReaching(shape, at, [&](int64_t place, int64_t, int64_t, int64_t) {
    if (indices[place] == at.index - at.plane * shape.inputVolume()) total += gradient[place];
  });
  result[at.index] = total;
}

template <class T>
__global__ void averagePool(T* output, const T* input, Shape shape) {
  const Spot at(shape.depth.outputs, shape.height.outputs, shape.width.outputs);
  if (at.plane >= shape.planes) return;
  const Windows windows(shape, at.z, at.y, at.x);
  std::conditional_t<std::is_integral_v<T>, T, double> total = 0;
  windows.forEach(shape, [&](int64_t index) { total += input[at.plane * shape.inputVolume() + index]; });
  const int64_t divisor = windows.divisor(shape);
  output[at.index] =
      std::is_integral_v<T> && (divisor == 0 || divisor == -1) ? total * divisor : total / divisor;
}

template <class T>
__global__ void averagePoolBackward(T* result, const T* gradient, Shape shape) {
  const Spot at(shape.depth.inputs, shape.height.inputs, shape.width.inputs);
  if (at.plane >= shape.planes) return;
  T total = 0;
  forEachReaching(shape, at, [&](int64_t place, int64_t z, int64_t y, int64_t x) {
    total += gradient[place] / static_cast<T>(Windows(shape, z, y, x).divisor(shape));
  });
  result[at.index] = total;
}

}  // namespace kindling::cuda
