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
  KINDLING_SCALAR(set, Bits(), "bitwiseAnd", [](auto a, auto b) { return a & b; });
  KINDLING_SCALAR(set, Bits(), "bitwiseOr", [](auto a, auto b) { return a | b; });
  KINDLING_SCALAR(set, Bits(), "bitwiseXor", [](auto a, auto b) { return a ^ b; });
  KINDLING_SCALAR(set, Integers(), "bitwiseNot", [](auto x) { return ~x; });
  KINDLING_SCALAR(set, Types<Bool>(), "bitwiseNot", [](auto x) { return x == 0; });
  KINDLING_SCALAR(set, Integers(), "bitwiseLeftShift",
                  [](auto x, auto count) { return shiftsAllOut(count) ? 0 : x << count; });
  KINDLING_SCALAR(set, Integers(), "bitwiseRightShift", [](auto x, auto count) {
    return shiftsAllOut(count) ? x >> (sizeof x * 8 - 1) >> 1 : x >> count;
  });
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addBitwise)
