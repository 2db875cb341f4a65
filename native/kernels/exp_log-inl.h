// The steps of exp and log, for the functions that are built on them. Include approximation-inl.h first.
#if defined(KINDLING_EXP_LOG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_EXP_LOG_INL
#undef KINDLING_EXP_LOG_INL
#else
#define KINDLING_EXP_LOG_INL
#endif

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class D>
constexpr int kFractionBits = std::numeric_limits<hn::TFromD<D>>::digits - 1;

// log(2) in two parts. The first is so short that its product with any exponent is exact.
template <class D>
HWY_INLINE Wide<hn::Vec<D>> logOfTwo(D d) {
  return {either(d, 0x1.62ep-1f, 0x1.62e42fefa4p-1), either(d, 3.1946185e-05f, -1.7239444525614835e-13)};
}

// Adding this rounds a small number to a whole one, and leaves that in the lowest bits, biased as an
// exponent.
template <class D>
HWY_INLINE hn::Vec<D> rounder(D d) {
  return either(d, 0x1.8p23f + 127, 0x1.8p52 + 1023);
}

// The whole number nearest to x * factor. A product past 2^22 only keeps its sign and rough size.
template <class D, class V>
HWY_INLINE V nearestWhole(D d, V x, double factor) {
  return hn::Sub(hn::MulAdd(x, constant(d, factor), rounder(d)), rounder(d));
}

// For the exponent of a normal number.
template <class D, class V>
HWY_INLINE V powerOfTwo(D d, V exponent) {
  const auto bits = hn::BitCast(hn::RebindToUnsigned<D>(), hn::Add(exponent, rounder(d)));
  return hn::BitCast(d, hn::ShiftLeft<kFractionBits<D>>(bits));
}

// value * 2^exponent, rounded once, for a value from 2^-8 to 2. Where the exponent alone makes that zero or
// infinite, the value is ignored.
template <class D, class V>
HWY_INLINE V scaled(D d, V value, V exponent) {
  if (HWY_LIKELY(hn::AllTrue(d, hn::Le(hn::Abs(exponent), either(d, 126, 1022))))) {
    return hn::Mul(value, powerOfTwo(d, exponent));
  }
  const V half = nearestWhole(d, exponent, 0.5);
  const V result = hn::Mul(hn::Mul(value, powerOfTwo(d, half)), powerOfTwo(d, hn::Sub(exponent, half)));
  const V limit = either(d, 152, 1077);
  return hn::IfThenZeroElse(hn::Lt(exponent, hn::Neg(limit)),
                            hn::IfThenElse(hn::Gt(exponent, limit), hn::Inf(d), result));
}

// (exp(r) - 1 - r) / r^2.
constexpr Fit<5, 10> kExp = {
    {0.0013941391f, 0.008366941f, 0.04166635f, 0.1666654f, 0.5f},
    {2.5109465631362592e-08, 2.7626728295993356e-07, 2.755724300790066e-06, 2.480150345293597e-05,
     0.00019841269887295953, 0.0013888888933195533, 0.008333333333321175, 0.041666666666571116,
     0.16666666666666677, 0.5000000000000006}};

// exp(r) - 1, for |r| up to log(2) / 2.
template <class D, class V>
HWY_INLINE V smallExpm1(D d, V r) {
  return hn::MulAdd(hn::Mul(r, r), polynomial(d, r, kExp), r);
}

// x is exponent * log(2) + rest.
template <class V>
struct ExpParts {
  V exponent, rest;
};

template <class D, class V>
HWY_INLINE ExpParts<V> expParts(D d, V x) {
  const V exponent = nearestWhole(d, x, std::numbers::log2e);
  return {exponent, hn::NegMulAdd(exponent, logOfTwo(d).low, hn::NegMulAdd(exponent, logOfTwo(d).high, x))};
}

// Within 1.5 units in the last place, for every x.
template <class D, class V>
HWY_INLINE V exponential(D d, V x) {
  const auto [exponent, rest] = expParts(d, x);
  return scaled(d, hn::Add(smallExpm1(d, rest), hn::Set(d, 1)), exponent);
}

// exp(x) - 1, for x from 0 to 88 in float32 and to 709 in float64.
template <class D, class V>
HWY_INLINE V positiveExpm1(D d, V x) {
  const auto [exponent, rest] = expParts(d, x);
  const V power = powerOfTwo(d, exponent);
  return hn::MulAdd(power, smallExpm1(d, rest), hn::Sub(power, hn::Set(d, 1)));
}

template <class D, class V>
HWY_INLINE auto isPositiveNormal(D d, V x) {
  using Limits = std::numeric_limits<hn::TFromD<D>>;
  return isBetween(x, hn::Set(d, Limits::min()), hn::Set(d, Limits::max()));
}

// x is 2^exponent * (1 + excess), with 1 + excess between sqrt(1/2) and sqrt(2).
template <class V>
struct LogParts {
  V exponent, excess;
};

// For a positive normal x.
template <class D, class V>
HWY_INLINE LogParts<V> logParts(D d, V x) {
  const hn::RebindToUnsigned<D> bits;
  const V one = hn::Set(d, 1);
  const auto lift = hn::Sub(hn::BitCast(bits, one), hn::BitCast(bits, constant(d, std::numbers::sqrt2 / 2)));
  const auto biased = hn::ShiftRight<kFractionBits<D>>(hn::Add(hn::BitCast(bits, x), lift));
  const auto fraction =
      hn::Sub(hn::Add(hn::BitCast(bits, x), hn::BitCast(bits, one)), hn::ShiftLeft<kFractionBits<D>>(biased));
  return {hn::Sub(hn::Or(hn::BitCast(d, biased), either(d, 0x1.8p23f, 0x1.8p52)), rounder(d)),
          hn::Sub(hn::BitCast(d, fraction), one)};
}

// (2 atanh(s) - 2s) / s^3, in powers of s^2.
constexpr Fit<3, 7> kLog = {
    {0.2987897f, 0.39977247f, 0.6666678f},
    {0.1480075892664214, 0.15313573208427564, 0.18183582981355673, 0.22222198210343577, 0.285714287460272,
     0.39999999999397284, 0.6666666666666737}};

// log(1 + excess) - excess. The logarithm is 2 atanh(s), for s = excess / (2 + excess).
template <class D, class V>
HWY_INLINE V logBend(D d, V excess) {
  const V s = hn::Div(excess, hn::Add(excess, hn::Set(d, 2)));
  const V square = hn::Mul(s, s);
  return hn::Mul(s, hn::MulSub(square, polynomial(d, square, kLog), excess));
}

// The logarithm of what was taken apart, plus a small whole number.
template <class D, class V>
HWY_INLINE V logFrom(D d, LogParts<V> parts, V offset) {
  const V small =
      hn::Add(hn::MulAdd(parts.exponent, logOfTwo(d).low, logBend(d, parts.excess)), parts.excess);
  return hn::Add(hn::MulAdd(parts.exponent, logOfTwo(d).high, offset), small);
}

// log(1 + x), for x from 0 to 2^126.
template <class D, class V>
HWY_INLINE V positiveLog1p(D d, V x) {
  const auto [sum, lost] = wideSum(hn::Set(d, 1), x);
  const auto [exponent, excess] = logParts(d, sum);
  return logFrom(d, LogParts<V>{exponent, hn::MulAdd(lost, powerOfTwo(d, hn::Neg(exponent)), excess)},
                 hn::Zero(d));
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
