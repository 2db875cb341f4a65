#include "loops/elementwise.h"

#include "encoded/decode.h"
#include "loops/entry.h"
#include "loops/tiling.h"

namespace kindling {
namespace {

// Planning a loop takes longer than running a small one. This takes those whose inputs are each one element,
// or contiguous and of the output's shape.
bool runSmall(const ElementwiseKernel& kernel, const View& output, std::span<const View* const> inputs) {
  const int64_t count = output.count();
  if (count > kBlockElements || output.dtype != kernel.output || !output.isContiguous()) return false;
  Block blocks[kMaxInputs];
  const void* sources[kMaxInputs];
  for (size_t place = 0; place < inputs.size(); ++place) {
    const View& input = *inputs[place];
    if (input.rank != 0 && !(input.hasShapeOf(output) && input.isContiguous())) return false;
    const Patch all{input.bytes(), input.dtype, count, input.rank == 0 ? 0 : bytesOf(input.dtype)};
    sources[place] = readPatch(all, kernel.inputs[place], blocks[place]);
  }
  kernel.run(output.bytes(), sources, static_cast<size_t>(count));
  return true;
}

}  // namespace

void runElementwise(const Execution& execution, const ElementwiseKernel& kernel, const View& output,
                    std::span<const View* const> inputs) {
  require(std::ssize(inputs) == kernel.arity, "the kernel takes another number of inputs");
  if (output.count() == 0 || runSmall(kernel, output, inputs)) return;
  const View* operands[kMaxOperands] = {&output};
  DType kernelTypes[kMaxOperands] = {kernel.output};
  for (int input = 0; input < kernel.arity; ++input) {
    operands[input + 1] = inputs[static_cast<size_t>(input)];
    kernelTypes[input + 1] = kernel.inputs[input];
  }
  const Tiling tiling(operands, kernelTypes, kernel.arity + 1);

  parallelFor(
      execution, tiling.grid().count(), tiling.patchElements() * kernel.byteWork() / 4,
      [&](int64_t begin, int64_t end) {
        Block blocks[kMaxInputs + 1];
        const void* sources[kMaxInputs];
        bool uniform[kMaxInputs];
        Cursor at(tiling.grid(), begin);
        // A scalar is spread over its block once.
        for (int input = 0; input < kernel.arity; ++input) {
          uniform[input] = tiling.isUniform(input + 1);
          if (!uniform[input]) continue;
          const View& scalar = *operands[input + 1];
          const Patch spread{scalar.bytes(), scalar.dtype, tiling.patchElements(), 0};
          sources[input] = readPatch(spread, kernel.inputs[input], blocks[input + 1]);
        }
        for (int64_t index = begin; index < end; ++index, at.advance()) {
          tiling.prefetchAfter(at);
          for (int input = 0; input < kernel.arity; ++input) {
            if (uniform[input]) continue;
            sources[input] = readPatch(tiling.patch(at, input + 1), kernel.inputs[input], blocks[input + 1]);
          }
          const Patch target = tiling.patch(at, 0);
          const bool direct = target.isArrayOf(kernel.output);
          kernel.run(direct ? target.origin : blocks[0].bytes, sources, static_cast<size_t>(target.count()));
          if (!direct) scatterPatch(target, blocks[0].bytes, kernel.output);
        }
      });
}

void copyElements(const Execution& execution, const View& output, const View& input) {
  if (output.count() == 0) return;
  const View* operands[] = {&output, &input};
  const DType kernelTypes[] = {output.dtype, output.dtype};
  const Tiling tiling(operands, kernelTypes, 2);

  // A copy counts double. On one thread, it would draw into one core's cache what the loops around it share
  // out.
  parallelFor(execution, tiling.grid().count(),
              tiling.patchElements() * std::max(bytesOf(input.dtype), bytesOf(output.dtype)) / 2,
              [&](int64_t begin, int64_t end) {
                Block block;
                Cursor at(tiling.grid(), begin);
                for (int64_t index = begin; index < end; ++index, at.advance()) {
                  tiling.prefetchAfter(at);
                  const Patch target = tiling.patch(at, 0);
                  const Patch source = tiling.patch(at, 1);
                  if (target.isDense()) {
                    gatherPatch(target.origin, target.dtype, source);
                  } else {
                    scatterPatch(target, readPatch(source, target.dtype, block), target.dtype);
                  }
                }
              });
}

namespace {

void elementwise(const Execution& execution, int64_t position, DType computeType, Out<Any> output,
                 In<Any> first, Optional<In<Any>> second, Optional<In<Any>> third) {
  const ElementwiseKernel& kernel =
      KernelSet::current().elementwise.at(static_cast<size_t>(position), computeType);
  const View* const inputs[kMaxInputs] = {&first.view, second ? &second->view : nullptr,
                                          third ? &third->view : nullptr};
  runElementwise(execution, kernel, output, {inputs, !second ? 1u : !third ? 2u : 3u});
}

void copy(const Execution& execution, Out<Any> output, Stored<In<Any>> input) {
  if (!input->encoding()) return copyElements(execution, output, input);
  decodeInto(execution, output, input, fitsInCache(input));
}

const Entry elementwiseEntry("elementwise", "position computeType output first second third", Device::Cpu,
                             elementwise);
const Entry copyEntry("copy", "output input", Device::Cpu, copy);
// The same, where the user has asked for elements to go from one device to another.
const Entry transferEntry("transfer", "output input", Device::Cpu, copy);

}  // namespace
}  // namespace kindling
