#include "loops/block.h"

#include <algorithm>
#include <cstring>

#include "loops/kernel_set.h"

namespace kindling {
namespace {

// A contiguous array with the type, rows and columns of `patch`.
Patch packed(const void* array, const Patch& patch) {
  const int64_t size = bytesOf(patch.dtype);
  auto* origin = static_cast<std::byte*>(const_cast<void*>(array));
  return {origin, patch.dtype, patch.columns, size, patch.rows, patch.columns * size};
}

}  // namespace

void convertBlock(void* target, DType to, const void* source, DType from, int64_t count) {
  const auto length = static_cast<size_t>(count);
  if (from == to) {
    std::memmove(target, source, length * static_cast<size_t>(bytesOf(to)));
    return;
  }
  const auto& conversions = KernelSet::current().conversions;
  const Conversion& reader = conversions[codeOf(from)];
  if (isComplex(from) && isComplex(to)) {
    const DType part = conversions[codeOf(to)].wide;
    return conversions[codeOf(part)].narrow[codeOf(reader.wide)](target, source, length * 2);
  }
  if (reader.wide == to) return reader.widen(target, source, length);
  if (from == DType::Bool && bytesOf(to) == 1 && to <= DType::Int8) {
    const auto* flags = static_cast<const uint8_t*>(source);
    std::transform(flags, flags + length, static_cast<uint8_t*>(target),
                   [](uint8_t flag) { return flag != 0; });
    return;
  }
  if (reader.toFloat && to == DType::Float32) return reader.toFloat(target, source, length);
  if (reader.toFloat && to != DType::UInt64) {
    alignas(64) float wide[kBlockElements];
    reader.toFloat(wide, source, length);
    return conversions[codeOf(to)].narrow[codeOf(DType::Float32)](target, wide, length);
  }
  // uint64 shares its bits with int64, which suits other integers, but not floating types.
  if (from == DType::UInt64 && to > DType::UInt64) {
    double wide[kBlockElements];
    std::copy_n(static_cast<const uint64_t*>(source), length, wide);
    return convertBlock(target, to, wide, DType::Float64, count);
  }
  alignas(64) int64_t wide[kBlockElements];
  if (reader.wide != from) {
    reader.widen(wide, source, length);
    source = wide;
  }
  conversions[codeOf(to)].narrow[codeOf(reader.wide)](target, source, length);
}

void copyPatch(const Patch& target, const Patch& source) { KernelSet::current().copyPatch(target, source); }

void gatherPatch(void* target, DType to, const Patch& patch) {
  if (patch.isDense()) return convertBlock(target, to, patch.origin, patch.dtype, patch.count());
  if (patch.dtype == to) return copyPatch(packed(target, patch), patch);
  Block staging;
  if (patch.columnStep == 0 && patch.rowStep == 0) {
    convertBlock(staging.bytes, to, patch.origin, patch.dtype, 1);
    return gatherPatch(target, to, {staging.bytes, to, patch.count(), 0});
  }
  copyPatch(packed(staging.bytes, patch), patch);
  convertBlock(target, to, staging.bytes, patch.dtype, patch.count());
}

void scatterPatch(const Patch& patch, const void* source, DType from) {
  if (patch.isDense()) return convertBlock(patch.origin, patch.dtype, source, from, patch.count());
  Block staging;
  if (patch.dtype != from) {
    convertBlock(staging.bytes, patch.dtype, source, from, patch.count());
    source = staging.bytes;
  }
  copyPatch(patch, packed(source, patch));
}

}  // namespace kindling
