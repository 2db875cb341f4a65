// Highway with vectors of one lane, so that the CPU's formulas compile as they are. A thread's number is a
// vector, and a bool is a mask.
#pragma once

#define HWY_NAMESPACE cuda
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)
#define HWY_ATTR
#define HWY_INLINE __forceinline__
#define HWY_RESTRICT
#define HWY_LIKELY(condition) (condition)
#define HWY_UNROLL(count) _Pragma("unroll")

namespace hwy::cuda {

template <class T>
struct ScalableTag {
  using Lane = T;
};
template <class D>
using TFromD = typename D::Lane;
template <class D>
using Vec = TFromD<D>;
template <class D>
using Mask = bool;
template <class D>
using RebindToUnsigned = ScalableTag<std::make_unsigned_t<TFromD<D>>>;

constexpr size_t Lanes(auto) { return 1; }
constexpr size_t MaxLanes(auto) { return 1; }

template <class D>
Vec<D> Set(D, Vec<D> value) {
  return value;
}
auto Zero(auto d) { return Set(d, 0); }
auto SignBit(auto d) { return Set(d, -0.0f); }
auto Inf(auto d) { return Set(d, INFINITY); }
auto NaN(auto d) { return Set(d, std::numeric_limits<float>::quiet_NaN()); }
auto BitCast(auto d, auto x) { return std::bit_cast<Vec<decltype(d)>>(x); }
void StoreU(auto x, auto, auto* place) { *place = x; }

auto Neg(auto x) { return -x; }
auto Abs(auto x) { return fabs(x); }
auto Sqrt(auto x) { return sqrt(x); }
auto Floor(auto x) { return floor(x); }
auto Ceil(auto x) { return ceil(x); }
auto Trunc(auto x) { return trunc(x); }
auto Round(auto x) { return nearbyint(x); }
auto IsNaN(auto x) { return x != x; }
auto GetLane(auto x) { return x; }

auto Add(auto a, auto b) { return a + b; }
auto Sub(auto a, auto b) { return a - b; }
auto Mul(auto a, auto b) { return a * b; }
auto Div(auto a, auto b) { return a / b; }
auto Min(auto a, auto b) { return a < b ? a : b; }
auto Max(auto a, auto b) { return a > b ? a : b; }
auto CopySign(auto a, auto b) { return copysign(a, b); }
auto Eq(auto a, auto b) { return a == b; }
auto Lt(auto a, auto b) { return a < b; }
auto Le(auto a, auto b) { return a <= b; }
auto Gt(auto a, auto b) { return a > b; }
auto Ge(auto a, auto b) { return a >= b; }

auto Exp(auto, auto x) { return exp(x); }
auto Expm1(auto, auto x) { return expm1(x); }
auto Log(auto, auto x) { return log(x); }
auto Log1p(auto, auto x) { return log1p(x); }
auto Sin(auto, auto x) { return sin(x); }
auto Cos(auto, auto x) { return cos(x); }
auto Asin(auto, auto x) { return asin(x); }
auto Acos(auto, auto x) { return acos(x); }
auto Atan(auto, auto x) { return atan(x); }
auto AllTrue(auto, auto x) { return x; }
auto AllFalse(auto, auto x) { return !x; }
auto MinOfLanes(auto, auto x) { return x; }
auto MaxOfLanes(auto, auto x) { return x; }
auto LoadU(auto, auto x) { return *x; }

auto MulAdd(auto a, auto b, auto c) { return fma(a, b, c); }
auto MulSub(auto a, auto b, auto c) { return fma(a, b, -c); }
auto NegMulAdd(auto a, auto b, auto c) { return fma(-a, b, c); }

auto IfThenElse(bool mask, auto a, auto b) { return mask ? a : b; }
auto IfThenElseZero(bool mask, auto x) { return mask ? x : 0; }
auto IfThenZeroElse(bool mask, auto x) { return mask ? 0 : x; }

template <int kBits>
auto ShiftLeft(auto x) {
  return x << kBits;
}
template <int kBits>
auto ShiftRight(auto x) {
  return x >> kBits;
}

// For masks, and for the bits of numbers.
template <class V, class Bits = std::make_unsigned_t<V>>
V combineBits(V a, V b, auto combine) {
  if constexpr (std::is_same_v<V, bool>)
    return combine(a, b) & 1;
  else
    return std::bit_cast<V>(combine(std::bit_cast<Bits>(a), std::bit_cast<Bits>(b)));
}
auto And(auto a, auto b) {
  return combineBits(a, b, [](auto x, auto y) { return x & y; });
}
auto Or(auto a, auto b) {
  return combineBits(a, b, [](auto x, auto y) { return x | y; });
}
auto Xor(auto a, auto b) {
  return combineBits(a, b, [](auto x, auto y) { return x ^ y; });
}
auto AndNot(auto a, auto b) {
  return combineBits(a, b, [](auto x, auto y) { return ~x & y; });
}

}  // namespace hwy::cuda
