// Highway's functions are within 4 units in the last place, over the ranges given here.
#define KINDLING_KERNEL_FILE "kernels/trigonometry.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Highway allows up to 39,000, but loses relative accuracy beside the zeros well before that.
template <class D, class V>
HWY_INLINE auto isModerateAngle(D d, V x) {
  return hn::Le(hn::Abs(x), hn::Set(d, 100));
}

// Keeps the sign of a zero, and a subnormal's value, for functions whose slope at 0 is 1.
template <class D, class V>
HWY_INLINE V nearIdentity(D d, V x, V result) {
  return hn::IfThenElse(hn::Lt(hn::Abs(x), either(d, 1e-5f, 1e-10)), x, result);
}

void addTrigonometry(KernelSet& set) {
  defineVector(
      set, "sin",
      [](auto d, auto x) HWY_ATTR {
        return within(d, isModerateAngle(d, x), x, nearIdentity(d, x, hn::Sin(d, x)),
                      [](auto lane) { return std::sin(lane); });
      },
      6);
  defineVector(
      set, "cos",
      [](auto d, auto x) HWY_ATTR {
        return within(d, isModerateAngle(d, x), x, hn::Cos(d, x), [](auto lane) { return std::cos(lane); });
      },
      6);
  defineVector(
      set, "tanh",
      [](auto d, auto x)
          HWY_ATTR { return hn::IfThenElse(hn::Eq(x, x), nearIdentity(d, x, hn::Tanh(d, x)), x); },
      8);
  defineVector(
      set, "asin",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Lt(hn::Abs(x), hn::Set(d, 1)), x, hn::Asin(d, x),
                      [](auto lane) { return std::asin(lane); });
      },
      8);
  defineVector(
      set, "acos",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Lt(hn::Abs(x), hn::Set(d, 1)), x, hn::Acos(d, x),
                      [](auto lane) { return std::acos(lane); });
      },
      8);
  defineVector(
      set, "atan",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Le(hn::Abs(x), either(d, 1e30f, 1e300)), x, hn::Atan(d, x),
                      [](auto lane) { return std::atan(lane); });
      },
      8);

  defineScalar(set, Floats(), "tan", [](auto x) { return std::tan(x); }, 80);
  defineScalar(set, Floats(), "sinh", [](auto x) { return std::sinh(x); }, 80);
  defineScalar(set, Floats(), "cosh", [](auto x) { return std::cosh(x); }, 80);
  defineScalar(set, Floats(), "asinh", [](auto x) { return std::asinh(x); }, 80);
  defineScalar(set, Floats(), "acosh", [](auto x) { return std::acosh(x); }, 80);
  defineScalar(set, Floats(), "atanh", [](auto x) { return std::atanh(x); }, 80);
  defineScalar(set, Floats(), "atan2", [](auto y, auto x) { return std::atan2(y, x); }, 100);
  defineScalar(set, Floats(), "hypot", [](auto a, auto b) { return std::hypot(a, b); }, 40);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addTrigonometry)
