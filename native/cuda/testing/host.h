// What CUDA gives a kernel, for the host's compiler.
#pragma once

#define __CUDACC_RTC__
#define __global__
#define __device__ __attribute__((visibility("default")))
#define __grid_constant__
#define __forceinline__ inline
#define __shared__ static

struct Index {
  unsigned x;
};

// The driver sets this before it runs a thread.
__device__ struct Thread {
  Index thread, block, size;
  void (*barrier)();
} running;

#define threadIdx (running.thread)
#define blockIdx (running.block)
#define blockDim (running.size)
#define __syncthreads() running.barrier()
#define memcpy __builtin_memcpy

inline unsigned long long atomicAdd(unsigned long long* total, unsigned long long term) {
  return (*total += term) - term;
}

#define ONE(name)                                               \
  inline float name(float x) { return __builtin_##name##f(x); } \
  inline double name(double x) { return __builtin_##name(x); }
#define TWO(name)                                                           \
  inline float name(float a, float b) { return __builtin_##name##f(a, b); } \
  inline double name(double a, double b) { return __builtin_##name(a, b); }

// clang-format off
ONE(acos) ONE(acosh) ONE(asin) ONE(asinh) ONE(atan) ONE(atanh) ONE(ceil) ONE(cos) ONE(cosh) ONE(erf) ONE(erfc)
ONE(exp) ONE(expm1) ONE(fabs) ONE(floor) ONE(lgamma) ONE(log) ONE(log10) ONE(log1p) ONE(log2) ONE(nearbyint)
ONE(sin) ONE(sinh) ONE(sqrt) ONE(tan) ONE(trunc) TWO(atan2) TWO(copysign) TWO(fmod) TWO(hypot) TWO(pow)

inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
// clang-format on
inline double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }

template <class... Parameter>
void callKernel(void (*kernel)(Parameter...), void** arguments) {
  static_assert(((sizeof(Parameter) % 8 == 0) && ...), "the host passes only wide arguments");
  // Braces fix the order in which the arguments are taken.
  struct Call {
    Call(void (*run)(Parameter...), const Parameter&... values) { run(values...); }
  };
  Call{kernel, *static_cast<Parameter*>(*arguments++)...};
}
