// A file of kernels is compiled once for each instruction set. It names itself in KINDLING_KERNEL_FILE,
// includes this header and then the -inl.h ones, defines a function that adds its kernels, and ends with
// KINDLING_KERNEL_FAMILY(thatFunction). There is no include guard, because each pass must get to
// foreach_target.h.
//
// A GPU compiles these files too, with cuda/device/prelude.h in the place of this header, Highway and the
// standard library. What is for the CPU alone stands inside `#ifndef __CUDACC_RTC__`.
#include "loops/block.h"
#include "loops/highway_targets.h"
#include "loops/kernel_set.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

// With one target, Highway may have come from a precompiled header, and need not be read again.
#ifndef HWY_COMPILE_ONLY_STATIC
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE KINDLING_KERNEL_FILE
#include <hwy/foreach_target.h>
#endif
#include <hwy/highway.h>

#undef KINDLING_KERNEL_FAMILY
#if HWY_ONCE
#define KINDLING_KERNEL_FAMILY(addTo)                                                  \
  namespace kindling {                                                                 \
  HWY_EXPORT(addTo);                                                                   \
  const KernelFamily family([](KernelSet& set) { HWY_DYNAMIC_DISPATCH(addTo)(set); }); \
  }
#else
#define KINDLING_KERNEL_FAMILY(addTo)
#endif
