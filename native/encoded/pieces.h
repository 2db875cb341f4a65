// Cuts a view into pieces that follow its chunks, so that a pass over it needs little memory and decodes each
// chunk once. No cut depends on the number of threads.
#pragma once

#include <functional>

#include "encoded/encoding.h"

namespace kindling {

// The view's dimensions in the order of its addresses.
std::vector<int> fastestFirst(const View& view);

// For each dimension of a view, how many steps cross one chunk. It is 1 throughout for a plain view.
Extents chunkSpans(const View& view);

// Whole chunks that take about so many bytes, or one if that takes more.
Extents pieceShape(const View& view, int64_t bytes);

// That of a pass over the view: enough chunks to share among threads.
Extents passShape(const View& view);

// In the file's order.
void forEachPiece(const View& view, const Extents& sizes, const std::function<void(const Cell&)>& visit);
inline void forEachPiece(const View& view, const std::function<void(const Cell&)>& visit) {
  forEachPiece(view, passShape(view), visit);
}

// The same elements in the same order. From `first` on, a dimension that runs through whole rows of the
// array, as after flatten(), is several again, and so can follow the chunks.
View unflattened(View view, int first);

}  // namespace kindling
