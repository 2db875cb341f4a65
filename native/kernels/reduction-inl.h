// Turns a description of a reduction into its kernel. The description is a class template over the input type
// with
//   State, and static functions initial(), step(state, value, position), merge(state, later), and
//   finish(state, count, parameter);
// and, if it needs them, fold(state, values, count, firstPosition) to take in a block faster, and kOrdered.
// A GPU merges states whose elements interleave, so `merge` may not count on their order.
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

  static void foldAcross(void* HWY_RESTRICT states, const void* HWY_RESTRICT values, size_t count,
                         int64_t position) {
    for (size_t index = 0; index < count; ++index) {
      Reducer::step(static_cast<State*>(states)[index], valueOf(static_cast<const T*>(values)[index]),
                    position);
    }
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

// The sum of term(d, x) over a run, kept in several vectors, so that each lane adds only a few dozen terms.
// `neutral` is an element whose term is zero. Vectors of 32 bytes stream from memory faster than wider ones.
template <class T, class Term>
HWY_INLINE double sumOfTerms(const T* values, size_t count, const Term& term, T neutral = 0) {
  constexpr hn::CappedTag<T, 32 / sizeof(T)> d;
  constexpr size_t lanes = hn::MaxLanes(d);
  auto a = hn::Zero(d), b = a, c = a, e = a;
  size_t index = 0;
  for (; index + 4 * lanes <= count; index += 4 * lanes) {
    a = hn::Add(a, term(d, hn::LoadU(d, values + index)));
    b = hn::Add(b, term(d, hn::LoadU(d, values + index + lanes)));
    c = hn::Add(c, term(d, hn::LoadU(d, values + index + 2 * lanes)));
    e = hn::Add(e, term(d, hn::LoadU(d, values + index + 3 * lanes)));
  }
  for (; index + lanes <= count; index += lanes) a = hn::Add(a, term(d, hn::LoadU(d, values + index)));
  if (index < count) {
    T padded[lanes];
    for (size_t lane = 0; lane < lanes; ++lane)
      padded[lane] = index + lane < count ? values[index + lane] : neutral;
    b = hn::Add(b, term(d, hn::LoadU(d, padded)));
  }
  return hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(a, b), hn::Add(c, e))));
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
