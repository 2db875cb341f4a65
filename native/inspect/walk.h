// The order in which an operand is read. A walk follows the order of memory, and reads a broadcast dimension
// once. It cuts the rest into pieces of about a millisecond's work, which is at most 2^20 elements and fewer
// where they lie far apart, and a piece into portions that fit a block. No cut depends on the number of
// threads.
//
// A GPU's tensor or an encoded one is fetched a piece at a time, so scans serve it in bounded memory. The
// pieces of an encoded one are whole chunks, or follow each other within a chunk. On Linux, a walk over more
// of a mapped file than half of memory hands each piece's pages back, so that it evicts nothing else. Its
// page tables, 2 MB for each GB read, stay until the file is unmapped.
#pragma once

#include <array>
#include <vector>

#include "inspect/operand.h"

namespace kindling {

inline constexpr int64_t kMostInPiece = int64_t{1} << 20;

// A copy of one piece of a view that is on a device or encoded, with the walk's first axis fastest.
struct Fetched {
  View elements;
  Extents start;
};

struct Box {
  Extents start;
  Extents size;
  // For each view that is fetched. A box that is cut from a piece shares the piece's.
  std::shared_ptr<const Fetched> fetched[2] = {};
};

struct WalkOptions {
  // Only this part is read. It is given by the operand's dimensions.
  const Box* part = nullptr;
  // For an overview or a reduction. With it, no dimensions are joined, and a piece spans few bins.
  const Extents* binShape = nullptr;
  // Whether a broadcast dimension is read in full, and not just once.
  bool readsRepeats = false;
};

class Walk {
 public:
  struct Axis {
    int64_t size = 1;
    int64_t steps[2] = {};  // in bytes, for each view
    int64_t positions = 0;  // the step in row-major order
    int dimension = -1;
    int64_t bin = 1;
    // How many steps cross a chunk of an encoded view.
    int64_t chunk = 1;
    int64_t piece = 1;
    int64_t portion = 1;

    // Pieces are taken a tile at a time. A tile is a piece, or a chunk if that is longer.
    int64_t tile() const { return std::max(chunk, piece); }
    int64_t pieces() const {
      return size / tile() * divideUp(tile(), piece) + divideUp(size % tile(), piece);
    }
  };

  // The operand must outlast the walk.
  explicit Walk(const Operand& operand, const WalkOptions& options = {});

  // At least two. A portion's columns run along the first, and its rows along the second. The boxes below are
  // given by these.
  const std::vector<Axis>& axes() const { return axes_; }
  // How often each element that is read stands in the operand.
  int64_t repeats() const { return repeats_; }
  // About how many bytes of memory the walk touches.
  double work() const { return work_; }

  int64_t pieceCount() const { return pieceCount_; }
  // What lies on a device or is encoded is fetched now.
  Box piece(int64_t number, StopFlag stop = {}) const;
  // Nothing is fetched for this, so its elements cannot be read.
  Box bounds(int64_t number) const;
  // Lets the system have a piece's pages back, if they belong to a file and the walk would flood memory.
  void retire(const Box& piece) const;

  Portion firstPortion(const Box& box) const;

  template <class Body>
  void forEachPortion(const Box& box, Body&& body) const {
    cut(
        box, [this](size_t axis, int64_t) { return axes_[axis].portion; },
        [&](const Box& part) { body(firstPortion(part)); });
  }

  // Cuts a box into smaller ones. length(axis, start) is the most that one which starts there may span.
  template <class Length, class Body>
  void cut(const Box& box, Length&& length, Body&& body) const {
    Box part;
    std::ranges::copy(box.fetched, part.fetched);
    const auto place = [&](size_t axis, int64_t start) {
      part.start[axis] = start;
      part.size[axis] = std::min(length(axis, start), box.start[axis] + box.size[axis] - start);
    };
    for (size_t axis = 0; axis < axes_.size(); ++axis) place(axis, box.start[axis]);
    for (size_t axis = 0; axis < axes_.size();) {
      body(part);
      for (axis = 0; axis < axes_.size(); ++axis) {
        const int64_t next = part.start[axis] + part.size[axis];
        const bool wraps = next == box.start[axis] + box.size[axis];
        place(axis, wraps ? box.start[axis] : next);
        if (!wraps) break;
      }
    }
  }

 private:
  void findAxes(const WalkOptions& options);
  std::shared_ptr<const Fetched> fetch(size_t view, const Box& piece, StopFlag stop) const;
  bool isEncoded() const;
  void joinAxes();
  bool crossAxes();
  double bytesTouchedByElement(size_t view) const;
  void sizePieces(int64_t most, bool crossed, bool binned);

  const Operand& operand_;
  std::vector<Axis> axes_;
  std::byte* origins_[2] = {};
  int64_t firstPosition_ = 0;
  int64_t repeats_ = 1;
  int64_t pieceCount_ = 1;
  double work_ = 0;
};

// Writes the operand's elements to a contiguous view of its shape, on the calling thread.
void copyTile(const Operand& operand, const View& output);

}  // namespace kindling
