#include "nn/softmax_loops.h"

#include "nn/compiled.h"

#define KINDLING_KERNEL_FILE "nn/softmax_loops.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/logistic-inl.h"
#include "nn/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class T>
struct Softmax {
  static constexpr hn::ScalableTag<T> d{};

  static T largest(const T* x, int64_t count) {
    constexpr double kLowest = -std::numeric_limits<double>::infinity();
    auto most = spread<T>(kLowest);
    forEachVector<T>(count, [&](auto at) HWY_ATTR { most = hn::Max(most, at.only(at.load(x), kLowest)); });
    return hn::GetLane(hn::MaxOfLanes(d, most));
  }

  static double exponentiate(T* powers, const T* x, T pivot, int64_t count) {
    auto sum = hn::Zero(d);
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      const auto power = boundedExp(d, at.only(hn::Sub(at.load(x), hn::Set(d, pivot))));
      if (powers) at.store(powers, power);
      sum = hn::Add(sum, at.only(power));
    });
    return totalOf<T>(sum);
  }

  static void scale(T* values, double factor, int64_t count) {
    forEachVector<T>(
        count, [&](auto at) HWY_ATTR { at.store(values, hn::Mul(at.load(values), spread<T>(factor))); });
  }

  static void lower(T* output, const T* x, T pivot, double shift, int64_t count) {
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      at.store(output, hn::Sub(hn::Sub(at.load(x), hn::Set(d, pivot)), spread<T>(shift)));
    });
  }

  static double total(const T* gradient, const T* weights, int64_t count) {
    auto sum = hn::Zero(d);
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      sum = hn::MulAdd(at.load(gradient), weights ? at.load(weights) : hn::Set(d, 1), sum);
    });
    return totalOf<T>(sum);
  }

  static void backward(T* output, const T* gradient, const T* result, double sum, int64_t count) {
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      at.store(output, hn::Mul(at.load(result), hn::Sub(at.load(gradient), spread<T>(sum))));
    });
  }

  static void logBackward(T* output, const T* gradient, const T* result, double sum, int64_t count) {
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      at.store(output, hn::NegMulAdd(boundedExp(d, at.load(result)), spread<T>(sum), at.load(gradient)));
    });
  }

  static void addTo(const KernelSet& set) {
    Compiled<SoftmaxLoops<T>>::define(set,
                                      {largest, exponentiate, scale, lower, total, backward, logBackward});
  }
};

void addSoftmaxLoops(KernelSet& set) {
  Softmax<float>::addTo(set);
  Softmax<double>::addTo(set);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSoftmaxLoops)
