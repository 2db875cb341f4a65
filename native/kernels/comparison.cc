#define KINDLING_KERNEL_FILE "kernels/comparison.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

void addComparisons(KernelSet& set) {
  // TypeScript gets the other two orderings by swapping the operands.
  defineScalar(set, Ordered(), "eq", [](auto a, auto b) { return a == b; });
  defineScalar(set, Ordered(), "ne", [](auto a, auto b) { return a != b; });
  defineScalar(set, Ordered(), "lt", [](auto a, auto b) { return a < b; });
  defineScalar(set, Ordered(), "le", [](auto a, auto b) { return a <= b; });

  // A NaN on either side wins.
  defineScalar(set, Ordered(), "maximum", [](auto a, auto b) { return (a > b) | (a != a) ? a : b; });
  defineScalar(set, Ordered(), "minimum", [](auto a, auto b) { return (a < b) | (a != a) ? a : b; });
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addComparisons)
