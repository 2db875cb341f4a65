// What the inspector reads: a view, or that view minus another of its shape.
#pragma once

#include <optional>
#include <vector>

#include "inspect/scan_kernels.h"
#include "loops/block.h"
#include "loops/call.h"

namespace kindling {

// The same few elements of each of an operand's views, and where they stand in row-major order.
struct Portion {
  Patch patches[2];
  // The row-major position of the first element, which is the least.
  int64_t position;
  int64_t columnPositions;
  int64_t rowPositions;

  int64_t count() const { return patches[0].count(); }
  int64_t positionOf(int64_t element) const {
    const int64_t columns = patches[0].columns;
    return position + element % columns * columnPositions + element / columns * rowPositions;
  }
};

// Holds any int64 or uint64, and the difference of two.
using WideInteger = __int128;

// Converting 64 bits is one instruction, and 128 a call.
inline double rounded(WideInteger exact) {
  const auto low = static_cast<int64_t>(exact);
  return low == exact ? static_cast<double>(low) : static_cast<double>(exact);
}

class Operand {
 public:
  // Takes (view, whether there is a second, that view) from the call.
  explicit Operand(Call& call);

  const std::vector<View>& views() const { return views_; }
  const View& first() const { return views_.front(); }
  bool isDifference() const { return views_.size() > 1; }
  bool isComplex() const;
  // Whether every view holds 64-bit integers, which a float64 may round.
  bool isWide() const;
  void checkIntact() const;

  // The index, one number for each dimension, of a row-major position.
  std::vector<double> indexAt(int64_t position) const;

  // Each of these gives a portion's elements as an array: where they lie if it can, and otherwise in `spare`.

  // One view's elements, converted to the given type.
  const void* elements(const Portion& portion, size_t view, DType wanted, Block& spare) const;
  // One view's elements as float64. A complex element counts by its magnitude.
  const double* numbers(const Portion& portion, size_t view, Block& spare) const;
  // The first view minus the second, as complex128 if either is complex, and otherwise as float64.
  double* differences(const Portion& portion, Block& spare) const;
  // What a scan sees: `numbers`, or `differences` by magnitude if they are complex.
  const double* values(const Portion& portion, Block& spare) const;
  // The exact elements of one view of 64-bit integers.
  void integers(const Portion& portion, size_t view, WideInteger* target) const;

 private:
  std::vector<View> views_;
  const ScanKernels& kernels_ = Compiled<ScanKernels>::current();
};

}  // namespace kindling
