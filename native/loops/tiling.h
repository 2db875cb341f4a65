#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "loops/block.h"
#include "loops/layout.h"
#include "loops/parallel.h"

namespace kindling {

// The side of the square that a transposed operand is read in, so that each cache line fetched is used up.
inline constexpr int64_t kTransposeSide = 32;
// Rows at least this long are worked on where they lie. Shorter ones are gathered several at a time.
inline constexpr int64_t kLongRow = 128;
// When nothing is copied, a kernel takes this many elements at once.
inline constexpr int64_t kLongestRun = 8 * kBlockElements;

// Rows that lie this far apart are not fetched ahead by the hardware.
inline constexpr int64_t kFarRowBytes = 1024;

// Cuts the fastest dimension and one other into patches, and numbers the patches of the whole loop.
class Tiling {
 public:
  // `kernelTypes` is the type in which each operand reaches the kernel, with the output first.
  Tiling(const View* const* operands, const DType* kernelTypes, int count) : layout_(*operands[0]) {
    for (int operand = 0; operand < count; ++operand) {
      layout_.add(*operands[operand]);
      origins_[operand] = operands[operand]->bytes();
      dtypes_[operand] = operands[operand]->dtype;
    }
    layout_.sortBy(0);
    layout_.merge(2);

    const int64_t length = layout_.dims[0].size;
    bool inPlace = true;
    for (int operand = 0; operand < count; ++operand) {
      inPlace &= dtypes_[operand] == kernelTypes[operand] && step(0, operand) == bytesOf(dtypes_[operand]);
      isUniform_[operand] = true;
      for (int dim = 0; dim < layout_.rank; ++dim) isUniform_[operand] &= step(dim, operand) == 0;
    }
    const bool transposed = transposed_ = bringTransposedDimensionForward();
    // Two tiny dimensions would make a tiny patch, so a longer one gives the rows.
    for (int dim = 2; dim < layout_.rank && length * layout_.dims[rowDim_].size < kLongRow; ++dim) {
      if (layout_.dims[dim].size > layout_.dims[rowDim_].size) rowDim_ = dim;
    }
    const int64_t height = layout_.dims[rowDim_].size;
    columns_ = std::min(length, transposed ? std::max(kTransposeSide, kBlockElements / height)
                                : inPlace  ? kLongestRun
                                           : kBlockElements);
    rows_ = transposed || columns_ < kLongRow ? std::min(height, kBlockElements / columns_) : 1;

    grid_ = layout_;
    for (const auto& [dim, side] : {std::pair{0, columns_}, std::pair{rowDim_, rows_}}) {
      grid_.dims[dim].size = divideUp(layout_.dims[dim].size, side);
      for (int64_t& bytes : grid_.dims[dim].steps) bytes *= side;
    }
  }

  const Layout& grid() const { return grid_; }
  int64_t patchElements() const { return rows_ * columns_; }

  // True when every element of the operand is the same one.
  bool isUniform(int operand) const { return isUniform_[operand]; }

  Patch patch(const Cursor& at, int operand) const {
    return {origins_[operand] + at.offset(operand),
            dtypes_[operand],
            std::min(columns_, layout_.dims[0].size - at.index(0) * columns_),
            step(0, operand),
            std::min(rows_, layout_.dims[rowDim_].size - at.index(rowDim_) * rows_),
            step(rowDim_, operand)};
  }

  // Starts fetching the next patch of a transposed loop, whose jumps the processor cannot foresee.
  void prefetchAfter(const Cursor& at) const {
    if (!transposed_ || at.index(0) + 1 >= grid_.dims[0].size) return;
    for (int operand = 0; operand < layout_.operands; ++operand) {
      Patch next = patch(at, operand);
      if (std::abs(next.rowStep) < std::abs(next.columnStep)) {
        std::swap(next.rows, next.columns);
        std::swap(next.rowStep, next.columnStep);
      }
      if (next.columnStep != bytesOf(next.dtype) || std::abs(next.rowStep) < kFarRowBytes) continue;
      const std::byte* row = next.origin + grid_.dims[0].steps[operand];
      for (int64_t count = 0; count < next.rows; ++count, row += next.rowStep) {
        for (int64_t byte = 0; byte < next.columns * next.columnStep; byte += 64)
          __builtin_prefetch(row + byte, 0, 2);
      }
    }
  }

 private:
  int64_t step(int dim, int operand) const { return layout_.dims[dim].steps[operand]; }

  // Looks for an input that lies in memory along another dimension than the output, and makes that one the
  // rows.
  bool bringTransposedDimensionForward() {
    for (int operand = 1; operand < layout_.operands; ++operand) {
      int fastest = 0;
      for (int dim = 1; dim < layout_.rank; ++dim) {
        const int64_t bytes = std::abs(step(dim, operand));
        if (bytes != 0 && bytes < std::abs(step(fastest, operand))) fastest = dim;
      }
      if (fastest == 0) continue;
      std::swap(layout_.dims[1], layout_.dims[fastest]);
      return true;
    }
    return false;
  }

  Layout layout_;
  Layout grid_{layout_};
  std::byte* origins_[kMaxOperands];
  DType dtypes_[kMaxOperands];
  bool isUniform_[kMaxOperands];
  int64_t columns_;
  int64_t rows_;
  int rowDim_ = 1;
  bool transposed_;
};

}  // namespace kindling
