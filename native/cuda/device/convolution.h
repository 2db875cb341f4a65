// Between contiguous [samples, channels, depth, height, width] volumes and the columns that make a
// convolution a product.
#pragma once

namespace kindling::cuda {

// A thread takes one channel, sample and output position.
template <class T>
__global__ void toColumns(T* __restrict__ columns, const T* __restrict__ input, Columns shape) {
  const auto &depth = shape.depth, &height = shape.height, &width = shape.width;
  const uint64_t index = threadIndex(), line = index / shape.positions, channel = line / shape.samples;
  if (channel >= shape.channels) return;
  const uint64_t position = shape.firstPosition + index - line * shape.positions,
                 row = position / width.outputs, layer = row / height.outputs;
  const int64_t front = layer * depth.stride + depth.origin,
                top = (row - layer * height.outputs) * height.stride + height.origin,
                left = (position - row * width.outputs) * width.stride + width.origin;
  const int64_t rowLength = shape.samples * shape.positions;
  input += ((line - channel * shape.samples) * shape.channels + channel) * depth.inputs * height.inputs *
           width.inputs;
  columns += index + channel * (depth.taps * height.taps * width.taps - 1) * rowLength;
#pragma unroll 1
  for (int64_t deep = 0; deep < depth.taps; ++deep) {
#pragma unroll 1
    for (int64_t down = 0; down < height.taps; ++down) {
      const uint64_t z = front + deep * depth.dilation, y = top + down * height.dilation;
      for (int64_t across = 0; across < width.taps; ++across, columns += rowLength) {
        const uint64_t x = left + across * width.dilation;
        *columns = z < depth.inputs && y < height.inputs && x < width.inputs
                       ? input[(z * height.inputs + y) * width.inputs + x]
                       : 0;
      }
    }
  }
}

// The output whose tap lies on an input, or -1.
__forceinline__ int64_t outputOver(const Columns::Axis& axis, int64_t input, int64_t tap) {
  const int64_t distance = input - axis.origin - tap * axis.dilation;
  if (distance < 0) return -1;
  const int64_t output = axis.stride == 1 ? distance : static_cast<uint64_t>(distance) / axis.stride;
  return output * axis.stride == distance && output < axis.outputs ? output : -1;
}

// The transpose. A thread adds to one element of the volumes.
template <class T>
__global__ void addColumns(T* __restrict__ result, const T* __restrict__ columns, Columns shape) {
  const auto &depth = shape.depth, &height = shape.height, &width = shape.width;
  const uint64_t index = threadIndex(), row = index / width.inputs, layer = row / height.inputs,
                 volume = layer / depth.inputs, sample = volume / shape.channels;
  if (sample >= shape.samples) return;
  const int64_t rowLength = shape.samples * shape.positions;
  columns += (volume - sample * shape.channels) * depth.taps * height.taps * width.taps * rowLength +
             sample * shape.positions;
  T total = 0;
#pragma unroll 1
  for (int64_t deep = 0; deep < depth.taps; ++deep) {
    const int64_t z = outputOver(depth, layer - volume * depth.inputs, deep);
#pragma unroll 1
    for (int64_t down = 0; down < height.taps && z >= 0; ++down) {
      const int64_t y = outputOver(height, row - layer * height.inputs, down);
      for (int64_t across = 0; across < width.taps && y >= 0; ++across) {
        const int64_t x = outputOver(width, index - row * width.inputs, across);
        const uint64_t position = (z * height.outputs + y) * width.outputs + x - shape.firstPosition;
        if (x >= 0 && position < shape.positions)
          total += columns[((deep * height.taps + down) * width.taps + across) * rowLength + position];
      }
    }
  }
  result[index] += total;
}

}  // namespace kindling::cuda
