// Kernels that approximate a function for ordinary arguments, and leave the others to the C library. Include
// elementwise-inl.h first.
#if defined(KINDLING_APPROXIMATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_APPROXIMATION_INL
#undef KINDLING_APPROXIMATION_INL
#else
#define KINDLING_APPROXIMATION_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// A polynomial for each floating type, from the highest power down. Each is a weighted least-squares fit at
// Chebyshev nodes, of the lowest degree that costs its function under half a unit in the last place.
template <size_t kSingle, size_t kDouble>
struct Fit {
  float single[kSingle];
  double twice[kDouble];
};

template <class D, class V, class T, size_t kCount>
HWY_INLINE V polynomial(D d, V x, const T (&coefficients)[kCount]) {
  V total = hn::Set(d, static_cast<hn::TFromD<D>>(coefficients[0]));
  HWY_UNROLL(32)
  for (size_t term = 1; term < kCount; ++term) {
    total = hn::MulAdd(total, x, hn::Set(d, static_cast<hn::TFromD<D>>(coefficients[term])));
  }
  return total;
}

template <class D, class V, size_t kSingle, size_t kDouble>
HWY_INLINE V polynomial(D d, V x, const Fit<kSingle, kDouble>& fit) {
  if constexpr (sizeof(hn::TFromD<D>) == 4) {
    return polynomial(d, x, fit.single);
  } else {
    return polynomial(d, x, fit.twice);
  }
}

template <class D>
HWY_INLINE hn::Vec<D> constant(D d, double value) {
  return hn::Set(d, static_cast<hn::TFromD<D>>(value));
}

// A number of twice the precision, as a sum that is not carried out.
template <class V>
struct Wide {
  V high, low;
};

// Exact if `larger` is a multiple of the last place of `smaller`, as it is when it is at least as large.
template <class V>
HWY_INLINE Wide<V> wideSum(V larger, V smaller) {
  const V high = hn::Add(larger, smaller);
  return {high, hn::Sub(smaller, hn::Sub(high, larger))};
}

// Exact where multiply-add is fused.
template <class V>
HWY_INLINE Wide<V> wideProduct(V a, V b) {
  const V high = hn::Mul(a, b);
  return {high, hn::MulSub(a, b, high)};
}

// `value`, with its sign reversed where that of `x` is set.
template <class D, class V>
HWY_INLINE V timesSignOf(D d, V value, V x) {
  return hn::Xor(value, hn::And(x, hn::SignBit(d)));
}

// Sets the lanes outside the mask to NaN, which makes `defineMended` compute them with its exact function.
template <class D, class V>
HWY_INLINE V onlyWhere(D d, hn::Mask<D> valid, V result) {
  return hn::IfThenElse(valid, result, hn::NaN(d));
}

#ifndef __CUDACC_RTC__

template <class Fast, class Exact>
struct Mended {
  template <class D, class... V>
  HWY_INLINE HWY_FLATTEN auto operator()(D d, V... x) const -> decltype(Fast{}(d, x...)) {
    const auto fast = Fast{}(d, x...);
    if (HWY_LIKELY(hn::AllTrue(d, hn::Eq(fast, fast)))) return fast;
    hn::TFromD<D> lanes[sizeof...(V) + 1][hn::MaxLanes(D())];
    size_t row = 0;
    (hn::StoreU(x, d, lanes[row++]), ...);
    hn::StoreU(fast, d, lanes[row]);
    mend(lanes, std::index_sequence_for<V...>());
    return hn::LoadU(d, lanes[row]);
  }

  template <class T, size_t kRows, size_t kLanes, size_t... kInput>
  static HWY_NOINLINE void mend(T (&lanes)[kRows][kLanes], std::index_sequence<kInput...>) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      T& result = lanes[kRows - 1][lane];
      if (std::isnan(result)) result = Exact{}(lanes[kInput][lane]...);
    }
  }
};

// For float32 and float64, from a function of vectors and one of elements. `Exact` answers for each lane in
// which `Fast` gives NaN. `Fast` may count on a fused multiply-add: without one, `Exact` does everything.
template <class Fast, class Exact>
void defineMended(KernelSet& set, Formula formula, const char* name, Fast, Exact, int work) {
#if HWY_NATIVE_FMA
  defineVector(set, formula, name, Mended<Fast, Exact>(), work);
#else
  defineScalar(set, formula, Floats(), name, Exact(), 8 * work);
#endif
}

#define KINDLING_MENDED(set, ...) \
  defineMended(set, {KINDLING_KERNEL_FILE, "mendedFormula(" #__VA_ARGS__ ")"}, __VA_ARGS__)

#endif

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
