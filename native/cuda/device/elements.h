// Finds, reads and converts a loop's elements.
#pragma once

#include "kernels/conversion.cc"
#undef KINDLING_KERNEL_FILE

namespace kindling::cuda {

using Complex64 = Complex<float, DType::Complex64>;
using Complex128 = Complex<double, DType::Complex128>;

// As convertBlock in loops/block.cc.
template <class To, class From>
__forceinline__ To convert(From from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (requires(To to) { to.imaginary = from.imaginary; }) {
    return {static_cast<decltype(To::real)>(from.real), static_cast<decltype(To::real)>(from.imaginary)};
  } else if constexpr (std::is_same_v<From, uint64_t> && dtypeOf<To>() > DType::UInt64) {
    return narrowed<To>(static_cast<double>(from));
#ifdef __CUDA_ARCH__
  } else if constexpr (std::is_same_v<From, Float16> && std::is_same_v<To, float>) {
    float to;
    asm("cvt.f32.f16 %0, %1;" : "=f"(to) : "h"(from.word));
    return to;
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, Float16>) {
    Float16 to;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to.word) : "f"(from));
    return to;
#endif
  } else {
    return narrowed<To>(widened(from));
  }
}

template <class T>
__forceinline__ T valueIn(const Word& word) {
  T value;
  memcpy(&value, &word, sizeof value);
  return value;
}

// Each operand's address at some position.
template <int kOperands>
struct Addresses {
  int64_t of[kOperands];

  __forceinline__ explicit Addresses(const Operands& operands) {
#pragma unroll
    for (int operand = 0; operand < kOperands; ++operand) of[operand] = operands.origins[operand].halves[0];
  }

  // The position is counted over the dimensions from `first` on.
  __forceinline__ Addresses moved(const Dimensions& dims, int64_t position, int first = 0) const {
    Addresses result = *this;
#pragma unroll 1
    for (int dim = first; dim < dims.rank; ++dim) {
      const int64_t rest = dim + 1 < dims.rank ? static_cast<uint64_t>(position) / dims.sizes[dim] : 0;
      result.advance(dims, dim, position - rest * dims.sizes[dim]);
      position = rest;
    }
    return result;
  }

  __forceinline__ void advance(const Dimensions& dims, int dim, int64_t count) {
#pragma unroll
    for (int operand = 0; operand < kOperands; ++operand) of[operand] += count * dims.steps[dim][operand];
  }
};

}  // namespace kindling::cuda
