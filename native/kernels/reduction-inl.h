// Turns a description of a reduction into its kernel. The description is a class template over the input type
// with
//   State, and static functions initial(), step(state, value, position), merge(state, later), and
//   finish(state, count, parameter);
// and, if it needs them, fold(state, values, count, firstPosition) to take in a block faster, foldRows for
// the same across many states, kOrdered, and kAdds, if a step is so short that several rows should share one
// load of the state. A GPU merges states whose elements interleave, so `merge` may not count on their order.
#if defined(KINDLING_REDUCTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_REDUCTION_INL
#undef KINDLING_REDUCTION_INL
#else
#define KINDLING_REDUCTION_INL
#endif

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class Reducer, class T>
struct ReductionLoops {
  using State = typename Reducer::State;
  using Result = decltype(Reducer::finish(State{}, 0, 0));
  static_assert(sizeof(State) <= kMaxStateBytes);

  static void start(void* states, size_t count) {
    std::fill_n(static_cast<State*>(states), count, Reducer::initial());
  }

  static HWY_FLATTEN void foldRuns(void* states, size_t runs, const void* values, size_t count,
                                   int64_t firstPosition) {
    for (size_t run = 0; run < runs; ++run)
      foldRun(static_cast<State*>(states)[run], static_cast<const T*>(values) + run * count, count,
              firstPosition);
  }

  static void foldRun(State& state, const T* source, size_t count, int64_t firstPosition) {
    State folded = state;
    if constexpr (requires { Reducer::fold(folded, source, count, firstPosition); }) {
      constexpr size_t block = kBlockElements;
      for (size_t done = 0; done < count; done += block) {
        Reducer::fold(folded, source + done, std::min(block, count - done),
                      firstPosition + static_cast<int64_t>(done));
      }
    } else {
      for (size_t index = 0; index < count; ++index) {
        Reducer::step(folded, valueOf(source[index]), firstPosition + static_cast<int64_t>(index));
      }
    }
    state = folded;
  }

  template <int kRows>
  static HWY_INLINE void foldRows(State* HWY_RESTRICT states, const T* HWY_RESTRICT values, size_t count,
                                  int64_t step, int64_t position) {
    for (size_t index = 0; index < count; ++index) {
      State state = states[index];
      for (int row = 0; row < kRows; ++row)
        Reducer::step(state, valueOf((values + row * step)[index]), position + row);
      states[index] = state;
    }
  }

  static void foldAcross(void* states, const void* values, size_t count, int64_t rows, int64_t step,
                         int64_t firstPosition) {
    const auto* source = static_cast<const T*>(values);
    int64_t row = 0;
    if constexpr (requires { &Reducer::foldRows; }) {
      if (rows >= 4)
        return Reducer::foldRows(static_cast<State*>(states), source, count, rows, step, firstPosition);
    }
    if constexpr (requires { Reducer::kAdds; }) {
      for (; row + 4 <= rows; row += 4)
        foldRows<4>(static_cast<State*>(states), source + row * step, count, step, firstPosition + row);
    }
    for (; row < rows; ++row)
      foldRows<1>(static_cast<State*>(states), source + row * step, count, step, firstPosition + row);
  }

  static void merge(void* HWY_RESTRICT states, const void* HWY_RESTRICT later, size_t count) {
    for (size_t index = 0; index < count; ++index) {
      Reducer::merge(static_cast<State*>(states)[index], static_cast<const State*>(later)[index]);
    }
  }

  static void finish(void* HWY_RESTRICT results, const void* HWY_RESTRICT states, size_t count,
                     int64_t folded, double parameter) {
    for (size_t index = 0; index < count; ++index) {
      static_cast<Result*>(results)[index] =
          Reducer::finish(static_cast<const State*>(states)[index], folded, parameter);
    }
  }

  static constexpr bool kOrdered = requires { Reducer::kOrdered; };

  static ReductionKernel kernel(Formula formula) {
    return {start,        foldRuns,          foldAcross,    merge,    finish,
            dtypeOf<T>(), dtypeOf<Result>(), sizeof(State), kOrdered, formula};
  }
};

template <template <class> class Reducer, class... T>
void defineReduction(KernelSet& set, Formula formula, Types<T...>, const char* name) {
  ((set.reductions.define(name, dtypeOf<T>()) = ReductionLoops<Reducer<T>, T>::kernel(formula)), ...);
}

#define KINDLING_REDUCTION(set, Reducer, ...) \
  defineReduction<Reducer>(set, {KINDLING_KERNEL_FILE, #Reducer}, __VA_ARGS__)

template <class D, class T>
HWY_INLINE hn::Vec<D> loadAs(D d, const T* values) {
  if constexpr (std::is_same_v<hn::TFromD<D>, T>) {
    return hn::LoadU(d, values);
  } else {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<T, D>(), values));
  }
}

// The sum of term(d, x) over a run that is read as Lane, kept in several vectors, so that each lane adds only
// a few dozen terms. Vectors of 32 bytes stream from memory faster than wider ones.
template <class Lane, class T, class Term>
HWY_INLINE double sumOfTerms(const T* values, size_t count, const Term& term) {
  constexpr hn::CappedTag<Lane, 32 / sizeof(Lane)> d;
  constexpr size_t lanes = hn::MaxLanes(d);
  auto a = hn::Zero(d), b = a, c = a, e = a;
  size_t index = 0;
  for (; index + 4 * lanes <= count; index += 4 * lanes) {
    a = hn::Add(a, term(d, loadAs(d, values + index)));
    b = hn::Add(b, term(d, loadAs(d, values + index + lanes)));
    c = hn::Add(c, term(d, loadAs(d, values + index + 2 * lanes)));
    e = hn::Add(e, term(d, loadAs(d, values + index + 3 * lanes)));
  }
  for (; index + lanes <= count; index += lanes) a = hn::Add(a, term(d, loadAs(d, values + index)));
  if (index < count) {
    T padded[lanes];
    for (size_t lane = 0; lane < lanes; ++lane)
      padded[lane] = index + lane < count ? values[index + lane] : 0;
    b = hn::Add(b, hn::IfThenElseZero(hn::FirstN(d, count - index), term(d, loadAs(d, padded))));
  }
  return hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(a, b), hn::Add(c, e))));
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
