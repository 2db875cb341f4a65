// Copies any strided views of one encoded buffer to memory, and decodes each chunk that they touch once.
//
// A view knows only addresses. So each is cut into parts that stay within one chunk and never wrap from one
// row of the array to the next, and the parts are sorted by chunk. All is counted in bytes, so that a view
// may have another type than the array, or start in the middle of an element.
#pragma once

#include "encoded/encoding.h"

namespace kindling {

class Reader {
 public:
  struct Dimension {
    int64_t size;
    // In bytes, in the encoded buffer and at the destination.
    int64_t from, to;
  };

  // `source` is any view of the buffer.
  Reader(const Execution& execution, const View& source, bool mayBeRepeated);

  // `first` is the address of an element of the source's type. Nothing need be copied until `finish`.
  void add(std::byte* destination, const std::byte* first, std::vector<Dimension> dimensions);
  void finish();

 private:
  struct Part {
    int64_t chunk;
    int64_t position;
    std::byte* destination;
    // A range of `dimensions_`.
    size_t begin, end;
  };

  // A distance in bytes as steps along each of the array's dimensions, of which the last counts bytes.
  Extents digitsOf(int64_t distance) const;
  int64_t unitOf(int dim) const { return dim == grid_.rank - 1 ? bytesOf(grid_.dtype) : 1; }
  void splitAtRows(int64_t position, std::byte* destination, std::vector<Dimension> dimensions);
  void splitAtChunks(int64_t position, std::byte* destination, std::vector<Dimension> dimensions);
  void readChunk(std::span<const Part> parts) const;
  Cell boundsOf(std::span<const Part> parts) const;
  // How a part lies in memory that holds a cell: its first byte, and its dimensions with the fastest first.
  std::pair<int64_t, std::vector<Dimension>> placeIn(const Extents& start, const int64_t* sizes,
                                                     const Part& part) const;

  const Execution& execution_;
  const View& source_;
  const Grid& grid_;
  const bool mayBeRepeated_;
  Extents steps_;
  std::vector<Part> parts_;
  std::vector<Dimension> dimensions_;
};

}  // namespace kindling
