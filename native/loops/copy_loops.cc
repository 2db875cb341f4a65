// Copies a patch of elements to another of their type. Broadcasting spends most of its time here.
#define KINDLING_KERNEL_FILE "loops/copy_loops.cc"
#include "kernels/family.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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
        const auto low = [](Vector x, Vector y) HWY_ATTR { return Vector{x[0], y[0], x[1], y[1]}; };
        const auto high = [](Vector x, Vector y) HWY_ATTR { return Vector{x[2], y[2], x[3], y[3]}; };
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

// Fills each row of a dense target with one element. A short row gets a whole vector, whose excess the next
// row replaces.
template <size_t kBytes, class T>
void spreadElements(T* target, const T* source, int64_t step, int64_t rows, int64_t columns) {
  constexpr hn::CappedTag<T, kBytes / sizeof(T)> d;
  constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(d));
  T* const end = target + rows * columns;
  if (columns <= lanes) {
    for (; end - target >= lanes; target += columns, source += step)
      hn::StoreU(hn::Set(d, *source), d, target);
    for (; target < end; target += columns, source += step) {
      for (int64_t column = 0; column < columns; ++column) target[column] = *source;
    }
    return;
  }
  for (; target < end; target += columns, source += step) {
    const auto value = hn::Set(d, *source);
    for (int64_t column = 0; column + lanes < columns; column += lanes) hn::StoreU(value, d, target + column);
    hn::StoreU(value, d, target + columns - lanes);
  }
}

// Every kStep-th element from here on, which reads as far as the first one of the next vector.
template <int64_t kStep, class D, class T>
HWY_INLINE hn::Vec<D> loadEvery(D d, const T* source) {
  hn::Vec<D> wanted, second, third, fourth;
  if constexpr (kStep == 2) hn::LoadInterleaved2(d, source, wanted, second);
  if constexpr (kStep == 3) hn::LoadInterleaved3(d, source, wanted, second, third);
  if constexpr (kStep == 4) hn::LoadInterleaved4(d, source, wanted, second, third, fourth);
  return wanted;
}

template <int64_t kStep, class T>
void gatherEvery(T* target, int64_t targetStep, const T* source, int64_t sourceStep, int64_t rows,
                 int64_t columns) {
  // Shuffles across the halves of a wider vector are slow on some processors.
  constexpr hn::CappedTag<T, 16 / sizeof(T)> d;
  constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(d));
  for (int64_t row = 0; row < rows; ++row, target += targetStep, source += sourceStep) {
    int64_t column = 0;
    for (; kStep > 1 && column + lanes < columns; column += lanes)
      hn::StoreU(loadEvery<std::max<int64_t>(kStep, 2)>(d, source + column * kStep), d, target + column);
    for (; column < columns; ++column) target[column] = source[column * kStep];
  }
}

// Takes a reversed row, or one coordinate of points or pixels, and says whether it has.
template <class T>
bool gatherNear(T* target, Steps to, const T* source, Steps from, int64_t rows, int64_t columns) {
  const auto gather = from.column == -1  ? gatherEvery<-1, T>
                      : from.column == 2 ? gatherEvery<2, T>
                      : from.column == 3 ? gatherEvery<3, T>
                      : from.column == 4 ? gatherEvery<4, T>
                                         : nullptr;
  if (gather) gather(target, to.row, source, from.row, rows, columns);
  return gather != nullptr;
}

// Steps count elements here.
template <class T>
void copyRows(T* target, Steps to, const T* source, Steps from, int64_t rows, int64_t columns) {
  const bool isDense = to.column == 1 && (rows == 1 || to.row == columns);
  if (isDense && rows > 2 && from.row == 0) {
    copyRows(target, to, source, from, 1, columns);
    for (int64_t done = columns, count = rows * columns; done < count; done *= 2)
      std::copy_n(target, std::min(done, count - done), target + done);
    return;
  }
  if constexpr (sizeof(T) <= 8) {
    if (isDense && from.column == 0) {
      const auto spread = columns * sizeof(T) <= 16 ? spreadElements<16, T> : spreadElements<32, T>;
      return spread(target, source, from.row, rows, columns);
    }
    if (to.column == 1 && columns >= 32 && gatherNear(target, to, source, from, rows, columns)) return;
  }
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
  withElementSize(source.dtype, [&]<class T>(T) HWY_ATTR {
    constexpr auto size = static_cast<int64_t>(sizeof(T));
    copyRows(reinterpret_cast<T*>(target.origin), {target.columnStep / size, target.rowStep / size},
             reinterpret_cast<const T*>(source.origin), {source.columnStep / size, source.rowStep / size},
             source.rows, source.columns);
  });
}

}  // namespace

void addCopyLoops(KernelSet& set) { set.copyPatch = copyPatch; }

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addCopyLoops)
