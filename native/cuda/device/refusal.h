// How a kernel says that its input is bad. Gpu::launch reads it.
#pragma once

__device__ kindling::cuda::Refusal refusal;

namespace kindling::cuda {

// A kernel cannot throw, so this leaves a message for the host and gives the condition.
inline bool require(bool condition, const char* message, int64_t first = 0, int64_t second = 0) {
  if (condition || atomicAdd(&refusal.count, 1ull) != 0) return condition;
  refusal.numbers[0] = first, refusal.numbers[1] = second;
  for (size_t place = 0; message[place] && place + 1 < sizeof refusal.message; ++place)
    refusal.message[place] = message[place];
  return false;
}

}  // namespace kindling::cuda
