// Include before any of Highway's headers. Each instruction set compiles every kernel once more, so there are
// three on x86 (AVX-512, AVX2 and the baseline), and NEON on Arm. One is chosen at start-up. Two targets are
// given by their bits, since older versions of Highway have no names for them.
#pragma once

#define KINDLING_SSE2 (1LL << 14)
#define KINDLING_BASELINE_NEON (1LL << 29)
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | KINDLING_SSE2 | HWY_NEON | KINDLING_BASELINE_NEON | HWY_EMU128 | HWY_SCALAR))
