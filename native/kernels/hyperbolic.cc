// The hyperbolic functions and their inverses, each within 3 units in the last place.
#define KINDLING_KERNEL_FILE "kernels/hyperbolic.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class D, class V>
HWY_INLINE V hyperbolicSine(D d, V x) {
  const V grown = positiveExpm1(d, hn::Abs(x));
  const V twice = hn::Add(grown, hn::Div(grown, hn::Add(grown, hn::Set(d, 1))));
  return onlyWhere(d, hn::Lt(hn::Abs(x), either(d, 88, 709)),
                   hn::CopySign(hn::Mul(twice, constant(d, 0.5)), x));
}

template <class D, class V>
HWY_INLINE V hyperbolicCosine(D d, V x) {
  const V power = exponential(d, hn::Abs(x));
  const V half = constant(d, 0.5);
  return onlyWhere(d, hn::Lt(hn::Abs(x), either(d, 88, 709)), hn::MulAdd(power, half, hn::Div(half, power)));
}

template <class D, class V>
HWY_INLINE V hyperbolicTangent(D d, V x) {
  // From 20 up the result is 1. A NaN must pass, which Min does not promise.
  const V size = hn::IfThenElse(hn::Gt(hn::Abs(x), hn::Set(d, 20)), hn::Set(d, 20), hn::Abs(x));
  const V grown = positiveExpm1(d, hn::Add(size, size));
  return hn::CopySign(hn::Div(grown, hn::Add(grown, hn::Set(d, 2))), x);
}

template <class D, class V>
HWY_INLINE V inverseSine(D d, V x) {
  const V one = hn::Set(d, 1);
  const V size = hn::Abs(x);
  const V share = hn::Div(size, hn::Add(one, hn::Sqrt(hn::MulAdd(x, x, one))));
  return onlyWhere(d, hn::Lt(size, either(d, 1e18f, 1e150)),
                   hn::CopySign(positiveLog1p(d, hn::MulAdd(size, share, size)), x));
}

template <class D, class V>
HWY_INLINE V inverseCosine(D d, V x) {
  const V excess = hn::Sub(x, hn::Set(d, 1));
  const V root = hn::Sqrt(hn::MulAdd(excess, excess, hn::Add(excess, excess)));
  return onlyWhere(d, isBetween(x, hn::Set(d, 1), either(d, 1e18f, 1e150)),
                   positiveLog1p(d, hn::Add(excess, root)));
}

template <class D, class V>
HWY_INLINE V inverseTangent(D d, V x) {
  const V size = hn::Abs(x);
  const V twice = positiveLog1p(d, hn::Div(hn::Add(size, size), hn::Sub(hn::Set(d, 1), size)));
  return onlyWhere(d, hn::Lt(size, hn::Set(d, 1)), hn::CopySign(hn::Mul(twice, constant(d, 0.5)), x));
}

void addHyperbolic(KernelSet& set) {
  KINDLING_VECTOR(set, "tanh", [](auto d, auto x) HWY_ATTR { return hyperbolicTangent(d, x); }, 6);
  KINDLING_MENDED(
      set, "sinh", [](auto d, auto x) HWY_ATTR { return hyperbolicSine(d, x); },
      [](auto x) { return std::sinh(x); }, 6);
  KINDLING_MENDED(
      set, "cosh", [](auto d, auto x) HWY_ATTR { return hyperbolicCosine(d, x); },
      [](auto x) { return std::cosh(x); }, 6);
  KINDLING_MENDED(
      set, "asinh", [](auto d, auto x) HWY_ATTR { return inverseSine(d, x); },
      [](auto x) { return std::asinh(x); }, 12);
  KINDLING_MENDED(
      set, "acosh", [](auto d, auto x) HWY_ATTR { return inverseCosine(d, x); },
      [](auto x) { return std::acosh(x); }, 10);
  KINDLING_MENDED(
      set, "atanh", [](auto d, auto x) HWY_ATTR { return inverseTangent(d, x); },
      [](auto x) { return std::atanh(x); }, 10);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addHyperbolic)
