// The program of a fused expression.
#pragma once

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "loops/layout.h"

namespace kindling::fusion {

inline constexpr int kMostTensors = kMaxOperands - 1;
inline constexpr int kMostConstants = 8;
inline constexpr int kMostRegisters = 8;
inline constexpr int kMostSteps = 32;
// Values are numbered: the tensors, then the constants, then the registers.
inline constexpr int kFirstRegister = kMostTensors + kMostConstants;
inline constexpr int kValues = kFirstRegister + kMostRegisters;

struct Step {
  const ElementwiseKernel* kernel;
  int target;
  int sources[2];
};

// Four numbers for each step: its kernel, its register, and two values. The last step gives the result.
std::vector<Step> readProgram(Wholes program, DType dtype, int tensors, int64_t constants);

}  // namespace kindling::fusion
