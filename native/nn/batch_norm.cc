// Normalises each channel of a contiguous [samples, channels, ...] tensor.
#include <cmath>

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/columns.h"
#include "nn/normalization_loops.h"

namespace kindling {
namespace {

// A plane is one channel of one sample. Large ones are worked on as rows. Where they are small, a whole
// sample is a row, and each channel's constants are repeated for its columns.
template <class T>
class Channels {
 public:
  Channels(const Execution& execution, In<T> input)
      : count(input.size(1)), execution_(execution), samples_(input.size(0)), x_(input.array()) {
    require(input.count() > 0, "there is nothing to normalise");
    plane_ = input.count() / (samples_ * count);
  }

  const int64_t count;
  double size() const { return static_cast<double>(samples_ * plane_); }

  template <class Body>
  void forEach(const Body& body) const {
    forEachRow(execution_, {count, plane_ < kLargePlane ? plane_ : samples_}, 1, body);
  }

  // Calls take(channel, sums) with the sums of a, and of a * (x - centre). A null `a` stands for x - centre.
  template <class Take>
  void sum(const T* a, const T* centres, const Take& take) const {
    if (plane_ < kLargePlane) return sumAcross(a, centres, take);
    const Scratch<Sums> partials(static_cast<size_t>(samples_ * count));
    forEachRow(execution_, {samples_ * count, plane_}, 1, [&](int64_t row) {
      const T centre = centres ? centres[row % count] : 0;
      partials.data()[row] = foldPieces(execution_, plane_, [&](int64_t start, int64_t length) {
        const int64_t place = row * plane_ + start;
        return loops_.sums((a ? a : x_) + place, a ? 0 : centre, x_ + place, centre, length);
      });
    });
    forEach([&](int64_t channel) {
      Sums total{};
      for (int64_t sample = 0; sample < samples_; ++sample)
        total = total + partials.data()[sample * count + channel];
      take(channel, total);
    });
  }

  // mapOf(channel) gives an Affine<T>. `gradient` may be null.
  template <class MapOf>
  void transform(T* output, const T* gradient, const MapOf& mapOf) const {
    if (plane_ < kLargePlane) return transformAcross(output, gradient, mapOf);
    const Scratch<Affine<T>> maps(static_cast<size_t>(count));
    forEach([&](int64_t channel) { maps.data()[channel] = mapOf(channel); });
    forEachRow(execution_, {samples_ * count, plane_}, 1, [&](int64_t row) {
      forEachPiece(execution_, plane_, [&](int64_t start, int64_t length) {
        const int64_t place = row * plane_ + start;
        loops_.affine(output + place, x_ + place, gradient ? gradient + place : nullptr,
                      maps.data()[row % count], length);
      });
    });
  }

 private:
  static constexpr int64_t kLargePlane = 48;

  template <class Take>
  void sumAcross(const T* a, const T* centres, const Take& take) const {
    const int64_t width = count * plane_;
    const Scratch<T> repeated(static_cast<size_t>(width));
    forEach([&](int64_t channel) {
      std::fill_n(repeated.data() + channel * plane_, plane_, centres ? centres[channel] : 0);
    });
    const ColumnSums<T> totals(execution_, {samples_, width},
                               [&](T* first, T* second, int64_t row, int64_t start, int64_t length) {
                                 const int64_t place = row * width + start;
                                 const T* centre = repeated.data() + start;
                                 loops_.sumsAcross(first, second, (a ? a : x_) + place, a ? nullptr : centre,
                                                   x_ + place, centre, length);
                               });
    forEach([&](int64_t channel) {
      Sums total{};
      for (int64_t column = 0; column < plane_; ++column)
        total = total + totals.at(channel * plane_ + column);
      take(channel, total);
    });
  }

  template <class MapOf>
  void transformAcross(T* output, const T* gradient, const MapOf& mapOf) const {
    const int64_t width = count * plane_;
    const Scratch<T> repeated(static_cast<size_t>(4 * width));
    forEach([&](int64_t channel) {
      const Affine<T> map = mapOf(channel);
      int64_t place = channel * plane_;
      for (const T field : {map.centre, map.slope, map.gain, map.shift}) {
        std::fill_n(repeated.data() + place, plane_, field);
        place += width;
      }
    });
    forEachRow(execution_, {samples_, width}, 2, [&](int64_t row) {
      forEachPiece(execution_, width, [&](int64_t start, int64_t length) {
        const int64_t place = row * width + start;
        const T* fields = repeated.data() + start;
        loops_.affineAcross(output + place, x_ + place, gradient ? gradient + place : nullptr,
                            {fields, fields + width, fields + 2 * width, fields + 3 * width}, length);
      });
    });
  }

  const NormalizationLoops<T>& loops_ = Compiled<NormalizationLoops<T>>::current();
  const Execution& execution_;
  int64_t samples_;
  int64_t plane_;
  const T* x_;
};

// With `training` it finds the mean and the biased variance. Otherwise they are given.
template <class T>
void batchNorm(const Execution& execution, Out<T> output, Out<T> mean, Out<T> variance, In<T> input,
               Optional<In<T>> weight, Optional<In<T>> bias, double eps, bool training) {
  requireAlike(output, input);
  const Channels<T> channels(execution, input);
  T* const means = vectorOf(Optional<Out<T>>(mean), channels.count);
  T* const variances = vectorOf(Optional<Out<T>>(variance), channels.count);
  const T* const weights = vectorOf(weight, channels.count);
  const T* const biases = vectorOf(bias, channels.count);
  if (training) {
    channels.sum(nullptr, nullptr, [&](int64_t channel, Sums sums) {
      means[channel] = static_cast<T>(sums.first / channels.size());
    });
    channels.sum(nullptr, means, [&](int64_t channel, Sums sums) {
      const double miss = sums.first / channels.size();
      means[channel] = static_cast<T>(means[channel] + miss);
      variances[channel] = static_cast<T>(std::max(sums.second / channels.size() - miss * miss, 0.0));
    });
  }
  channels.transform(output.array(), nullptr, [&](int64_t channel) {
    const double slope = (weights ? weights[channel] : 1) / std::sqrt(variances[channel] + eps);
    return Affine<T>{means[channel], static_cast<T>(slope), 0, biases ? biases[channel] : 0};
  });
}

template <class T>
void batchNormBackward(const Execution& execution, Optional<Out<T>> output, Out<T> weightGradient,
                       Out<T> biasGradient, In<T> gradient, In<T> input, In<T> mean, In<T> variance,
                       Optional<In<T>> weight, double eps, bool training) {
  requireAlike(gradient, input);
  const Channels<T> channels(execution, input);
  T* const forWeight = vectorOf(Optional<Out<T>>(weightGradient), channels.count);
  T* const forBias = vectorOf(Optional<Out<T>>(biasGradient), channels.count);
  const T* const means = vectorOf(Optional<In<T>>(mean), channels.count);
  const T* const variances = vectorOf(Optional<In<T>>(variance), channels.count);
  const T* const weights = vectorOf(weight, channels.count);
  const auto scaleOf = [&](int64_t channel) { return 1 / std::sqrt(variances[channel] + eps); };
  channels.sum(gradient.array(), means, [&](int64_t channel, Sums sums) {
    forBias[channel] = static_cast<T>(sums.first);
    forWeight[channel] = static_cast<T>(sums.second * scaleOf(channel));
  });
  if (!output) return;
  requireAlike(*output, input);
  const auto gainOf = [&](int64_t channel) { return (weights ? weights[channel] : 1) * scaleOf(channel); };
  if (!training) {
    // The input plays no part, even where it is NaN.
    return Channels<T>(execution, gradient).transform(output->array(), nullptr, [&](int64_t channel) {
      return Affine<T>{0, static_cast<T>(gainOf(channel)), 0, 0};
    });
  }
  channels.transform(output->array(), gradient.array(), [&](int64_t channel) {
    const double share = -gainOf(channel) / channels.size();
    return Affine<T>{means[channel], static_cast<T>(share * forWeight[channel] * scaleOf(channel)),
                     static_cast<T>(gainOf(channel)), static_cast<T>(share * forBias[channel])};
  });
}

const Entry forward("batchNorm", "output mean variance input weight bias eps training", Device::Cpu,
                    batchNorm<float>, batchNorm<double>);
const Entry backward("batchNormBackward",
                     "output weightGradient biasGradient gradient input mean variance weight eps training",
                     Device::Cpu, batchNormBackward<float>, batchNormBackward<double>);

}  // namespace
}  // namespace kindling
