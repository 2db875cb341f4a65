// The three maps between a convolution's input, weight and output, each of which gives the others'
// derivatives. An input or output is [batch, channels, depth, height, width], and a weight is
// [filters, channels of a group, ...]. All are contiguous. `padding` comes before the input; the output's
// size says how much comes after.
//
// Convolution is direct. tiling.h copies the input under about 1,024 output positions so that each tap reads
// one plain run, and then one register-blocked loop serves every stride, dilation, group and rank. The
// input's gradient is the same loop, run once for each residue of the stride.
#include "nn/convolution.h"

#include <atomic>
#include <numeric>

#include "linalg/product.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "loops/parallel.h"
#include "nn/tiling.h"

namespace kindling::convolution {

Shape shapeOf(const View& input, const View& weight, const View& output, Wholes stride, Wholes padding,
              Wholes dilation, int64_t groups) {
  require(input.rank == 5 && weight.rank == 5 && output.rank == 5, "expected three 5-d tensors");
  require(stride.size() == 3 && padding.size() == 3 && dilation.size() == 3,
          "expected three dimensions of space");
  require(groups > 0 && input.shape[1] % groups == 0 && output.shape[1] % groups == 0 &&
              input.shape[1] / groups == weight.shape[1] && output.shape[1] == weight.shape[0] &&
              input.shape[0] == output.shape[0],
          "the operands' shapes do not match");
  Shape shape{{Axis{input.shape[0], input.shape[0]}}, groups, weight.shape[1], weight.shape[0] / groups};
  for (int place = 0; place < 3; ++place) {
    const Axis axis{output.shape[place + 2], input.shape[place + 2], weight.shape[place + 2],
                    stride[place],           dilation[place],        -padding[place]};
    constexpr int64_t kFurthest = int64_t{1} << 60;
    require(axis.taps > 0 && axis.stride > 0 && axis.dilation > 0 && axis.origin <= 0 &&
                axis.outputs <= kFurthest / axis.stride && axis.taps <= kFurthest / axis.dilation,
            "a filter's size, stride, padding or dilation is out of range");
    shape.axes[place + 1] = axis;
  }
  return shape;
}

namespace {

// Hands out the numbers below a count, each once.
class Tasks {
 public:
  explicit Tasks(int64_t count) : count_(count) {}

  bool take(int64_t& task) { return (task = next_.fetch_add(1, std::memory_order_relaxed)) < count_; }

 private:
  const int64_t count_;
  std::atomic<int64_t> next_{0};
};

// Calls worker(tasks) once on each thread that `work` pays for, so that a thread sets up its scratch only
// once. The worker listens for Stop.
template <class Worker>
void shareTasks(const Execution& execution, int64_t count, double work, const Worker& worker) {
  Tasks tasks(count);
  const auto most = static_cast<double>(std::min<int64_t>(execution.threads, count));
  const auto threads = static_cast<int64_t>(std::max(1.0, std::min(most, work / kParallelWork)));
  parallelFor(execution, threads, kWorkBetweenPolls, [&](int64_t, int64_t) { worker(tasks); });
}

// A task's filters at most, which bounds its scratch.
constexpr int64_t kMostFilters = 512;

template <class T>
Channels<T> channelsOf(TensorArgument<T> tensor) {
  const int64_t width = tensor.size(4), image = tensor.size(3) * width, volume = tensor.size(2) * image;
  return {tensor.array(), volume, {tensor.size(1) * volume, image, width, 1}};
}

// Where a weight keeps the element for each group, filter, channel and tap. The first of `tapStrides` is
// unused.
template <class T>
struct Filters {
  const T* first;
  int64_t groupStride, filterStride, channelStride;
  PerAxis tapStrides;
};

// Writes one channel of `count` filters, tap by tap.
template <class T>
void interleaveChannel(const StopFlag& stop, const Axes& axes, const Filters<T> filters, const T* source,
                       int64_t count, T* target) {
  for (int64_t z = 0; z < axes[1].taps; ++z) {
    for (int64_t y = 0; y < axes[2].taps; ++y) {
      const T* tap = source + z * filters.tapStrides[1] + y * filters.tapStrides[2];
      for (int64_t x = 0; x < axes[3].taps; ++x, tap += filters.tapStrides[3], target += count) {
        stop.check();
        for (int64_t index = 0; index < kFilterBlock && index < count; ++index)
          target[index] = tap[index * filters.filterStride];
      }
    }
  }
}

// Lays each block of filters out by channel and tap, and then by filter.
template <class T>
void interleave(const Execution& execution, const Shape& shape, const Filters<T>& filters, T* packed) {
  const int64_t blocks = divideUp(shape.filters, kFilterBlock), taps = shape.taps();
  const auto interleaveBlock = [&](int64_t group, int64_t filter) {
    const int64_t count = std::min(kFilterBlock, shape.filters - filter);
    const T* source = filters.first + group * filters.groupStride + filter * filters.filterStride;
    T* target = packed + (group * shape.filters + filter) * shape.channels * taps;
    for (int64_t channel = 0; channel < shape.channels;
         ++channel, source += filters.channelStride, target += count * taps)
      interleaveChannel(execution.stop, shape.axes, filters, source, count, target);
  };
  const int64_t blockWork = 4 * kFilterBlock * shape.channels * taps;
  parallelFor(execution, shape.groups * blocks, blockWork, [&](int64_t begin, int64_t end) {
    for (; begin < end; ++begin) interleaveBlock(begin / blocks, begin % blocks * kFilterBlock);
  });
}

template <class T>
void correlate(const Execution& execution, const Shape& shape, Channels<T> output, In<T> input,
               const Filters<T>& filters, const T* bias) {
  const Loops<T>& loops = Compiled<Loops<T>>::current();
  const Channels<const T> source = channelsOf(input);
  const Tiling tiling(execution.stop, shape.axes, shape.channels);
  const int64_t depth = shape.channels * tiling.taps();
  const Scratch<T> packed(static_cast<size_t>(shape.groups * shape.filters * depth));
  interleave(execution, shape, filters, packed.data());

  // Each sum is made in one order whoever makes it, so threads that lack tiles may share out the filters.
  const int64_t tiles = tiling.tiles() * shape.groups;
  const int64_t threads = execution.threads,
                evenly = tiles < 4 * threads ? threads / std::gcd(tiles, threads) : 1;
  const int64_t wanted = std::max(evenly, divideUp(shape.filters, kMostFilters));
  const int64_t share = divideUp(divideUp(shape.filters, wanted), kFilterBlock) * kFilterBlock;
  const int64_t shares = divideUp(shape.filters, share);

  shareTasks(execution, tiles * shares, shape.work(), [&](Tasks& tasks) {
    static constexpr T kZeros[kFilterBlock] = {};
    const Scratch<T> workspace(tiling.workspaceLength());
    std::optional<Scratch<T>> staging;
    for (int64_t task; tasks.take(task);) {
      const int64_t begin = task % shares * share, count = std::min(share, shape.filters - begin);
      const int64_t group = task / shares % shape.groups, firstFilter = group * shape.filters + begin;
      const Tile tile = tiling.tile(task / shares / shape.groups);
      const TilePlaces places(tile, output.strides);
      const bool isStaged = !places.isContiguous();
      const int64_t stride =
          isStaged ? divideUp(tiling.mostPositions(), kSlack) * kSlack + kSlack : output.channelStride;
      if (isStaged && !staging) staging.emplace(static_cast<size_t>(share * stride));
      T* sums = isStaged ? staging->data() : output.from(firstFilter).first + places.start();

      for (int64_t channel = 0; channel < shape.channels; channel += tiling.chunk()) {
        const int64_t channels = std::min(tiling.chunk(), shape.channels - channel);
        tiling.copy(execution.stop, loops, workspace.data(), source.from(group * shape.channels + channel),
                    source.first + input.count(), channels, tile);
        for (int64_t filter = 0; filter < count; filter += kFilterBlock) {
          const int64_t block = std::min(kFilterBlock, count - filter);
          tiling.forEachPatches(
              execution.stop, workspace.data(), channels, tile, [&](const Patches<T>& patches, int64_t row) {
                row += channel * tiling.taps();
                const T* initial = row > 0 ? nullptr : bias ? bias + firstFilter + filter : kZeros;
                loops.applyFilters(sums + filter * stride, stride, initial,
                                   packed.data() + (firstFilter + filter) * depth + row * block, block,
                                   patches);
              });
        }
      }
      for (int64_t filter = 0; isStaged && filter < count; ++filter) {
        places.forEach([target = output.from(firstFilter + filter).first, staged = sums + filter * stride](
                           int64_t position, int64_t offset) { target[offset] = staged[position]; });
      }
    }
  });
}

template <class T>
const T* biasFor(Out<T> output, Optional<In<T>> bias) {
  require(!bias || bias->count() == output.size(1), "expected a bias for each channel");
  return bias ? bias->array() : nullptr;
}

// Fills an output with the bias alone, which is the value wherever no tap reaches.
template <class T>
void fillWithBias(const Execution& execution, Out<T> output, const T* bias) {
  const Channels<T> target = channelsOf(output);
  parallelFor(execution, output.count(), 1, [&](int64_t begin, int64_t end) {
    for (int64_t plane = begin / target.channelStride; begin < end; ++plane) {
      const int64_t stop = std::min(end, (plane + 1) * target.channelStride);
      std::fill(target.first + begin, target.first + stop, bias ? bias[plane % output.size(1)] : T{0});
      begin = stop;
    }
  });
}

// Whether each output reads just the input at its own position, in every channel. That is a matrix product.
bool isPointwise(const Shape& shape) {
  const auto staysPut = [](const Axis& axis) {
    return axis.taps == 1 && axis.stride == 1 && axis.origin == 0 && axis.inputs == axis.outputs;
  };
  return shape.groups == 1 && std::ranges::all_of(shape.axes, staysPut) &&
         shape.positions() >= 32 * shape.axes[0].outputs;
}

// Multiplies each of the input's samples, as a matrix with a row for each channel, by the same matrix.
template <class T>
void mixChannels(const Execution& execution, Out<T> output, In<T> input, const Factor& mixing,
                 const T* bias) {
  const int64_t samples = output.size(0), positions = output.count() / samples / mixing.rows;
  T* const results = output.array();
  const T* const sources = input.array();
  if (bias) fillWithBias(execution, output, bias);
  const bool sharesSamples = samples >= 4 * execution.threads;
  const auto mix = [&](int64_t sample, int64_t end) {
    for (; sample < end; ++sample) {
      T* const result = results + sample * mixing.rows * positions;
      multiplyFloats<T>({execution.stop, sharesSamples ? 1 : execution.threads},
                        {result, positions, 1, bias ? result : nullptr, positions}, mixing,
                        Factor::of<const T>({sources + sample * mixing.columns * positions, mixing.columns,
                                             positions, positions, 1}));
    }
  };
  if (!sharesSamples) return mix(0, samples);
  parallelFor(execution, samples, positions * std::min(mixing.rows * mixing.columns / 4, kWorkBetweenPolls),
              mix);
}

template <class T>
Factor filtersOf(In<T> weight) {
  return Factor::of<const T>({weight.array(), weight.size(0), weight.size(1), weight.size(1), 1});
}

template <class T>
void convolve(const Execution& execution, Out<T> output, In<T> input, In<T> weight, Optional<In<T>> bias,
              Wholes stride, Wholes padding, Wholes dilation, int64_t groups) {
  const Shape shape = shapeOf(input, weight, output, stride, padding, dilation, groups);
  if (output.count() == 0 || input.count() == 0)
    return fillWithBias(execution, output, biasFor(output, bias));
  if constexpr (std::is_floating_point_v<T>) {
    if (isPointwise(shape))
      return mixChannels(execution, output, input, filtersOf(weight), biasFor(output, bias));
  }
  const Channels<const T> taps = channelsOf(weight);
  const Filters<T> filters{taps.first, shape.filters * taps.strides[0], taps.strides[0], taps.channelStride,
                           taps.strides};
  correlate(execution, shape, channelsOf(output), input, filters, biasFor(output, bias));
}

// Inputs whose positions differ by a multiple of the stride are reached by the same taps, which are evenly
// spaced. So each such class of inputs is a plain correlation of the output with those taps, in reverse.
struct Phase {
  Axis axis;
  int64_t firstInput, lastTap, tapStep;
};

int64_t phasesOf(const Axis& axis) {
  return std::min(axis.taps, axis.stride / std::gcd(axis.stride, axis.dilation));
}

// The class that `tap`, which is below phasesOf(axis), reaches. Its axis may have no outputs.
Phase phaseOf(const Axis& axis, int64_t tap) {
  const int64_t common = std::gcd(axis.stride, axis.dilation), period = axis.stride / common;
  const int64_t taps = divideUp(axis.taps - tap, period), lastTap = tap + (taps - 1) * period;
  const int64_t reach = axis.origin + lastTap * axis.dilation;
  const int64_t firstInput = (reach % axis.stride + axis.stride) % axis.stride;
  return {{divideUp(axis.inputs - firstInput, axis.stride), axis.outputs, taps, 1, axis.dilation / common,
           (firstInput - reach) / axis.stride},
          firstInput,
          lastTap,
          taps == 1 ? 0 : -period};
}

// The transpose of `convolve`: `result` has the shape of its input, and `given` that of its output.
template <class T>
void convolveTransposed(const Execution& execution, Out<T> result, In<T> given, In<T> weight,
                        Optional<In<T>> bias, Wholes stride, Wholes padding, Wholes dilation,
                        int64_t groups) {
  const Shape whole = shapeOf(result, weight, given, stride, padding, dilation, groups);
  const T* biases = biasFor(result, bias);
  const bool isEmpty = result.count() == 0 || given.count() == 0;
  if (isEmpty ||
      std::ranges::any_of(whole.axes, [](const Axis& axis) { return phasesOf(axis) < axis.stride; }))
    fillWithBias(execution, result, biases);
  if (isEmpty) return;
  if constexpr (std::is_floating_point_v<T>) {
    if (isPointwise(whole))
      return mixChannels(execution, result, given, filtersOf(weight).transposed(), biases);
  }

  const Channels<const T> taps = channelsOf(weight);
  const int64_t phases = phasesOf(whole.axes[1]) * phasesOf(whole.axes[2]) * phasesOf(whole.axes[3]);
  for (int64_t index = 0; index < phases; ++index) {
    execution.stop.check();
    Shape shape{whole.axes, groups, whole.filters, whole.channels};
    Channels<T> target = channelsOf(result);
    Filters<T> filters{taps.first, whole.filters * taps.strides[0], taps.channelStride, taps.strides[0], {}};
    for (int64_t place = 3, rest = index; place > 0; rest /= phasesOf(whole.axes[place--])) {
      const Phase phase = phaseOf(whole.axes[place], rest % phasesOf(whole.axes[place]));
      shape.axes[place] = phase.axis;
      if (phase.axis.outputs > 0) target.first += phase.firstInput * target.strides[place];
      if (phase.axis.outputs > 1) target.strides[place] *= whole.axes[place].stride;
      filters.first += phase.lastTap * taps.strides[place];
      filters.tapStrides[place] = phase.tapStep * taps.strides[place];
    }
    if (shape.positions() > 0) correlate(execution, shape, target, given, filters, biases);
  }
}

// Tiles are summed in a number of stretches that depends on the shapes alone, and then the stretches in
// order.
int64_t stretchesFor(int64_t tiles, int64_t otherTasks, int64_t weights) {
  constexpr int64_t kEnoughTasks = 32, kMostPartialSums = 1 << 20;
  return std::max<int64_t>(1,
                           std::min({tiles, divideUp(kEnoughTasks, otherTasks), kMostPartialSums / weights}));
}

// The gradient of `convolve` for its weight.
template <class T>
void convolveWeight(const Execution& execution, Out<T> weight, In<T> input, In<T> gradient, Wholes stride,
                    Wholes padding, Wholes dilation, int64_t groups) {
  const Shape shape = shapeOf(input, weight, gradient, stride, padding, dilation, groups);
  fillWithBias<T>(execution, weight, nullptr);
  if (input.count() == 0 || gradient.count() == 0) return;
  const Loops<T>& loops = Compiled<Loops<T>>::current();
  const Channels<const T> source = channelsOf(input), factors = channelsOf(gradient);
  const Tiling tiling(execution.stop, shape.axes, shape.channels);
  const int64_t depth = shape.channels * tiling.taps(), chunks = divideUp(shape.channels, tiling.chunk());
  const int64_t stretch =
      divideUp(tiling.tiles(), stretchesFor(tiling.tiles(), groups * chunks, weight.count()));
  const int64_t stretches = divideUp(tiling.tiles(), stretch);
  const Scratch<T> partialSums(static_cast<size_t>((stretches - 1) * weight.count()), Contents::Zeros);
  T* total = weight.array();

  shareTasks(execution, stretches * groups * chunks, shape.work(), [&](Tasks& tasks) {
    const int64_t stagingStride = divideUp(tiling.mostPositions(), kSlack) * kSlack;
    const Scratch<T> workspace(tiling.workspaceLength()),
        staging(static_cast<size_t>(kFilterBlock * stagingStride));
    for (int64_t task; tasks.take(task);) {
      const int64_t channel = task % chunks * tiling.chunk(), group = task / chunks % groups,
                    part = task / chunks / groups;
      const int64_t channels = std::min(tiling.chunk(), shape.channels - channel);
      T* sums =
          (part == 0 ? total : partialSums.data() + (part - 1) * weight.count()) + channel * tiling.taps();
      for (int64_t index = part * stretch; index < std::min((part + 1) * stretch, tiling.tiles()); ++index) {
        const Tile tile = tiling.tile(index);
        const TilePlaces places(tile, factors.strides);
        const bool isStaged = !places.isContiguous();
        tiling.copy(execution.stop, loops, workspace.data(), source.from(group * shape.channels + channel),
                    source.first + input.count(), channels, tile);
        for (int64_t filter = group * shape.filters, end = filter + shape.filters; filter < end;
             filter += kFilterBlock) {
          const int64_t block = std::min(kFilterBlock, end - filter);
          for (int64_t row = 0; isStaged && row < block; ++row) {
            places.forEach(
                [staged = staging.data() + row * stagingStride, from = factors.from(filter + row).first](
                    int64_t position, int64_t offset) { staged[position] = from[offset]; });
          }
          const T* rows = isStaged ? staging.data() : factors.from(filter).first + places.start();
          tiling.forEachPatches(
              execution.stop, workspace.data(), channels, tile, [&](const Patches<T>& patches, int64_t row) {
                loops.addProducts(sums + filter * depth + row, depth, rows,
                                  isStaged ? stagingStride : factors.channelStride, block, patches);
              });
        }
      }
    }
  });
  parallelFor(execution, weight.count(), stretches, [&](int64_t begin, int64_t end) {
    for (int64_t part = 0; part + 1 < stretches; ++part) {
      const T* partial = partialSums.data() + part * weight.count();
      for (int64_t index = begin; index < end; ++index) total[index] += partial[index];
    }
  });
}

const Entry forward("convolve", "output input weight bias stride padding dilation groups", Device::Cpu,
                    convolve<float>, convolve<double>, convolve<int64_t>);
const Entry transposed("convolveTransposed", "output input weight bias stride padding dilation groups",
                       Device::Cpu, convolveTransposed<float>, convolveTransposed<double>,
                       convolveTransposed<int64_t>);
const Entry forWeight("convolveWeight", "weight input gradient stride padding dilation groups", Device::Cpu,
                      convolveWeight<float>, convolveWeight<double>);

}  // namespace
}  // namespace kindling::convolution
