// What the kernels use of the standard library, which NVRTC does not have.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using size_t = decltype(sizeof 0);

#define INFINITY (std::numeric_limits<float>::infinity())
#define M_PI (std::numbers::pi)

inline double lgamma_r(double x, int*) { return lgamma(x); }

namespace std {

using ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::copysign, ::cos, ::cosh, ::erf, ::erfc,
    ::exp, ::expm1, ::fmod, ::hypot, ::log, ::log10, ::log1p, ::log2, ::nearbyint, ::pow, ::sin, ::sinh,
    ::sqrt, ::tan, ::trunc;

namespace numbers {
constexpr double ln2 = 0.6931471805599453, log2e = 1.4426950408889634, log10e = 0.4342944819032518,
                 pi = 3.141592653589793, sqrt2 = 1.4142135623730951;
}

template <class A, class B>
constexpr bool is_same_v = false;
template <class T>
constexpr bool is_same_v<T, T> = true;
template <class T>
constexpr bool is_floating_point_v = is_same_v<T, float> || is_same_v<T, double>;
template <class T>
constexpr bool is_integral_v = requires(T value) { value % value; };
template <class T>
constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
template <class T>
constexpr bool is_signed_v = T(-1) < T(0);

template <bool kIsFirst, class First, class Second>
struct conditional {
  using type = First;
};
template <class First, class Second>
struct conditional<false, First, Second> {
  using type = Second;
};
template <bool kIsFirst, class First, class Second>
using conditional_t = typename conditional<kIsFirst, First, Second>::type;

template <class T>
T withoutConst(T*);
template <class T>
T withoutConst(const T*);
template <class T>
using remove_const_t = decltype(withoutConst(static_cast<T*>(nullptr)));

// Unlike the standard's, it takes floating types too.
template <class T>
using make_unsigned_t =
    conditional_t<sizeof(T) == 1, uint8_t,
                  conditional_t<sizeof(T) == 2, uint16_t, conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

template <class To, class From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

template <class T>
struct numeric_limits {
  static constexpr bool has_infinity = is_floating_point_v<T>;
  static constexpr int digits = is_same_v<T, float>    ? 24
                                : is_same_v<T, double> ? 53
                                                       : 8 * sizeof(T) - is_signed_v<T>;

  static constexpr T max() {
    if constexpr (has_infinity)
      return T(digits == 24 ? 0x1.fffffep127 : 0x1.fffffffffffffp1023);
    else
      return T(~0ull >> (64 - digits));
  }
  static constexpr T lowest() { return has_infinity ? -max() : is_signed_v<T> ? -max() - 1 : 0; }
  static constexpr T min() {
    if constexpr (has_infinity)
      return T(digits == 24 ? 0x1p-126 : 0x1p-1022);
    else
      return lowest();
  }
  static T infinity() { return T(bit_cast<float>(0x7f800000)); }
  static T quiet_NaN() { return T(bit_cast<float>(0x7fc00000)); }
};

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamp(T value, T lowest, T highest) {
  return min(max(value, lowest), highest);
}

template <class T>
T abs(T x) {
  return fabs(x);
}
template <class T>
bool isnan(T x) {
  return x != x;
}
template <class T>
bool isinf(T x) {
  return abs(x) == INFINITY;
}
template <class T>
bool isfinite(T x) {
  return abs(x) < INFINITY;
}

}  // namespace std
