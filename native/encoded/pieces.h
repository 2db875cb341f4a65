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

// In the file's order. A piece has enough chunks to share among threads.
void forEachPiece(const View& view, const std::function<void(const Cell&)>& visit);

}  // namespace kindling
