#include "storage/view.h"

#include <algorithm>
#include <cstdlib>

#include "storage/error.h"
#include "system/pages.h"

namespace kindling {

void View::attach(Region region, int64_t offset) {
  attachUnaligned(std::move(region), offset);
  // In Electron, an empty typed array has an odd address.
  require(count_ == 0 || isAligned() || encoding(), "the view is not aligned for its type");
}

bool View::isAligned() const {
  const auto alignment = static_cast<uintptr_t>(std::min<int64_t>(bytesOf(dtype), 8));
  return (reinterpret_cast<uintptr_t>(origin_) & (alignment - 1)) == 0;
}

void View::attachUnaligned(Region region, int64_t offset) {
  bool overflow = false;
  bool empty = false;
  int64_t count = 1;
  int64_t lowest = offset;
  int64_t highest = offset;
  for (int dim = 0; dim < rank; ++dim) {
    require(shape[dim] >= 0, "a view cannot have a negative size");
    empty |= shape[dim] == 0;
    if (shape[dim] <= 1) continue;
    int64_t reach;
    overflow |= __builtin_mul_overflow(count, shape[dim], &count);
    overflow |= __builtin_mul_overflow(strides[dim], shape[dim] - 1, &reach);
    int64_t& end = reach < 0 ? lowest : highest;
    overflow |= __builtin_add_overflow(end, reach, &end);
  }
  // Loops multiply counts by element sizes, so leave room for that even when the view is empty.
  require(!overflow && count <= int64_t{1} << 56, "the view has too many elements");
  require(empty || (lowest >= 0 && highest < region.bytes / bytesOf(dtype)),
          "the view reaches outside its storage, which a resize may have made smaller");
  count_ = empty ? 0 : count;
  origin_ = empty ? region.data : region.data + offset * bytesOf(dtype);
  device_ = region.buffer ? region.buffer->device() : nullptr;
  buffer_ = std::move(region.buffer);
}

int64_t View::layOut(DType type, std::span<const int64_t> sizes) {
  require(sizes.size() <= kMaxRank, "the view has too many dimensions");
  dtype = type;
  rank = static_cast<int>(sizes.size());
  int64_t count = 1;
  for (size_t dim = sizes.size(); dim-- > 0;) {
    shape[dim] = sizes[dim];
    strides[dim] = count;
    require(
        shape[dim] >= 0 && !__builtin_mul_overflow(count, shape[dim], &count) && count <= int64_t{1} << 56,
        "the view has too many elements");
  }
  return count * bytesOf(dtype);
}

View View::allocate(DType dtype, std::span<const int64_t> shape, Accelerator* device, Contents contents) {
  return over(std::make_shared<Buffer>(static_cast<size_t>(View().layOut(dtype, shape)), contents, device),
              dtype, shape);
}

View View::over(std::shared_ptr<const Buffer> buffer, DType dtype, std::span<const int64_t> shape) {
  View result;
  result.layOut(dtype, shape);
  result.attach({buffer, buffer->data(), static_cast<int64_t>(buffer->bytes())}, 0);
  return result;
}

View View::of(Region region) {
  View result;
  result.layOut(DType::UInt8, {&region.bytes, 1});
  result.attach(std::move(region), 0);
  return result;
}

View View::at(std::byte* first, DType dtype, std::span<const int64_t> shape) {
  View result;
  result.attach({nullptr, first, result.layOut(dtype, shape)}, 0);
  return result;
}

View View::positions(std::span<const int64_t> shape) {
  View result;
  result.attach({nullptr, nullptr, result.layOut(DType::UInt8, shape)}, 0);
  return result;
}

View View::reshaped(std::span<const int64_t> newShape) const { return reinterpreted(dtype, newShape); }

View View::reinterpreted(DType type, std::span<const int64_t> newShape) const {
  requireContiguous();
  View result = *this;
  require(result.layOut(type, newShape) == count_ * bytesOf(dtype), "the operands' shapes do not match");
  result.count_ = count_ * bytesOf(dtype) / bytesOf(type);
  return result;
}

View View::broadcast(std::span<const int64_t> newShape) const {
  const auto added = static_cast<int>(newShape.size()) - rank;
  require(added >= 0 && newShape.size() <= kMaxRank, "the operands' shapes do not match");
  Extents newStrides{};
  for (int dim = 0; dim < rank; ++dim) {
    if (shape[dim] == 1) continue;
    require(shape[dim] == newShape[added + dim], "the operands' shapes do not match");
    newStrides[added + dim] = strides[dim];
  }
  return restrided(newShape, {newStrides.data(), newShape.size()});
}

int64_t View::distinctCount() const {
  int64_t count = count_;
  for (int dim = 0; dim < rank && count > 0; ++dim) count /= strides[dim] == 0 ? shape[dim] : 1;
  return count;
}

View View::restrided(std::span<const int64_t> newShape, std::span<const int64_t> newStrides,
                     int64_t offset) const {
  require(newShape.size() == newStrides.size() && newShape.size() <= kMaxRank,
          "the view has too many dimensions");
  int64_t before = 0, span = count_ == 0 ? 0 : 1;
  for (int dim = 0; dim < rank && count_ > 0; ++dim) {
    const int64_t reach = strides[dim] * (shape[dim] - 1);
    before -= std::min<int64_t>(reach, 0);
    span += std::abs(reach);
  }
  View result;
  result.dtype = dtype;
  result.rank = static_cast<int>(newShape.size());
  std::ranges::copy(newShape, result.shape);
  std::ranges::copy(newStrides, result.strides);
  result.attachUnaligned({buffer_, origin_ - before * bytesOf(dtype), span * bytesOf(dtype)},
                         before + offset);
  return result;
}

size_t View::prepareWrite(int64_t elements) const {
  if (!buffer_ || count_ == 0) return 0;
  // The elements lie in runs, within which no page is skipped.
  const auto page = static_cast<int64_t>(system::pageBytes());
  const std::byte* lowest = origin_;
  int64_t span = bytesOf(dtype), run = span, runs = 1;
  for (int dim = 0; dim < rank; ++dim) {
    if (shape[dim] == 1) continue;
    const int64_t step = strides[dim] * bytesOf(dtype), reach = step * (shape[dim] - 1);
    lowest += std::min<int64_t>(reach, 0);
    span += std::abs(reach);
    if (std::abs(step) <= page) {
      run += std::abs(reach);
    } else {
      runs *= shape[dim];
    }
  }
  const auto pagesOf = [page](int64_t bytes) { return static_cast<double>((bytes - 1) / page + 2); };
  const double pages =
      std::min({pagesOf(span), static_cast<double>(runs) * pagesOf(run), static_cast<double>(elements)});
  return buffer_->prepareWrite(lowest, static_cast<size_t>(span),
                               static_cast<size_t>(pages) * system::pageBytes());
}

bool View::isContiguous() const {
  int64_t expected = 1;
  for (int dim = rank - 1; dim >= 0; --dim) {
    if (shape[dim] != 1 && strides[dim] != expected) return count_ == 0;
    expected *= shape[dim];
  }
  return true;
}

bool View::hasShapeOf(const View& other) const {
  return rank == other.rank && std::equal(shape, shape + rank, other.shape);
}

void View::requireContiguous() const { require(isContiguous(), "expected a contiguous tensor"); }

void View::refuseType() const {
  throw Error(Fault::Type, std::string("there is no kernel for ") + nameOf(dtype));
}

void View::requireType(DType expected) const {
  if (dtype == expected) return;
  throw Error(Fault::Type,
              std::string("expected ") + nameOf(expected) + " elements, but got " + nameOf(dtype));
}

}  // namespace kindling
