#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "storage/view.h"

namespace kindling {

inline constexpr int kMaxOperands = 8;

// Dimensions that several operands walk together, with the fastest first.
struct Layout {
  struct Dimension {
    int64_t size;
    int64_t steps[kMaxOperands];  // in bytes
  };

  int operands = 0;
  int rank = 0;
  Dimension dims[kMaxRank];

  // Dimensions [first, last) of `shaped`, for no operand yet.
  Layout(const View& shaped, int first, int last);
  explicit Layout(const View& shaped) : Layout(shaped, 0, shaped.rank) {}

  // Only the dimensions in use are copied.
  Layout(const Layout& other) { *this = other; }
  Layout& operator=(const Layout& other) {
    operands = other.operands;
    rank = other.rank;
    std::copy_n(other.dims, rank, dims);
    return *this;
  }

  // Adds the dimensions of `view` that end before `last`, broadcasting them. Call it before reordering
  // anything.
  void add(const View& view, int first, int last);
  void add(const View& view) { add(view, 0, view.rank); }

  // Orders the dimensions as this operand lies in memory. Elements are then no longer met in row-major order.
  void sortBy(int operand);
  // Drops dimensions of size 1 and joins those that every operand walks as one. At least `least` remain.
  void merge(int least = 1);

  // The product of the sizes from dimension `first` on.
  int64_t count(int first = 0) const;
};

// A position in a layout, with each operand's distance in bytes from its first element.
class Cursor {
 public:
  // Starts at the given position, counted over the dimensions from `first` on.
  Cursor(const Layout& layout, int64_t position, int first = 0) : layout_(layout), first_(first) {
    for (int dim = first; dim < layout.rank; ++dim) {
      const int64_t size = layout.dims[dim].size;
      index_[dim] = 0;
      if (position == 0) continue;
      move(dim, position % size);
      position /= size;
    }
  }

  int64_t offset(int operand) const { return offsets_[operand]; }
  int64_t index(int dim) const { return index_[dim]; }

  // Moves on by `count` positions, which may reach the end of the fastest dimension but not pass it.
  void advance(int64_t count = 1) { advance(count, first_); }
  // The same along another dimension.
  void advance(int64_t count, int along) {
    for (int dim = along; dim < layout_.rank; ++dim, count = 1) {
      if (index_[dim] + count < layout_.dims[dim].size) return move(dim, count);
      if (index_[dim] > 0) move(dim, -index_[dim]);
    }
  }

 private:
  void move(int dim, int64_t count) {
    index_[dim] += count;
    const int64_t* const steps = layout_.dims[dim].steps;
    // Few processors multiply vectors of int64.
    if (count == 1) {
      int64_t moved[kMaxOperands];
      std::transform(steps, steps + kMaxOperands, offsets_, moved, std::plus<>());
      std::copy_n(moved, kMaxOperands, offsets_);
      return;
    }
    for (int operand = 0; operand < layout_.operands; ++operand) offsets_[operand] += count * steps[operand];
  }

  const Layout& layout_;
  int first_;
  int64_t index_[kMaxRank];
  int64_t offsets_[kMaxOperands] = {};
};

}  // namespace kindling
