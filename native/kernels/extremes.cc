#define KINDLING_KERNEL_FILE "kernels/extremes.cc"
#include "kernels/family.h"

#include "kernels/reduction-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// The largest or smallest element. A NaN beats everything.
template <class T, bool kLargest>
struct Extreme {
  using State = decltype(valueOf(T{}));
  using Limits = std::numeric_limits<State>;

  static State initial() {
    if constexpr (Limits::has_infinity) return kLargest ? -Limits::infinity() : Limits::infinity();
    return kLargest ? Limits::lowest() : Limits::max();
  }
  static bool beats(State value, State best) {
    return (kLargest ? value > best : value < best) | ((value != value) & (best == best));
  }
  static void step(State& state, State value, int64_t) { state = beats(value, state) ? value : state; }
  static void merge(State& state, State later) { step(state, later, 0); }
  static T finish(State state, int64_t, double) { return elementOf<T>(state); }

  static void fold(State& state, const T* values, size_t count, int64_t) {
    size_t index = 0;
    if constexpr (std::is_floating_point_v<T>) index = foldVectors(state, values, count);
    for (; index < count; ++index) {
      if constexpr (std::is_floating_point_v<T>) {
        step(state, values[index], 0);
      } else {
        state = kLargest ? std::max(state, valueOf(values[index])) : std::min(state, valueOf(values[index]));
      }
    }
  }

  // What the vector instructions do with a NaN differs among processors, so NaNs are looked for separately.
  static size_t foldVectors(State& state, const T* values, size_t count) {
    constexpr hn::ScalableTag<T> d;
    constexpr size_t lanes = hn::MaxLanes(d);
    auto best = hn::Set(d, initial()), other = best;
    auto clean = hn::Eq(best, best);
    size_t index = 0;
    for (; index + 2 * lanes <= count; index += 2 * lanes) {
      const auto x = hn::LoadU(d, values + index), y = hn::LoadU(d, values + index + lanes);
      clean = hn::And(clean, hn::And(hn::Eq(x, x), hn::Eq(y, y)));
      best = kLargest ? hn::Max(best, x) : hn::Min(best, x);
      other = kLargest ? hn::Max(other, y) : hn::Min(other, y);
    }
    best = kLargest ? hn::MaxOfLanes(d, hn::Max(best, other)) : hn::MinOfLanes(d, hn::Min(best, other));
    step(state, hn::AllTrue(d, clean) ? hn::GetLane(best) : Limits::quiet_NaN(), 0);
    return index;
  }
};

// The position of the first such element.
template <class T, bool kLargest>
struct ExtremePosition {
  using Value = Extreme<T, kLargest>;
  struct State {
    typename Value::State value;
    int64_t position;
  };
  static constexpr bool kOrdered = true;

  static State initial() { return {Value::initial(), 0}; }
  static void step(State& state, typename Value::State value, int64_t position) {
    // With no branch, which the first few elements of each run would mislead.
    using Word = std::conditional_t<sizeof value == 8, int64_t,
                                    std::conditional_t<sizeof value == 4, int32_t, decltype(value)>>;
    const int64_t taken = -int64_t{Value::beats(value, state.value)};
    const Word before = std::bit_cast<Word>(state.value);
    state.position ^= (state.position ^ position) & taken;
    state.value = std::bit_cast<decltype(value)>(
        static_cast<Word>(before ^ ((before ^ std::bit_cast<Word>(value)) & taken)));
  }
  static void merge(State& state, State other) {
    const bool isEarlier = other.position < state.position;
    if (isEarlier ? !Value::beats(state.value, other.value) : Value::beats(other.value, state.value))
      state = other;
  }
  static int64_t finish(State state, int64_t, double) { return state.position; }

  // Finding the value is fast, and few runs hold a better one than all before them.
  static void fold(State& state, const T* values, size_t count, int64_t firstPosition) {
    auto best = Value::initial();
    Value::fold(best, values, count, 0);
    if (!Value::beats(best, state.value)) return;
    // Another thread may be writing, so the value may be gone by now.
    size_t index = 0;
    if constexpr (std::is_floating_point_v<T>) {
      constexpr hn::ScalableTag<T> d;
      constexpr size_t lanes = hn::MaxLanes(d);
      while (best == best && index + lanes < count &&
             hn::AllFalse(d, hn::Eq(hn::LoadU(d, values + index), hn::Set(d, best))))
        index += lanes;
    }
    while (index + 1 < count && Value::beats(best, valueOf(values[index]))) ++index;
    state = {best, firstPosition + static_cast<int64_t>(index)};
  }

#ifndef __CUDACC_RTC__
  // Values and rows are kept in arrays of their own, which the compiler can vectorise.
  static void foldRows(State* states, const T* values, size_t count, int64_t rows, int64_t step,
                       int64_t firstPosition) {
    using Row = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;
    typename Value::State best[kBlockElements];
    Row found[kBlockElements];
    for (size_t index = 0; index < count; ++index) best[index] = states[index].value, found[index] = -1;
    for (Row row = 0; row < rows; ++row) {
      const T* const line = values + row * step;
#pragma omp simd
      for (size_t index = 0; index < count; ++index) {
        const auto value = valueOf(line[index]), before = best[index];
        const Row place = found[index];
        const bool wins = Value::beats(value, before);
        best[index] = wins ? value : before;
        found[index] = wins ? row : place;
      }
    }
    for (size_t index = 0; index < count; ++index) {
      if (found[index] >= 0) states[index] = {best[index], firstPosition + found[index]};
    }
  }
#endif
};

template <class T>
using Largest = Extreme<T, true>;
template <class T>
using Smallest = Extreme<T, false>;
template <class T>
using LargestPosition = ExtremePosition<T, true>;
template <class T>
using SmallestPosition = ExtremePosition<T, false>;

void addExtremes(KernelSet& set) {
  KINDLING_REDUCTION(set, Largest, Ordered(), "amax");
  KINDLING_REDUCTION(set, Smallest, Ordered(), "amin");
  KINDLING_REDUCTION(set, LargestPosition, Ordered(), "argmax");
  KINDLING_REDUCTION(set, SmallestPosition, Ordered(), "argmin");
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addExtremes)
