#include "nn/softmax_loops.h"

#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "nn/softmax_loops.cc"
#include "kernels/family.h"

#include <hwy/cache_control.h>

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"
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
      // Prefetches the next row, so that waiting for memory overlaps with this arithmetic.
      hwy::Prefetch(x + count + at.index);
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

  static void largestAcross(T* most, const T* x, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR { at.store(most, hn::Max(at.load(most), at.load(x))); });
  }

  static void exponentiateAcross(T* sums, T* powers, const T* x, const T* pivots, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      const auto power = boundedExp(d, hn::Sub(at.load(x), at.load(pivots)));
      if (powers) at.store(powers, power);
      at.store(sums, hn::Add(at.load(sums), power));
    });
  }

  static void scaleAcross(T* values, const T* factors, int64_t count) {
    forEachVector<T>(count,
                     [=](auto at) HWY_ATTR { at.store(values, hn::Mul(at.load(values), at.load(factors))); });
  }

  static void lowerAcross(T* output, const T* x, const T* pivots, const T* shifts, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      at.store(output, hn::Sub(hn::Sub(at.load(x), at.load(pivots)), at.load(shifts)));
    });
  }

  static void totalAcross(T* sums, const T* gradient, const T* weights, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      at.store(sums,
               hn::MulAdd(at.load(gradient), weights ? at.load(weights) : hn::Set(d, 1), at.load(sums)));
    });
  }

  static void backwardAcross(T* output, const T* gradient, const T* result, const T* sums, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      at.store(output, hn::Mul(at.load(result), hn::Sub(at.load(gradient), at.load(sums))));
    });
  }

  static void logBackwardAcross(T* output, const T* gradient, const T* result, const T* sums, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      at.store(output, hn::NegMulAdd(boundedExp(d, at.load(result)), at.load(sums), at.load(gradient)));
    });
  }

  static void addTo(const KernelSet& set) {
    Compiled<SoftmaxLoops<T>>::define(set,
                                      {largest, exponentiate, scale, lower, total, backward, logBackward});
    Compiled<SoftmaxColumnLoops<T>>::define(set, {largestAcross, exponentiateAcross, scaleAcross, lowerAcross,
                                                  totalAcross, backwardAcross, logBackwardAcross});
  }
};

void addSoftmaxLoops(KernelSet& set) {
  Softmax<float>::addTo(set);
  Softmax<double>::addTo(set);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSoftmaxLoops)
