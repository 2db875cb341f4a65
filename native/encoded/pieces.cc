#include "encoded/pieces.h"

#include <algorithm>
#include <numeric>

namespace kindling {
namespace {

constexpr int64_t kUsualPieceBytes = int64_t{16} << 20;
constexpr int64_t kMostPieceBytes = int64_t{128} << 20;
constexpr int64_t kChunksInPiece = 8;

int64_t bytesIn(const View& view, const Extents& sizes) {
  return std::accumulate(sizes.begin(), sizes.begin() + view.rank, bytesOf(view.dtype), std::multiplies());
}

}  // namespace

std::vector<int> fastestFirst(const View& view) {
  std::vector<int> order(static_cast<size_t>(view.rank));
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, {},
                           [&](int dim) { return view.shape[dim] > 1 ? std::abs(view.strides[dim]) : 0; });
  return order;
}

Extents chunkSpans(const View& view) {
  Extents spans;
  spans.fill(1);
  if (!view.encoding() || view.count() == 0) return spans;
  const Grid& grid = view.encoding()->grid;
  for (int dim = 0; dim < view.rank; ++dim) {
    if (view.shape[dim] == 1) continue;
    const int64_t step = std::abs(view.strides[dim]) * bytesOf(view.dtype);
    // The slowest of the array's dimensions along which this one moves decides.
    int along = grid.rank - 1;
    int64_t row = bytesOf(grid.dtype);
    while (along > 0 && row * grid.shape[along] <= step * (view.shape[dim] - 1)) row *= grid.shape[along--];
    spans[dim] = step == 0 ? view.shape[dim]
                           : std::clamp<int64_t>(grid.startOf(along, 1) * row / step, 1, view.shape[dim]);
  }
  return spans;
}

Extents pieceShape(const View& view, int64_t bytes) {
  Extents sizes = chunkSpans(view);
  const std::vector<int> order = fastestFirst(view);
  for (auto dim = order.rbegin(); dim != order.rend(); ++dim)
    sizes[*dim] = divideUp(sizes[*dim], divideUp(bytesIn(view, sizes), kMostPieceBytes));
  for (const int dim : order) {
    const int64_t times = std::max<int64_t>(bytes / bytesIn(view, sizes), 1);
    sizes[dim] = std::clamp<int64_t>(view.shape[dim], 1, sizes[dim] * times);
  }
  return sizes;
}

void forEachPiece(const View& view, const std::function<void(const Cell&)>& visit) {
  if (view.count() == 0) return;
  const int64_t chunkBytes = std::min(bytesIn(view, chunkSpans(view)), kMostPieceBytes);
  const Extents sizes =
      pieceShape(view, std::clamp(kChunksInPiece * chunkBytes, kUsualPieceBytes, kMostPieceBytes));
  const std::vector<int> order = fastestFirst(view);
  Cell piece{{}, sizes};
  for (bool isDone = false; !isDone;) {
    visit(piece);
    isDone = true;
    for (auto dim = order.begin(); isDone && dim != order.end(); ++dim) {
      int64_t& start = piece.start[*dim];
      isDone = (start += sizes[*dim]) >= view.shape[*dim];
      if (isDone) start = 0;
      piece.size[*dim] = std::min(sizes[*dim], view.shape[*dim] - start);
    }
  }
}

}  // namespace kindling
