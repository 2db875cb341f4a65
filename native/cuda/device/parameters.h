// What the host hands to kernels. Both compile this, and every field is 8 bytes wide so that they lay it out
// alike.
#pragma once

#include <cstdint>

namespace kindling::cuda {

inline constexpr int kBlockThreads = 256;
inline constexpr int kLoopRank = 8;
inline constexpr int kLoopOperands = 8;
inline constexpr int kLoopConstants = 16;

// Any one element, or a pointer.
struct Word {
  uint64_t halves[2];
};

// Dimensions that operands walk together, with the fastest first. Steps are in bytes.
struct Dimensions {
  int64_t rank;
  int64_t sizes[kLoopRank];
  int64_t steps[kLoopRank][kLoopOperands];
};

struct Operands {
  // The address of each one's first element, or for a number its value.
  Word origins[kLoopOperands];
  Word constants[kLoopConstants];
  // A bit for each operand that is a number, and for each whose elements can be moved a pack at a time.
  uint64_t numbers, packed;
};

// How a block's threads share out lines: each line is read by a team of `lanes` threads, a power of two.
struct Teams {
  int64_t lines, length, lanes;
  // Whether neighbouring threads take neighbouring lines, because those lie closer than a line's elements do.
  int64_t isAcross;
};

struct Reduction {
  Dimensions kept, reduced;
  Teams teams;
  // A long line is cut into chunks, whose states a second launch merges.
  int64_t chunks, isMerging;
  void* states;
  // For the reducer's last step.
  int64_t folded;
  double parameter;
};

// A contiguous [outer, length, inner] tensor, whose lines along the middle are cut into chunks.
struct Chunks {
  int64_t outer, length, inner;
  int64_t chunkLength, chunks;
};

enum ScanStep : int64_t { kFoldChunks, kJoinChunks, kScanChunks };

// Keys are first sorted in runs of this length.
inline constexpr int64_t kFirstRun = 32;

// Random numbers come in groups of this many, and a block makes as many groups.
inline constexpr int64_t kGroup = 64;

// Some samples and output positions of a convolution, and the matrix that has the input under each of their
// taps: [channels, taps, samples, positions].
struct Columns {
  struct Axis {
    int64_t outputs, inputs, taps, stride, dilation, origin;
  };
  Axis depth, height, width;
  int64_t channels, samples, firstPosition, positions;
};

// What a kernel has to say about its input. Each "{}" in the message stands for a number.
struct Refusal {
  unsigned long long count;
  int64_t numbers[2];
  char message[128];
};

}  // namespace kindling::cuda
