// Softmax, layer normalisation and batch normalisation, with the arguments of their entries in nn/.
#include "cuda/stream.h"
#include "nn/rows.h"

namespace kindling::cuda {
namespace {

using Tensor = In<Any>;
using Maybe = Optional<In<Any>>;

// The lines along one dimension of contiguous tensors that are all like the first.
class Along {
 public:
  Along(const Execution& execution, const View& model, int64_t dim)
      : stream_(execution, model), model_(model) {
    require(model.rank == 0 || (dim >= 0 && dim < model.rank), "there is no such dimension");
    for (int64_t later = dim + 1; later < model.rank; ++later) inner *= model.shape[later];
    const int64_t length = model.rank == 0 ? 1 : model.shape[dim];
    teams =
        Stream::teamsFor(length == 0 ? 0 : model.count() / length, length, inner == 1 ? length : 1, inner);
  }
  Along(const Execution& execution, const View& model)
      : Along(execution, model, std::max(model.rank - 1, 0)) {}

  std::byte* operator()(const View& view) const {
    requireAlike(view, model_);
    return stream_.array(view, model_.dtype);
  }
  // With an element for each position in a line.
  std::byte* vector(Maybe tensor) const {
    require(!tensor || tensor->count() == teams.length, "an operand has the wrong number of elements");
    return stream_.array(tensor, model_.dtype);
  }
  std::byte* moments(const View& view) const {
    require(view.count() >= 2 * teams.lines, "expected two moments for each row");
    return stream_.array(view, model_.dtype);
  }

  void launch(const std::string& name, auto... arguments) const {
    stream_.launch({"normalization", name + "<" + typeName(floatingType(model_)) + ">"},
                   Stream::blocksFor(teams), 4 * model_.count(), arguments...);
  }

  Teams teams;
  int64_t inner = 1;

 private:
  const Stream stream_;
  const View& model_;
};

void softmaxAlong(const Along& lines, const View& output, const View& input, int64_t isLogarithm,
                  int64_t allowsEmpty) {
  lines.launch("softmax", lines(output), lines(input), lines.teams, lines.inner, isLogarithm, allowsEmpty);
}

void softmax(const Execution& execution, Out<Any> output, Tensor input, bool isLogarithm, bool allowsEmpty) {
  softmaxAlong(Along(execution, input), output, input, isLogarithm, allowsEmpty);
}

void columnSoftmax(const Execution& execution, Out<Any> output, Tensor input, int64_t dim, bool isLogarithm) {
  softmaxAlong(Along(execution, input, dim), output, input, isLogarithm, false);
}

void columnSoftmaxBackward(const Execution& execution, Out<Any> output, Tensor gradient, Tensor result,
                           int64_t dim, bool isLogarithm) {
  const Along lines(execution, result, dim);
  lines.launch("softmaxBackward", lines(output), lines(gradient), lines(result), lines.teams, lines.inner,
               int64_t{isLogarithm});
}

void softmaxBackward(const Execution& execution, Out<Any> output, Tensor gradient, Tensor result,
                     bool isLogarithm) {
  columnSoftmaxBackward(execution, output, gradient, result, std::max(result.rank() - 1, 0), isLogarithm);
}

void layerNorm(const Execution& execution, Out<Any> output, Out<Any> moments, Tensor input, Maybe weight,
               Maybe bias, double eps, bool isCentred) {
  const Along rows(execution, input);
  rows.launch("layerNorm", rows(output), rows.moments(moments), rows(input), rows.vector(weight),
              rows.vector(bias), rows.teams, eps, int64_t{isCentred});
}

void layerNormBackward(const Execution& execution, Out<Any> output, Tensor gradient, Tensor input,
                       Tensor moments, Maybe weight, bool isCentred) {
  const Along rows(execution, input);
  rows.launch("layerNormBackward", rows(output), rows(gradient), rows(input), rows.moments(moments),
              rows.vector(weight), rows.teams, int64_t{isCentred});
}

void layerNormWeightBackward(const Execution& execution, Out<Any> weightGradient, Out<Any> biasGradient,
                             Tensor gradient, Tensor input, Tensor moments) {
  requireAlike(gradient, input);
  const Stream stream(execution, input);
  const Rows rows(input);
  if (rows.length == 0) return;
  const Sizes shape{rows.length, rows.count};
  const auto columnsOf = [&](const View& view) {
    return transposed(reshaped(view, {rows.count, rows.length}));
  };
  const View g = columnsOf(gradient), found = reshaped(moments, {rows.count, 2});
  const ReductionKernel& sum = reducer("sum", floatingType(input));
  stream.reduce(sum, reshaped(biasGradient, {rows.length}), shape, {"x"}, {reads("x", g)});
  stream.reduce(sum, reshaped(weightGradient, {rows.length}), shape, {"g * ((x - centre) * scale)"},
                {reads("g", g), reads("x", columnsOf(input)), reads("centre", selected(found, 1, 0)),
                 reads("scale", selected(found, 1, 1))});
}

// Sees a contiguous [samples, channels, ...] tensor as [channels, samples, positions], and a vector as
// [channels, 1, 1].
class Channels {
 public:
  Channels(const Execution& execution, In<Any> input)
      : stream(execution, input), dtype(floatingType(input)), samples_(input.size(0)), count_(input.size(1)) {
    require(input.count() > 0, "there is nothing to normalise");
    positions_ = input.count() / (samples_ * count_);
  }

  View whole(const View& view) const {
    return permuted(reshaped(view, {samples_, count_, positions_}), {1, 0, 2});
  }
  View each(const View& view) const { return reshaped(view, {count_, 1, 1}); }
  View temporary(DType type) const { return stream.temporary(type, {count_, 1, 1}); }
  double size() const { return static_cast<double>(samples_ * positions_); }

  // The vector, or else a number.
  View eachOr(Maybe tensor, double number) const {
    if (tensor) return each(*tensor);
    const View result = View::allocate(DType::Float64, {}, nullptr);
    *result.data<double>() = number;
    return result;
  }

  void reduce(const char* name, const View& vector, const Code& term, const Variables& variables) const {
    stream.reduce(reducer(name, DType::Float64), reshaped(vector, {count_}), {count_, samples_, positions_},
                  term, variables);
  }

  const Stream stream;
  const DType dtype;

 private:
  int64_t samples_, count_, positions_;
};

constexpr DType kWide = DType::Float64;

void batchNorm(const Execution& execution, Out<Any> output, Out<Any> mean, Out<Any> variance, Tensor input,
               Maybe weight, Maybe bias, double eps, bool training) {
  const Channels channels(execution, input);
  const View x = channels.whole(input), centre = channels.each(mean),
             slope = channels.temporary(channels.dtype);
  if (training) {
    const View exact = channels.temporary(kWide);
    channels.reduce("mean", exact, {"x"}, {reads("x", x)});
    channels.reduce("mean", variance, {"(x - mean) * (x - mean)"}, {reads("x", x), reads("mean", exact)});
    channels.stream.copy(centre, exact);
  }
  channels.stream.map({"slope = weight / sqrt(variance + eps);"},
                      {writes("slope", slope, kWide), reads("weight", channels.eachOr(weight, 1), kWide),
                       reads("variance", channels.each(variance)), constant("eps", eps, kWide)});
  channels.stream.map({"y = fma(x - centre, slope, shift);"},
                      {writes("y", channels.whole(output), channels.dtype), reads("x", x),
                       reads("centre", centre, channels.dtype), reads("slope", slope),
                       reads("shift", channels.eachOr(bias, 0), channels.dtype)});
}

void batchNormBackward(const Execution& execution, Optional<Out<Any>> output, Out<Any> weightGradient,
                       Out<Any> biasGradient, Tensor gradient, Tensor input, Tensor mean, Tensor variance,
                       Maybe weight, double eps, bool training) {
  const Channels channels(execution, input);
  const DType dtype = channels.dtype;
  const View x = channels.whole(input), g = channels.whole(gradient), centre = channels.each(mean);
  const View along = channels.temporary(kWide), gain = channels.temporary(dtype),
             slope = channels.temporary(dtype), shift = channels.temporary(dtype);
  channels.reduce("sum", biasGradient, {"x"}, {reads("x", g)});
  channels.reduce("sum", along, {"g * (x - centre)"},
                  {reads("g", g), reads("x", x), reads("centre", centre)});
  channels.stream.map(
      {"const double scale = 1 / sqrt(variance + eps);\n"
       "forWeight = along * scale, gain = weight * scale, slope = -gain / size * forWeight * scale, shift = "
       "-gain / size * forBias;"},
      {writes("forWeight", channels.each(weightGradient), kWide), writes("gain", gain, kWide),
       writes("slope", slope, kWide), writes("shift", shift, kWide), reads("along", along),
       reads("forBias", channels.each(biasGradient)), reads("variance", channels.each(variance)),
       reads("weight", channels.eachOr(weight, 1), kWide), constant("eps", eps, kWide),
       constant("size", channels.size(), kWide)});
  if (!output) return;
  // Outside training the input plays no part, even where it is NaN.
  channels.stream.map(
      {training ? "y = fma(x - centre, slope, fma(g, gain, shift));" : "y = g * gain;"},
      {writes("y", channels.whole(*output), dtype), reads("g", g, dtype), reads("x", x),
       reads("centre", centre, dtype), reads("gain", gain), reads("slope", slope), reads("shift", shift)});
}

const Entry softmaxEntry("softmax", "output input isLogarithm allowsEmpty", Device::Cuda, softmax);
const Entry softmaxBackwardEntry("softmaxBackward", "output gradient result isLogarithm", Device::Cuda,
                                 softmaxBackward);
const Entry columnEntry("columnSoftmax", "output input dim isLogarithm", Device::Cuda, columnSoftmax);
const Entry columnBackwardEntry("columnSoftmaxBackward", "output gradient result dim isLogarithm",
                                Device::Cuda, columnSoftmaxBackward);
const Entry layerEntry("layerNorm", "output moments input weight bias eps isCentred", Device::Cuda,
                       layerNorm);
const Entry layerBackwardEntry("layerNormBackward", "output gradient input moments weight isCentred",
                               Device::Cuda, layerNormBackward);
const Entry layerWeightEntry("layerNormWeightBackward", "weightGradient biasGradient gradient input moments",
                             Device::Cuda, layerNormWeightBackward);
const Entry batchEntry("batchNorm", "output mean variance input weight bias eps training", Device::Cuda,
                       batchNorm);
const Entry batchBackwardEntry(
    "batchNormBackward",
    "output weightGradient biasGradient gradient input mean variance weight eps training", Device::Cuda,
    batchNormBackward);

}  // namespace
}  // namespace kindling::cuda
