// A native step of torch.nn pairs an entry, which checks shapes and shares out the work, with a table of
// inner loops that is compiled for each instruction set. This walks over the rows of a contiguous tensor for
// them. Threads share out the rows, or a row's pieces when the rows are too few. Every cut depends on the
// shape alone, and partial sums are joined in float64, so no result depends on the number of threads.
#pragma once

#include <array>
#include <functional>

#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling {

// An inner loop takes at most this many elements, so that it may add them up in their own type.
inline constexpr int64_t kRowPiece = 4096;

// The rows along the last dimension. A 0-d tensor is one row.
struct Rows {
  explicit Rows(const View& view)
      : length(view.rank == 0 ? 1 : view.shape[view.rank - 1]),
        count(length == 0 ? 0 : view.count() / length) {}
  Rows(int64_t rowCount, int64_t rowLength) : length(rowLength), count(rowCount) {}

  int64_t length;
  int64_t count;
};

inline void requireAlike(const View& first, const View& second) {
  require(first.hasShapeOf(second), "the operands' shapes differ");
}

// Calls body(row). `work` is that of one element.
template <class Body>
void forEachRow(const Execution& execution, Rows rows, int64_t work, const Body& body) {
  constexpr int64_t kWorkOfStarting = 200;
  parallelFor(execution, rows.count, rows.length * work + kWorkOfStarting, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin; row < end; ++row) body(row);
  });
}

// Calls body(start, count) on the pieces of a row.
template <class Body>
void forEachPiece(const Execution& execution, int64_t length, const Body& body) {
  if (length <= kRowPiece) return body(0, length);
  parallelFor(execution, divideUp(length, kRowPiece), 2 * kRowPiece, [&](int64_t begin, int64_t end) {
    for (int64_t start = begin * kRowPiece; start < end * kRowPiece; start += kRowPiece) {
      body(start, std::min(kRowPiece, length - start));
    }
  });
}

// Merges what piece(start, count) gives for each piece of a row.
template <class Piece, class Merge = std::plus<>>
auto foldPieces(const Execution& execution, int64_t length, const Piece& piece, Merge merge = {}) {
  if (length <= kRowPiece) return piece(0, length);
  std::array<decltype(piece(0, 0)), 64> partials;
  const int64_t stretch = divideUp(length, std::ssize(partials) * kRowPiece) * kRowPiece;
  const int64_t stretches = divideUp(length, stretch);
  parallelFor(execution, stretches, 2 * stretch, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      const int64_t first = index * stretch;
      for (int64_t start = first; start < std::min(first + stretch, length); start += kRowPiece) {
        execution.stop.check();
        const auto found = piece(start, std::min(kRowPiece, length - start));
        partials[index] = start == first ? found : merge(partials[index], found);
      }
    }
  });
  for (int64_t index = 1; index < stretches; ++index) partials[0] = merge(partials[0], partials[index]);
  return partials[0];
}

// Two totals that are found in one pass.
struct Sums {
  double first;
  double second;

  Sums operator+(const Sums& other) const { return {first + other.first, second + other.second}; }
};

}  // namespace kindling
