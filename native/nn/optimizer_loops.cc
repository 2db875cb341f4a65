// The arithmetic is in PyTorch's order, so that a run which was begun there goes on the same way here.
#include "nn/optimizer_loops.h"

#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "nn/optimizer_loops.cc"
#include "kernels/family.h"

#include "nn/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// The gradient, negated for `maximize`, plus the weight decay.
template <class T>
HWY_INLINE Vector<T> slopeOf(Vector<T> gradient, Vector<T> value, double decay, bool maximize) {
  const auto slope = maximize ? hn::Neg(gradient) : gradient;
  return decay == 0 ? slope : hn::MulAdd(value, spread<T>(decay), slope);
}

template <class T>
void sgd(T* parameter, const T* gradient, T* velocity, SgdSettings settings, int64_t count) {
  const auto momentum = spread<T>(settings.momentum);
  const auto intake = spread<T>(1 - settings.dampening);
  const auto rate = spread<T>(-settings.rate);
  forEachVector<T>(count, [=](auto at) HWY_ATTR {
    const auto value = at.load(parameter);
    auto slope = slopeOf<T>(at.load(gradient), value, settings.decay, settings.maximize);
    if (velocity) {
      const auto speed =
          settings.isFirst ? slope : hn::MulAdd(slope, intake, hn::Mul(at.load(velocity), momentum));
      at.store(velocity, speed);
      slope = settings.nesterov ? hn::MulAdd(speed, momentum, slope) : speed;
    }
    at.store(parameter, hn::MulAdd(slope, rate, value));
  });
}

template <class T>
void adam(T* parameter, const T* gradient, T* mean, T* square, T* largestSquare, AdamSettings settings,
          int64_t count) {
  // As `lerp` does, the mean is counted from the nearer end.
  const bool isNearMean = settings.beta1 > 0.5;
  const auto blend = spread<T>(isNearMean ? 1 - settings.beta1 : -settings.beta1);
  const auto retained = spread<T>(settings.beta2);
  const auto intake = spread<T>(1 - settings.beta2);
  const auto shrinkage = spread<T>(settings.shrinkage);
  const auto correction = spread<T>(settings.correction);
  const auto eps = spread<T>(settings.eps);
  const auto rate = spread<T>(-settings.rate);
  forEachVector<T>(count, [=](auto at) HWY_ATTR {
    const auto value = hn::Mul(at.load(parameter), shrinkage);
    const auto slope = slopeOf<T>(at.load(gradient), value, settings.decay, settings.maximize);
    const auto before = at.load(mean);
    const auto first = hn::MulAdd(blend, hn::Sub(slope, before), isNearMean ? before : slope);
    auto second = hn::MulAdd(hn::Mul(intake, slope), slope, hn::Mul(at.load(square), retained));
    at.store(mean, first);
    at.store(square, second);
    if (largestSquare) {
      const auto largest = at.load(largestSquare);
      second = hn::IfThenElse(hn::Gt(largest, second), largest, second);
      at.store(largestSquare, second);
    }
    const auto divisor = hn::Add(hn::Div(hn::Sqrt(second), correction), eps);
    at.store(parameter, hn::Add(value, hn::Div(hn::Mul(rate, first), divisor)));
  });
}

#ifndef __CUDACC_RTC__
void addOptimizerLoops(KernelSet& set) {
  Compiled<OptimizerLoops<float>>::define(set, {sgd<float>, adam<float>});
  Compiled<OptimizerLoops<double>>::define(set, {sgd<double>, adam<double>});
}
#endif

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addOptimizerLoops)
