#include "inspect/walk.h"

#include <algorithm>
#include <cstdlib>

#include "encoded/decode.h"
#include "encoded/pieces.h"
#include "storage/budget.h"
#include "system/pages.h"

namespace kindling {
namespace {

constexpr int64_t kCacheLineBytes = 64;
constexpr int64_t kPageBytes = 4096;
// About how much of a file the system reads when one of its pages is touched.
constexpr int64_t kReadAheadBytes = 256 << 10;
constexpr double kPieceBytes = 8 << 20;
// A portion with fewer elements costs more to set up than to read.
constexpr int64_t kFewestInPortion = 128;
// The side of a square portion.
constexpr int64_t kSquare = 32;

// An axis along which a view does not move comes last.
auto fasterIn(size_t view) {
  return [view](const Walk::Axis& a, const Walk::Axis& b) {
    return static_cast<uint64_t>(std::abs(a.steps[view])) - 1 <
           static_cast<uint64_t>(std::abs(b.steps[view])) - 1;
  };
}

}  // namespace

Walk::Walk(const Operand& operand, const WalkOptions& options) : operand_(operand) {
  findAxes(options);
  std::ranges::stable_sort(axes_, fasterIn(0));
  if (!options.binShape && !isEncoded()) joinAxes();
  if (axes_.size() < 2) axes_.resize(2);
  if (pieceCount_ == 0) return;

  const bool crossed = crossAxes();
  for (size_t view = 0; view < operand.views().size(); ++view) work_ += bytesTouchedByElement(view);
  sizePieces(std::min(static_cast<int64_t>(kPieceBytes / work_), kMostInPiece), crossed, options.binShape);
  if (axes_[0].piece * axes_[1].piece < kFewestInPortion)
    std::swap(axes_[1], *std::ranges::max_element(axes_.begin() + 1, axes_.end(), {}, &Axis::piece));

  const int64_t widest = crossed ? std::max(kSquare, kBlockElements / axes_[1].piece) : kBlockElements;
  axes_[0].portion = std::min(axes_[0].piece, widest);
  axes_[1].portion = std::min(axes_[1].piece, kBlockElements / axes_[0].portion);
  for (const Axis& axis : axes_) {
    pieceCount_ *= axis.pieces();
    work_ *= static_cast<double>(axis.size);
  }
}

void Walk::findAxes(const WalkOptions& options) {
  const std::vector<View>& views = operand_.views();
  if (views[0].count() == 0) {
    pieceCount_ = 0;
    return;
  }
  for (size_t view = 0; view < views.size(); ++view) origins_[view] = views[view].bytes();
  const Extents spans[] = {chunkSpans(views.front()), chunkSpans(views.back())};
  int64_t positions = 1;
  for (int dim = views[0].rank - 1; dim >= 0; positions *= views[0].shape[dim--]) {
    const int64_t start = options.part ? options.part->start[dim] : 0;
    Axis axis{.size = options.part ? options.part->size[dim] : views[0].shape[dim],
              .positions = positions,
              .dimension = dim,
              .bin = options.binShape ? (*options.binShape)[dim] : 1};
    if (axis.size == 0) pieceCount_ = 0;
    firstPosition_ += start * positions;
    for (size_t view = 0; view < views.size(); ++view) {
      axis.steps[view] = views[view].strides[dim] * bytesOf(views[view].dtype);
      origins_[view] += start * axis.steps[view];
      if (axis.steps[view] != 0) axis.chunk = std::max(axis.chunk, std::min(spans[view][dim], axis.size));
    }
    if (axis.steps[0] == 0 && axis.steps[1] == 0 && !options.readsRepeats) {
      repeats_ *= axis.size;
    } else if (axis.size > 1) {
      axes_.push_back(axis);
    }
  }
}

bool Walk::isEncoded() const { return std::ranges::any_of(operand_.views(), &View::encoding); }

void Walk::joinAxes() {
  for (size_t axis = axes_.size(); axis-- > 1;) {
    Axis& inner = axes_[axis - 1];
    const Axis& outer = axes_[axis];
    if (outer.positions != inner.positions * inner.size || outer.steps[0] != inner.steps[0] * inner.size ||
        outer.steps[1] != inner.steps[1] * inner.size)
      continue;
    inner.size *= outer.size;
    axes_.erase(axes_.begin() + static_cast<ptrdiff_t>(axis));
  }
}

// When the second view lies across the first, its fastest axis goes second, and squares are read of both.
bool Walk::crossAxes() {
  const auto fastest = std::ranges::min_element(axes_, fasterIn(1));
  if (fastest == axes_.begin() || std::abs(axes_[0].steps[1]) < kCacheLineBytes) return false;
  std::rotate(axes_.begin() + 1, fastest, fastest + 1);
  return true;
}

// Elements that lie far apart cost a page each, or in a mapped file a read from the disk. A device packs them
// first. Those of an encoded view share the cost of their chunk.
double Walk::bytesTouchedByElement(size_t view) const {
  if (operand_.views()[view].device()) return std::max<double>(4, bytesOf(operand_.views()[view].dtype));
  if (const Encoding* encoding = operand_.views()[view].encoding()) {
    auto bytes = static_cast<double>(encoding->grid.bytesIn(encoding->grid.cellOf(0).size));
    for (const Axis& axis : axes_) bytes /= static_cast<double>(axis.chunk);
    return std::clamp<double>(bytes, 4, kReadAheadBytes);
  }
  const auto [inner, outer] = std::minmax(axes_[0], axes_[1], fasterIn(view));
  const int64_t most = operand_.views()[view].isMapped() ? kReadAheadBytes : kPageBytes;
  const auto gap = [view, most](const Axis& axis) {
    return static_cast<double>(std::min(std::abs(axis.steps[view]), most));
  };
  return std::max({4.0, gap(inner), gap(outer) / static_cast<double>(inner.size)});
}

void Walk::sizePieces(int64_t most, bool crossed, bool binned) {
  int64_t count = 1;
  const auto grow = [&](Axis& axis, int64_t limit) {
    count /= axis.piece;
    axis.piece = std::max(axis.piece, std::min({axis.size, limit, most / count}));
    if (axis.piece > axis.chunk && axis.piece < axis.size) axis.piece -= axis.piece % axis.chunk;
    count *= axis.piece;
  };
  for (Axis& axis : axes_) grow(axis, axis.chunk);
  grow(axes_[0], (crossed ? 1 : 4) * kBlockElements);
  if (crossed) grow(axes_[1], kBlockElements);
  if (binned) {
    for (Axis& axis : axes_) grow(axis, axis.bin);
  }
  for (Axis& axis : axes_) grow(axis, most);
}

Box Walk::bounds(int64_t number) const {
  // From the slowest axis, find the tile. `inside` counts its pieces along the axes that are settled.
  Box box;
  int64_t inside = 1, before = pieceCount_;
  for (size_t index = axes_.size(); index-- > 0;) {
    const Axis& axis = axes_[index];
    before /= axis.pieces();
    const int64_t perTile = divideUp(axis.tile(), axis.piece) * inside * before;
    box.start[index] = number / perTile * axis.tile();
    box.size[index] = std::min(axis.tile(), axis.size - box.start[index]);
    number %= perTile;
    inside *= divideUp(box.size[index], axis.piece);
  }
  for (size_t index = 0; index < axes_.size(); ++index) {
    const int64_t piece = axes_[index].piece, count = divideUp(box.size[index], piece);
    box.start[index] += number % count * piece;
    box.size[index] = std::min(piece, box.size[index] - number % count * piece);
    number /= count;
  }
  return box;
}

Box Walk::piece(int64_t number, StopFlag stop) const {
  Box box = bounds(number);
  for (size_t view = 0; view < operand_.views().size(); ++view) {
    const View& whole = operand_.views()[view];
    if (whole.device() || whole.encoding()) box.fetched[view] = fetch(view, box, stop);
  }
  return box;
}

std::shared_ptr<const Fetched> Walk::fetch(size_t view, const Box& piece, StopFlag stop) const {
  const View& whole = operand_.views()[view];
  std::vector<int64_t> shape, strides;
  int64_t offset = origins_[view] - whole.bytes();
  for (size_t axis = axes_.size(); axis-- > 0;) {
    shape.push_back(piece.size[axis]);
    strides.push_back(axes_[axis].steps[view] / bytesOf(whole.dtype));
    offset += piece.start[axis] * axes_[axis].steps[view];
  }
  const auto copy =
      std::make_shared<Fetched>(Fetched{View::allocate(whole.dtype, shape, nullptr), piece.start});
  const View part = whole.restrided(shape, strides, offset / bytesOf(whole.dtype));
  if (whole.device()) {
    whole.device()->copy({}, copy->elements, part);
  } else {
    decodeInto({stop}, copy->elements, part, fitsInCache(whole));
  }
  return copy;
}

void Walk::retire(const Box& piece) const {
  if (work_ < static_cast<double>(budget::smallestLimit() / 2)) return;
  for (size_t view = 0; view < operand_.views().size(); ++view) {
    if (!operand_.views()[view].isMapped()) continue;
    const std::byte* lowest = firstPortion(piece).patches[view].origin;
    int64_t span = 0;
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      const int64_t reach = axes_[axis].steps[view] * (piece.size[axis] - 1);
      lowest += std::min<int64_t>(reach, 0);
      span += std::abs(reach);
    }
    // A piece with a wider span is left alone, since pieces that are still to be read lie between its rows.
    if (span <= 2 * kPieceBytes) system::retirePages(lowest, static_cast<size_t>(span));
  }
}

Portion Walk::firstPortion(const Box& box) const {
  Portion portion{{}, firstPosition_, axes_[0].positions, axes_[1].positions};
  for (size_t axis = 0; axis < axes_.size(); ++axis)
    portion.position += box.start[axis] * axes_[axis].positions;
  for (size_t view = 0; view < operand_.views().size(); ++view) {
    const DType dtype = operand_.views()[view].dtype;
    const Fetched* const copy = box.fetched[view].get();
    const auto stepAlong = [&](size_t axis) {
      return copy ? copy->elements.strides[axes_.size() - 1 - axis] * bytesOf(dtype)
                  : axes_[axis].steps[view];
    };
    Patch& patch = portion.patches[view];
    patch = {copy ? copy->elements.bytes() : origins_[view], dtype,
             std::min(box.size[0], axes_[0].portion),        stepAlong(0),
             std::min(box.size[1], axes_[1].portion),        stepAlong(1)};
    for (size_t axis = 0; axis < axes_.size(); ++axis)
      patch.origin += (box.start[axis] - (copy ? copy->start[axis] : 0)) * stepAlong(axis);
  }
  return portion;
}

void copyTile(const Operand& operand, const View& output) {
  require(output.hasShapeOf(operand.first()), "a tile must have the shape of its view");
  output.requireContiguous();
  if (operand.isDifference()) output.requireType(operand.isComplex() ? DType::Complex128 : DType::Float64);

  const Walk walk(operand, {.readsRepeats = true});
  const int64_t size = bytesOf(output.dtype);
  Block spare;
  for (int64_t number = 0; number < walk.pieceCount(); ++number) {
    walk.forEachPortion(walk.piece(number), [&](const Portion& portion) {
      const Patch& source = portion.patches[0];
      const Patch target{output.bytes() + portion.position * size, output.dtype, source.columns,
                         portion.columnPositions * size,           source.rows,  portion.rowPositions * size};
      scatterPatch(target,
                   operand.isDifference() ? operand.differences(portion, spare)
                                          : operand.elements(portion, 0, output.dtype, spare),
                   output.dtype);
    });
  }
  operand.checkIntact();
}

}  // namespace kindling
