#include "linalg/product_loops.h"

#include "kernels/small_floats.h"
#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "linalg/product_loops.cc"
#include "kernels/family.h"

#include "nn/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

template <class T>
struct ProductKernels {
  using D = hn::ScalableTag<T>;
  using V = Vector<T>;
  static constexpr D d{};
  static constexpr auto kLanes = static_cast<int64_t>(hn::MaxLanes(d));
  // A tile's sums fill three quarters of the registers, of which AVX-512 and NEON have 32 and the others 16.
  static constexpr int kVectors = kLanes * sizeof(T) == 64 || HWY_ARCH_ARM ? 4 : 2;
  static constexpr int64_t kWidth = kVectors * kLanes;
  // The elements in 16 bytes.
  static constexpr int64_t kSide = 16 / sizeof(T);

  static void packRows(T* panel, const T* source, int64_t stride, int64_t depth, int64_t columns) {
    for (int64_t row = 0; row < depth; ++row, panel += kWidth, source += stride) {
      if (columns < kWidth) {
        for (int64_t column = 0; column < kWidth; column += kLanes)
          hn::StoreU(hn::Zero(d), d, panel + column);
        for (int64_t column = 0; column < columns; ++column) panel[column] = source[column];
        continue;
      }
      for (int64_t column = 0; column < kWidth; column += kLanes)
        hn::StoreU(hn::LoadU(d, source + column), d, panel + column);
    }
  }

  // A vector of 16 bytes from each of several places.
  template <class Tag>
  static HWY_INLINE hn::Vec<Tag> loadBlocks(Tag tag, const T* first, int64_t step) {
    constexpr auto blocks = static_cast<int64_t>(hn::MaxLanes(Tag())) / kSide;
    if constexpr (blocks <= 1) {
      return hn::LoadU(tag, first);
    } else {
      const hn::Half<Tag> half;
      return hn::Combine(tag, loadBlocks(half, first + blocks / 2 * step, step),
                         loadBlocks(half, first, step));
    }
  }

  // Transposes kSide elements of each of kLanes columns.
  static HWY_INLINE void transpose(T* target, const T* source, int64_t stride) {
    if constexpr (kLanes >= kSide) {
      V lines[kSide];
      for (int line = 0; line < kSide; ++line)
        lines[line] = loadBlocks(d, source + line * stride, kSide * stride);
      for (int round = 1; round < kSide; round *= 2) {
        V mixed[kSide];
        for (int line = 0; line < kSide / 2; ++line) {
          mixed[2 * line] = hn::InterleaveLower(d, lines[line], lines[line + kSide / 2]);
          mixed[2 * line + 1] = hn::InterleaveUpper(d, lines[line], lines[line + kSide / 2]);
        }
        for (int line = 0; line < kSide; ++line) lines[line] = mixed[line];
      }
      for (int line = 0; line < kSide; ++line) hn::StoreU(lines[line], d, target + line * kWidth);
    }
  }

  static void packColumns(T* panel, const T* source, int64_t stride, int64_t depth, int64_t columns) {
    for (int64_t first = 0; first < columns; first += kLanes) {
      const int64_t count = std::min(kLanes, columns - first);
      int64_t row = 0;
      for (; kLanes >= kSide && count == kLanes && row + kSide <= depth; row += kSide)
        transpose(panel + row * kWidth + first, source + first * stride + row, stride);
      for (; row < depth; ++row) {
        T* const target = panel + row * kWidth + first;
        hn::StoreU(hn::Zero(d), d, target);
        for (int64_t column = 0; column < count; ++column)
          target[column] = source[(first + column) * stride + row];
      }
    }
  }

  template <class At>
  static HWY_INLINE void deliver(const Destination<T>& to, int row, At at, V sum) {
    const V alpha = hn::Set(d, to.alpha);
    at.store(
        to.result + row * to.stride,
        to.addend ? hn::MulAdd(sum, alpha, at.load(to.addend + row * to.addendStride)) : hn::Mul(sum, alpha));
  }

  // The last of its vectors has `last` columns.
  template <int kRows, int kCount>
  static HWY_NOINLINE void tile(const Destination<T>& given, const T* left, int64_t rowStride,
                                int64_t depthStride, const T* panel, int64_t depth, int64_t last) {
    V sums[kRows][kCount];
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) {
      __builtin_prefetch(given.result + row * given.stride + (kCount - 1) * kLanes, 1);
#pragma GCC unroll 4
      for (int place = 0; place < kCount; ++place) sums[row][place] = hn::Zero(d);
    }
#pragma GCC unroll 2
    for (const T* const end = panel + depth * kWidth; panel != end; panel += kWidth, left += depthStride) {
      V right[kCount];
#pragma GCC unroll 4
      for (int place = 0; place < kCount; ++place) right[place] = hn::LoadU(d, panel + place * kLanes);
#pragma GCC unroll 8
      for (int row = 0; row < kRows; ++row) {
        const V factor = hn::Set(d, left[row * rowStride]);
#pragma GCC unroll 4
        for (int place = 0; place < kCount; ++place)
          sums[row][place] = hn::MulAdd(factor, right[place], sums[row][place]);
      }
    }
    const Destination<T> to = given;
    if (last == kLanes) {
#pragma GCC unroll 8
      for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
        for (int place = 0; place < kCount; ++place)
          deliver(to, row, WholeVector<T>{place * kLanes}, sums[row][place]);
      }
      return;
    }
    T spilled[kRows][kCount * kLanes];
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
      for (int place = 0; place < kCount; ++place)
        hn::StoreU(sums[row][place], d, spilled[row] + place * kLanes);
    }
    deliverEdge(to, spilled[0], kCount * kLanes, kRows, (kCount - 1) * kLanes + last);
  }

  static HWY_NOINLINE void deliverEdge(const Destination<T> to, const T* sums, int64_t stride, int rows,
                                       int64_t columns) {
    for (int row = 0; row < rows; ++row, sums += stride)
      forEachVector<T>(columns,
                       [&](auto at) HWY_ATTR { deliver(to, row, at, hn::LoadU(d, sums + at.index)); });
  }

  static void deliverTransposed(const Destination<T>& given, const T* sums, int64_t rows, int64_t columns) {
    constexpr int kRows = kTransposedRows;
    T panel[kRows * kWidth];
    for (int64_t top = 0; top < rows; top += kRows) {
      for (int64_t column = 0; column < columns; column += kWidth) {
        const int64_t width = std::min(kWidth, columns - column);
        packColumns(panel, sums + column * rows + top, rows, kRows, width);
        deliverEdge(given.from(top, column), panel, kWidth, kRows, width);
      }
    }
  }

  template <int kRows, int kCount = kVectors>
  static HWY_INLINE void tiles(Destination<T> to, const T* left, int64_t rowStride, int64_t depthStride,
                               const T* panel, int64_t depth, int64_t columns) {
    for (; columns > (kCount - 1) * kLanes;
         columns -= kWidth, panel += depth * kWidth, to = to.from(0, kWidth))
      tile<kRows, kCount>(to, left, rowStride, depthStride, panel, depth,
                          std::min(columns - (kCount - 1) * kLanes, kLanes));
    if constexpr (kCount > 1) {
      if (columns > 0) tiles<kRows, kCount - 1>(to, left, rowStride, depthStride, panel, depth, columns);
    }
  }

  static void multiplyPanels(const Destination<T>& to, const T* left, int64_t rowStride, int64_t depthStride,
                             int64_t rows, const T* panels, int64_t depth, int64_t columns) {
    if (rows == kTileRows) return tiles<kTileRows>(to, left, rowStride, depthStride, panels, depth, columns);
    const int64_t four = rows & 4, two = rows & 2;
    if (four) tiles<4>(to, left, rowStride, depthStride, panels, depth, columns);
    if (two)
      tiles<2>(to.from(four, 0), left + four * rowStride, rowStride, depthStride, panels, depth, columns);
    if (rows & 1)
      tiles<1>(to.from(rows - 1, 0), left + (rows - 1) * rowStride, rowStride, depthStride, panels, depth,
               columns);
  }

  template <class Stored>
  static HWY_INLINE T valueOf(Stored element) {
    if constexpr (std::is_same_v<Stored, T>) {
      return element;
    } else {
      return element.toFloat();
    }
  }

  template <class Stored>
  static HWY_INLINE V load(const Stored* elements) {
    if constexpr (std::is_same_v<Stored, T>) {
      return hn::LoadU(d, elements);
    } else if constexpr (std::is_same_v<Stored, BFloat16>) {
      const auto words = hn::LoadU(hn::Rebind<uint16_t, D>(), &elements->word);
      return hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(hn::Rebind<uint32_t, D>(), words)));
    } else if constexpr (kLanes * sizeof(T) >= 32) {
      return hn::PromoteTo(
          d, hn::LoadU(hn::Rebind<hwy::float16_t, D>(), reinterpret_cast<const hwy::float16_t*>(elements)));
    } else {
      // Where the processor cannot convert, Highway's conversion knows no infinity or NaN.
      T values[kLanes];
      for (int64_t lane = 0; lane < kLanes; ++lane) values[lane] = elements[lane].toFloat();
      return hn::LoadU(d, values);
    }
  }

  // Each sum is a dot product at least a vector long. Several columns are read at once, which keeps more of
  // the memory busy.
  template <int kRows, int kColumns, class Stored>
  static HWY_INLINE void dots(T* results, const T* left, int64_t leftStride, const Stored* right,
                              int64_t stride, int64_t depth) {
    V sums[kRows][kColumns];
#pragma GCC unroll 16
    for (int place = 0; place < kRows * kColumns; ++place)
      sums[place / kColumns][place % kColumns] = hn::Zero(d);
    const auto add = [&](int64_t index, auto keep) HWY_ATTR {
#pragma GCC unroll 4
      for (int column = 0; column < kColumns; ++column) {
        const V factor = keep(load(right + column * stride + index));
#pragma GCC unroll 4
        for (int row = 0; row < kRows; ++row)
          sums[row][column] =
              hn::MulAdd(keep(hn::LoadU(d, left + row * leftStride + index)), factor, sums[row][column]);
      }
    };
    int64_t index = 0;
    for (; index + kLanes <= depth; index += kLanes) add(index, [](V value) HWY_ATTR { return value; });
    if (index < depth) {
      const auto isCounted = hn::FirstN(d, static_cast<size_t>(index + kLanes - depth));
      add(depth - kLanes, [&](V value) HWY_ATTR { return hn::IfThenZeroElse(isCounted, value); });
    }
#pragma GCC unroll 16
    for (int place = 0; place < kRows * kColumns; ++place) {
      const int row = place / kColumns, column = place % kColumns;
      results[row * kThinStride + column] = hn::GetLane(hn::SumOfLanes(d, sums[row][column]));
    }
  }

  // For columns shorter than a vector. The compiler vectorises across those of points and pixels, which have
  // no gaps.
  template <class Stored>
  static HWY_NOINLINE void shortDots(T* HWY_RESTRICT sums, const T* HWY_RESTRICT left,
                                     const Stored* HWY_RESTRICT right, int64_t stride, int64_t depth,
                                     int64_t columns) {
    const auto loop = [&](auto step, auto count) HWY_ATTR {
      for (int64_t column = 0; column < columns; ++column) {
        T sum = 0;
        for (int64_t index = 0; index < count; ++index)
          sum += left[index] * valueOf(right[column * step + index]);
        sums[column] = sum;
      }
    };
    const auto packed = [&]<int64_t kCount>(std::integral_constant<int64_t, kCount> count) HWY_ATTR {
      return stride == kCount && depth == kCount && (loop(count, count), true);
    };
    if constexpr (std::is_same_v<Stored, T>) {
      if (packed(std::integral_constant<int64_t, 2>()) || packed(std::integral_constant<int64_t, 3>()) ||
          packed(std::integral_constant<int64_t, 4>()))
        return;
    }
    loop(stride, depth);
  }

  struct ByColumns {
    template <int kRows, class Stored>
    static HWY_FLATTEN void run(T* sums, const T* left, int64_t leftStride, const Stored* right,
                                int64_t stride, int64_t depth, int64_t columns) {
      if (depth < kLanes) {
        for (int row = 0; row < kRows; ++row)
          shortDots(sums + row * kThinStride, left + row * leftStride, right, stride, depth, columns);
        return;
      }
      int64_t column = 0;
      for (; column + 4 <= columns; column += 4)
        dots<kRows, 4>(sums + column, left, leftStride, right + column * stride, stride, depth);
      for (; column < columns; ++column)
        dots<kRows, 1>(sums + column, left, leftStride, right + column * stride, stride, depth);
    }
  };

  // Adds a multiple of each of kDepth rows to the sums.
  template <int kRows, int kDepth, class Stored>
  static HWY_INLINE void addRows(T* sums, const T* left, int64_t leftStride, const Stored* right,
                                 int64_t stride, int64_t columns) {
    const auto add = [&](int64_t column, int64_t place) HWY_ATTR {
      V lines[kDepth];
#pragma GCC unroll 8
      for (int line = 0; line < kDepth; ++line) lines[line] = load(right + line * stride + column);
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) {
        T* const at = sums + row * kThinStride + place;
        V sum = hn::LoadU(d, at);
#pragma GCC unroll 8
        for (int line = 0; line < kDepth; ++line)
          sum = hn::MulAdd(hn::Set(d, left[row * leftStride + line]), lines[line], sum);
        hn::StoreU(sum, d, at);
      }
    };
    // The last vector is read so that it ends with the row, and `run` moves its sums back.
    for (int64_t place = 0; columns >= kLanes && place < columns; place += kLanes)
      add(std::min(place, columns - kLanes), place);
    for (int64_t column = 0; columns < kLanes && column < columns; ++column) {
      for (int row = 0; row < kRows; ++row) {
        T sum = 0;
        for (int line = 0; line < kDepth; ++line)
          sum += left[row * leftStride + line] * valueOf(right[line * stride + column]);
        sums[row * kThinStride + column] += sum;
      }
    }
  }

  struct ByRows {
    template <int kRows, class Stored>
    static HWY_FLATTEN void run(T* HWY_RESTRICT sums, const T* HWY_RESTRICT left, int64_t leftStride,
                                const Stored* right, int64_t stride, int64_t depth, int64_t columns) {
      const int64_t rest = columns % kLanes, whole = columns - rest;
      for (int row = 0; row < kRows; ++row)
        std::fill_n(sums + row * kThinStride, rest > 0 ? whole + kLanes : whole, T{0});
      int64_t line = 0;
      for (; line + 8 <= depth; line += 8)
        addRows<kRows, 8>(sums, left + line, leftStride, right + line * stride, stride, columns);
      for (; line < depth; ++line)
        addRows<kRows, 1>(sums, left + line, leftStride, right + line * stride, stride, columns);
      for (T* last = sums + whole; whole > 0 && rest > 0 && last < sums + kRows * kThinStride;
           last += kThinStride)
        std::copy(last + kLanes - rest, last + kLanes, last);
    }
  };

  template <class Form>
  static void thin(T* sums, const T* left, int64_t leftStride, int64_t rows, const void* right, DType dtype,
                   int64_t stride, int64_t depth, int64_t columns) {
    using Stored =
        std::conditional_t<std::is_same_v<T, float>, Types<float, BFloat16, Float16>, Types<double>>;
    withType(Stored(), dtype, [&]<class S>(S) {
      static_assert(kThinRows == 3);
      const auto run = rows == 1   ? Form::template run<1, S>
                       : rows == 2 ? Form::template run<2, S>
                                   : Form::template run<3, S>;
      run(sums, left, leftStride, static_cast<const S*>(right), stride, depth, columns);
    });
  }

  static void addTo(const KernelSet& set) {
    Compiled<ProductLoops<T>>::define(set, {kWidth, packRows, packColumns, multiplyPanels, deliverTransposed,
                                            thin<ByColumns>, thin<ByRows>});
  }
};

void addProductLoops(KernelSet& set) {
  ProductKernels<float>::addTo(set);
  ProductKernels<double>::addTo(set);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addProductLoops)
