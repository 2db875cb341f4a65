// Losses of an input and a target, element by element. A backward kernel takes the arriving gradient first,
// and gives the input's.
#define KINDLING_KERNEL_FILE "kernels/losses.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"
#include "kernels/logistic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// For a probability. PyTorch's floor of -100 keeps a certain and wrong answer finite.
template <class D, class V>
HWY_INLINE V flooredLog(D d, V x) {
  const auto isZero = hn::Eq(x, hn::Zero(d));
  const auto valid = hn::Or(isZero, hn::Ge(x, either(d, 0x1p-126f, 0x1p-1022)));
  const V fast = hn::IfThenElse(isZero, hn::Set(d, -100), hn::Log(d, x));
  return hn::Max(within(d, valid, x, fast, [](auto lane) { return std::log(lane); }), hn::Set(d, -100));
}

template <class D, class V>
HWY_INLINE V binaryCrossEntropy(D d, V x, V target) {
  const V zero = hn::Zero(d);
  const V one = hn::Set(d, 1);
  // The second term restores what rounding took from 1 - x.
  const V rest = hn::Sub(one, x);
  const V lost = hn::Div(hn::Sub(hn::Sub(one, rest), x), rest);
  const V logOfRest = hn::Add(flooredLog(d, rest), hn::IfThenElseZero(hn::Gt(rest, zero), lost));
  return hn::Sub(hn::Mul(hn::Sub(target, one), logOfRest), hn::Mul(target, flooredLog(d, x)));
}

void addLosses(KernelSet& set) {
  KINDLING_VECTOR(set, "squaredError", [](auto, auto x, auto target) HWY_ATTR {
    const auto error = hn::Sub(x, target);
    return hn::Mul(error, error);
  });
  KINDLING_VECTOR(set, "squaredErrorBackward", [](auto, auto gradient, auto x, auto target) HWY_ATTR {
    const auto error = hn::Sub(x, target);
    return hn::Mul(gradient, hn::Add(error, error));
  });
  KINDLING_VECTOR(
      set, "binaryLoss",
      [](auto d, auto x, auto target) HWY_ATTR {
        require(hn::AllTrue(d, isBetween(x, hn::Zero(d), hn::Set(d, 1))),
                "expected every element of input to be from 0 to 1; for logits, use "
                "binaryCrossEntropyWithLogits");
        require(hn::AllTrue(d, isBetween(target, hn::Zero(d), hn::Set(d, 1))),
                "expected every element of target to be from 0 to 1");
        return binaryCrossEntropy(d, x, target);
      },
      16);
  KINDLING_VECTOR(
      set, "binaryLossBackward",
      [](auto d, auto gradient, auto x, auto target) HWY_ATTR {
        const auto spread = hn::Max(hn::Mul(hn::Sub(hn::Set(d, 1), x), x), either(d, 1e-12f, 1e-12));
        return hn::Div(hn::Mul(gradient, hn::Sub(x, target)), spread);
      },
      3);
  KINDLING_VECTOR(
      set, "logitLoss",
      [](auto d, auto x, auto target)
          HWY_ATTR { return hn::Add(hn::Mul(hn::Sub(hn::Set(d, 1), target), x), softplus(d, hn::Neg(x))); },
      12);
  KINDLING_VECTOR(
      set, "logitLossBackward",
      [](auto d, auto gradient, auto x, auto target)
          HWY_ATTR { return hn::Mul(gradient, hn::Sub(sigmoid(d, x), target)); },
      6);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addLosses)
