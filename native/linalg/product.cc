// Products of floats. Each task packs a block of the right factor into panels that stay in its second-level
// cache, and runs the rows of the left past them. Tasks never wait for each other, and each element's terms
// are added in one order whoever adds them. Float16 and bfloat16 are widened block by block, so a weight is
// read where it lies.
//
// A product with very few rows or columns is bound by memory, and reads the large factor once with no
// packing.
#include "linalg/product.h"

#include <functional>
#include <numeric>
#include <optional>

#include "loops/block.h"
#include "loops/kernel_set.h"

namespace kindling {
namespace {

// A block has this many terms of each sum, and rows of this many bytes.
constexpr int64_t kDepth = 256, kBlockRowBytes = 1024;
// No panel has more columns than this.
constexpr int64_t kWidestPanel = 64;
// Up to this many rows, packing the right factor takes a good share of a product's time.
constexpr int64_t kFewRows = 64;
// The multiplications that take as long as one element of an addition.
constexpr int64_t kProductsPerWork = 4;

template <class T>
struct Space {
  alignas(64) T panels[kDepth * kBlockRowBytes / sizeof(T)];
  alignas(64) T widened[kDepth * kWidestPanel];
};

// The factor itself if it has this type and its rows are contiguous, and otherwise such a copy in `spare`.
template <class T>
Matrix<const T> rowsAs(const Factor& factor, T* spare) {
  if (factor.dtype == dtypeOf<T>() && factor.hasContiguousRows())
    return {reinterpret_cast<const T*>(factor.data), factor.rows, factor.columns, factor.rowStride, 1};
  const int64_t size = bytesOf(factor.dtype);
  for (int64_t row = 0; row < factor.rows; ++row) {
    for (int64_t column = 0; column < factor.columns; column += kBlockElements) {
      const Factor run = factor.part(row, column, 1, kBlockElements);
      gatherPatch(spare + row * factor.columns + column, dtypeOf<T>(),
                  {const_cast<std::byte*>(run.data), run.dtype, run.columns, run.columnStride * size});
    }
  }
  return {spare, factor.rows, factor.columns, factor.columns, 1};
}

template <class T>
void pack(const ProductLoops<T>& loops, Space<T>& space, const Factor& block) {
  for (int64_t column = 0; column < block.columns; column += loops.panelWidth) {
    const Factor part = block.part(0, column, block.rows, loops.panelWidth);
    const bool byRows = part.columnStride == 1 || part.rowStride != 1;
    const Matrix<const T> lines = rowsAs(byRows ? part : part.transposed(), space.widened);
    (byRows ? loops.packRows : loops.packColumns)(space.panels + column * block.rows, lines.data,
                                                  lines.rowStride, part.rows, part.columns);
  }
}

// For a `right` that is at most one block wide.
template <class T>
void multiplyStrip(const StopFlag& stop, Destination<T> to, const Factor& left, const Factor& right) {
  const ProductLoops<T>& loops = Compiled<ProductLoops<T>>::current();
  Space<T>& space = threadSpace<Space<T>>();
  const int64_t blocks = divideUp(left.columns, kDepth), depth = divideUp(left.columns, blocks);
  for (int64_t done = 0; done < left.columns; done += depth, to = to.accumulating()) {
    pack(loops, space, right.part(done, 0, depth, right.columns));
    const Factor terms = left.part(0, done, left.rows, depth);
    // Columns are read in pieces of whole cache lines, and not a tile's few elements at a time.
    const bool byColumns = !terms.hasContiguousRows() && terms.rowStride == 1;
    const int64_t height = byColumns ? 8 * kTileRows : kTileRows;
    for (int64_t top = 0; top < left.rows; top += height) {
      stop.check();
      const Factor part = terms.part(top, 0, height, depth);
      Matrix<const T> rows =
          byColumns ? rowsAs(part.transposed(), space.widened).transposed() : rowsAs(part, space.widened);
      if (byColumns && rows.columnStride > 2 * height) {
        for (int64_t term = 0; term < rows.columns; ++term)
          std::copy_n(rows.data + term * rows.columnStride, rows.rows, space.widened + term * height);
        rows = {space.widened, rows.rows, rows.columns, 1, height};
      }
      for (int64_t row = 0; row < rows.rows; row += kTileRows) {
        loops.multiplyPanels(to.from(top + row, 0), rows.data + row * rows.rowStride, rows.rowStride,
                             rows.columnStride, std::min(kTileRows, rows.rows - row), space.panels,
                             rows.columns, right.columns);
      }
    }
  }
}

template <class T>
void multiplyBlocks(const Execution& execution, const Destination<T>& to, const Factor& left,
                    const Factor& right) {
  const int64_t m = left.rows, n = right.columns, panel = Compiled<ProductLoops<T>>::current().panelWidth;
  const double work = static_cast<double>(m * n) * static_cast<double>(left.columns) / kProductsPerWork;
  const auto threads =
      static_cast<int64_t>(std::clamp(work / kParallelWork, 1.0, static_cast<double>(execution.threads)));
  // Tasks that share columns each pack them, so the rows are cut only when the columns are too few.
  int64_t strips = divideUp(n * static_cast<int64_t>(sizeof(T)), kBlockRowBytes);
  if (n >= threads * panel && 2 * n >= m) strips = divideUp(strips, threads) * threads;
  const int64_t width = divideUp(divideUp(n, strips), panel) * panel;
  strips = divideUp(n, width);
  const int64_t bands = strips >= 8 * threads ? 1 : threads / std::gcd(strips, threads);
  const int64_t height = divideUp(divideUp(m, bands), kTileRows) * kTileRows;
  parallelFor({execution.stop, static_cast<int>(threads)}, strips * divideUp(m, height), kWorkBetweenPolls,
              [&](int64_t task, int64_t) {
                const int64_t row = task / strips * height, column = task % strips * width;
                multiplyStrip(execution.stop, to.from(row, column), left.part(row, 0, height, left.columns),
                              right.part(0, column, right.rows, width));
              });
}

// For a `left` of a few dozen rows and a `right` that lies by columns, as a layer's input and weight do. The
// transposed product packs the small factor and reads the large one in place.
template <class T>
void multiplyTransposed(const Execution& execution, const Destination<T>& to, const Factor& left,
                        const Factor& right) {
  constexpr int64_t kTallestBand = 64 * kTileRows;
  struct Band {
    alignas(64) T sums[kTallestBand * kFewRows];
  };
  const int64_t m = left.rows, n = right.columns;
  const int64_t bands = divideUp(divideUp(n, kTallestBand), execution.threads) * execution.threads;
  const int64_t height = std::max(divideUp(divideUp(n, bands), kTileRows), int64_t{16}) * kTileRows;
  parallelFor(execution, divideUp(n, height), height * m * left.columns / (4 * kProductsPerWork),
              [&](int64_t band, int64_t end) {
                T* const sums = threadSpace<Band>().sums;
                for (; band < end; ++band) {
                  const Factor part = right.transposed().part(band * height, 0, height, right.rows);
                  multiplyStrip<T>(execution.stop, {sums, m, 1, nullptr, 0}, part, left.transposed());
                  Compiled<ProductLoops<T>>::current().deliverTransposed(to.from(0, band * height), sums, m,
                                                                         part.rows);
                }
              });
}

// For a `left` with few rows. If `isTransposed`, the result goes to `to` transposed.
template <class T>
void multiplyThin(const Execution& execution, const Destination<T>& to, bool isTransposed, const Factor& left,
                  const Factor& right) {
  const ProductLoops<T>& loops = Compiled<ProductLoops<T>>::current();
  const int64_t m = left.rows, n = right.columns, k = left.columns;
  const bool byColumns = right.rowStride == 1 && (n == 1 || right.columnStride != 1);
  // A loop adds at most so many terms in T, and its sums are added in float64.
  const int64_t depth = byColumns ? 4 * kBlockElements : kDepth;
  const int64_t width =
      std::min(n, byColumns ? std::clamp<int64_t>(kParallelWork / 16 / k * 4, 16, kThinStride) : kThinStride);
  const int64_t strips = divideUp(n, width);
  // Long sums with few columns are cut into stretches, by their shape alone, so that threads can share them.
  const int64_t stretch =
      strips >= 16 ? k
                   : divideUp(std::max(divideUp(k * strips, 16), kParallelWork / 4 / width), depth) * depth;
  const int64_t stretches = divideUp(k, stretch);
  std::optional<Scratch<double>> partials;
  if (stretches > 1) partials.emplace(static_cast<size_t>(stretches * m * n));
  const auto deliver = [&](int64_t row, int64_t column, const auto* sums, int64_t count) {
    const Destination<T> at = isTransposed ? to.from(column, row) : to.from(row, column);
    const int64_t step = isTransposed ? at.stride : 1, addendStep = isTransposed ? at.addendStride : 1;
    for (int64_t place = 0; !at.addend && place < count; ++place)
      at.result[place * step] = static_cast<T>(at.alpha * sums[place]);
    for (int64_t place = 0; at.addend && place < count; ++place)
      at.result[place * step] = static_cast<T>(at.alpha * sums[place] + at.addend[place * addendStep]);
  };

  // Tasks that follow each other read memory that does, so a thread meets the same part of a matrix and of
  // its transpose.
  parallelFor(
      execution, strips * stretches, m * width * std::min(stretch, k) / 2, [&](int64_t task, int64_t last) {
        Space<T>& space = threadSpace<Space<T>>();
        double totals[kThinRows][kThinStride];
        for (; task < last; ++task) {
          const int64_t strip = byColumns ? task / stretches : task % strips,
                        part = byColumns ? task % stretches : task / strips;
          const int64_t column = strip * width, columns = std::min(width, n - column);
          const int64_t begin = part * stretch, end = std::min(begin + stretch, k);
          for (int64_t row = 0; row < m; row += kThinRows) {
            const int64_t rows = std::min(kThinRows, m - row);
            for (int64_t done = begin; done < end; done += depth) {
              execution.stop.check();
              const Factor terms = left.part(row, done, rows, std::min(depth, end - done));
              const Matrix<const T> lines = rowsAs(terms, space.widened);
              (byColumns ? loops.multiplyByColumns : loops.multiplyByRows)(
                  space.panels, lines.data, lines.rowStride, rows, right.from(done, column).data, right.dtype,
                  byColumns ? right.columnStride : right.rowStride, terms.columns, columns);
              for (int64_t line = 0; line < rows; ++line) {
                const T* const sums = space.panels + line * kThinStride;
                double* const total =
                    partials ? partials->data() + (part * m + row + line) * n + column : totals[line];
                if (k <= depth) {
                  deliver(row + line, column, sums, columns);
                } else if (done == begin) {
                  std::copy_n(sums, columns, total);
                } else {
                  std::transform(sums, sums + columns, total, total, std::plus<>());
                }
                if (k > depth && !partials && done + depth >= end)
                  deliver(row + line, column, total, columns);
              }
            }
          }
        }
      });
  for (int64_t row = 0; partials && row < m; ++row) {
    double* const sums = partials->data() + row * n;
    for (int64_t part = 1; part < stretches; ++part)
      std::transform(sums, sums + n, sums + part * m * n, sums, std::plus<>());
    deliver(row, 0, sums, n);
  }
}

bool isThin(const Factor& few, const Factor& large) {
  return few.rows <= 2 * kThinRows && (few.rows == 1 || large.rows * large.columns >= 4096) &&
         few.rows <= large.columns && (large.rowStride == 1 || large.hasContiguousRows());
}

}  // namespace

template <class T>
void multiplyFloats(const Execution& execution, const Destination<T>& to, const Factor& left,
                    const Factor& right) {
  if (isThin(left, right)) return multiplyThin(execution, to, false, left, right);
  if (isThin(right.transposed(), left.transposed()))
    return multiplyThin(execution, to, true, right.transposed(), left.transposed());
  const int64_t m = left.rows, n = right.columns, k = left.columns;
  // The rows become lanes of vectors, so they must fill those.
  if (m <= kFewRows && m % kTransposedRows == 0 && n >= 4 * m && k >= 2 * m && right.rowStride == 1)
    return multiplyTransposed(execution, to, left, right);
  // Planning takes longer than a tiny product does.
  if (std::max({m, n, k}) <= 32) return multiplyStrip(execution.stop, to, left, right);
  multiplyBlocks(execution, to, left, right);
}

template void multiplyFloats(const Execution&, const Destination<float>&, const Factor&, const Factor&);
template void multiplyFloats(const Execution&, const Destination<double>&, const Factor&, const Factor&);

}  // namespace kindling
