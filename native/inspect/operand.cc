#include "inspect/operand.h"

#include <algorithm>
#include <cstring>

namespace kindling {
namespace {

// Copies byte by byte, so that the patch needs no alignment.
Patch realigned(const Patch& patch, Block& spare) {
  withElementSize(patch.dtype, [&]<class T>(T) {
    T* target = spare.as<T>();
    for (int64_t row = 0; row < patch.rows; ++row, target += patch.columns) {
      const std::byte* source = patch.origin + row * patch.rowStep;
      if (patch.columnStep == sizeof(T)) {
        std::memcpy(target, source, static_cast<size_t>(patch.columns) * sizeof(T));
        continue;
      }
      for (int64_t column = 0; column < patch.columns; ++column)
        std::memcpy(target + column, source + column * patch.columnStep, sizeof(T));
    }
  });
  return {spare.bytes, patch.dtype, patch.count(), bytesOf(patch.dtype)};
}

}  // namespace

Operand::Operand(Call& call) : views_{call.published()} {
  if (call.flag()) views_.push_back(call.published());
  require(views_.back().hasShapeOf(first()), "the two tensors of a difference must have one shape");
}

bool Operand::isComplex() const {
  return std::ranges::any_of(views_, [](const View& view) { return kindling::isComplex(view.dtype); });
}

bool Operand::isWide() const {
  return std::ranges::all_of(
      views_, [](const View& view) { return view.dtype == DType::Int64 || view.dtype == DType::UInt64; });
}

void Operand::checkIntact() const {
  for (const View& view : views_) view.checkIntact();
}

std::vector<double> Operand::indexAt(int64_t position) const {
  std::vector<double> index(static_cast<size_t>(first().rank));
  for (size_t dim = index.size(); dim-- > 0; position /= first().shape[dim])
    index[dim] = static_cast<double>(position % first().shape[dim]);
  return index;
}

const void* Operand::elements(const Portion& portion, size_t view, DType wanted, Block& spare) const {
  if (views_[view].isAligned()) return readPatch(portion.patches[view], wanted, spare);
  Block staging;
  gatherPatch(spare.bytes, wanted, realigned(portion.patches[view], staging));
  return spare.bytes;
}

const double* Operand::numbers(const Portion& portion, size_t view, Block& spare) const {
  const bool hasParts = kindling::isComplex(views_[view].dtype);
  const auto* read = static_cast<const double*>(
      elements(portion, view, hasParts ? DType::Complex128 : DType::Float64, spare));
  return hasParts ? kernels_.magnitudes(read, portion.count(), spare.as<double>()) : read;
}

double* Operand::differences(const Portion& portion, Block& spare) const {
  auto* target = spare.as<double>();
  if (isWide()) {
    WideInteger a[kBlockElements], b[kBlockElements];
    integers(portion, 0, a);
    integers(portion, 1, b);
    for (int64_t index = 0; index < portion.count(); ++index) target[index] = rounded(a[index] - b[index]);
    return target;
  }
  const DType wanted = isComplex() ? DType::Complex128 : DType::Float64;
  Block other;
  kernels_.subtract(static_cast<const double*>(elements(portion, 0, wanted, spare)),
                    static_cast<const double*>(elements(portion, 1, wanted, other)),
                    portion.count() * (isComplex() ? 2 : 1), target);
  return target;
}

const double* Operand::values(const Portion& portion, Block& spare) const {
  if (!isDifference()) return numbers(portion, 0, spare);
  double* read = differences(portion, spare);
  return isComplex() ? kernels_.magnitudes(read, portion.count(), read) : read;
}

void Operand::integers(const Portion& portion, size_t view, WideInteger* target) const {
  Block spare;
  const void* read = elements(portion, view, views_[view].dtype, spare);
  if (views_[view].dtype == DType::Int64) {
    std::copy_n(static_cast<const int64_t*>(read), portion.count(), target);
  } else {
    std::copy_n(static_cast<const uint64_t*>(read), portion.count(), target);
  }
}

}  // namespace kindling
