#define KINDLING_KERNEL_FILE "kernels/exponential.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Within 1 unit in the last place. Highway's range reaches down to -Infinity, but not up to the overflow.
template <class D, class V>
HWY_INLINE V exponential(D d, V x) {
  return within(d, hn::Le(x, either(d, 88, 706)), x, hn::Exp(d, x), [](auto lane) { return std::exp(lane); });
}

void addExponentials(KernelSet& set) {
  defineVector(set, "exp", [](auto d, auto x) HWY_ATTR { return exponential(d, x); }, 4);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addExponentials)
