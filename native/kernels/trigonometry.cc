// Highway's functions are within 4 units in the last place, over the ranges given here.
#define KINDLING_KERNEL_FILE "kernels/trigonometry.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>
#include <numbers>

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"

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

// (tan(r) - r) / r^3 in powers of r^2, for |r| up to a little over pi / 4.
constexpr Fit<7, 14> kTan = {
    {0.004516161f, -0.00019416053f, 0.011060116f, 0.021195188f, 0.054076944f, 0.1333251f, 0.33333355f},
    {2.2011325926077027e-05, -4.97075731480136e-05, 9.851372557367231e-05, -3.6376328769893205e-05,
     0.00014371334038937883, 0.00021883693780120326, 0.0005962866049340263, 0.0014544621412997372,
     0.0035923387766255677, 0.008863213529637395, 0.0218694900193836, 0.05396825390902166,
     0.13333333333452985, 0.3333333333333248}};

// An angle as a whole number of quarter turns, and the rest.
template <class V>
struct Turns {
  V quarters;
  Wide<V> rest;
};

template <class D, class V>
HWY_INLINE auto canBeTurned(D d, V x) {
  return hn::Lt(hn::Abs(x), either(d, 5e4f, 1e9));
}

// It needs a fused multiply-add.
template <class D, class V>
HWY_INLINE Turns<V> turnsOf(D d, V size) {
  const V quarters = hn::Round(hn::Mul(size, constant(d, 2 / std::numbers::pi)));
  // pi / 2 is taken off in three parts, of which the first leaves an exact difference.
  const V rough = hn::NegMulAdd(quarters, constant(d, std::numbers::pi / 2), size);
  const auto second = wideProduct(quarters, either(d, 4.371139e-08f, -6.123233995736766e-17));
  const auto [rest, lost] = wideSum(rough, second.high);
  return {quarters,
          {rest, hn::MulAdd(quarters, either(d, 1.7151245e-15f, 1.4973849048591698e-33),
                            hn::Add(lost, second.low))}};
}

// The sine, or the cosine, given its value for the lanes with moderate angles.
template <bool kIsCosine, class D, class V>
HWY_INLINE V sinusoid(D d, V x, V moderate) {
  auto isKnown = isModerateAngle(d, x);
#if HWY_NATIVE_FMA && !defined(__CUDACC_RTC__)
  if (HWY_LIKELY(hn::AllTrue(d, isKnown))) return moderate;
  const auto [quarters, rest] = turnsOf(d, hn::Abs(x));
  const V angle = hn::Add(rest.high, rest.low), ahead = hn::Add(quarters, hn::Set(d, kIsCosine));
  const V halves = hn::Mul(ahead, constant(d, 0.5)), turns = hn::Mul(ahead, constant(d, 0.25));
  const V size = hn::IfThenElse(hn::Eq(halves, hn::Floor(halves)), hn::Sin(d, angle), hn::Cos(d, angle));
  const V far =
      hn::IfThenElse(hn::Lt(hn::Sub(turns, hn::Floor(turns)), constant(d, 0.5)), size, hn::Neg(size));
  moderate = hn::IfThenElse(isKnown, moderate, kIsCosine ? far : timesSignOf(d, far, x));
  isKnown = canBeTurned(d, x);
#endif
  return within(d, isKnown, x, moderate,
                [](auto lane) { return kIsCosine ? std::cos(lane) : std::sin(lane); });
}

// Within 3 units in the last place.
template <class D, class V>
HWY_INLINE V tangent(D d, V x) {
  const auto [quarters, parts] = turnsOf(d, hn::Abs(x));
  const auto [rest, low] = parts;
  const V square = hn::Mul(rest, rest);
  const V near = hn::Add(
      rest, hn::MulAdd(hn::Mul(square, rest), polynomial(d, square, kTan), hn::MulAdd(low, square, low)));
  const V halves = hn::Mul(quarters, constant(d, 0.5));
  const V result = hn::IfThenElse(hn::Eq(halves, hn::Floor(halves)), near, hn::Div(hn::Set(d, -1), near));
  return onlyWhere(d, canBeTurned(d, x), timesSignOf(d, result, x));
}

// (atan(t) - t) / t^3 in powers of t^2, for |t| up to 1/2.
constexpr Fit<5, 12> kAtan = {
    {-0.05123633f, 0.101542935f, -0.1417373f, 0.1999411f, -0.3333323f},
    {0.010101588782760568, -0.027411726159075105, 0.04184954881672886, -0.051214105062058445,
     0.05858153450023236, -0.06663787051838249, 0.07692071354135033, -0.09090896060820144,
     0.11111110651194149, -0.142857142761554, 0.19999999999899848, -0.33333333333332965}};

// Within 2 units in the last place. The angle is a number of eighths of a turn, and a small arc tangent.
template <class D, class V>
HWY_INLINE V angleOf(D d, V y, V x) {
  const auto steep = hn::Gt(hn::Abs(y), hn::Abs(x));
  const V larger = hn::IfThenElse(steep, hn::Abs(y), hn::Abs(x));
  const V smaller = hn::IfThenElse(steep, hn::Abs(x), hn::Abs(y));
  const auto diagonal = hn::Gt(hn::Add(smaller, smaller), larger);
  const V t = hn::Div(hn::Sub(smaller, hn::IfThenElseZero(diagonal, larger)),
                      hn::Add(larger, hn::IfThenElseZero(diagonal, smaller)));
  const V square = hn::Mul(t, t);
  V arc = hn::MulAdd(hn::Mul(square, t), polynomial(d, square, kAtan), t);
  V eighths = hn::IfThenElseZero(diagonal, hn::Set(d, 1));

  const auto behind = hn::Lt(x, hn::Zero(d));
  eighths = hn::IfThenElse(steep, hn::Sub(hn::Set(d, 2), eighths), eighths);
  eighths = hn::IfThenElse(behind, hn::Sub(hn::Set(d, 4), eighths), eighths);
  arc = hn::IfThenElse(hn::Xor(steep, behind), hn::Neg(arc), arc);
  const V angle = hn::MulAdd(eighths, constant(d, std::numbers::pi / 4),
                             hn::MulAdd(eighths, either(d, -2.1855694e-08f, 3.061616997868383e-17), arc));
  return onlyWhere(d, hn::Lt(larger, either(d, 1e38f, 1e307)), hn::CopySign(angle, y));
}

// Within 1 unit in the last place, and exact where the answer can be. A step of Newton's method makes up for
// the rounding of the squares.
template <class D, class V>
HWY_INLINE V hypotenuse(D d, V a, V b) {
  const auto ordered = hn::Gt(hn::Abs(a), hn::Abs(b));
  const V larger = hn::Abs(hn::IfThenElse(ordered, a, b));
  const V smaller = hn::IfThenElse(ordered, b, a);
  const auto first = wideProduct(larger, larger), second = wideProduct(smaller, smaller);
  const auto [sum, lost] = wideSum(first.high, second.high);
  const V root = hn::Sqrt(sum);
  const V missing = hn::Add(hn::NegMulAdd(root, root, sum), hn::Add(lost, hn::Add(first.low, second.low)));
  const V result = hn::Add(root, hn::Div(missing, hn::Add(root, root)));
  return hn::IfThenZeroElse(hn::Eq(hn::Add(larger, hn::Abs(smaller)), hn::Zero(d)),
                            onlyWhere(d, hn::Gt(larger, either(d, 0x1p-45f, 0x1p-450)), result));
}

void addTrigonometry(KernelSet& set) {
  KINDLING_VECTOR(
      set, "sin",
      [](auto d, auto x) HWY_ATTR { return sinusoid<false>(d, x, nearIdentity(d, x, hn::Sin(d, x))); }, 6);
  KINDLING_VECTOR(set, "cos", [](auto d, auto x) HWY_ATTR { return sinusoid<true>(d, x, hn::Cos(d, x)); }, 6);
  KINDLING_VECTOR(
      set, "asin",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Lt(hn::Abs(x), hn::Set(d, 1)), x, hn::Asin(d, x),
                      [](auto lane) { return std::asin(lane); });
      },
      8);
  KINDLING_VECTOR(
      set, "acos",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Lt(hn::Abs(x), hn::Set(d, 1)), x, hn::Acos(d, x),
                      [](auto lane) { return std::acos(lane); });
      },
      8);
  KINDLING_VECTOR(
      set, "atan",
      [](auto d, auto x) HWY_ATTR {
        return within(d, hn::Le(hn::Abs(x), either(d, 1e30f, 1e300)), x, hn::Atan(d, x),
                      [](auto lane) { return std::atan(lane); });
      },
      8);

  KINDLING_MENDED(
      set, "tan", [](auto d, auto x) HWY_ATTR { return tangent(d, x); }, [](auto x) { return std::tan(x); },
      8);
  KINDLING_MENDED(
      set, "atan2", [](auto d, auto y, auto x) HWY_ATTR { return angleOf(d, y, x); },
      [](auto y, auto x) { return std::atan2(y, x); }, 10);
  KINDLING_MENDED(
      set, "hypot", [](auto d, auto a, auto b) HWY_ATTR { return hypotenuse(d, a, b); },
      [](auto a, auto b) { return std::hypot(a, b); }, 6);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addTrigonometry)
