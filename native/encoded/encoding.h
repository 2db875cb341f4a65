// The fourth backing of a storage, beside memory, a mapped file and a GPU. An encoded buffer has addresses
// but no bytes. Its elements are those of a row-major array that is cut into chunks, and an Encoding makes
// any part of a chunk when it is read. An encoding's own inputs are views, which may be encoded in turn.
//
// To add one, derive from Encoding, and call `install` from an Entry whose first parameters are the target's
// handle, its shape and its type. app/torch/encoded.ts makes the target.
#pragma once

#include <vector>

#include "loops/entry.h"

namespace kindling {

// A box of an array's or a view's elements.
struct Cell {
  Extents start;
  Extents size;
};

// The part of a view that lies in a cell.
View partOf(const View& view, const Cell& cell);

// An array of at least one dimension and one element, and how it is cut into chunks.
class Grid {
 public:
  // A chunk may reach past the array's end. With `firstRows`, chunks start at those rows and are uneven along
  // the first dimension.
  Grid(DType type, Wholes sizes, Wholes chunkSizes, std::vector<int64_t> firstRows = {});

  int64_t chunksAlong(int dim) const;
  int64_t chunkAt(int dim, int64_t index) const;
  // Where a chunk starts along a dimension, which for one past the last is the array's end.
  int64_t startOf(int dim, int64_t along) const;
  // Chunks are numbered in row-major order.
  Extents indexOf(int64_t number) const;
  // It ends where the array does.
  Cell cellOf(int64_t number) const;
  int64_t bytesIn(const Extents& sizes) const;

  DType dtype;
  int rank;
  Extents shape;
  Extents chunk;

 private:
  std::vector<int64_t> firstRows_;
};

// Elements with no gaps, and the index of the first in the array.
struct Decoded {
  View elements;
  Extents start;
};

struct Request {
  const Grid& grid;
  const Execution& execution;
  int64_t chunk;
  // It lies within that chunk.
  Cell wanted;
  // False in a pass over more than the cache holds, where keeping a chunk that is used up would only evict
  // others.
  bool mayBeRepeated;
  // Where the wanted elements are bound, if they lie there with no gaps.
  std::byte* destination;

  // Whether the chunk's last element is wanted, after which a pass has no more use for it.
  bool reachesEndOfChunk() const;
  // Memory for a cell's elements, which is their destination where that can be.
  Decoded allocate(const Cell& cell) const;
};

class Encoding {
 public:
  explicit Encoding(Grid cut) : grid(std::move(cut)) {}
  virtual ~Encoding();

  // Gives at least the wanted elements. It is called on many threads at once.
  virtual Decoded decode(const Request& request) const = 0;

  const Grid grid;
};

// Gives the storage with this handle the encoding's elements, in place of what it had.
void install(Call& call, int64_t target, std::shared_ptr<const Encoding> encoding);

// A copy of an argument that an encoding can keep.
View kept(const View& argument);

// The chunk shape for an encoding that can make any cell at the same cost, and reads it from `model`.
std::vector<int64_t> chunksFollowing(const View& model);

}  // namespace kindling
