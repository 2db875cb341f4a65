#include "cuda/views.h"

#include <algorithm>
#include <numeric>

#include "storage/error.h"

namespace kindling::cuda {

Sizes shapeOf(const View& view) { return {view.shape, view.shape + view.rank}; }

Sizes stridesOf(const View& view) { return {view.strides, view.strides + view.rank}; }

View narrowed(const View& view, int dim, int64_t start, int64_t count) {
  require(dim >= 0 && dim < view.rank, "an operand has too few dimensions");
  Sizes shape = shapeOf(view);
  shape[dim] = count;
  return view.restrided(shape, stridesOf(view), start * view.strides[dim]);
}

View selected(const View& view, int dim, int64_t index) {
  std::vector<int> others(view.rank);
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, dim);
  return permuted(narrowed(view, dim, index, 1), others);
}

// A dimension that is left out stays at its first index.
View permuted(const View& view, const std::vector<int>& order) {
  Sizes shape, strides;
  for (const int dim : order) {
    require(dim >= 0 && dim < view.rank, "an operand has too few dimensions");
    shape.push_back(view.shape[dim]);
    strides.push_back(view.strides[dim]);
  }
  return view.restrided(shape, strides);
}

View transposed(const View& view) {
  require(view.rank >= 2, "expected a matrix");
  std::vector<int> order(view.rank);
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[view.rank - 1], order[view.rank - 2]);
  return permuted(view, order);
}

View expanded(const View& view, const Sizes& shape) {
  const auto extra = std::ssize(shape) - view.rank;
  require(extra >= 0, "an operand has the wrong number of dimensions");
  Sizes strides(shape.size());
  for (int dim = 0; dim < view.rank; ++dim) {
    if (view.shape[dim] == 1) continue;
    require(view.shape[dim] == shape[dim + extra], "the operands' shapes do not match");
    strides[dim + extra] = view.strides[dim];
  }
  return view.restrided(shape, strides);
}

}  // namespace kindling::cuda
