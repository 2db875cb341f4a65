#include "loops/elementwise.h"

#include <cstdlib>

#include "loops/block.h"
#include "loops/call.h"
#include "loops/layout.h"

namespace kindling {
namespace {

// The side of the square that a transposed operand is read in, so that each cache line fetched is used up.
constexpr int64_t kTransposeSide = 32;
// Rows at least this long are worked on where they lie. Shorter ones are gathered several at a time.
constexpr int64_t kLongRow = 128;
// When nothing is copied, a kernel takes this many elements at once.
constexpr int64_t kLongestRun = 8 * kBlockElements;

// Cuts the two fastest dimensions into patches, and numbers the patches of the whole loop.
class Tiling {
 public:
  // `kernelTypes` is the type in which each operand reaches the kernel, with the output first.
  Tiling(const View* const* operands, const DType* kernelTypes, int count) : layout_(*operands[0]) {
    for (int operand = 0; operand < count; ++operand) {
      layout_.add(*operands[operand]);
      origins_[operand] = operands[operand]->bytes();
      dtypes_[operand] = operands[operand]->dtype;
    }
    layout_.sortBy(0);
    layout_.merge(2);

    const int64_t length = layout_.dims[0].size;
    bool inPlace = true;
    for (int operand = 0; operand < count; ++operand) {
      inPlace &= dtypes_[operand] == kernelTypes[operand] && step(0, operand) == bytesOf(dtypes_[operand]);
    }
    const bool transposed = bringTransposedDimensionForward();
    columns_ = std::min(length, transposed ? std::max(kTransposeSide, kBlockElements / layout_.dims[1].size)
                                : inPlace  ? kLongestRun
                                           : kBlockElements);
    rows_ = transposed || columns_ < kLongRow ? std::min(layout_.dims[1].size, kBlockElements / columns_) : 1;

    grid_ = layout_;
    const int64_t sides[] = {columns_, rows_};
    for (int dim = 0; dim < 2; ++dim) {
      grid_.dims[dim].size = divideUp(layout_.dims[dim].size, sides[dim]);
      for (int64_t& bytes : grid_.dims[dim].steps) bytes *= sides[dim];
    }
  }

  const Layout& grid() const { return grid_; }
  int64_t patchElements() const { return rows_ * columns_; }

  // True when every element of the operand is the same one.
  bool isUniform(int operand) const {
    for (int dim = 0; dim < layout_.rank; ++dim) {
      if (step(dim, operand) != 0) return false;
    }
    return true;
  }

  Patch patch(const Cursor& at, int operand) const {
    return {origins_[operand] + at.offset(operand),
            dtypes_[operand],
            std::min(columns_, layout_.dims[0].size - at.index(0) * columns_),
            step(0, operand),
            std::min(rows_, layout_.dims[1].size - at.index(1) * rows_),
            step(1, operand)};
  }

 private:
  int64_t step(int dim, int operand) const { return layout_.dims[dim].steps[operand]; }

  // Looks for an input that lies in memory along another dimension than the output, and makes that one the
  // rows.
  bool bringTransposedDimensionForward() {
    for (int operand = 1; operand < layout_.operands; ++operand) {
      int fastest = 0;
      for (int dim = 1; dim < layout_.rank; ++dim) {
        const int64_t bytes = std::abs(step(dim, operand));
        if (bytes != 0 && bytes < std::abs(step(fastest, operand))) fastest = dim;
      }
      if (fastest == 0) continue;
      std::swap(layout_.dims[1], layout_.dims[fastest]);
      return true;
    }
    return false;
  }

  Layout layout_;
  Layout grid_{layout_};
  std::byte* origins_[kMaxOperands];
  DType dtypes_[kMaxOperands];
  int64_t columns_;
  int64_t rows_;
};

}  // namespace

void runElementwise(const Execution& execution, const ElementwiseKernel& kernel, const View& output,
                    std::span<const View> inputs) {
  require(std::ssize(inputs) == kernel.arity, "the kernel takes another number of inputs");
  if (output.count() == 0) return;
  const View* operands[kMaxOperands] = {&output};
  DType kernelTypes[kMaxOperands] = {kernel.output};
  for (int input = 0; input < kernel.arity; ++input) {
    operands[input + 1] = &inputs[static_cast<size_t>(input)];
    kernelTypes[input + 1] = kernel.inputs[input];
  }
  const Tiling tiling(operands, kernelTypes, kernel.arity + 1);

  parallelFor(
      execution, tiling.grid().count(), tiling.patchElements() * kernel.work,
      [&](int64_t begin, int64_t end) {
        Block blocks[kMaxOperands];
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

  parallelFor(execution, tiling.grid().count(), tiling.patchElements(), [&](int64_t begin, int64_t end) {
    Block block;
    Cursor at(tiling.grid(), begin);
    for (int64_t index = begin; index < end; ++index, at.advance()) {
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

// (kernel, compute type, output, inputs...)
const Routine elementwise("elementwise", [](Call& call) {
  const auto position = static_cast<size_t>(call.integer());
  const ElementwiseKernel& kernel = KernelSet::current().elementwise.at(position, call.dtype());
  const View output = call.output();
  const auto next = [&](int input) { return input < kernel.arity ? call.input() : View(); };
  const View inputs[kMaxInputs] = {next(0), next(1), next(2)};
  runElementwise(call.execution, kernel, output, {inputs, static_cast<size_t>(kernel.arity)});
});

// (output, input)
const Routine copy("copy", [](Call& call) {
  const View output = call.output();
  copyElements(call.execution, output, call.input());
});

}  // namespace
}  // namespace kindling
