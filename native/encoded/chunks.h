// An array whose chunks are packed one by one, as in HDF5, Zarr and TIFF. A ChunkStore finds a chunk's bytes,
// and a list of codecs unpacks them.
#pragma once

#include "encoded/encoding.h"

namespace kindling {

struct PackedChunk {
  // A contiguous uint8 vector, which may be encoded.
  View bytes;
  // Bit n is set if the nth codec of the list is left out for this chunk.
  uint64_t skipped = 0;
};

class ChunkStore {
 public:
  virtual ~ChunkStore() = default;
  // Nothing, for a chunk that was never written. It is called on many threads at once. What it throws with
  // `require` is reported as damage to that chunk.
  virtual std::optional<PackedChunk> find(const Grid& grid, int64_t chunk) const = 0;
  // Such as "chunk [2, 0]".
  virtual std::string nameOf(const Grid& grid, int64_t chunk) const;
};

struct ChunkLayout {
  Grid grid;
  // For each codec in the order of decoding: its number, how many parameters it has, and those.
  Wholes codecs;
  // One element, for chunks that were never written. Without it, such a chunk is an error.
  const View* fill;
  // Whether a chunk that reaches past the array's end is stored without that part.
  bool isTrimmed;
  // Such as `"frames" in /data/a.h5`.
  std::string name;
};

std::shared_ptr<const Encoding> encodeChunks(ChunkLayout layout, std::unique_ptr<const ChunkStore> store);

}  // namespace kindling
