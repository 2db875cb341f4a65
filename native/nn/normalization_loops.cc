#include "nn/normalization_loops.h"

#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "nn/normalization_loops.cc"
#include "kernels/family.h"

#include "nn/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class T>
struct Normalization {
  static constexpr hn::ScalableTag<T> d{};

  static Sums sums(const T* a, T centreOfA, const T* b, T centreOfB, int64_t count) {
    auto first = hn::Zero(d);
    auto second = hn::Zero(d);
    forEachVector<T>(count, [&](auto at) HWY_ATTR {
      const auto term = at.only(hn::Sub(at.load(a), hn::Set(d, centreOfA)));
      first = hn::Add(first, term);
      second = hn::MulAdd(term, hn::Sub(at.load(b), hn::Set(d, centreOfB)), second);
    });
    return {totalOf<T>(first), totalOf<T>(second)};
  }

  static void sumsAcross(T* first, T* second, const T* a, const T* centreOfA, const T* b, const T* centreOfB,
                         int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      const auto term = centreOfA ? hn::Sub(at.load(a), at.load(centreOfA)) : at.load(a);
      const auto factor = centreOfB ? hn::Sub(at.load(b), at.load(centreOfB)) : at.load(b);
      at.store(first, hn::Add(at.load(first), term));
      at.store(second, hn::MulAdd(term, factor, at.load(second)));
    });
  }

  static void normalizedSumsAcross(T* first, T* second, const T* gradient, const T* x, T centre, T scale,
                                   int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      const auto term = at.load(gradient);
      const auto factor = hn::Mul(hn::Sub(at.load(x), hn::Set(d, centre)), hn::Set(d, scale));
      at.store(first, hn::Add(at.load(first), term));
      at.store(second, hn::MulAdd(term, factor, at.load(second)));
    });
  }

  static void affine(T* output, const T* x, const T* gradient, Affine<T> map, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      const auto value = hn::MulAdd(hn::Sub(at.load(x), hn::Set(d, map.centre)), hn::Set(d, map.slope),
                                    hn::Set(d, map.shift));
      at.store(output, gradient ? hn::MulAdd(at.load(gradient), hn::Set(d, map.gain), value) : value);
    });
  }

  static void affineAcross(T* output, const T* x, const T* gradient, Affine<const T*> map, int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      const auto value =
          hn::MulAdd(hn::Sub(at.load(x), at.load(map.centre)), at.load(map.slope), at.load(map.shift));
      at.store(output, gradient ? hn::MulAdd(at.load(gradient), at.load(map.gain), value) : value);
    });
  }

  static void normalize(T* output, const T* x, T centre, T scale, const T* weight, const T* bias,
                        int64_t count) {
    forEachVector<T>(count, [=](auto at) HWY_ATTR {
      auto value = hn::Mul(hn::Sub(at.load(x), hn::Set(d, centre)), hn::Set(d, scale));
      if (weight) value = hn::Mul(value, at.load(weight));
      at.store(output, bias ? hn::Add(value, at.load(bias)) : value);
    });
  }

  static void addTo(const KernelSet& set) {
    Compiled<NormalizationLoops<T>>::define(
        set, {sums, sumsAcross, normalizedSumsAcross, affine, affineAcross, normalize});
  }
};

void addNormalizationLoops(KernelSet& set) {
  Normalization<float>::addTo(set);
  Normalization<double>::addTo(set);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addNormalizationLoops)
