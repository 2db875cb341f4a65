// Comes first in every kernel. This folder is compiled by NVRTC, which puts every function on the device.
#pragma once

#include "cuda/device/standard.h"

#include "cuda/device/highway.h"
#include "cuda/device/parameters.h"
#include "storage/dtype.h"

#include "kernels/elementwise-inl.h"

// The host hands over the text of the one formula that is wanted, so a file's list of them is left empty.
#define KINDLING_SCALAR(...)
#define KINDLING_VECTOR(...)
#define KINDLING_MENDED(...)
#define KINDLING_REDUCTION(...)
#define KINDLING_KERNEL_FAMILY(addTo)

namespace kindling {
struct KernelSet;

constexpr int64_t divideUp(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }
}  // namespace kindling

namespace kindling::cuda {

inline int64_t threadIndex() { return static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; }

}  // namespace kindling::cuda
