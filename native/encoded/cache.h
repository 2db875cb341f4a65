// The process's one cache of decoded chunks. The least recently used go first.
#pragma once

#include "encoded/encoding.h"

namespace kindling::cache {

// In bytes. The last few chunks stay even if they take more, or a pass over one huge chunk would decode it
// again for each piece.
int64_t capacity();

std::shared_ptr<const Buffer> find(const Encoding* owner, int64_t chunk);
void keep(const Encoding* owner, int64_t chunk, std::shared_ptr<const Buffer> elements);
void forget(const Encoding* owner);

}  // namespace kindling::cache
