// Maximum and average pooling. Tensors are contiguous, and are [planes, depth, height, width]. A size of 0
// makes its axis adaptive.
#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/pooling_loops.h"

namespace kindling::pooling {

Shape shapeOf(const View& output, const View& input, Wholes size, Wholes stride, Wholes padding,
              Wholes dilation) {
  require(output.rank == 4 && input.rank == 4 && output.shape[0] == input.shape[0],
          "the operands' shapes do not match");
  require(size.size() == 3 && stride.size() == 3 && padding.size() == 3 && dilation.size() == 3,
          "expected three dimensions of space");
  const auto axisAt = [&](int place) {
    Axis axis{output.shape[place + 1], input.shape[place + 1]};
    constexpr int64_t kFurthest = int64_t{1} << 60;
    require(axis.inputs > 0, "expected planes that are not empty");
    if (size[place] == 0) {
      require(axis.outputs <= kFurthest / axis.inputs, "the output is too large");
      return axis;
    }
    axis = {axis.outputs, axis.inputs, size[place], stride[place], padding[place], dilation[place]};
    require(axis.taps > 0 && axis.stride > 0 && axis.padding >= 0 && axis.dilation > 0 &&
                axis.outputs <= kFurthest / axis.stride && axis.taps <= kFurthest / axis.dilation,
            "a window's size, stride, padding or dilation is out of range");
    return axis;
  };
  return {input.shape[0], axisAt(0), axisAt(1), axisAt(2)};
}

namespace {

int64_t stripWork(const Shape& shape) {
  int64_t window = 1;
  for (const Axis& axis : {shape.depth, shape.height, shape.width})
    window *= axis.taps == 0 ? divideUp(axis.inputs, axis.outputs) : std::min(axis.taps, axis.inputs);
  return (std::min(window, kWorkBetweenPolls) + 4) * (std::min(shape.width.outputs, kStrip) + 8);
}

// Calls body(begin, end) on ranges of the output's strips.
template <class Body>
void forStrips(const Execution& execution, const Shape& shape, const Body& body) {
  const int64_t strips = shape.planes * shape.stripsOfPlane();
  if (strips > 0) parallelFor(execution, strips, stripWork(shape), body);
}

// Clears the planes of `result`, and calls body(begin, end) to add to a range of them. One thread does a
// plane, since windows overlap.
template <class T, class Body>
void forClearedPlanes(const Execution& execution, Out<T> result, const Body& body) {
  if (result.count() == 0) return;
  T* first = result.array();
  const int64_t volume = result.count() / result.size(0);
  parallelFor(execution, result.size(0), 2 * volume, [&](int64_t begin, int64_t end) {
    for (int64_t start = begin * volume; start < end * volume; start += kWorkBetweenPolls) {
      execution.stop.check();
      std::fill_n(first + start, std::min(kWorkBetweenPolls, end * volume - start), T{0});
    }
    body(begin, end);
  });
}

template <class T>
void maxPool(const Execution& execution, Out<T> output, Optional<Out<int64_t>> indices, In<T> input,
             Wholes size, Wholes stride, Wholes padding, Wholes dilation) {
  const Shape shape = shapeOf(output, input, size, stride, padding, dilation);
  require(!indices || output->hasShapeOf(*indices), "expected an index for each output");
  forStrips(execution, shape, [&](int64_t begin, int64_t end) {
    Compiled<Loops<T>>::current().findLargest(execution.stop, shape, output.array(),
                                              indices ? indices->array() : nullptr, input.array(), begin,
                                              end);
  });
}

template <class T>
void maxPoolBackward(const Execution& execution, Out<T> result, In<T> gradient, In<int64_t> indices,
                     Wholes size, Wholes stride, Wholes padding, Wholes dilation) {
  shapeOf(gradient, result, size, stride, padding, dilation);
  require(gradient->hasShapeOf(indices), "expected an index for each output");
  forClearedPlanes(execution, result, [&](int64_t begin, int64_t end) {
    const int64_t volume = result.count() / result.size(0), count = gradient.count() / result.size(0);
    const T* values = gradient.array() + begin * count;
    const int64_t* places = indices.array() + begin * count;
    for (T* plane = result.array() + begin * volume; begin < end;
         ++begin, plane += volume, values += count, places += count) {
      for (int64_t index = 0; index < count; ++index) {
        if (index % kWorkBetweenPolls == 0) execution.stop.check();
        const int64_t place = places[index];
        require(place >= -1 && place < volume, "an index is out of range");
        if (place >= 0) plane[place] += values[index];
      }
    }
  });
}

template <class T>
void averagePool(const Execution& execution, Out<T> output, In<T> input, Wholes size, Wholes stride,
                 Wholes padding, bool countsPadding, int64_t divisor) {
  Shape shape = shapeOf(output, input, size, stride, padding, kUndilated);
  shape.countsPadding = countsPadding, shape.divisor = divisor;
  forStrips(execution, shape, [&](int64_t begin, int64_t end) {
    Compiled<Loops<T>>::current().average(execution.stop, shape, output.array(), input.array(), begin, end);
  });
}

template <class T>
void averagePoolBackward(const Execution& execution, Out<T> result, In<T> gradient, Wholes size,
                         Wholes stride, Wholes padding, bool countsPadding, int64_t divisor) {
  Shape shape = shapeOf(gradient, result, size, stride, padding, kUndilated);
  shape.countsPadding = countsPadding, shape.divisor = divisor;
  forClearedPlanes(execution, result, [&](int64_t begin, int64_t end) {
    if (gradient.count() == 0) return;
    Compiled<Loops<T>>::current().spread(execution.stop, shape, result.array(), gradient.array(),
                                         begin * shape.stripsOfPlane(), end * shape.stripsOfPlane());
  });
}

const Entry maximum("maxPool", "output indices input size stride padding dilation", Device::Cpu,
                    maxPool<float>, maxPool<double>, maxPool<int64_t>);
const Entry maximumBackward("maxPoolBackward", "result gradient indices size stride padding dilation",
                            Device::Cpu, maxPoolBackward<float>, maxPoolBackward<double>);
const Entry average("averagePool", "output input size stride padding countsPadding divisor", Device::Cpu,
                    averagePool<float>, averagePool<double>, averagePool<int64_t>);
const Entry averageBackward("averagePoolBackward",
                            "result gradient size stride padding countsPadding divisor", Device::Cpu,
                            averagePoolBackward<float>, averagePoolBackward<double>);

}  // namespace
}  // namespace kindling::pooling
