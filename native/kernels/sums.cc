#define KINDLING_KERNEL_FILE "kernels/sums.cc"
#include "kernels/family.h"

#include "kernels/reduction-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// A block of float32 is summed in float32, for speed. Where that may have overflowed, it is done again in
// float64.
template <class T, class Term>
HWY_INLINE double sumOfBlock(const T* values, size_t count, const Term& term, bool skipsNaN) {
  const double sum = sumOfTerms<T>(values, count, term);
  if (std::is_same_v<T, double> || std::isfinite(sum)) return sum;
  double wide = 0;
  for (size_t index = 0; index < count; ++index)
    wide += skipsNaN && values[index] != values[index] ? 0 : values[index];
  return wide;
}

// Blocks are added up in float64 or int64, whatever the input is, so a long float32 sum does not stall.
template <class T>
struct Sum {
  using State = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;
  static constexpr bool kAdds = true;
  static State initial() { return 0; }
  static void step(State& state, State value, int64_t) { state += value; }
  static void merge(State& state, State later) { state += later; }
  static State finish(State state, int64_t, double) { return state; }

  static void fold(State& state, const T* values, size_t count, int64_t)
    requires std::is_floating_point_v<T>
  {
    if (state == state) state += sumOfBlock(values, count, [](auto, auto x) HWY_ATTR { return x; }, false);
  }
};

template <class T>
struct SumOfNumbers : Sum<T> {
  static void step(double& state, T value, int64_t) { state += value == value ? value : 0; }

  static void fold(double& state, const T* values, size_t count, int64_t) {
    state += sumOfBlock(
        values, count, [](auto, auto x) HWY_ATTR { return hn::IfThenElseZero(hn::Eq(x, x), x); }, true);
  }
};

template <class T>
struct Mean : Sum<T> {
  static double finish(double sum, int64_t count, double) { return sum / static_cast<double>(count); }
};

template <class T>
struct Product {
  using State = typename Sum<T>::State;
  static State initial() { return 1; }
  static void step(State& state, State value, int64_t) { state *= value; }
  static void merge(State& state, State later) { state *= later; }
  static State finish(State state, int64_t, double) { return state; }

  // Several products run side by side. If one of them leaves the normal numbers, the order may matter, so the
  // block is done again in order.
  static void fold(State& state, const T* values, size_t count, int64_t)
    requires std::is_floating_point_v<T>
  {
    constexpr size_t kWays = 16;
    double parts[kWays];
    for (double& part : parts) part = 1;
    size_t index = 0;
    for (; index + kWays <= count; index += kWays) {
#pragma omp simd
      for (size_t way = 0; way < kWays; ++way) parts[way] *= values[index + way];
    }
    double total = state;
    bool areNormal = true;
    for (const double part : parts) areNormal &= std::abs(part) > 0x1p-500 && std::abs(part) < 0x1p500;
    // Nothing finite changes the size of these.
    const bool isSettled = state == 0 || !std::isfinite(state);
    for (const double part : parts) {
      total *= part;
      areNormal &= isSettled || (std::abs(total) > 0x1p-1000 && std::abs(total) < 0x1p1000);
    }
    if (areNormal) {
      state = total;
    } else {
      index = 0;
    }
    for (; index < count; ++index) state *= values[index];
  }
};

// The Euclidean norm. It is worked in float64, in which the square of any float32 is exact and finite.
template <class T>
struct Length : Sum<T> {
  static void step(double& state, double value, int64_t) { state += value * value; }
  static double finish(double sum, int64_t, double) { return std::sqrt(sum); }

  static void fold(double& state, const T* values, size_t count, int64_t) {
    state += sumOfTerms<double>(values, count, [](auto, auto x) HWY_ATTR { return hn::Mul(x, x); });
  }
};

// Squares are taken around the mean so far, and groups are joined by Chan's formula, so a large mean costs no
// digits. The parameter is the correction to the count.
template <class T>
struct Variance {
  struct State {
    double count, mean, squares;
  };
  static State initial() { return {}; }

  static void step(State& state, T value, int64_t) {
    const double distance = value - state.mean;
    state.count += 1;
    state.mean += distance / state.count;
    state.squares += distance * (value - state.mean);
  }

  static void merge(State& state, State later) {
    if (state.count == 0) {
      state = later;
      return;
    }
    const double count = state.count + later.count;
    const double distance = later.mean - state.mean;
    state = {count, state.mean + distance * (later.count / count),
             state.squares + later.squares + distance * distance * (state.count * later.count / count)};
  }

  static void fold(State& state, const T* values, size_t count, int64_t) {
    // Measured from the first element, so that equal elements have exactly no variance.
    const double first = values[0];
    const auto fromFirst = [first](auto d, auto x) HWY_ATTR { return hn::Sub(x, hn::Set(d, first)); };
    const double mean = first + sumOfTerms<double>(values, count, fromFirst) / static_cast<double>(count);
    const auto square = [mean](auto d, auto x) HWY_ATTR {
      const auto distance = hn::Sub(x, hn::Set(d, mean));
      return hn::Mul(distance, distance);
    };
    merge(state, {static_cast<double>(count), mean, sumOfTerms<double>(values, count, square)});
  }

  static double finish(State state, int64_t, double correction) {
    return state.squares / std::max(0.0, state.count - correction);
  }
};

template <class T>
struct Deviation : Variance<T> {
  static double finish(typename Variance<T>::State state, int64_t count, double correction) {
    return std::sqrt(Variance<T>::finish(state, count, correction));
  }
};

void addSums(KernelSet& set) {
  KINDLING_REDUCTION(set, Product, Ordered(), "prod");
  KINDLING_REDUCTION(set, Length, Floats(), "length");
  KINDLING_REDUCTION(set, Variance, Floats(), "var");
  KINDLING_REDUCTION(set, Deviation, Floats(), "std");
  KINDLING_REDUCTION(set, Sum, Ordered(), "sum");
  KINDLING_REDUCTION(set, SumOfNumbers, Floats(), "nansum");
  KINDLING_REDUCTION(set, Mean, Floats(), "mean");
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSums)
