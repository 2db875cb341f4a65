#define KINDLING_KERNEL_FILE "kernels/division.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// TypeScript refuses an integer divisor of zero beforehand. Should one get here, it must not trap, and nor
// must the one other case that does, the lowest value over -1.
template <class T>
bool mayTrap(T divisor) {
  return divisor == 0 || (std::is_signed_v<T> && divisor == static_cast<T>(-1));
}

template <class T>
T truncatedRemainder(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::fmod(a, b);
  } else {
    return mayTrap(b) ? T{0} : static_cast<T>(a % b);
  }
}

template <class T>
T truncatedQuotient(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::trunc(a / b);
  } else {
    return static_cast<T>(mayTrap(b) ? a * b : a / b);
  }
}

// Whether rounding toward zero went up.
template <class T>
bool wasRoundedUp(T rest, T divisor) {
  return rest != 0 && (rest > 0) != (divisor > 0);
}

template <class T>
T flooredRemainder(T a, T b) {
  const T rest = truncatedRemainder(a, b);
  return wasRoundedUp(rest, b) ? static_cast<T>(rest + b) : rest;
}

// It agrees with the remainder, which floor(a / b) does not: 1 / 0.1 rounds to 10, though 0.1 goes into 1
// nine times.
template <class T>
T flooredQuotient(T a, T b) {
  const T rest = truncatedRemainder(a, b);
  const T correction = wasRoundedUp(rest, b) ? 1 : 0;
  if constexpr (std::is_floating_point_v<T>) {
    if (b == 0) return a / b;
    const T quotient = std::nearbyint((a - rest) / b) - correction;
    return quotient == 0 ? std::copysign(T{0}, a / b) : quotient;
  } else {
    return static_cast<T>(truncatedQuotient(a, b) - correction);
  }
}

// The same three for vectors, with the same bits. While the type can hold every whole number up to the
// quotient, rounding makes that at most one too large, and the multiply-add is exact.
template <class D, class V>
HWY_INLINE V truncatedRemainder(D d, V a, V b) {
  const V quotient = hn::Trunc(hn::Abs(hn::Div(a, b)));
  const V rest = hn::NegMulAdd(quotient, hn::Abs(b), hn::Abs(a));
  const V size = hn::Add(rest, hn::IfThenElseZero(hn::Lt(rest, hn::Zero(d)), hn::Abs(b)));
  return onlyWhere(d, hn::Lt(quotient, either(d, 0x1p24f, 0x1p53)), hn::CopySign(size, a));
}

template <class D, class V>
HWY_INLINE auto wasRoundedUp(D d, V rest, V divisor) {
  return hn::Lt(timesSignOf(d, rest, divisor), hn::Zero(d));
}

template <class D, class V>
HWY_INLINE V flooredRemainder(D d, V a, V b) {
  const V rest = truncatedRemainder(d, a, b);
  return hn::IfThenElse(wasRoundedUp(d, rest, b), hn::Add(rest, b), rest);
}

template <class D, class V>
HWY_INLINE V flooredQuotient(D d, V a, V b) {
  const V rest = truncatedRemainder(d, a, b);
  const V correction = hn::IfThenElseZero(wasRoundedUp(d, rest, b), hn::Set(d, 1));
  return hn::CopySign(hn::Sub(hn::Round(hn::Div(hn::Sub(a, rest), b)), correction), hn::Xor(a, b));
}

void addDivision(KernelSet& set) {
  KINDLING_VECTOR(set, "div", [](auto, auto a, auto b) HWY_ATTR { return hn::Div(a, b); }, 2);
  KINDLING_SCALAR(set, Integers(), "fmod", [](auto a, auto b) { return truncatedRemainder(a, b); }, 50);
  KINDLING_SCALAR(set, Integers(), "remainder", [](auto a, auto b) { return flooredRemainder(a, b); }, 50);
  KINDLING_SCALAR(set, Numbers(), "truncDivide", [](auto a, auto b) { return truncatedQuotient(a, b); }, 20);
  KINDLING_SCALAR(set, Integers(), "floorDivide", [](auto a, auto b) { return flooredQuotient(a, b); }, 60);

  KINDLING_MENDED(
      set, "fmod", [](auto d, auto a, auto b) HWY_ATTR { return truncatedRemainder(d, a, b); },
      [](auto a, auto b) { return truncatedRemainder(a, b); }, 4);
  KINDLING_MENDED(
      set, "remainder", [](auto d, auto a, auto b) HWY_ATTR { return flooredRemainder(d, a, b); },
      [](auto a, auto b) { return flooredRemainder(a, b); }, 4);
  KINDLING_MENDED(
      set, "floorDivide", [](auto d, auto a, auto b) HWY_ATTR { return flooredQuotient(d, a, b); },
      [](auto a, auto b) { return flooredQuotient(a, b); }, 6);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addDivision)
