#define KINDLING_KERNEL_FILE "kernels/rounding.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Highway's versions for processors without rounding instructions can drop the sign of a zero.
#define KINDLING_ROUNDING(Round) [](auto, auto x) HWY_ATTR { return hn::CopySign(hn::Round(x), x); }

void addRounding(KernelSet& set) {
  KINDLING_VECTOR(set, "floor", KINDLING_ROUNDING(Floor));
  KINDLING_VECTOR(set, "ceil", KINDLING_ROUNDING(Ceil));
  KINDLING_VECTOR(set, "trunc", KINDLING_ROUNDING(Trunc));
  KINDLING_SCALAR(set, Floats(), "round", [](auto x) { return std::nearbyint(x); });
  KINDLING_VECTOR(set, "frac",
                  [](auto, auto x) HWY_ATTR { return hn::Sub(x, hn::CopySign(hn::Trunc(x), x)); });
  KINDLING_SCALAR(set, Ordered(), "sign",
                  [](auto x) { return (x > 0 ? 1 : 0) - (x < decltype(x){0} ? 1 : 0); });
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addRounding)
