// What one thread of an element-wise loop takes: a few neighbours along the fastest dimension.
#pragma once

#include "cuda/device/elements.h"

namespace kindling::cuda {

// Aligned so that it moves in the widest loads and stores that there are.
template <class T, int kWidth>
struct alignas(sizeof(T) * kWidth < 16 ? sizeof(T) * kWidth : 16) Pack {
  T elements[kWidth];
};

template <int kWidth, int kOperands>
class Run {
 public:
  __forceinline__ Run(const Operands& operands, const Dimensions& dims, int64_t runs)
      : operands_(operands), dims_(dims), at_(operands) {
    const int64_t run = threadIndex(), runsOfRow = divideUp(dims.sizes[0], kWidth);
    const int64_t row = dims.rank > 1 ? static_cast<uint64_t>(run) / runsOfRow : 0;
    const int64_t column = (run - row * runsOfRow) * kWidth;
    count = run < runs ? static_cast<int>(std::min<int64_t>(kWidth, dims.sizes[0] - column)) : 0;
    at_ = at_.moved(dims, row, 1);
    at_.advance(dims, 0, column);
  }

  __forceinline__ int64_t address(int operand, int place) const {
    return at_.of[operand] + place * dims_.steps[0][operand];
  }

  template <class T>
  __forceinline__ Pack<T, kWidth> load(int operand) const {
    if (isPacked(operand)) return *reinterpret_cast<const Pack<T, kWidth>*>(at_.of[operand]);
    Pack<T, kWidth> pack;
#pragma unroll
    for (int place = 0; place < kWidth; ++place) {
      pack.elements[place] = operands_.numbers >> operand & 1
                                 ? valueIn<T>(operands_.origins[operand])
                                 : *reinterpret_cast<const T*>(address(operand, place < count ? place : 0));
    }
    return pack;
  }

  template <class T>
  __forceinline__ void store(int operand, const Pack<T, kWidth>& pack) const {
    if (isPacked(operand)) {
      *reinterpret_cast<Pack<T, kWidth>*>(at_.of[operand]) = pack;
      return;
    }
#pragma unroll
    for (int place = 0; place < kWidth; ++place) {
      if (place < count) *reinterpret_cast<T*>(address(operand, place)) = pack.elements[place];
    }
  }

  int count;

 private:
  __forceinline__ bool isPacked(int operand) const {
    return count == kWidth && operands_.packed >> operand & 1;
  }

  const Operands& operands_;
  const Dimensions& dims_;
  Addresses<kOperands> at_;
};

}  // namespace kindling::cuda
