// Powers of floating-point numbers.
#define KINDLING_KERNEL_FILE "kernels/powers.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// (2 atanh(s) - 2s - 2s^3 / 3) / s^5, in powers of s^2.
constexpr Fit<3, 7> kLogTail = {
    {0.23429334f, 0.28546637f, 0.4000016f},
    {0.13203951662978483, 0.13255966193912763, 0.15386795539129186, 0.1818178349163519, 0.22222222530633137,
     0.2857142857003404, 0.4000000000000241}};

// For a positive normal x. An exponent magnifies the error by up to 745, so this has ten bits to spare.
template <class D, class V>
HWY_INLINE Wide<V> wideLog(D d, V x) {
  const auto [exponent, excess] = logParts(d, x);
  const auto divisor = wideSum(hn::Set(d, 2), excess);
  const V inverse = hn::Div(hn::Set(d, 1), divisor.high);
  const V s = hn::Mul(excess, inverse);
  const V sLow = hn::Mul(hn::NegMulAdd(s, divisor.low, hn::NegMulAdd(s, divisor.high, excess)), inverse);

  const auto square = wideProduct(s, s);
  const auto cube = wideProduct(square.high, s);
  const V twoThirds = constant(d, 2.0 / 3);
  const auto cubic = wideProduct(cube.high, twoThirds);
  const V higher = hn::MulAdd(square.high, polynomial(d, square.high, kLogTail),
                              either(d, -1.9868216e-08f, 3.700743415417188e-17));
  const V shift = hn::MulAdd(sLow, hn::MulAdd(square.high, square.high, square.high), sLow);
  V low = hn::MulAdd(hn::MulAdd(square.low, s, cube.low), twoThirds, cubic.low);
  low = hn::MulAdd(exponent, logOfTwo(d).low, hn::MulAdd(shift, hn::Set(d, 2), low));

  const auto first = wideSum(hn::Mul(exponent, logOfTwo(d).high), hn::Add(s, s));
  const auto second = wideSum(first.high, cubic.high);
  return wideSum(second.high, hn::MulAdd(cube.high, higher, hn::Add(low, hn::Add(first.low, second.low))));
}

// (exp(r) - 1 - r - r^2 / 2) / r^3.
constexpr Fit<5, 10> kExpTail = {
    {0.00019910013f, 0.0013936029f, 0.00833328f, 0.04166645f, 0.16666667f},
    {2.092208761610682e-09, 2.5112777722673777e-08, 2.7557250776167036e-07, 2.7557232609051773e-06,
     2.480158735043724e-05, 0.00019841269898806773, 0.0013888888888872665, 0.008333333333315962,
     0.041666666666666685, 0.16666666666666685}};

// Only the last addition rounds by much, so a result that the type can hold comes out exactly.
template <class D, class V>
HWY_INLINE V wideExp(D d, Wide<V> x) {
  const V exponent = nearestWhole(d, x.high, std::numbers::log2e);
  const V r = hn::NegMulAdd(exponent, constant(d, std::numbers::ln2), x.high);
  const V rLow = hn::NegMulAdd(exponent, either(d, -1.9046542e-09f, 2.3190468138462996e-17), x.low);
  const auto quadratic = wideProduct(hn::Mul(r, constant(d, 0.5)), r);
  const auto first = wideSum(hn::Set(d, 1), r);
  const auto second = wideSum(first.high, quadratic.high);
  const V low = hn::MulAdd(hn::Mul(quadratic.high, hn::Add(r, r)), polynomial(d, r, kExpTail),
                           hn::Add(quadratic.low, hn::Add(first.low, second.low)));
  return scaled(d, hn::Add(second.high, hn::MulAdd(rLow, hn::Add(second.high, low), low)), exponent);
}

// Within 1.5 units in the last place.
template <class D, class V>
HWY_INLINE V power(D d, V base, V exponent) {
  const V zero = hn::Zero(d);
  const auto logarithm = wideLog(d, hn::Abs(base));
  const auto product = wideProduct(exponent, logarithm.high);
  V size = wideExp(d, Wide<V>{product.high, hn::MulAdd(exponent, logarithm.low, product.low)});
  size = onlyWhere(d, isPositiveNormal(d, hn::Abs(base)), size);
  size = hn::IfThenZeroElse(hn::And(hn::Eq(base, zero), hn::Gt(exponent, zero)), size);

  const V half = hn::Mul(exponent, constant(d, 0.5));
  const auto isWhole = hn::Eq(exponent, hn::Floor(exponent));
  const auto isOdd = hn::AndNot(hn::Eq(half, hn::Floor(half)), isWhole);
  return onlyWhere(d, hn::Or(isWhole, hn::Ge(base, zero)),
                   timesSignOf(d, size, hn::IfThenElseZero(isOdd, base)));
}

template <class D, class V>
HWY_INLINE V inverseSquare(D d, V x) {
  const V square = hn::Mul(x, x);
  return onlyWhere(d, isPositiveNormal(d, square), hn::Div(hn::Set(d, 1), square));
}

// Unlike rsqrt, a power takes no notice of the sign of a zero or an infinity.
template <class D, class V>
HWY_INLINE V inverseRoot(D d, V x) {
  const V base = hn::IfThenElse(hn::Eq(x, hn::Neg(hn::Inf(d))), hn::Inf(d), x);
  return hn::Abs(hn::Div(hn::Set(d, 1), hn::Sqrt(base)));
}

// NaN where the product has left the normal numbers.
template <class D, class V>
HWY_INLINE V timesRoot(D d, V x) {
  const V root = hn::Sqrt(x);
  // What rounding took from the root is put back.
  const V product =
      hn::MulAdd(x, root, hn::Mul(hn::Mul(root, constant(d, 0.5)), hn::NegMulAdd(root, root, x)));
  return onlyWhere(d, isPositiveNormal(d, product), product);
}

void addPowers(KernelSet& set) {
  KINDLING_MENDED(
      set, "pow", [](auto d, auto base, auto exponent) HWY_ATTR { return power(d, base, exponent); },
      [](auto base, auto exponent) { return std::pow(base, exponent); }, 24);

  // The exponents 3, 4, -2, -0.5, 1.5 and -1.5, each within 2 units in the last place.
  KINDLING_VECTOR(set, "cube", [](auto, auto x) HWY_ATTR { return hn::Mul(hn::Mul(x, x), x); });
  KINDLING_VECTOR(set, "fourthPower",
                  [](auto, auto x) HWY_ATTR { return hn::Mul(hn::Mul(x, x), hn::Mul(x, x)); });
  KINDLING_MENDED(
      set, "inverseSquare", [](auto d, auto x) HWY_ATTR { return inverseSquare(d, x); },
      [](auto x) { return std::pow(x, decltype(x){-2}); }, 3);
  KINDLING_VECTOR(set, "inverseRoot", [](auto d, auto x) HWY_ATTR { return inverseRoot(d, x); }, 4);
  KINDLING_MENDED(
      set, "cubedRoot",
      [](auto d, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Eq(x, hn::Zero(d)), timesRoot(d, x)); },
      [](auto x) { return std::pow(x, decltype(x){1.5}); }, 4);
  KINDLING_MENDED(
      set, "inverseCubedRoot",
      [](auto d, auto x) HWY_ATTR { return hn::Div(hn::Set(d, 1), timesRoot(d, x)); },
      [](auto x) { return std::pow(x, decltype(x){-1.5}); }, 5);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addPowers)
