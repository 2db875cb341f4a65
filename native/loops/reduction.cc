// The driver for reductions. How the elements are grouped depends on shapes and strides alone, and the groups
// are merged in order, so a result is the same for any number of threads.
#include <bit>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "encoded/decode.h"
#include "encoded/expression.h"
#include "encoded/pieces.h"
#include "loops/block.h"
#include "loops/elementwise.h"
#include "loops/entry.h"
#include "loops/fused.h"
#include "loops/kernel_set.h"
#include "loops/layout.h"

namespace kindling {
namespace {

// The elements that one task folds, unless it would then have fewer than kFewestChunkRows for each result.
constexpr int64_t kChunkElements = 1 << 16;
constexpr int64_t kFewestChunkRows = 256;
// With this many strips there are tasks enough for any threads, and no result needs to be made in pieces.
constexpr int64_t kPlentyOfStrips = 256;
// A run or a row shorter than this is not worth a loop of its own. Rows of plain numbers pay from half as
// many.
constexpr int64_t kShort = 16;

enum Operand { kInput, kOutput };

// An input that is a fused expression, and so is computed as it is folded.
struct Expression {
  const fusion::Program& program;
  Layout layout;
};

// An input that is one piece of a larger one. The output is then the states of the results so far, as bytes.
struct Piece {
  // The row-major position of each element among all that go into its result, as an address.
  View positions;
  int64_t firstPosition;

  int64_t positionInWhole(int64_t position) const {
    int64_t result = firstPosition;
    for (int dim = positions.rank - 1; dim >= 0; position /= positions.shape[dim--])
      result += position % positions.shape[dim] * positions.strides[dim];
    return result;
  }
};

// A strip is a run of neighbouring results, and a chunk is a run of the elements that go into each of them.
// A task folds one chunk for one strip.
class Reduction {
 public:
  // With an expression, `input` says only where its elements would lie, so they are grouped as if they did.
  Reduction(const Execution& execution, const ReductionKernel& kernel, const View& output, const View& input,
            double parameter, const Expression* expression = nullptr, const Piece* piece = nullptr)
      : execution_(execution),
        kernel_(kernel),
        output_(output),
        input_(input),
        parameter_(parameter),
        expression_(expression),
        piece_(piece),
        work_(expression ? 1 + expression->program.work : 1),
        kept_(output),
        reduced_(input, output.rank, input.rank) {
    kept_.add(input, 0, output.rank);
    kept_.add(output);
    kept_.sortBy(kInput);
    kept_.merge();
    reduced_.add(input, output.rank, input.rank);
    if (!kernel.ordered) reduced_.sortBy(kInput);
    reduced_.merge();
    length_ = reduced_.count();

    const Layout::Dimension& row = kept_.dims[0];
    const Layout::Dimension& run = reduced_.dims[0];
    across_ = run.size < kShort ? row.size > run.size
                                : row.size >= (kernel.stateBytes > 8 ? kShort : kShort / 2) &&
                                      std::abs(row.steps[kInput]) < std::abs(run.steps[kInput]);
    // Even when each result is folded alone, interleaved ones go together, so that they share cache lines.
    const bool together = across_ || std::abs(row.steps[kInput]) < std::abs(run.steps[kInput]);
    width_ = std::min(row.size,
                      together ? kBlockElements
                               : std::clamp<int64_t>(kParallelWork / 4 / (length_ + 1), 1, kBlockElements));
    strips_ = kept_;
    strips_.dims[0].size = divideUp(row.size, width_);
    for (int64_t& step : strips_.dims[0].steps) step *= width_;

    chunkLength_ = std::max(kChunkElements / width_, kFewestChunkRows);
    if (strips_.count() >= kPlentyOfStrips) chunkLength_ = std::max(chunkLength_, length_);
  }

  void run() const {
    const int64_t strips = strips_.count();
    const int64_t chunks = divideUp(length_, chunkLength_);
    if (chunks <= 1) {
      return forEachStrip(length_ * work_,
                          [&](int64_t, const Cursor& strip, std::byte* states) { fold(states, strip, 0); });
    }
    const int64_t partBytes = width_ * kernel_.stateBytes;
    const Scratch<std::byte> parts(static_cast<size_t>(strips * chunks * partBytes));
    parallelFor(execution_, strips * chunks, width_ * chunkLength_ * work_, [&](int64_t begin, int64_t end) {
      for (int64_t task = begin; task < end; ++task) {
        fold(parts.data() + task * partBytes, Cursor(strips_, task % strips), task / strips);
      }
    });
    forEachStrip(chunks, [&](int64_t index, const Cursor& strip, std::byte* states) {
      std::memcpy(states, parts.data() + index * partBytes, static_cast<size_t>(partBytes));
      for (int64_t chunk = 1; chunk < chunks; ++chunk) {
        kernel_.merge(states, parts.data() + (chunk * strips + index) * partBytes,
                      static_cast<size_t>(widthOf(strip)));
      }
    });
  }

 private:
  void mergeIntoOutput(const Cursor& strip, std::byte* states) const {
    const int64_t width = widthOf(strip), step = kept_.dims[0].steps[kOutput];
    for (int64_t result = 1; kernel_.ordered && result <= width; ++result) {
      int64_t& position = reinterpret_cast<int64_t*>(states + result * kernel_.stateBytes)[-1];
      position = piece_->positionInWhole(position);
    }
    const int64_t run = step == kernel_.stateBytes ? width : 1;
    for (int64_t result = 0; result < width; result += run) {
      kernel_.merge(output_.bytes() + strip.offset(kOutput) + result * step,
                    states + result * kernel_.stateBytes, static_cast<size_t>(run));
    }
  }

  int64_t widthOf(const Cursor& strip) const {
    return std::min(width_, kept_.dims[0].size - strip.index(0) * width_);
  }

  // Has `makeStates` fill in the states of each strip, and writes their results.
  template <class MakeStates>
  void forEachStrip(int64_t resultWork, const MakeStates& makeStates) const {
    parallelFor(execution_, strips_.count(), width_ * (resultWork + 1), [&](int64_t begin, int64_t end) {
      alignas(64) std::byte states[kBlockElements * kMaxStateBytes];
      Block results;
      Cursor strip(strips_, begin);
      for (int64_t index = begin; index < end; ++index, strip.advance()) {
        makeStates(index, strip, states);
        if (piece_) {
          mergeIntoOutput(strip, states);
          continue;
        }
        const int64_t width = widthOf(strip);
        kernel_.finish(results.bytes, states, static_cast<size_t>(width), length_, parameter_);
        scatterPatch(
            {output_.bytes() + strip.offset(kOutput), output_.dtype, width, kept_.dims[0].steps[kOutput]},
            results.bytes, kernel_.output);
      }
    });
  }

  void fold(std::byte* states, const Cursor& strip, int64_t chunk) const {
    if (!expression_)
      return fold(states, strip, chunk, kChunkElements,
                  [&](int64_t offset, int64_t) { return input_.bytes() + offset; });
    const int64_t size = bytesOf(input_.dtype), width = widthOf(strip);
    const int64_t end = std::min((chunk + 1) * chunkLength_, length_), rowStep = kept_.dims[0].steps[kInput];
    // Computing ahead pays unless this task's rows have other tasks' elements between them.
    const bool hasGaps = rowStep == size && width < kept_.dims[0].size && length_ > 1;
    const int64_t last =
        strip.offset(kInput) + (width - 1) * rowStep + Cursor(reduced_, end - 1).offset(kInput);
    fusion::Window window(expression_->program, expression_->layout);
    fold(states, strip, chunk, 2 * kBlockElements, [&](int64_t offset, int64_t reach) {
      return window.read(offset / size, reach / size + 1, hasGaps ? 0 : last / size + 1);
    });
  }

  // `locate(offset, reach)` gives the address of an element, after which those up to `reach` bytes on can be
  // read.
  template <class Locate>
  void fold(std::byte* states, const Cursor& strip, int64_t chunk, int64_t longestInPlace,
            const Locate& locate) const {
    const int64_t width = widthOf(strip);
    const int64_t rowStep = kept_.dims[0].steps[kInput];
    const Layout::Dimension& run = reduced_.dims[0];
    const int64_t runStep = run.steps[kInput];
    kernel_.start(states, static_cast<size_t>(width));
    const int64_t size = bytesOf(input_.dtype);
    // What the kernel can read where it lies need not fit in a block.
    const bool inPlace =
        Patch{nullptr, input_.dtype, across_ ? width : run.size, across_ ? rowStep : runStep}.isArrayOf(
            kernel_.input);
    const int64_t mostElements = inPlace ? longestInPlace : kBlockElements;
    // An expression would be computed for the gaps between rows too.
    const bool takesManyRows = !expression_ || runStep == width * size;
    const int64_t longest = !across_ ? mostElements : takesManyRows ? mostElements / width : 1;

    Block block;
    int64_t position = chunk * chunkLength_;
    const int64_t end = std::min(position + chunkLength_, length_);
    for (Cursor at(reduced_, position); position < end;) {
      execution_.stop.check();
      const int64_t offset = strip.offset(kInput) + at.offset(kInput);
      const int64_t count = std::min({end - position, run.size - at.index(0), longest});
      if (across_) {
        const Patch patch{locate(offset, (width - 1) * rowStep + (count - 1) * runStep),
                          input_.dtype,
                          width,
                          rowStep,
                          count,
                          runStep};
        kernel_.foldAcross(states, inPlace ? patch.origin : readPatch(patch, kernel_.input, block),
                           static_cast<size_t>(width), count, inPlace ? runStep / size : width, position);
      } else {
        // Short runs that lie end to end are read, converted and folded several at a time.
        const int64_t most = runStep == bytesOf(input_.dtype) && rowStep == count * runStep
                                 ? std::max<int64_t>(kBlockElements / count, 1)
                                 : 1;
        for (int64_t result = 0; result < width; result += most) {
          const int64_t runs = std::min(most, width - result), elements = runs * count;
          const Patch patch{locate(offset + result * rowStep, (elements - 1) * runStep), input_.dtype,
                            elements, runStep};
          kernel_.foldRuns(states + result * kernel_.stateBytes, static_cast<size_t>(runs),
                           readPatch(patch, kernel_.input, block), static_cast<size_t>(count), position);
        }
      }
      position += count;
      at.advance(count);
    }
  }

  const Execution& execution_;
  const ReductionKernel& kernel_;
  const View& output_;
  const View& input_;
  double parameter_;
  const Expression* expression_;
  const Piece* piece_;
  int64_t work_;
  Layout kept_;
  Layout reduced_;
  Layout strips_{kept_};
  int64_t length_;
  int64_t width_;
  int64_t chunkLength_;
  // Whether a strip takes in one element for each result at a time, rather than a run for one result.
  bool across_;
};

// For an input that is never whole in memory. `model` has its shape and its chunks, and `load` gives a piece
// of it.
void reduceInPieces(const Execution& execution, const ReductionKernel& kernel, const View& output,
                    double parameter, const View& model, const std::function<View(const Cell&)>& load) {
  require(output.rank <= model.rank && std::equal(output.shape, output.shape + output.rank, model.shape),
          "the operands' shapes do not match");
  const auto kept = static_cast<size_t>(output.rank), reduced = static_cast<size_t>(model.rank) - kept;
  const Extents sizes = passShape(model);
  if (std::equal(model.shape + kept, model.shape + model.rank, sizes.begin() + kept)) {
    return forEachPiece(model, sizes, [&](const Cell& cell) {
      Reduction(execution, kernel, partOf(output, cell), load(cell), parameter).run();
    });
  }

  Extents steps{};
  int64_t bytes[] = {kernel.stateBytes};
  for (const int dim : fastestFirst(model)) {
    if (dim < output.rank) steps[dim] = std::exchange(bytes[0], bytes[0] * model.shape[dim]);
  }
  const View states =
      View::allocate(DType::UInt8, bytes, nullptr).restrided({model.shape, kept}, {steps.data(), kept});
  kernel.start(states.bytes(), static_cast<size_t>(output.count()));

  const View positions = View::positions({model.shape + kept, reduced});
  forEachPiece(model, sizes, [&](const Cell& cell) {
    Piece piece{positions.restrided({cell.size.data() + kept, reduced}, {positions.strides, reduced}), 0};
    for (size_t dim = 0; dim < reduced; ++dim)
      piece.firstPosition += cell.start[kept + dim] * positions.strides[dim];
    Reduction(execution, kernel, partOf(states, cell), load(cell), parameter, nullptr, &piece).run();
  });

  const View results = View::allocate(kernel.output, std::array{output.count()}, nullptr);
  kernel.finish(results.bytes(), states.bytes(), static_cast<size_t>(output.count()), positions.count(),
                parameter);
  for (int64_t& step : steps) step /= kernel.stateBytes;
  copyElements(execution, output, results.restrided({model.shape, kept}, {steps.data(), kept}));
}

// The input has the output's dimensions, then those to reduce.
void reduce(const Execution& execution, int64_t position, DType computeType, double parameter,
            Out<Any> output, Stored<In<Any>> input) {
  const ReductionKernel& kernel =
      KernelSet::current().reductions.at(static_cast<size_t>(position), computeType);
  if (output.count() == 0) return;
  if (!input->encoding()) return Reduction(execution, kernel, output, input, parameter).run();
  const bool isSmall = fitsInCache(input);
  const View model = unflattened(input, output.rank());
  reduceInPieces(execution, kernel, output, parameter, model,
                 [&](const Cell& piece) { return decoded(execution, partOf(model, piece), isSmall); });
}

using Tensor = fusion::Operand;

// The dimensions that remain, and then those that have a bit in `reduced`.
std::vector<int> withReducedLast(int rank, int64_t reduced) {
  std::vector<int> order(static_cast<size_t>(rank));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [reduced](int dim) { return (reduced >> dim & 1) == 0; });
  return order;
}

View permuted(const View& view, std::span<const int> order) {
  View result = view;
  for (size_t place = 0; place < order.size(); ++place) {
    result.shape[place] = view.shape[order[place]];
    result.strides[place] = view.strides[order[place]];
  }
  return result;
}

// Reduces a fused expression of the given shape, along each dimension that has a bit in `reduced`.
void reduceFused(const Execution& execution, int64_t position, DType computeType, double parameter,
                 Wholes shape, int64_t reduced, Out<Any> output, Wholes steps, Reals constants,
                 Stored<In<Any>> first, Tensor second, Tensor third, Tensor fourth, Tensor fifth,
                 Tensor sixth, Tensor seventh) {
  using fusion::viewOf;
  const ReductionKernel& kernel =
      KernelSet::current().reductions.at(static_cast<size_t>(position), computeType);
  const fusion::Program program(steps, constants,
                                {&first.view, viewOf(second), viewOf(third), viewOf(fourth), viewOf(fifth),
                                 viewOf(sixth), viewOf(seventh)});
  View input = View::positions(shape);
  const auto bits = static_cast<uint64_t>(reduced);
  require(input.count() > 0 && input.count() <= int64_t{1} << 48 && bits >> input.rank == 0 &&
              output.rank() == input.rank - std::popcount(bits),
          "the operands' shapes do not match");
  const std::vector<int> order = withReducedLast(input.rank, reduced);
  // A window can serve only dimensions that are neighbours.
  const bool areNeighbours = ((bits + (bits & -bits)) & bits) == 0;
  if (EncodedExpression::suits(program) || !areNeighbours) {
    const EncodedExpression encoded(program, shape);
    const View model = permuted(encoded.model(), order);
    return reduceInPieces(execution, kernel, output, parameter, model, [&](const Cell& piece) {
      Cell cell{};
      for (size_t place = 0; place < order.size(); ++place) {
        cell.start[order[place]] = piece.start[place];
        cell.size[order[place]] = piece.size[place];
      }
      const View results = encoded.allocate(cell);
      encoded.compute(execution, results, cell, fitsInCache(model));
      return permuted(results, order);
    });
  }
  Expression expression{program, Layout(input)};
  for (int tensor = 0; tensor < program.tensorCount; ++tensor)
    expression.layout.add(*program.tensors[tensor]);
  expression.layout.merge(2);
  input.dtype = program.dtype();
  input = permuted(input, order);
  require(std::equal(output->shape, output->shape + output.rank(), input.shape),
          "the operands' shapes do not match");
  Reduction(execution, kernel, output, input, parameter, &expression).run();
}

const Entry reduceEntry("reduce", "position computeType parameter output input", Device::Cpu, reduce);
const Entry reduceFusedEntry(
    "reduceFused",
    "position computeType parameter shape reduced output steps constants first second third "
    "fourth fifth sixth seventh",
    Device::Cpu, reduceFused);

}  // namespace
}  // namespace kindling
