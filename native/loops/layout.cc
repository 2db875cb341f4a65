#include "loops/layout.h"

#include <cstdlib>
#include <utility>

#include "storage/error.h"

namespace kindling {

Layout::Layout(const View& shaped, int first, int last) : rank(last - first) {
  require(first >= 0 && first <= last && last <= shaped.rank, "the tensor has too few dimensions");
  for (int dim = 0; dim < rank; ++dim) dims[dim] = {shaped.shape[last - 1 - dim], {}};
}

void Layout::add(const View& view, int first, int last) {
  require(operands < kMaxOperands, "the loop has too many operands");
  require(first >= 0 && first <= last && last <= view.rank && last - first <= rank,
          "an operand has the wrong number of dimensions");
  for (int dim = 0; dim < last - first; ++dim) {
    const int own = last - 1 - dim;
    if (view.shape[own] == 1) continue;
    require(view.shape[own] == dims[dim].size, "the operands' shapes do not match");
    dims[dim].steps[operands] = view.strides[own] * bytesOf(view.dtype);
  }
  ++operands;
}

void Layout::sortBy(int operand) {
  // A dimension that the operand does not move along goes last.
  const auto key = [operand](const Dimension& dim) {
    return static_cast<uint64_t>(std::abs(dim.steps[operand])) - 1;
  };
  for (int sorted = 1; sorted < rank; ++sorted) {
    for (int dim = sorted; dim > 0 && key(dims[dim]) < key(dims[dim - 1]); --dim)
      std::swap(dims[dim], dims[dim - 1]);
  }
}

void Layout::merge(int least) {
  int kept = 0;
  for (int dim = 0; dim < rank; ++dim) {
    if (dims[dim].size == 1) continue;
    bool joins = kept > 0;
    for (int operand = 0; joins && operand < operands; ++operand) {
      joins = dims[dim].steps[operand] == dims[kept - 1].steps[operand] * dims[kept - 1].size;
    }
    if (joins) {
      dims[kept - 1].size *= dims[dim].size;
    } else {
      dims[kept++] = dims[dim];
    }
  }
  for (rank = kept; rank < least; ++rank) dims[rank] = {1, {}};
}

int64_t Layout::count(int first) const {
  int64_t product = 1;
  for (int dim = first; dim < rank; ++dim) product *= dims[dim].size;
  return product;
}

}  // namespace kindling
