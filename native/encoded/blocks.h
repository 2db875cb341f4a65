// Rows of quantised blocks, each of which is a fixed number of bytes that stand for a fixed number of
// elements.
#pragma once

#include <functional>

#include "encoded/encoding.h"

namespace kindling {

struct BlockType {
  int64_t bytes;
  int64_t elements;
  // Blocks have no alignment, and may hold any bits.
  std::function<void(const uint8_t* blocks, int64_t count, std::byte* elements)> decode;
};

// `packed` has a row of whole blocks for each row of the result, which has two dimensions. It may be encoded.
std::shared_ptr<const Encoding> encodeBlocks(Wholes shape, DType dtype, const View& packed, BlockType type);

}  // namespace kindling
