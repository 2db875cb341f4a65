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

template <bool kIsBackward>
void averagePool(const Execution& execution, Out<Any> written, In<Any> read, Wholes size, Wholes stride,
                 Wholes padding, bool countsPadding, int64_t divisor) {
  Shape shape =
      pooling::shapeOf(kIsBackward ? read.view : written.view, kIsBackward ? written.view : read.view, size,
                       stride, padding, pooling::kUndilated);
  shape.countsPadding = countsPadding, shape.divisor = divisor;
  if (kIsBackward) floatingType(read);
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
