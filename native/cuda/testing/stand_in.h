// A stand-in for NVIDIA's driver, NVRTC and cuBLAS, so that the back end can be tested with no card. It
// compiles each kernel with the real NVRTC, and then runs the same source on the CPU. Its memory faults if
// anything else touches it.
//
// scripts/cuda/stand-in.js builds it, and defines HOST_COMPILER, HOST_HEADER, KERNEL_CACHE and REAL_NVRTC.
// These variables change what it pretends to be:
//   CUDA_STAND_IN_MEBIBYTES    the memory of each of its two cards
//   CUDA_STAND_IN_MAJOR        their compute capability, such as 8 for 8.0
//   CUDA_STAND_IN_VERSION      the driver's version, such as 12040
//   CUDA_STAND_IN_NVRTC        NVRTC's version, such as 13 for 13.0
//   CUDA_STAND_IN_LAUNCH_MS    how long each kernel keeps the card busy
//   CUDA_STAND_IN_WRONG_SUMS   how many terms each sum of a matrix product leaves out
#pragma once

#include <cstddef>
#include <cstdlib>

namespace stand_in {

// While one lives, the calling thread's card has its memory open, and no other thread is in the driver.
class Access {
 public:
  Access();
  ~Access();
};

inline long setting(const char* name, long otherwise) {
  const char* text = std::getenv(name);
  return text ? std::atol(text) : otherwise;
}

}  // namespace stand_in
