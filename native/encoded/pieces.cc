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

Extents passShape(const View& view) {
  const int64_t chunkBytes = std::min(bytesIn(view, chunkSpans(view)), kMostPieceBytes);
  return pieceShape(view, std::clamp(kChunksInPiece * chunkBytes, kUsualPieceBytes, kMostPieceBytes));
}

View unflattened(View view, int first) {
  const Grid& grid = view.encoding()->grid;
  for (int dim = view.rank - 1; dim >= first && view.count() > 0; --dim) {
    int64_t row = bytesOf(grid.dtype);
    for (int along = grid.rank - 1; along > 0 && view.rank < kMaxRank; --along) {
      row *= grid.shape[along];
      const int64_t step = view.strides[dim] * bytesOf(view.dtype);
      const int64_t perRow = step > 0 && row % step == 0 ? row / step : 0;
      if (perRow < 2 || view.shape[dim] <= perRow || view.shape[dim] % perRow != 0) continue;
      for (int64_t* values : {view.shape, view.strides})
        std::copy_backward(values + dim, values + view.rank, values + view.rank + 1);
      ++view.rank;
      view.shape[dim] /= perRow;
      view.strides[dim] *= perRow;
      view.shape[dim + 1] = perRow;
    }
  }
  return view;
}

void forEachPiece(const View& view, const Extents& sizes, const std::function<void(const Cell&)>& visit) {
  if (view.count() == 0) return;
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

namespace {

void findPieceShape(const Execution&, Out<double> output, Stored<In<Any>> input, int64_t bytes) {
  require(output.count() == input.rank() && input.count() > 0, "expected a size for each dimension");
  std::copy_n(pieceShape(input, bytes).begin(), input.rank(), output.array());
}

const Entry entry("findPieceShape", "output input bytes", Device::Cpu, findPieceShape);

}  // namespace
}  // namespace kindling
