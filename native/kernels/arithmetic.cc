#define KINDLING_KERNEL_FILE "kernels/arithmetic.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class T>
T integerPower(T base, T exponent) {
  if constexpr (std::is_signed_v<T>) {
    if (exponent < 0) return base == 1 || (base == -1 && exponent % 2 == 0) ? 1 : base == -1 ? -1 : 0;
  }
  T result = 1;
  for (; exponent != 0; exponent /= 2, base = static_cast<T>(base * base)) {
    if (exponent % 2 != 0) result = static_cast<T>(result * base);
  }
  return result;
}

void addArithmetic(KernelSet& set) {
  defineVector(set, "add", [](auto, auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
  defineVector(set, "sub", [](auto, auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
  defineVector(set, "mul", [](auto, auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
  defineVector(set, "neg", [](auto, auto x) HWY_ATTR { return hn::Neg(x); });
  defineVector(set, "abs", [](auto, auto x) HWY_ATTR { return hn::Abs(x); });
  defineVector(set, "sqrt", [](auto, auto x) HWY_ATTR { return hn::Sqrt(x); }, 3);
  defineVector(set, "rsqrt", [](auto d, auto x) HWY_ATTR { return hn::Div(hn::Set(d, 1), hn::Sqrt(x)); }, 4);
  defineVector(set, "relu",
               [](auto d, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Lt(x, hn::Zero(d)), x); });

  defineScalar(set, Bits(), "add", [](auto a, auto b) { return a + b; });
  defineScalar(set, Integers(), "sub", [](auto a, auto b) { return a - b; });
  defineScalar(set, Bits(), "mul", [](auto a, auto b) { return a * b; });
  defineScalar(set, Integers(), "neg", [](auto x) { return -x; });
  defineScalar(set, Integers(), "abs", [](auto x) { return x > 0 ? +x : -x; });
  defineScalar(set, Integers(), "relu", [](auto x) { return x > 0 ? +x : 0; });

  defineScalar(set, Ordered(), "addScaled", [](auto a, auto b, auto scale) { return a + b * scale; });
  // Counted from the nearer end, so that weights of 0 and 1 give the ends exactly.
  defineScalar(set, Floats(), "lerp", [](auto start, auto end, auto weight) {
    return std::abs(weight) < 0.5f ? start + weight * (end - start) : end - (end - start) * (1 - weight);
  });
  defineScalar(set, Integers(), "pow", [](auto a, auto b) { return integerPower(a, b); }, 30);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addArithmetic)
