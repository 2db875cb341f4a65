#include "loops/block.h"

#include <algorithm>
#include <cstring>

#include "loops/kernel_set.h"

namespace kindling {
namespace {

struct Steps {
  int64_t column;
  int64_t row;
};

// target[row, column] = source[column, row], in squares as wide as the vectors that every processor has.
template <class T>
void transposeSquares(T* target, int64_t targetStep, const T* source, int64_t sourceStep, int64_t rows,
                      int64_t columns) {
  constexpr int kSide = 16 / sizeof(T);
  typedef T Vector __attribute__((vector_size(16)));
  for (int64_t column = 0; column < columns; column += kSide) {
    for (int64_t row = 0; row < rows; row += kSide) {
      Vector lines[kSide];
      for (int line = 0; line < kSide; ++line)
        std::memcpy(lines + line, source + (column + line) * sourceStep + row, 16);
      if constexpr (kSide == 4) {
        const auto low = [](Vector x, Vector y) { return Vector{x[0], y[0], x[1], y[1]}; };
        const auto high = [](Vector x, Vector y) { return Vector{x[2], y[2], x[3], y[3]}; };
        const Vector a = low(lines[0], lines[2]), b = high(lines[0], lines[2]), c = low(lines[1], lines[3]),
                     d = high(lines[1], lines[3]);
        lines[0] = low(a, c);
        lines[1] = high(a, c);
        lines[2] = low(b, d);
        lines[3] = high(b, d);
      } else {
        const Vector first = lines[0];
        lines[0] = Vector{first[0], lines[1][0]};
        lines[1] = Vector{first[1], lines[1][1]};
      }
      for (int line = 0; line < kSide; ++line)
        std::memcpy(target + (row + line) * targetStep + column, lines + line, 16);
    }
  }
}

// Steps count elements here.
template <class T>
void copyRows(T* target, Steps to, const T* source, Steps from, int64_t rows, int64_t columns) {
  if constexpr (sizeof(T) == 4 || sizeof(T) == 8) {
    if (to.column == 1 && from.row == 1 && from.column != 1 && (rows | columns) % 4 == 0)
      return transposeSquares(target, to.row, source, from.column, rows, columns);
  }
  // Short rows, and the rows of a transposed source, are cheaper to walk the other way.
  if ((rows > columns * 8 && columns * sizeof(T) < 16) || (rows > columns * 8 && from.column > 1) ||
      (rows > 1 && from.row == 1 && from.column > 1)) {
    std::swap(rows, columns);
    std::swap(to.column, to.row);
    std::swap(from.column, from.row);
  }
  // A call of memmove costs more than copying a short row does.
  constexpr auto kPiece = static_cast<int64_t>(16 / sizeof(T));
  if (to.column == 1 && from.column == 1 && columns >= kPiece && columns <= 8 * kPiece) {
    for (int64_t row = 0; row < rows; ++row, target += to.row, source += from.row) {
      for (int64_t column = 0; column < columns; column += kPiece) {
        const int64_t start = std::min(column, columns - kPiece);
        std::memmove(target + start, source + start, 16);
      }
    }
    return;
  }
  for (int64_t row = 0; row < rows; ++row, target += to.row, source += from.row) {
    if (to.column == 1 && from.column == 1) {
      // The library keeps the two apart, but a mistaken request may not.
      std::memmove(target, source, static_cast<size_t>(columns) * sizeof(T));
    } else if (to.column == 1 && from.column == 0) {
      std::fill_n(target, columns, *source);
    } else {
#pragma GCC unroll 4
      for (int64_t column = 0; column < columns; ++column)
        target[column * to.column] = source[column * from.column];
    }
  }
}

void copyPatch(const Patch& target, const Patch& source) {
  withElementSize(source.dtype, [&]<class T>(T) {
    constexpr auto size = static_cast<int64_t>(sizeof(T));
    copyRows(reinterpret_cast<T*>(target.origin), {target.columnStep / size, target.rowStep / size},
             reinterpret_cast<const T*>(source.origin), {source.columnStep / size, source.rowStep / size},
             source.rows, source.columns);
  });
}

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
