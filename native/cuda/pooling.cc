// The entries of nn/pooling.cc.
#include "cuda/stream.h"
#include "nn/pooling_loops.h"

namespace kindling::cuda {
namespace {

using pooling::Shape;

// A thread makes each element of `written`, from `read`.
void launch(const Stream& stream, const std::string& name, const View& written, const View& read,
            auto... arguments) {
  withTypeOf(Types<int64_t, float, double>(), read, [](auto) {});
  stream.launch({"pooling", name + "<" + typeName(read.dtype) + ">"}, Stream::blocksFor(written.count()),
                4 * (written.count() + read.count()), stream.array(written, read.dtype),
                stream.array(read, read.dtype), arguments...);
}

void maxPool(const Execution& execution, Out<Any> output, Optional<Out<int64_t>> indices, In<Any> input,
             Wholes size, Wholes stride, Wholes padding, Wholes dilation) {
  const Shape shape = pooling::shapeOf(output, input, size, stride, padding, dilation);
  require(!indices || output->hasShapeOf(*indices), "expected an index for each output");
  const Stream stream(execution, output);
  launch(stream, "maxPool", output, input, stream.array(indices, DType::Int64), shape);
}

void maxPoolBackward(const Execution& execution, Out<Any> result, In<Any> gradient, In<int64_t> indices,
                     Wholes size, Wholes stride, Wholes padding, Wholes dilation) {
  const Shape shape = pooling::shapeOf(gradient, result, size, stride, padding, dilation);
  require(gradient->hasShapeOf(indices), "expected an index for each output");
  const Stream stream(execution, result);
  launch(stream, "maxPoolBackward", result, gradient, stream.array(indices, DType::Int64), shape);
}

// Adaptive windows that tile the input make a plain reduction, which shares a large window among threads.
bool averageByTiles(const Stream& stream, const Shape& shape, const View& output, const View& input) {
  Sizes split{shape.planes};
  for (const pooling::Axis& axis : {shape.depth, shape.height, shape.width}) {
    const bool isAdaptive = axis.taps == 0 && axis.outputs > 0 && axis.inputs % axis.outputs == 0;
    if (!isAdaptive && (axis.inputs != 1 || axis.outputs != 1 || axis.padding != 0)) return false;
    split.insert(split.end(), {axis.outputs, axis.inputs / axis.outputs});
  }
  if (input.dtype == DType::Int64 || shape.divisor != 0) return false;
  const View tiles = permuted(reshaped(input, split), {0, 1, 3, 5, 2, 4, 6});
  stream.reduce(reducer("mean", input.dtype), output, shapeOf(tiles), {"x"}, {reads("x", tiles)});
  return true;
}

template <bool kIsBackward>
void averagePool(const Execution& execution, Out<Any> written, In<Any> read, Wholes size, Wholes stride,
                 Wholes padding, bool countsPadding, int64_t divisor) {
  Shape shape =
      pooling::shapeOf(kIsBackward ? read.view : written.view, kIsBackward ? written.view : read.view, size,
                       stride, padding, pooling::kUndilated);
  shape.countsPadding = countsPadding, shape.divisor = divisor;
  if (kIsBackward) floatingType(read);
  if (!kIsBackward && averageByTiles(Stream(execution, written), shape, written, read)) return;
  launch(Stream(execution, written), kIsBackward ? "averagePoolBackward" : "averagePool", written, read,
         shape);
}

const Entry maximum("maxPool", "output indices input size stride padding dilation", Device::Cuda, maxPool);
const Entry maximumBackward("maxPoolBackward", "result gradient indices size stride padding dilation",
                            Device::Cuda, maxPoolBackward);
const Entry average("averagePool", "output input size stride padding countsPadding divisor", Device::Cuda,
                    averagePool<false>);
const Entry averageBackward("averagePoolBackward",
                            "result gradient size stride padding countsPadding divisor", Device::Cuda,
                            averagePool<true>);

}  // namespace
}  // namespace kindling::cuda
