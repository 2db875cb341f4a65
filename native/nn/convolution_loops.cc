#include "nn/convolution_loops.h"
#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "nn/convolution_loops.cc"
#include "kernels/family.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace convolution;

// Sums are kept in three quarters of the vector registers, of which there are 32 or 16.
constexpr bool kHasManyRegisters = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64;
constexpr int kTallest = kHasManyRegisters ? 8 : 4;
constexpr int kWidest = 3;
constexpr int kProductRows = 4;
constexpr int kProductTaps = kHasManyRegisters ? 6 : 3;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
constexpr int64_t kLanes = hn::MaxLanes(Tag<T>());

#define KINDLING_UNROLLED _Pragma("GCC unroll 32")

// This and copyRow write whole vectors, whose excess the next write replaces.
template <class T>
HWY_INLINE void clear(T* target, int64_t count) {
  const Tag<T> d;
  // The barrier keeps a loop of one or two turns from becoming a call of memset.
  for (int64_t index = 0; index < count; index += kLanes<T>) {
    hn::StoreU(hn::Zero(d), d, target + index);
    asm volatile("");
  }
}

template <class T>
HWY_INLINE void copyRow(T* target, const T* source, int64_t count, int64_t step, const T* sourceEnd) {
  const Tag<T> d;
  int64_t index = 0;
  if (step == 1 && sourceEnd - source >= count + kLanes<T>) {
    for (; index < count; index += kLanes<T>) {
      hn::StoreU(hn::LoadU(d, source + index), d, target + index);
      asm volatile("");
    }
#if HWY_TARGET != HWY_SCALAR
  } else if (step == 2 && sourceEnd - source >= 2 * (count + kLanes<T>)) {
    for (; index < count; index += kLanes<T>, source += 2 * kLanes<T>)
      hn::StoreU(hn::ConcatEven(d, hn::LoadU(d, source + kLanes<T>), hn::LoadU(d, source)), d,
                 target + index);
#endif
  } else {
    for (; index < count; ++index) target[index] = source[index * step];
  }
}

template <int kAxis, class T>
HWY_INLINE void copyBox(T* target, const T* source, const Span* spans, const int64_t* lengths,
                        const T* sourceEnd) {
  const Span span = spans[kAxis];
  const int64_t length = kAxis == 3 ? 1 : lengths[kAxis];
  clear(target, span.begin * length);
  source += span.offset;
  if constexpr (kAxis == 3) {
    copyRow(target + span.begin, source, span.end - span.begin, span.step, sourceEnd);
  } else {
    for (int64_t index = span.begin; index < span.end; ++index, source += span.step)
      copyBox<kAxis + 1>(target + index * length, source, spans, lengths, sourceEnd);
  }
  clear(target + span.end * length, (span.count - span.end) * length);
}

template <class T>
void copyPlane(const PlaneCopy<T>& given) {
  // A copy, which no store can change, stays in registers.
  const PlaneCopy<T> copy = given;
  const Span* spans = copy.spans;
  const int64_t image = spans[2].count * spans[3].count;
  const int64_t lengths[] = {spans[1].count * image, image, spans[3].count};
  for (int64_t channel = 0; channel < copy.channels; ++channel) {
    T* target = copy.target + channel * copy.targetStride;
    copyBox<0>(target, copy.source + channel * copy.sourceStride, spans, lengths, copy.sourceEnd);
    clear(target + spans[0].count * lengths[0], kSlack);
  }
}

template <int kRows, int kVectors, class T>
HWY_INLINE void applyToBlock(T* output, int64_t outputStride, const T* initial, const T* weights,
                             int64_t weightStride, const Patches<T>& patches, int64_t column) {
  const Tag<T> d;
  Vector<T> sums[kRows][kVectors];
  KINDLING_UNROLLED for (int row = 0; row < kRows; ++row) {
    KINDLING_UNROLLED for (int part = 0; part < kVectors; ++part) {
      sums[row][part] =
          initial ? hn::Set(d, initial[row]) : hn::LoadU(d, output + row * outputStride + part * kLanes<T>);
    }
  }
  const T* first = patches.elements + column;
  for (const int64_t *offset = patches.offsets, *end = offset + patches.rows; offset < end;
       ++offset, weights += weightStride) {
    Vector<T> values[kVectors];
    KINDLING_UNROLLED for (int part = 0; part < kVectors; ++part) {
      values[part] = hn::LoadU(d, first + *offset + part * kLanes<T>);
    }
    KINDLING_UNROLLED for (int row = 0; row < kRows; ++row) {
      const Vector<T> weight = hn::Set(d, weights[row]);
      KINDLING_UNROLLED for (int part = 0; part < kVectors; ++part) {
        sums[row][part] = hn::MulAdd(weight, values[part], sums[row][part]);
      }
    }
  }
  KINDLING_UNROLLED for (int row = 0; row < kRows; ++row) {
    KINDLING_UNROLLED for (int part = 0; part < kVectors; ++part) {
      hn::StoreU(sums[row][part], d, output + row * outputStride + part * kLanes<T>);
    }
  }
}

template <int kRows, class T>
HWY_NOINLINE void applyToRows(T* output, int64_t outputStride, const T* initial, const T* weights,
                              int64_t weightStride, const Patches<T> patches) {
  constexpr int64_t kStrip = kWidest * kLanes<T>;
  int64_t column = 0;
  for (; column + kStrip <= patches.columns; column += kStrip)
    applyToBlock<kRows, kWidest>(output + column, outputStride, initial, weights, weightStride, patches,
                                 column);
  for (; column + kLanes<T> <= patches.columns; column += kLanes<T>)
    applyToBlock<kRows, 1>(output + column, outputStride, initial, weights, weightStride, patches, column);
  const int64_t rest = patches.columns - column;
  if (rest == 0) return;
  T edge[kRows][kLanes<T>] = {};
  for (int row = 0; row < kRows && !initial; ++row)
    std::copy_n(output + row * outputStride + column, rest, edge[row]);
  applyToBlock<kRows, 1>(edge[0], kLanes<T>, initial, weights, weightStride, patches, column);
  for (int row = 0; row < kRows; ++row) std::copy_n(edge[row], rest, output + row * outputStride + column);
}

template <class T>
void applyFilters(T* output, int64_t outputStride, const T* initial, const T* weights, int64_t filters,
                  const Patches<T>& patches) {
  constexpr decltype(&applyToRows<1, T>) kByRows[] = {
      applyToRows<kTallest, T>, applyToRows<1, T>, applyToRows<2, T>, applyToRows<3, T>, applyToRows<4, T>};
  for (int64_t row = 0, rows; row < filters; row += rows) {
    rows = filters - row >= kTallest ? kTallest : std::min<int64_t>(filters - row, 4);
    kByRows[rows % kTallest](output + row * outputStride, outputStride, initial ? initial + row : nullptr,
                             weights + row, filters, patches);
  }
}

// Stores the sum of each vector's lanes. Each round halves the vectors, and the lanes that a sum is spread
// over.
template <int64_t kSpread, int kCount, class T>
HWY_INLINE void storeTotals(const Vector<T> (&vectors)[kCount], T* totals) {
  const Tag<T> d;
  if constexpr (kSpread == 1) {
    KINDLING_UNROLLED for (int index = 0; index < kCount; ++index) {
      hn::StoreU(vectors[index], d, totals + index * kLanes<T>);
    }
  } else {
#if HWY_TARGET != HWY_SCALAR
    Vector<T> halved[(kCount + 1) / 2];
    KINDLING_UNROLLED for (int index = 0; index < kCount; index += 2) {
      const Vector<T> low = vectors[index], high = vectors[std::min(index + 1, kCount - 1)];
      halved[index / 2] = hn::Add(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low));
    }
    storeTotals<kSpread / 2>(halved, totals);
#endif
  }
}

template <int kRows, class T>
HWY_INLINE void addOuterProduct(Vector<T> (&sums)[kRows * kProductTaps], const T* gradient,
                                int64_t gradientStride, const Vector<T> (&values)[kProductTaps]) {
  KINDLING_UNROLLED for (int row = 0; row < kRows; ++row) {
    const Vector<T> factor = hn::LoadU(Tag<T>(), gradient + row * gradientStride);
    KINDLING_UNROLLED for (int tap = 0; tap < kProductTaps; ++tap) {
      sums[row * kProductTaps + tap] = hn::MulAdd(factor, values[tap], sums[row * kProductTaps + tap]);
    }
  }
}

template <int kRows, class T>
HWY_NOINLINE void addProductsOfRows(T* results, int64_t resultStride, const T* gradient,
                                    int64_t gradientStride, const Patches<T> patches) {
  const Tag<T> d;
  const int64_t rest = patches.columns % kLanes<T>, whole = patches.columns - rest;
  T edge[kRows][kLanes<T>] = {};
  for (int row = 0; row < kRows; ++row) std::copy_n(gradient + row * gradientStride + whole, rest, edge[row]);

  for (int64_t first = 0; first < patches.rows; first += kProductTaps) {
    // A short block repeats its last row.
    const int64_t taps = std::min<int64_t>(kProductTaps, patches.rows - first);
    const T* sources[kProductTaps];
    KINDLING_UNROLLED for (int tap = 0; tap < kProductTaps; ++tap) {
      sources[tap] = patches.elements + patches.offsets[first + std::min<int64_t>(tap, taps - 1)];
    }
    Vector<T> sums[kRows * kProductTaps], values[kProductTaps];
    KINDLING_UNROLLED for (Vector<T>& sum : sums) sum = hn::Zero(d);
    for (int64_t column = 0; column < whole; column += kLanes<T>) {
      KINDLING_UNROLLED for (int tap = 0; tap < kProductTaps; ++tap) values[tap] =
          hn::LoadU(d, sources[tap] + column);
      addOuterProduct<kRows>(sums, gradient + column, gradientStride, values);
    }
    if (rest > 0) {
      // What follows a row may be infinite, which a zero in `edge` would not cancel.
      const auto within = hn::FirstN(d, static_cast<size_t>(rest));
      KINDLING_UNROLLED for (int tap = 0; tap < kProductTaps; ++tap) {
        values[tap] = hn::IfThenElseZero(within, hn::LoadU(d, sources[tap] + whole));
      }
      addOuterProduct<kRows>(sums, edge[0], kLanes<T>, values);
    }
    T totals[kRows * kProductTaps + kLanes<T>];
    storeTotals<kLanes<T>>(sums, totals);
    for (int row = 0; row < kRows; ++row) {
      for (int tap = 0; tap < taps; ++tap)
        results[row * resultStride + first + tap] += totals[row * kProductTaps + tap];
    }
  }
}

template <class T>
void addProducts(T* sums, int64_t sumStride, const T* gradient, int64_t gradientStride, int64_t filters,
                 const Patches<T>& patches) {
  constexpr decltype(&addProductsOfRows<1, T>) kByRows[kProductRows] = {
      addProductsOfRows<1, T>, addProductsOfRows<2, T>, addProductsOfRows<3, T>, addProductsOfRows<4, T>};
  for (int64_t row = 0; row < filters; row += kProductRows) {
    kByRows[std::min<int64_t>(kProductRows, filters - row) - 1](
        sums + row * sumStride, sumStride, gradient + row * gradientStride, gradientStride, patches);
  }
}

#undef KINDLING_UNROLLED

// Few processors multiply vectors of int64, so this is left to the compiler.
void applyWholeFilters(int64_t* output, int64_t outputStride, const int64_t* initial, const int64_t* weights,
                       int64_t filters, const Patches<int64_t>& patches) {
  const int64_t columns = patches.columns;
  for (int64_t filter = 0; filter < filters; ++filter, output += outputStride) {
    if (initial) std::fill_n(output, columns, initial[filter]);
    for (int64_t row = 0; row < patches.rows; ++row) {
      const int64_t weight = weights[row * filters + filter];
      const int64_t* values = patches.elements + patches.offsets[row];
      for (int64_t column = 0; column < columns; ++column) output[column] += weight * values[column];
    }
  }
}

template <class T>
void addLoopsFor(const KernelSet& set) {
  static_assert(kLanes<T> <= kSlack);
  Compiled<Loops<T>>::define(set, {copyPlane<T>, applyFilters<T>, addProducts<T>});
}

}  // namespace

void addConvolution(KernelSet& set) {
  addLoopsFor<float>(set);
  addLoopsFor<double>(set);
  // Integers have no gradients.
  Compiled<Loops<int64_t>>::define(set, {copyPlane<int64_t>, applyWholeFilters, nullptr});
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addConvolution)
