// Copies within a card, and between a card and anywhere else.
#include "cuda/stream.h"
#include "loops/elementwise.h"

namespace kindling::cuda {
namespace {

size_t bytesIn(const View& view) { return static_cast<size_t>(view.count() * bytesOf(view.dtype)); }

// In both, the view on the CPU is contiguous, and has the other's type and shape.
void download(const Stream& stream, const View& output, const View& input) {
  const StopFlag& stop = stream.execution.stop;
  if (input.isContiguous()) return stream.gpu.download(stop, output.bytes(), input.bytes(), bytesIn(input));
  stream.gpu.withStaging(stop, input.dtype, shapeOf(input), [&](const View& staged) {
    stream.copy(staged, input);
    download(stream, output, staged);
  });
}

void upload(const Stream& stream, const View& output, const View& input) {
  const StopFlag& stop = stream.execution.stop;
  if (output.isContiguous()) return stream.gpu.upload(stop, output.bytes(), input.bytes(), bytesIn(input));
  stream.gpu.withStaging(stop, input.dtype, shapeOf(input), [&](const View& staged) {
    upload(stream, staged, input);
    stream.copy(output, staged);
  });
}

// The two have one shape. Types are converted on the CPU.
void movePiece(const Execution& execution, const View& output, View input) {
  const auto suits = [](const View& view, DType dtype) {
    return !view.device() && view.dtype == dtype && view.isContiguous();
  };
  if (input.device()) {
    const bool isDirect = suits(output, input.dtype);
    const View fetched = isDirect ? output : View::allocate(input.dtype, shapeOf(input), nullptr);
    download(Stream(execution, input), fetched, input);
    if (isDirect) return;
    input = fetched;
  }
  if (!output.device()) return copyElements(execution, output, input);

  if (!suits(input, output.dtype)) {
    const View converted = View::allocate(output.dtype, shapeOf(output), nullptr);
    copyElements(execution, converted, input);
    input = converted;
  }
  upload(Stream(execution, output), output, input);
}

// Pieces bound what is staged, and how long Stop waits.
void move(const Execution& execution, const View& output, const View& input) {
  const auto pieces =
      divideUp(static_cast<int64_t>(std::max(bytesIn(output), bytesIn(input))), kStagingBytes);
  if (pieces <= 1) return movePiece(execution, output, input);
  int dim = 0;
  while (output.shape[dim] == 1) ++dim;
  const int64_t size = output.shape[dim], step = std::max<int64_t>(size / pieces, 1);
  for (int64_t start = 0; start < size; start += step) {
    const int64_t count = std::min(step, size - start);
    move(execution, narrowed(output, dim, start, count), narrowed(input, dim, start, count));
  }
}

void transfer(const Execution& execution, Anywhere<Out<Any>> output, Anywhere<In<Any>> input) {
  (output->device() ? output->device() : input->device())->copy(execution, output, input);
}

// Only numbers, 0-d tensors and JavaScript's arrays cross to a card unasked, and only to those arrays do
// elements come back.
void copy(const Execution& execution, Anywhere<Out<Any>> output, Anywhere<In<Any>> input) {
  const bool isNumber = !input->device() && input.rank() == 0;
  if (output->device() != input->device() && output->isStored() && input->isStored() && !isNumber)
    refuseMixedDevices(output->device(), input->device());
  transfer(execution, output, input);
}

void element(Call& call, In<Any> input) {
  require(input.count() > 0, "the tensor has no elements");
  const View first = View::allocate(input->dtype, {}, nullptr);
  movePiece(call.execution, first, input->restrided({}, {}));
  replyWithElement(call, first);
}

const Entry transferEntry("transfer", "output input", Device::Cuda, transfer);
const Entry copyEntry("copy", "output input", Device::Cuda, copy);
const Entry elementEntry("element", "input", Device::Cuda, element);

}  // namespace

void Gpu::copy(const Execution& execution, const View& output, const View& input) {
  if (output.count() == 0) return;
  if (output.device() == input.device() || (!input.device() && input.rank == 0))
    return Stream(execution, output).copy(output, input);
  move(execution, output, expanded(input, shapeOf(output)));
}

}  // namespace kindling::cuda
