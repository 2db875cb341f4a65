// Turns a function of one, two or three elements, or of as many vectors, into kernels for a set of types.
#if defined(KINDLING_ELEMENTWISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_ELEMENTWISE_INL
#undef KINDLING_ELEMENTWISE_INL
#else
#define KINDLING_ELEMENTWISE_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Functions see a bool as a byte that is 0 or 1.
template <class T>
HWY_INLINE auto valueOf(T element) {
  if constexpr (std::is_same_v<T, Bool>) {
    return static_cast<uint8_t>(element != Bool{});
  } else {
    return element;
  }
}

template <class T, class Value>
HWY_INLINE T elementOf(Value value) {
  if constexpr (std::is_same_v<T, Bool> && !std::is_same_v<Value, Bool>) {
    return static_cast<Bool>(static_cast<uint8_t>(value != 0));
  } else {
    return static_cast<T>(value);
  }
}

// False for NaN.
template <class V>
HWY_INLINE auto isBetween(V x, V lowest, V highest) {
  return hn::And(hn::Ge(x, lowest), hn::Le(x, highest));
}

// A constant that differs between the two floating types.
template <class D>
HWY_INLINE hn::Vec<D> either(D d, float single, double twice) {
  return hn::Set(d, static_cast<hn::TFromD<D>>(sizeof(hn::TFromD<D>) == 4 ? single : twice));
}

#ifndef __CUDACC_RTC__

template <class Function, class Value, class... Leading>
constexpr int arityOf() {
  if constexpr (std::is_invocable_v<Function, Leading..., Value>)
    return 1;
  else if constexpr (std::is_invocable_v<Function, Leading..., Value, Value>)
    return 2;
  else
    return 3;
}

template <class T, class Function, size_t... kInput>
struct ScalarLoop {
  using Value = decltype(Function{}((void(kInput), valueOf(T{}))...));
  using Output = std::conditional_t<std::is_same_v<Value, bool>, Bool, T>;

  static void run(void* output, const void* const* inputs, size_t count) {
    const T* const sources[] = {static_cast<const T*>(inputs[kInput])...};
    auto* target = static_cast<Output*>(output);
#pragma omp simd
    for (size_t index = 0; index < count; ++index) {
      target[index] = elementOf<Output>(Function{}(valueOf(sources[kInput][index])...));
    }
  }
};

template <class T, class Function, size_t... kInput>
struct VectorLoop {
  using Output = T;

  static void run(void* output, const void* const* inputs, size_t count) {
    constexpr hn::ScalableTag<T> d;
    constexpr size_t lanes = hn::MaxLanes(d);
    const T* sources[] = {static_cast<const T*>(inputs[kInput])...};
    auto* target = static_cast<T*>(output);
    // The last elements go through the same code, so their bits do not depend on their place. They are read
    // before anything is written, since the output may be an input.
    if (count >= lanes) {
      T last[lanes];
      const size_t rest = count % lanes;
      const void* const lastInputs[] = {(sources[kInput] + count - lanes)...};
      if (rest > 0) runAgain(last, lastInputs, lanes);
      for (size_t index = 0; index < count - rest; index += lanes)
        hn::StoreU(Function{}(d, hn::LoadU(d, sources[kInput] + index)...), d, target + index);
      if (rest > 0) hn::StoreU(hn::LoadU(d, last), d, target + count - lanes);
      return;
    }
    T padded[sizeof...(kInput) + 1][lanes] = {};
    (std::copy(sources[kInput], sources[kInput] + count, padded[kInput + 1]), ...);
    const void* const paddedInputs[] = {padded[kInput + 1]...};
    runAgain(padded[0], paddedInputs, lanes);
    std::copy_n(padded[0], count, target);
  }

  static HWY_NOINLINE void runAgain(void* output, const void* const* inputs, size_t count) {
    run(output, inputs, count);
  }
};

template <template <class, class, size_t...> class Loop, class T, class Function, size_t... kInput>
void defineLoop(KernelSet& set, Formula formula, const char* name, int work, std::index_sequence<kInput...>) {
  using Kernel = Loop<T, Function, kInput...>;
  set.elementwise.define(name, dtypeOf<T>()) = {Kernel::run,
                                                dtypeOf<typename Kernel::Output>(),
                                                sizeof...(kInput),
                                                {(void(kInput), dtypeOf<T>())...},
                                                work,
                                                formula};
}

// From a function of elements, which the compiler vectorises for the instruction set where it can. A function
// that returns `bool` gives a bool tensor; any other result is cast to the inputs' type.
template <class... T, class Function>
void defineScalar(KernelSet& set, Formula formula, Types<T...>, const char* name, Function, int work = 1) {
  (defineLoop<ScalarLoop, T, Function>(
       set, formula, name, work, std::make_index_sequence<arityOf<Function, decltype(valueOf(T{}))>()>()),
   ...);
}

// From a function of a Highway tag and vectors, for float32 and float64.
template <class Function>
void defineVector(KernelSet& set, Formula formula, const char* name, Function, int work = 1) {
  using Tag = hn::ScalableTag<float>;
  constexpr auto inputs = std::make_index_sequence<arityOf<Function, hn::Vec<Tag>, Tag>()>();
  defineLoop<VectorLoop, float, Function>(set, formula, name, work, inputs);
  defineLoop<VectorLoop, double, Function>(set, formula, name, work, inputs);
}

// Kernels are defined through these, which keep the arguments' text for cuda/device/formulas.h.
#define KINDLING_SCALAR(set, ...) \
  defineScalar(set, {KINDLING_KERNEL_FILE, "scalarFormula(" #__VA_ARGS__ ")"}, __VA_ARGS__)
#define KINDLING_VECTOR(set, ...) \
  defineVector(set, {KINDLING_KERNEL_FILE, "vectorFormula(" #__VA_ARGS__ ")"}, __VA_ARGS__)

template <class D, class Exact>
HWY_NOINLINE void mendLanes(D d, hn::TFromD<D>* results, const hn::TFromD<D>* arguments,
                            const hn::TFromD<D>* valid, Exact exact) {
  for (size_t lane = 0; lane < hn::Lanes(d); ++lane) {
    if (valid[lane] == 0) results[lane] = exact(arguments[lane]);
  }
}

// Highway's maths holds only within stated ranges. This keeps `fast` in the lanes where `valid` is set, and
// calls the C library's `exact` for each of the others.
template <class D, class Exact>
HWY_INLINE hn::Vec<D> within(D d, hn::Mask<D> valid, hn::Vec<D> x, hn::Vec<D> fast, Exact exact) {
  if (HWY_LIKELY(hn::AllTrue(d, valid))) return fast;
  hn::TFromD<D> lanes[3][hn::MaxLanes(D())];
  hn::StoreU(fast, d, lanes[0]);
  hn::StoreU(x, d, lanes[1]);
  hn::StoreU(hn::IfThenElseZero(valid, hn::Set(d, 1)), d, lanes[2]);
  mendLanes(d, lanes[0], lanes[1], lanes[2], exact);
  return hn::LoadU(d, lanes[0]);
}

#endif

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
