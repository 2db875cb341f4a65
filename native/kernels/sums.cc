#define KINDLING_KERNEL_FILE "kernels/sums.cc"
#include "kernels/family.h"

#include "kernels/reduction-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Blocks are added up in float64 or int64, whatever the input is, so a long float32 sum does not stall.
template <class T>
struct Sum {
  using State = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;
  static State initial() { return 0; }
  static void step(State& state, State value, int64_t) { state += value; }
  static void merge(State& state, State later) { state += later; }
  static State finish(State state, int64_t, double) { return state; }

  static void fold(State& state, const T* values, size_t count, int64_t)
    requires std::is_floating_point_v<T>
  {
    state += sumOfTerms(values, count, [](auto, auto x) HWY_ATTR { return x; });
  }
};

template <class T>
struct Mean : Sum<T> {
  static double finish(double sum, int64_t count, double) { return sum / static_cast<double>(count); }
};

void addSums(KernelSet& set) {
  defineReduction<Sum>(set, Ordered(), "sum");
  defineReduction<Mean>(set, Floats(), "mean");
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSums)
