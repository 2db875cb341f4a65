#define KINDLING_KERNEL_FILE "kernels/comparison.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"
#include "loops/block.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Moves elements without reading them, so that one loop for each size serves every type.
template <class T>
void where(void* output, const void* const* inputs, size_t count) {
  const auto* conditions = static_cast<const uint8_t*>(inputs[0]);
  const auto* first = static_cast<const T*>(inputs[1]);
  const auto* second = static_cast<const T*>(inputs[2]);
#pragma omp simd
  for (size_t index = 0; index < count; ++index) {
    const T ifSet = first[index], ifClear = second[index];
    static_cast<T*>(output)[index] = conditions[index] != 0 ? ifSet : ifClear;
  }
}

// `x` where the condition holds or it is NaN, and `other` elsewhere.
template <class Mask, class V>
HWY_INLINE V keptIf(Mask condition, V x, V other) {
  return hn::IfThenElse(hn::Or(condition, hn::IsNaN(x)), x, other);
}

void addComparisons(KernelSet& set) {
#ifndef __CUDACC_RTC__
  const Formula choice{KINDLING_KERNEL_FILE,
                       "[](Bool isSet, auto a, auto b) { return valueOf(isSet) ? a : b; }"};
  for (size_t code = 0; code < kDTypeCount; ++code) {
    const auto dtype = static_cast<DType>(code);
    withElementSize(dtype, [&]<class T>(T) {
      set.elementwise.define("where", dtype) = {where<T>, dtype, 3, {DType::Bool, dtype, dtype}, 1, choice};
    });
  }
#endif

  KINDLING_SCALAR(set, Floats(), "isinf", [](auto x) { return std::abs(x) == INFINITY; });
  KINDLING_SCALAR(set, Floats(), "isfinite", [](auto x) { return std::abs(x) < INFINITY; });

  // TypeScript gets the other two orderings by swapping the operands.
  KINDLING_SCALAR(set, Ordered(), "eq", [](auto a, auto b) { return a == b; });
  KINDLING_SCALAR(set, Ordered(), "ne", [](auto a, auto b) { return a != b; });
  KINDLING_SCALAR(set, Ordered(), "lt", [](auto a, auto b) { return a < b; });
  KINDLING_SCALAR(set, Ordered(), "le", [](auto a, auto b) { return a <= b; });

  KINDLING_SCALAR(set, Bits(), "maximum", [](auto a, auto b) { return a > b ? a : b; });
  KINDLING_SCALAR(set, Bits(), "minimum", [](auto a, auto b) { return a < b ? a : b; });
  KINDLING_SCALAR(set, Bits(), "clamp", [](auto x, auto lowest, auto highest) {
    const auto raised = x > lowest ? x : lowest;
    return raised < highest ? raised : highest;
  });

  // A NaN on either side wins.
  KINDLING_VECTOR(set, "maximum", [](auto, auto a, auto b) HWY_ATTR { return keptIf(hn::Gt(a, b), a, b); });
  KINDLING_VECTOR(set, "minimum", [](auto, auto a, auto b) HWY_ATTR { return keptIf(hn::Lt(a, b), a, b); });
  KINDLING_VECTOR(set, "clamp", [](auto, auto x, auto lowest, auto highest) HWY_ATTR {
    const auto raised = keptIf(hn::Ge(x, lowest), x, lowest);
    return keptIf(hn::Le(raised, highest), raised, highest);
  });
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addComparisons)
