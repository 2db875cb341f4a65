// Highway's functions are within 4 units in the last place, over the ranges given here.
#define KINDLING_KERNEL_FILE "kernels/exponential.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"
#include "kernels/logistic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Within 1.5 units in the last place, and exact for a whole x.
template <class D, class V>
HWY_INLINE V binaryExponential(D d, V x) {
  const V exponent = nearestWhole(d, x, 1);
  const V rest = hn::Mul(hn::Sub(x, exponent), constant(d, std::numbers::ln2));
  return scaled(d, hn::Add(smallExpm1(d, rest), hn::Set(d, 1)), exponent);
}

template <class D, class V>
HWY_INLINE V logarithm(D d, V x) {
  const auto valid = isBetween(x, either(d, 0x1p-126f, 0x1p-1022), either(d, 3e38f, 1e308));
  return within(d, valid, x, hn::Log(d, x), [](auto lane) { return std::log(lane); });
}

// The logarithm to the base in which e and 2 have the given ones. Within 2 units in the last place, and exact
// for a whole power of 2 or 10 in its own base.
template <class D, class V>
HWY_INLINE V logarithmInBase(D d, V x, Wide<V> ofE, Wide<V> ofTwo) {
  const auto [exponent, excess] = logParts(d, x);
  const V small =
      hn::MulAdd(logBend(d, excess), ofE.high, hn::MulAdd(excess, ofE.low, hn::Mul(exponent, ofTwo.low)));
  return onlyWhere(d, isPositiveNormal(d, x),
                   hn::MulAdd(exponent, ofTwo.high, hn::MulAdd(excess, ofE.high, small)));
}

template <class D, class V>
HWY_INLINE V binaryLogarithm(D d, V x) {
  return logarithmInBase(d, x,
                         {constant(d, std::numbers::log2e), either(d, 1.925963e-08f, 2.0355273740931033e-17)},
                         {hn::Set(d, 1), hn::Zero(d)});
}

template <class D, class V>
HWY_INLINE V decimalLogarithm(D d, V x) {
  return logarithmInBase(
      d, x, {constant(d, std::numbers::log10e), either(d, -1.010305e-08f, 1.098319650216765e-17)},
      {constant(d, 0.3010299956639812), either(d, -1.4320989e-08f, -2.8037281277851704e-18)});
}

// Within 4 units in the last place of the result or of 1/2, whichever is larger: the two terms can cancel.
template <class D, class V>
HWY_INLINE V logAddExp(D d, V a, V b) {
  return hn::Add(hn::Max(a, b), positiveLog1p(d, exponential(d, hn::Neg(hn::Abs(hn::Sub(a, b))))));
}

template <class T>
T logAddExp(T a, T b) {
  if (a == b && std::isinf(a)) return a;
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

void addExponentials(KernelSet& set) {
  KINDLING_VECTOR(set, "exp", [](auto d, auto x) HWY_ATTR { return exponential(d, x); }, 4);
  KINDLING_VECTOR(set, "log", [](auto d, auto x) HWY_ATTR { return logarithm(d, x); }, 6);
  KINDLING_VECTOR(set, "sigmoid", [](auto d, auto x) HWY_ATTR { return sigmoid(d, x); }, 6);
  KINDLING_VECTOR(
      set, "expm1",
      [](auto d, auto x) HWY_ATTR {
        const auto fast = hn::CopySign(hn::Expm1(d, x), x);
        return within(d, hn::Le(hn::Abs(x), either(d, 87, 706)), x, fast,
                      [](auto lane) { return std::expm1(lane); });
      },
      6);
  KINDLING_VECTOR(
      set, "log1p",
      [](auto d, auto x) HWY_ATTR {
        const auto valid = isBetween(x, either(d, -0.5f, -0.5), either(d, 1e30f, 1e300));
        return within(d, valid, x, hn::Log1p(d, x), [](auto lane) { return std::log1p(lane); });
      },
      8);

  KINDLING_VECTOR(set, "exp2", [](auto d, auto x) HWY_ATTR { return binaryExponential(d, x); }, 4);
  KINDLING_MENDED(
      set, "log2", [](auto d, auto x) HWY_ATTR { return binaryLogarithm(d, x); },
      [](auto x) { return std::log2(x); }, 6);
  KINDLING_MENDED(
      set, "log10", [](auto d, auto x) HWY_ATTR { return decimalLogarithm(d, x); },
      [](auto x) { return std::log10(x); }, 6);
  KINDLING_MENDED(
      set, "logaddexp", [](auto d, auto a, auto b) HWY_ATTR { return logAddExp(d, a, b); },
      [](auto a, auto b) { return logAddExp(a, b); }, 12);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addExponentials)
