#define KINDLING_KERNEL_FILE "kernels/bitwise.cc"
#include "kernels/family.h"

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// A negative count, or one as large as the type, shifts every bit out.
template <class T>
bool shiftsAllOut(T count) {
  return static_cast<std::make_unsigned_t<T>>(count) >= sizeof(T) * 8;
}

void addBitwise(KernelSet& set) {
  defineScalar(set, Bits(), "bitwiseAnd", [](auto a, auto b) { return a & b; });
  defineScalar(set, Bits(), "bitwiseOr", [](auto a, auto b) { return a | b; });
  defineScalar(set, Bits(), "bitwiseXor", [](auto a, auto b) { return a ^ b; });
  defineScalar(set, Integers(), "bitwiseNot", [](auto x) { return ~x; });
  defineScalar(set, Types<Bool>(), "bitwiseNot", [](auto x) { return x == 0; });
  defineScalar(set, Integers(), "bitwiseLeftShift",
               [](auto x, auto count) { return shiftsAllOut(count) ? 0 : x << count; });
  defineScalar(set, Integers(), "bitwiseRightShift", [](auto x, auto count) {
    return shiftsAllOut(count) ? x >> (sizeof x * 8 - 1) >> 1 : x >> count;
  });
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addBitwise)
