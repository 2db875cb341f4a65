// How the rest of the addon reads a view that may be encoded. Each of these takes a plain view too.
#pragma once

#include "encoded/encoding.h"

namespace kindling {

// Whether reading so much is likely to be done again while its chunks are still in the cache.
bool fitsInCache(double bytes);
inline bool fitsInCache(const View& view) {
  return fitsInCache(static_cast<double>(view.distinctCount() * bytesOf(view.dtype)));
}

// Broadcasts and converts, like copyElements.
void decodeInto(const Execution& execution, const View& output, const View& input, bool mayBeRepeated);

// The view itself if it is plain, and otherwise a copy of just its elements, which lie in the same order.
View decoded(const Execution& execution, const View& view, bool mayBeRepeated);

// The same for an operation's operand, with an error that says so if it does not fit in memory.
View decodedOperand(const Execution& execution, const View& view);

// Gives an encoded storage memory of its own, which can be written.
void decodeStorage(const Execution& execution, Storage& storage);

}  // namespace kindling
