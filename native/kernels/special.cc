// The error functions and the logarithm of the gamma function.
#define KINDLING_KERNEL_FILE "kernels/special.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// erf(x) / x - 1 in powers of x^2, for |x| up to 1.
constexpr Fit<7, 12> kErf = {
    {7.8824974e-05f, -0.0008018855f, 0.005189312f, -0.026854329f, 0.11283597f, -0.37612626f, 0.12837917f},
    {-7.798543850549947e-10, 1.3721520406351094e-08, -1.6208829856810202e-07, 1.6447471190594618e-06,
     -1.4924740785377576e-05, 0.00012055295112667001, -0.0008548325982543225, 0.005223977607269946,
     -0.026866170643256995, 0.1128379167094513, -0.37612638903183543, 0.12837916709551256}};
// log(erfc(1 + t)), up to where erf rounds to 1. Only its effect on erf is accurate.
constexpr Fit<7, 18> kErfTail = {
    {0.0001760308f, -0.001793253f, 0.009850986f, -0.041479938f, -0.84312284f, -2.6389666f, -1.8496056f},
    {-4.712704040524922e-12, 1.1608845772889834e-10, -1.2882815055016702e-09, 8.344858437699151e-09,
     -3.27426181775801e-08, 5.632306192568944e-08, 2.0797027306789442e-07, -2.1362454036901582e-06,
     9.675671451841976e-06, -2.72020919394209e-05, 2.629795527955725e-05, 0.0002373158375956697,
     -0.0019779010673002693, 0.010033825155395384, -0.04156109802284198, -0.8431072563595207,
     -2.638967514234774, -1.8496055099332482}};

// Within 2 units in the last place.
template <class D, class V>
HWY_INLINE V errorFunction(D d, V x) {
  const V one = hn::Set(d, 1);
  const V size = hn::Abs(x);
  const V near = hn::MulAdd(size, polynomial(d, hn::Mul(x, x), kErf), size);
  const V t = hn::Sub(hn::Min(size, either(d, 4, 6)), one);
  const V far = hn::Sub(one, exponential(d, polynomial(d, t, kErfTail)));
  return hn::CopySign(hn::IfThenElse(hn::Ge(size, one), far, near), x);
}

// With v = x / (x + 3), erfc(x) is exp(-x^2) * (1 + v * P(v - 1/2)) / (1 + 2x), from 0 to its underflow.
constexpr Fit<10, 23> kErfc = {
    {-0.27967364f, -0.26386213f, 0.6435428f, 0.007695731f, -1.5266622f, 2.948753f, -3.3827255f, 2.728535f,
     -1.5545168f, 0.50601614f},
    {-0.0087421962436388, -0.022590557514743932, -0.0009945094161012895, 0.04343390164856848,
     0.02543605407401142, -0.0503992362607456,   -0.054201022852790735,  0.050712329203461345,
     0.0882241063006936,  -0.05613658125846833,  -0.13657654153501853,   0.08856532664188026,
     0.21191964512492428, -0.2136437001464378,   -0.2924522272868843,    0.6297308545154302,
     0.00889672408621195, -1.5257613170222326,   2.9487375335335035,     -3.3827473814097497,
     2.7285349603268645,  -1.5545166575772429,   0.5060161165394593}};

// Within 4 units in the last place.
template <class D, class V>
HWY_INLINE V errorComplement(D d, V x) {
  const V one = hn::Set(d, 1);
  const V size = hn::Abs(x);
  const V v = hn::Div(size, hn::Add(size, hn::Set(d, 3)));
  const V bump = hn::Mul(v, polynomial(d, hn::Sub(v, constant(d, 0.5)), kErfc));
  const auto square = wideProduct(x, x);
  const auto [exponent, rest] = expParts(d, hn::Neg(square.high));
  const V growth = smallExpm1(d, hn::Sub(rest, square.low));

  // (1 + excess) / divisor, without rounding either sum.
  const V excess = hn::Add(hn::MulAdd(bump, growth, bump), growth);
  const auto divisor = wideSum(one, hn::Add(size, size));
  const V inverse = hn::Div(one, divisor.high);
  const V rough = hn::MulAdd(excess, inverse, inverse);
  const V missing =
      hn::NegMulAdd(rough, divisor.low, hn::Add(hn::NegMulAdd(rough, divisor.high, one), excess));
  const V tail = scaled(d, hn::MulAdd(missing, inverse, rough), exponent);
  return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), hn::Sub(hn::Set(d, 2), tail), tail);
}

// lgamma(1 + t) / t and lgamma(2 + t) / t, for |t| up to 1/2.
constexpr Fit<13, 28> kNearOne = {
    {-0.14806484f, 0.17807257f, -0.072636485f, 0.06645017f, -0.11257849f, 0.13081184f, -0.14416663f,
     0.16916533f, -0.20736848f, 0.27059293f, -0.40068614f, 0.8224669f, -0.5772157f},
    {0.1921651609482574,   -0.22252540644878152, -0.10571934682510471, 0.1493248770621516,
     0.10807090588552047,  -0.142435427529643,   0.027367222380441522, -0.015571854179052371,
     0.053013248331579534, -0.05956394027408461, 0.05527377059956371,  -0.057789239629706106,
     0.06250784024697645,  -0.06677627874110205, 0.07143459615620598,  -0.07692478822270997,
     0.08335361629441661,  -0.09095439146449648, 0.10009947114237225,  -0.11133425419205163,
     0.1255096690737482,   -0.14404989698589793, 0.16955717700525888,  -0.20738555102657993,
     0.2705808084277235,   -0.40068563438653937, 0.8224670334241133,   -0.5772156649015329}};
constexpr Fit<9, 18> kNearTwo = {
    {-0.00026633762f, 0.0005701856f, -0.0011795943f, 0.0028788974f, -0.0073871543f, 0.020581622f,
     -0.067352235f, 0.32246703f, 0.42278433f},
    {2.9338593141328227e-07, -5.810612806693221e-07, 9.04485952103159e-07, -1.974377116455834e-06,
     4.39151808634283e-06, -9.45626156100469e-06, 2.0504008155282092e-05, -4.4923733258160045e-05,
     9.945788292753754e-05, -0.00022315497679676626, 0.0005096694996972383, -0.0011927539010406173,
     0.00289051033165982, -0.007385551028934225, 0.020580808427769198, -0.06735230105319566,
     0.3224670334241133, 0.42278433509846713}};
// x times what Stirling's formula leaves out, in powers of 1 / x^2, from 7.5 up.
constexpr Fit<2, 6> kStirling = {{-0.0027603821f, 0.083333254f},
                                 {-0.0015994500529354634, 0.0008350398671897935, -0.000595168328302181,
                                  0.0007936504373722703, -0.0027777777769939804, 0.08333333333333284}};

// Within 4 units in the last place, for a positive x. Below 7.5, gamma(x + 1) = x gamma(x) leads to one of
// the two zeros.
template <class D, class V>
HWY_INLINE V logGamma(D d, V x) {
  const V one = hn::Set(d, 1);
  const V whole = hn::Round(x);
  const V t = hn::Sub(x, whole);
  const auto isSmall = hn::Lt(whole, one);
  const auto isLarge = hn::Gt(whole, hn::Set(d, 7));
  V product = one;
  HWY_UNROLL(5)
  for (int step = 2; step < 7; ++step) {
    const V place = constant(d, step);
    product = hn::IfThenElse(hn::Gt(whole, place), hn::Mul(product, hn::Add(t, place)), product);
  }
  const V logarithm = logFrom(d, logParts(d, hn::IfThenElse(hn::Or(isSmall, isLarge), x, product)),
                              hn::IfThenElseZero(isLarge, hn::Neg(one)));

  const V slope = hn::IfThenElse(hn::Gt(whole, one), polynomial(d, t, kNearTwo), polynomial(d, t, kNearOne));
  const V near = hn::MulAdd(t, slope, hn::IfThenElse(isSmall, hn::Neg(logarithm), logarithm));
  const V inverse = hn::Div(one, x);
  const V rest = hn::MulAdd(inverse, polynomial(d, hn::Mul(inverse, inverse), kStirling),
                            constant(d, 0.4189385332046727));
  const V far = hn::MulAdd(x, logarithm, hn::NegMulAdd(logarithm, constant(d, 0.5), rest));
  return onlyWhere(d, isPositiveNormal(d, x), hn::IfThenElse(isLarge, far, near));
}

// The plain lgamma writes a global.
template <class T>
T logGamma(T x) {
  int sign;
  return static_cast<T>(lgamma_r(x, &sign));
}

void addSpecialFunctions(KernelSet& set) {
  KINDLING_MENDED(
      set, "erf", [](auto d, auto x) HWY_ATTR { return errorFunction(d, x); },
      [](auto x) { return std::erf(x); }, 8);
  KINDLING_MENDED(
      set, "erfc", [](auto d, auto x) HWY_ATTR { return errorComplement(d, x); },
      [](auto x) { return std::erfc(x); }, 12);
  KINDLING_MENDED(
      set, "lgamma", [](auto d, auto x) HWY_ATTR { return logGamma(d, x); },
      [](auto x) { return logGamma(x); }, 18);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSpecialFunctions)
