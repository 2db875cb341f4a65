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
  KINDLING_VECTOR(set, "add", [](auto, auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
  KINDLING_VECTOR(set, "sub", [](auto, auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
  KINDLING_VECTOR(set, "mul", [](auto, auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
  KINDLING_VECTOR(set, "neg", [](auto, auto x) HWY_ATTR { return hn::Neg(x); });
  KINDLING_VECTOR(set, "abs", [](auto, auto x) HWY_ATTR { return hn::Abs(x); });
  KINDLING_VECTOR(set, "sqrt", [](auto, auto x) HWY_ATTR { return hn::Sqrt(x); }, 3);
  KINDLING_VECTOR(
      set, "rsqrt", [](auto d, auto x) HWY_ATTR { return hn::Div(hn::Set(d, 1), hn::Sqrt(x)); }, 4);
  KINDLING_VECTOR(set, "relu",
                  [](auto d, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Lt(x, hn::Zero(d)), x); });

  KINDLING_SCALAR(set, Bits(), "add", [](auto a, auto b) { return a + b; });
  KINDLING_SCALAR(set, Integers(), "sub", [](auto a, auto b) { return a - b; });
  KINDLING_SCALAR(set, Bits(), "mul", [](auto a, auto b) { return a * b; });
  KINDLING_SCALAR(set, Integers(), "neg", [](auto x) { return -x; });
  KINDLING_SCALAR(set, Integers(), "abs", [](auto x) { return x > 0 ? +x : -x; });
  KINDLING_SCALAR(set, Integers(), "relu", [](auto x) { return x > 0 ? +x : 0; });

  KINDLING_SCALAR(set, Ordered(), "addScaled", [](auto a, auto b, auto scale) { return a + b * scale; });
  // Counted from the nearer end, so that weights of 0 and 1 give the ends exactly.
  KINDLING_SCALAR(set, Floats(), "lerp", [](auto start, auto end, auto weight) {
    return std::abs(weight) < 0.5f ? start + weight * (end - start) : end - (end - start) * (1 - weight);
  });
  KINDLING_SCALAR(set, Integers(), "pow", [](auto a, auto b) { return integerPower(a, b); }, 30);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addArithmetic)
