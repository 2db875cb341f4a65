// The process's one cache of decoded chunks. The least recently used go first.
#pragma once

#include "storage/buffer.h"

namespace kindling::cache {

// In bytes. The last two chunks, one for each operand of a difference, stay even if they take more, or a pass
// over one huge chunk would decode it again for each piece.
int64_t capacity();

// An owner is an encoding, or a part of one. It is forgotten before it dies.
std::shared_ptr<const Buffer> find(const void* owner, int64_t chunk);
void keep(const void* owner, int64_t chunk, std::shared_ptr<const Buffer> elements);
// For a chunk that a long pass has finished with. It goes once a few more have, since other threads may lag.
void retire(const void* owner, int64_t chunk);
void forget(const void* owner);

}  // namespace kindling::cache
