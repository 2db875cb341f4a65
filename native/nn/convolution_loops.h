// The inner loops of convolution, as compiled for one instruction set.
#pragma once

#include <cstdint>

namespace kindling::convolution {

// No vector has more elements. A plane is followed by this much room, which kernels may read and write.
inline constexpr int64_t kSlack = 16;
// Filters are interleaved in blocks of this many.
inline constexpr int64_t kFilterBlock = 8;

// Evenly spaced elements along one axis, of which those outside [begin, end) are padding.
struct Span {
  int64_t count, begin, end;
  // In elements of the source. `offset` is that of element `begin`.
  int64_t offset, step;
};

// Copies the same box from each channel into a plane without gaps, with zeros for padding.
template <class T>
struct PlaneCopy {
  T* target;
  int64_t targetStride;
  const T* source;
  int64_t sourceStride;
  // Nothing is read from here on.
  const T* sourceEnd;
  int64_t channels;
  Span spans[4];
};

// A matrix with a row for each channel and tap, and a column for each output position. Rows may overlap.
template <class T>
struct Patches {
  const T* elements;
  const int64_t* offsets;
  int64_t rows, columns;
};

template <class T>
struct Loops {
  void (*copyPlane)(const PlaneCopy<T>&);
  // Adds weights * patches to at most kFilterBlock rows of output, or else to `initial`, which has a value
  // for each. `weights` has `filters` values for each row of the patches. Terms are added in order.
  void (*applyFilters)(T* output, int64_t outputStride, const T* initial, const T* weights, int64_t filters,
                       const Patches<T>&);
  // Adds gradient * transposed(patches) to `filters` rows of `sums`.
  void (*addProducts)(T* sums, int64_t sumStride, const T* gradient, int64_t gradientStride, int64_t filters,
                      const Patches<T>&);
};

}  // namespace kindling::convolution
