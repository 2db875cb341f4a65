#include "encoded/encoding.h"

#include <algorithm>

#include "encoded/cache.h"
#include "encoded/pieces.h"

namespace kindling {

View partOf(const View& view, const Cell& cell) {
  const auto rank = static_cast<size_t>(view.rank);
  int64_t offset = 0;
  for (size_t dim = 0; dim < rank; ++dim) offset += cell.start[dim] * view.strides[dim];
  return view.restrided({cell.size.data(), rank}, {view.strides, rank}, offset);
}

Grid::Grid(DType type, Wholes sizes, Wholes chunkSizes, std::vector<int64_t> firstRows)
    : dtype(type), rank(static_cast<int>(sizes.size())), firstRows_(std::move(firstRows)) {
  require(rank > 0 && chunkSizes.size() == sizes.size(), "expected a chunk size for each dimension");
  require(View::positions(sizes).count() > 0 && View::positions(chunkSizes).count() > 0,
          "an encoded array and its chunks need an element");
  std::ranges::copy(sizes, shape.begin());
  std::ranges::copy(chunkSizes, chunk.begin());
  require(firstRows_.empty() ||
              (firstRows_.front() == 0 && firstRows_.back() < shape[0] &&
               std::ranges::adjacent_find(firstRows_, std::greater_equal()) == firstRows_.end()),
          "expected the chunks' first rows in order");
}

int64_t Grid::chunksAlong(int dim) const {
  return dim == 0 && !firstRows_.empty() ? std::ssize(firstRows_) : divideUp(shape[dim], chunk[dim]);
}

int64_t Grid::chunkAt(int dim, int64_t index) const {
  if (dim > 0 || firstRows_.empty()) return index / chunk[dim];
  return std::ranges::upper_bound(firstRows_, index) - firstRows_.begin() - 1;
}

int64_t Grid::startOf(int dim, int64_t along) const {
  if (dim > 0 || firstRows_.empty()) return std::min(along * chunk[dim], shape[dim]);
  return along < std::ssize(firstRows_) ? firstRows_[static_cast<size_t>(along)] : shape[0];
}

Extents Grid::indexOf(int64_t number) const {
  Extents index{};
  for (int dim = rank - 1; dim >= 0; number /= chunksAlong(dim--)) index[dim] = number % chunksAlong(dim);
  return index;
}

Cell Grid::cellOf(int64_t number) const {
  const Extents index = indexOf(number);
  Cell cell{};
  for (int dim = 0; dim < rank; ++dim) {
    cell.start[dim] = startOf(dim, index[dim]);
    cell.size[dim] = startOf(dim, index[dim] + 1) - cell.start[dim];
  }
  return cell;
}

int64_t Grid::bytesIn(const Extents& sizes) const {
  return std::accumulate(sizes.begin(), sizes.begin() + rank, bytesOf(dtype), std::multiplies());
}

bool Request::reachesEndOfChunk() const {
  const Cell cell = grid.cellOf(chunk);
  for (int dim = 0; dim < grid.rank; ++dim) {
    if (wanted.start[dim] + wanted.size[dim] < cell.start[dim] + cell.size[dim]) return false;
  }
  return true;
}

Decoded Request::allocate(const Cell& cell) const {
  const Wholes sizes(cell.size.data(), static_cast<size_t>(grid.rank));
  const bool isDirect = destination && std::equal(sizes.begin(), sizes.end(), wanted.size.begin());
  return {isDirect ? View::at(destination, grid.dtype, sizes) : View::allocate(grid.dtype, sizes, nullptr),
          cell.start};
}

Encoding::~Encoding() { cache::forget(this); }

void install(Call& call, int64_t target, std::shared_ptr<const Encoding> encoding) {
  const auto bytes = static_cast<size_t>(encoding->grid.bytesIn(encoding->grid.shape));
  call.storage(target).replace(std::make_shared<Buffer>(std::move(encoding), bytes));
}

View kept(const View& argument) {
  require(argument.isStored() && !argument.device(), "an encoding's inputs must be tensors on the CPU");
  return argument;
}

std::vector<int64_t> chunksFollowing(const View& model) {
  const Extents sizes = pieceShape(model, int64_t{256} << 10);
  return {sizes.begin(), sizes.begin() + model.rank};
}

}  // namespace kindling
