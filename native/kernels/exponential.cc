// Highway's functions are within 4 units in the last place. The C library's are used where users count on
// exact answers, as for log10(1000), and where Highway has none.
#define KINDLING_KERNEL_FILE "kernels/exponential.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"
#include "kernels/logistic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Highway's range reaches down to -Infinity, but not up to the overflow.
template <class D, class V>
HWY_INLINE V exponential(D d, V x) {
  return within(d, hn::Le(x, either(d, 88, 706)), x, hn::Exp(d, x), [](auto lane) { return std::exp(lane); });
}

template <class D, class V>
HWY_INLINE V logarithm(D d, V x) {
  const auto valid = isBetween(x, either(d, 0x1p-126f, 0x1p-1022), either(d, 3e38f, 1e308));
  return within(d, valid, x, hn::Log(d, x), [](auto lane) { return std::log(lane); });
}

template <class T>
T logAddExp(T a, T b) {
  if (a == b && std::isinf(a)) return a;
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

// The plain lgamma writes a global.
template <class T>
T logGamma(T x) {
  int sign;
  return static_cast<T>(lgamma_r(x, &sign));
}

void addExponentials(KernelSet& set) {
  defineVector(set, "exp", [](auto d, auto x) HWY_ATTR { return exponential(d, x); }, 4);
  defineVector(set, "log", [](auto d, auto x) HWY_ATTR { return logarithm(d, x); }, 6);
  defineVector(set, "sigmoid", [](auto d, auto x) HWY_ATTR { return sigmoid(d, x); }, 6);
  defineVector(
      set, "expm1",
      [](auto d, auto x) HWY_ATTR {
        const auto fast = hn::CopySign(hn::Expm1(d, x), x);
        return within(d, hn::Le(hn::Abs(x), either(d, 87, 706)), x, fast,
                      [](auto lane) { return std::expm1(lane); });
      },
      6);
  defineVector(
      set, "log1p",
      [](auto d, auto x) HWY_ATTR {
        const auto valid = isBetween(x, either(d, -0.5f, -0.5), either(d, 1e30f, 1e300));
        return within(d, valid, x, hn::Log1p(d, x), [](auto lane) { return std::log1p(lane); });
      },
      8);

  defineScalar(set, Floats(), "exp2", [](auto x) { return std::exp2(x); }, 30);
  defineScalar(set, Floats(), "log2", [](auto x) { return std::log2(x); }, 30);
  defineScalar(set, Floats(), "log10", [](auto x) { return std::log10(x); }, 50);
  defineScalar(set, Floats(), "logaddexp", [](auto a, auto b) { return logAddExp(a, b); }, 100);
  defineScalar(set, Floats(), "erf", [](auto x) { return std::erf(x); }, 60);
  defineScalar(set, Floats(), "erfc", [](auto x) { return std::erfc(x); }, 60);
  defineScalar(set, Floats(), "lgamma", [](auto x) { return logGamma(x); }, 150);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addExponentials)
