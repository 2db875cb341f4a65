// Other views of a view's elements. Each is checked against the one that it is made from.
#pragma once

#include <vector>

#include "storage/view.h"

namespace kindling::cuda {

using Sizes = std::vector<int64_t>;

Sizes shapeOf(const View& view);
Sizes stridesOf(const View& view);

// These two let a shape be written in braces.
inline View reshaped(const View& view, const Sizes& shape) { return view.reshaped(shape); }
inline View positionsIn(const Sizes& shape) { return View::positions(shape); }

View narrowed(const View& view, int dim, int64_t start, int64_t count);
View selected(const View& view, int dim, int64_t index);
View permuted(const View& view, const std::vector<int>& order);
// With the last two dimensions swapped.
View transposed(const View& view);
View expanded(const View& view, const Sizes& shape);

}  // namespace kindling::cuda
