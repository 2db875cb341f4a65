// Functions that are built on exp(-|x|), which cannot overflow. Include Highway's math-inl.h first.
#if defined(KINDLING_LOGISTIC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_LOGISTIC_INL
#undef KINDLING_LOGISTIC_INL
#else
#define KINDLING_LOGISTIC_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// exp(x), for x from -Infinity up to 88. Highway's would turn NaN into 0.
template <class D, class V>
HWY_INLINE V boundedExp(D d, V x) {
  return hn::IfThenElse(hn::Eq(x, x), hn::Exp(d, x), x);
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
                 hn::Log1p(d, hn::Exp(d, hn::Neg(hn::Abs(x)))));
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
