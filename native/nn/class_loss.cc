// The negative log-likelihood of class labels. Scores are [samples, classes], in any layout.
#include <string>

#include "loops/entry.h"
#include "nn/rows.h"

namespace kindling {
namespace {

template <class T, class Label>
class Labels {
 public:
  Labels(const View& scores, In<Label> target, Optional<In<T>> weight, int64_t ignoreIndex)
      : labels_(target.array()), weights_(weight ? weight->array() : nullptr), ignored_(ignoreIndex) {
    require(scores.rank == 2 && scores.shape[0] == target.count(), "expected a label for each row of scores");
    classes_ = scores.shape[1];
    require(!weight || weight->count() == classes_, "expected a weight for each class");
  }

  // Calls body(label, weight), unless the sample is ignored.
  template <class Body>
  void with(int64_t sample, const Body& body) const {
    const int64_t label = labels_[sample];
    if (label == ignored_) return;
    if (label < 0 || label >= classes_) [[unlikely]] {
      throw Error(Fault::Range, "the label " + std::to_string(label) + " is out of range for " +
                                    std::to_string(classes_) + " classes, which count from 0");
    }
    body(label, weights_ ? weights_[label] : T{1});
  }

 private:
  const Label* labels_;
  const T* weights_;
  int64_t ignored_;
  int64_t classes_;
};

// Replies with the sum of the losses, and that of their weights.
template <class T, class Label>
void classLoss(Call& call, Optional<Out<T>> output, In<T> input, In<Label> target, Optional<In<T>> weight,
               int64_t ignoreIndex) {
  const Labels<T, Label> labels(input, target, weight, ignoreIndex);
  require(!output || output->count() == target.count(), "expected a loss for each label");
  T* const losses = output ? output->array() : nullptr;
  const T* const scores = input.data();
  const Sums totals = foldPieces(call.execution, target.count(), [&](int64_t start, int64_t count) {
    Sums sums{};
    for (int64_t sample = start; sample < start + count; ++sample) {
      T loss = 0;
      labels.with(sample, [&](int64_t label, T share) {
        loss = -scores[sample * input.stride(0) + label * input.stride(1)] * share;
        sums = sums + Sums{loss, share};
      });
      if (losses) losses[sample] = loss;
    }
    return sums;
  });
  call.reply(0, totals.first);
  call.reply(1, totals.second);
}

// `output` holds zeros. `gradient` is a vector with an element for each label, or a 0-d tensor for all.
template <class T, class Label>
void classLossBackward(const Execution& execution, Out<T> output, In<T> gradient, In<Label> target,
                       Optional<In<T>> weight, int64_t ignoreIndex, double divisor) {
  const Labels<T, Label> labels(output, target, weight, ignoreIndex);
  require(gradient.rank() == 0 || (gradient.rank() == 1 && gradient.count() == target.count()),
          "expected a gradient for each label");
  const int64_t step = gradient.rank() == 0 ? 0 : gradient.stride(0);
  const T* const arriving = gradient.data();
  T* const slopes = output.data();
  forEachPiece(execution, target.count(), [&](int64_t start, int64_t count) {
    for (int64_t sample = start; sample < start + count; ++sample) {
      labels.with(sample, [&](int64_t label, T share) {
        slopes[sample * output.stride(0) + label * output.stride(1)] =
            static_cast<T>(-arriving[sample * step] / divisor * share);
      });
    }
  });
}

const Entry forward("classLoss", "output input target weight ignoreIndex", Device::Cpu,
                    classLoss<float, int64_t>, classLoss<double, int64_t>, classLoss<float, int32_t>,
                    classLoss<double, int32_t>);
const Entry backward("classLossBackward", "output gradient target weight ignoreIndex divisor", Device::Cpu,
                     classLossBackward<float, int64_t>, classLossBackward<double, int64_t>,
                     classLossBackward<float, int32_t>, classLossBackward<double, int32_t>);

}  // namespace
}  // namespace kindling
