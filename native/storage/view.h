#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "storage/dtype.h"
#include "storage/storage.h"

namespace kindling {

inline constexpr int kMaxRank = 32;
using Extents = std::array<int64_t, kMaxRank>;

// A strided view whose every element is known to lie inside memory that it keeps alive.
class View {
 public:
  // Written out, so that not even View() spends time clearing the arrays.
  View() {}

  DType dtype = DType::Float64;
  int rank = 0;
  int64_t shape[kMaxRank];
  int64_t strides[kMaxRank];  // in elements

  // Checks the dtype, rank, shape and strides set so far against `region`, and takes hold of it.
  void attach(Region region, int64_t offset);
  // The same, for a reader that copes with elements that are not aligned.
  void attachUnaligned(Region region, int64_t offset);

  // New memory, with no gaps.
  static View allocate(DType dtype, std::span<const int64_t> shape, Accelerator* device,
                       Contents contents = Contents::Any);
  // The same at the start of a buffer.
  static View over(std::shared_ptr<const Buffer> buffer, DType dtype, std::span<const int64_t> shape);
  // All of a region, as bytes.
  static View of(Region region);
  // Contiguous, in memory that the caller keeps alive.
  static View at(std::byte* first, DType dtype, std::span<const int64_t> shape);
  // A view with no memory, in which each element's address is its row-major position. It must never be read.
  static View positions(std::span<const int64_t> shape);
  // The view must be contiguous.
  View reshaped(std::span<const int64_t> newShape) const;
  // The same bytes as another type, for which they may not be aligned.
  View reinterpreted(DType type, std::span<const int64_t> newShape) const;
  View broadcast(std::span<const int64_t> newShape) const;
  // Another view within the stretch of memory that this one spans. `offset` is from this one's first element.
  View restrided(std::span<const int64_t> newShape, std::span<const int64_t> newStrides,
                 int64_t offset = 0) const;

  int64_t count() const { return count_; }
  // Without the repeats along a broadcast dimension.
  int64_t distinctCount() const;
  // Null unless the elements have to be decoded, which encoded/decode.h does.
  const Encoding* encoding() const { return buffer_ ? buffer_->encoding() : nullptr; }
  const std::byte* bufferStart() const { return buffer_->data(); }
  // Null for the CPU.
  Accelerator* device() const { return device_; }
  // Whether the elements are a storage's, and not a number's or a typed array's that came with a call.
  bool isStored() const { return buffer_ != nullptr; }
  bool isMapped() const { return buffer_ && buffer_->isMapped(); }
  bool isAligned() const;
  // Throws if the elements lie in a mapped file that has changed.
  void checkIntact() const {
    if (buffer_) buffer_->checkIntact();
  }
  // As Buffer::prepareWrite, for a write to at most this many of the elements.
  size_t prepareWrite(int64_t elements) const;
  bool isContiguous() const;
  bool hasShapeOf(const View& other) const;

  // Element [0, 0, ...], for loops that move elements without reading them, and for a device's kernels.
  std::byte* bytes() const { return origin_; }

  // Element [0, 0, ...]. This is how the CPU's kernels reach their data, so a wrong type or device is an
  // error and not a wrong read.
  template <class T>
  T* data() const {
    requireType(dtypeOf<T>());
    if (device_) [[unlikely]]
      refuseMixedDevices(nullptr, device_);
    return reinterpret_cast<T*>(origin_);
  }

  // The same, for a kernel that takes its elements as one plain array.
  template <class T>
  T* array() const {
    requireContiguous();
    return data<T>();
  }

  void requireContiguous() const;
  void requireType(DType expected) const;
  [[noreturn]] void refuseType() const;

 private:
  // Gives the number of bytes.
  int64_t layOut(DType type, std::span<const int64_t> sizes);

  std::shared_ptr<const Buffer> buffer_;
  std::byte* origin_ = nullptr;
  int64_t count_ = 0;
  Accelerator* device_ = nullptr;
};

// Calls `body` with a value of the view's element type, which must be in the set.
template <class Set, class Body>
void withTypeOf(Set set, const View& view, Body&& body) {
  if (!withType(set, view.dtype, body)) view.refuseType();
}

}  // namespace kindling
