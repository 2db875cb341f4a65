// The CPU's random numbers. A thread makes one group, and the block then writes its groups out side by side.
#pragma once

namespace kindling {
constexpr int64_t kSampleGroup = cuda::kGroup;
}

#include "kernels/random.cc"

namespace kindling::cuda {

template <class T, void (*kSampler)(void*, uint64_t, uint64_t, size_t)>
__global__ void sample(T* output, int64_t count, uint64_t seed, uint64_t firstGroup) {
  // The spare column keeps neighbouring threads out of one bank.
  __shared__ T groups[kGroup][kGroup + 1];
  if (threadIndex() * kGroup < count) kSampler(groups[threadIdx.x], seed, firstGroup + threadIndex(), 1);
  __syncthreads();
  for (int64_t group = 0, place = blockIdx.x * kGroup * kGroup + threadIdx.x; group < kGroup && place < count;
       ++group, place += kGroup)
    output[place] = groups[group][threadIdx.x];
}

}  // namespace kindling::cuda
