#define KINDLING_KERNEL_FILE "kernels/rounding.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Highway's versions for processors without rounding instructions can drop the sign of a zero.
#define KINDLING_ROUNDING(Round) [](auto, auto x) HWY_ATTR { return hn::CopySign(hn::Round(x), x); }

void addRounding(KernelSet& set) {
  defineVector(set, "floor", KINDLING_ROUNDING(Floor));
  defineVector(set, "ceil", KINDLING_ROUNDING(Ceil));
  defineVector(set, "trunc", KINDLING_ROUNDING(Trunc));
  defineScalar(set, Floats(), "round", [](auto x) { return std::nearbyint(x); });
  defineVector(set, "frac", [](auto, auto x) HWY_ATTR { return hn::Sub(x, hn::CopySign(hn::Trunc(x), x)); });
  defineScalar(set, Ordered(), "sign", [](auto x) { return (x > 0 ? 1 : 0) - (x < decltype(x){0} ? 1 : 0); });
}

#undef KINDLING_ROUNDING

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addRounding)
