// Functions that are built on exp(-|x|), which cannot overflow. Include exp_log-inl.h first.
#if defined(KINDLING_LOGISTIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_LOGISTIC_INL
#undef KINDLING_LOGISTIC_INL
#else
#define KINDLING_LOGISTIC_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// exp(x), for x up to 0. It has no branch, since a mask makes many arguments -Infinity.
template <class D, class V>
HWY_INLINE V boundedExp(D d, V x) {
  const auto vanishes = hn::Lt(x, either(d, -104, -745.2));
  const auto [exponent, rest] = expParts(d, hn::IfThenZeroElse(vanishes, x));
  // The power is made too large, so that it is normal even if the result is not.
  const V power = powerOfTwo(d, hn::Add(exponent, hn::Set(d, 64)));
  return hn::IfThenZeroElse(vanishes,
                            hn::Mul(hn::MulAdd(smallExpm1(d, rest), power, power), constant(d, 0x1p-64)));
}

template <class D, class V>
HWY_INLINE V sigmoid(D d, V x) {
  const V one = hn::Set(d, 1);
  const V small = boundedExp(d, hn::Neg(hn::Abs(x)));
  return hn::Div(hn::IfThenElse(hn::Lt(x, hn::Zero(d)), small, one), hn::Add(one, small));
}

// log(1 + exp(x)).
template <class D, class V>
HWY_INLINE V softplus(D d, V x) {
  return hn::Add(hn::IfThenZeroElse(hn::Lt(x, hn::Zero(d)), x),
                 positiveLog1p(d, boundedExp(d, hn::Neg(hn::Abs(x)))));
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
