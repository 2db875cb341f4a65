// The three maps of nn/convolution.cc as matrix products, with the input under each tap spread out in
// columns.
#include "nn/convolution.h"

#include "cuda/products.h"

namespace kindling::cuda {
namespace {

// The columns are made for so few samples or positions at a time that they take about this much.
constexpr int64_t kColumnBytes = 256 << 20;

class Convolution {
 public:
  Convolution(const Execution& execution, const View& input, const View& weight, const View& output,
              Wholes stride, Wholes padding, Wholes dilation, int64_t groups)
      : stream(execution, input),
        shape_(convolution::shapeOf(input, weight, output, stride, padding, dilation, groups)),
        depth_(shape_.channels * shape_.taps()),
        input_(input),
        weight_(weight),
        output_(output) {
    withTypeOf(Types<int64_t, float, double>(), input, [](auto) {});
  }

  // Some samples and output positions.
  struct Part {
    Columns extent;
    // Those samples of the input.
    View volumes;
    // [samples, groups, channels and taps, positions], with the samples and positions side by side in memory.
    View columns;
    // [samples, groups, filters, positions].
    View outputs;
  };

  template <class Body>
  void forEachPart(const Body& body) const {
    if (input_.count() == 0 || output_.count() == 0) return;
    const int64_t samples = input_.shape[0], positions = shape_.positions() / samples;
    const int64_t most =
        std::max<int64_t>(kColumnBytes / (shape_.groups * depth_ * bytesOf(input_.dtype)), 1);
    const int64_t positionStep = std::min(most, positions),
                  sampleStep = std::min(most / positionStep, samples);
    const View space = stream.temporary(input_.dtype, {shape_.groups * depth_ * sampleStep * positionStep});
    const View outputs = reshaped(output_, {samples, shape_.groups, shape_.filters, positions});
    const auto axis = [&](int place) {
      const convolution::Axis& own = shape_.axes[place];
      return Columns::Axis{own.outputs, own.inputs, own.taps, own.stride, own.dilation, own.origin};
    };
    for (int64_t sample = 0; sample < samples; sample += sampleStep) {
      for (int64_t position = 0; position < positions; position += positionStep) {
        const int64_t count = std::min(sampleStep, samples - sample),
                      length = std::min(positionStep, positions - position);
        body(Part{{axis(1), axis(2), axis(3), input_.shape[1], count, position, length},
                  narrowed(input_, 0, sample, count),
                  space.restrided(Sizes{count, shape_.groups, depth_, length},
                                  Sizes{length, depth_ * count * length, count * length, 1}),
                  narrowed(narrowed(outputs, 0, sample, count), 3, position, length)});
      }
    }
  }

  void fillColumns(const Part& part) const {
    const int64_t threads = part.extent.channels * part.extent.samples * part.extent.positions;
    stream.launch({"convolution", "toColumns<" + typeName(input_.dtype) + ">"}, Stream::blocksFor(threads),
                  part.columns.count(), part.columns.bytes(), stream.array(part.volumes, input_.dtype),
                  part.extent);
  }

  void addColumns(const Part& part) const {
    stream.launch({"convolution", "addColumns<" + typeName(input_.dtype) + ">"},
                  Stream::blocksFor(part.volumes.count()), part.columns.count(),
                  stream.array(part.volumes, input_.dtype), part.columns.bytes(), part.extent);
  }

  // [groups, filters, channels and taps].
  View filters() const { return reshaped(weight_, {shape_.groups, shape_.filters, depth_}); }

  const Stream stream;

 private:
  const convolution::Shape shape_;
  const int64_t depth_;
  const View &input_, &weight_, &output_;
};

void fillWithBias(const Stream& stream, const View& volumes, Optional<In<Any>> bias) {
  if (bias) return stream.copy(volumes, reshaped(*bias, {volumes.shape[1], 1, 1, 1}));
  stream.map({"y = 0;"}, {writes("y", volumes)});
}

void convolve(const Execution& execution, Out<Any> output, In<Any> input, In<Any> weight,
              Optional<In<Any>> bias, Wholes stride, Wholes padding, Wholes dilation, int64_t groups) {
  const Convolution maps(execution, input, weight, output, stride, padding, dilation, groups);
  if (bias || input.count() == 0) fillWithBias(maps.stream, output, bias);
  maps.forEachPart([&](const Convolution::Part& part) {
    maps.fillColumns(part);
    multiply(maps.stream, part.outputs, maps.filters(), part.columns, bias.has_value());
  });
}

void convolveTransposed(const Execution& execution, Out<Any> result, In<Any> given, In<Any> weight,
                        Optional<In<Any>> bias, Wholes stride, Wholes padding, Wholes dilation,
                        int64_t groups) {
  const Convolution maps(execution, result, weight, given, stride, padding, dilation, groups);
  fillWithBias(maps.stream, result, bias);
  maps.forEachPart([&](const Convolution::Part& part) {
    multiply(maps.stream, part.columns, transposed(maps.filters()), part.outputs);
    maps.addColumns(part);
  });
}

// With the gradient laid out as the columns are, one product sums over both samples and positions.
void convolveWeight(const Execution& execution, Out<Any> weight, In<Any> input, In<Any> gradient,
                    Wholes stride, Wholes padding, Wholes dilation, int64_t groups) {
  const Convolution maps(execution, input, weight, gradient, stride, padding, dilation, groups);
  fillWithBias(maps.stream, weight, {});
  const auto joined = [&](const View& view) {
    return reshaped(maps.stream.contiguous(permuted(view, {1, 2, 0, 3})),
                    {groups, view.shape[2], view.shape[0] * view.shape[3]});
  };
  maps.forEachPart([&](const Convolution::Part& part) {
    maps.fillColumns(part);
    multiply(maps.stream, maps.filters(), joined(part.outputs), transposed(joined(part.columns)), true);
  });
}

const Entry forward("convolve", "output input weight bias stride padding dilation groups", Device::Cuda,
                    convolve);
const Entry backward("convolveTransposed", "output input weight bias stride padding dilation groups",
                     Device::Cuda, convolveTransposed);
const Entry forWeight("convolveWeight", "weight input gradient stride padding dilation groups", Device::Cuda,
                      convolveWeight);

}  // namespace
}  // namespace kindling::cuda
