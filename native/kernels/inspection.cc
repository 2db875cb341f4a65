#define KINDLING_KERNEL_FILE "kernels/inspection.cc"
#include "kernels/family.h"

#include "inspect/scan_kernels.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A function that takes a tag runs twice: with whole vectors, and then with single values for what is left.
constexpr hn::ScalableTag<double> kWhole;
constexpr hn::CappedTag<double, 1> kSingle;
constexpr auto kLanes = static_cast<int64_t>(hn::MaxLanes(kWhole));

HWY_INLINE int64_t inWholeVectors(int64_t count) { return count / kLanes * kLanes; }

template <class D>
HWY_INLINE void summariseWith(D d, const double* values, int64_t begin, int64_t end, Summary& summary) {
  if (begin == end) return;
  const auto infinity = hn::Set(d, kInfinity);
  auto min = infinity, max = hn::Neg(infinity), smallest = infinity, sum = hn::Zero(d);
  size_t zeros = 0;
  for (int64_t index = begin; index < end; index += hn::MaxLanes(d)) {
    const auto x = hn::LoadU(d, values + index);
    const auto isZero = hn::Eq(x, hn::Zero(d));
    min = hn::Min(min, x);
    max = hn::Max(max, x);
    sum = hn::Add(sum, x);
    smallest = hn::Min(smallest, hn::IfThenElse(isZero, infinity, hn::Abs(x)));
    zeros += hn::CountTrue(d, isZero);
  }
  summary.min = std::min(summary.min, hn::GetLane(hn::MinOfLanes(d, min)));
  summary.max = std::max(summary.max, hn::GetLane(hn::MaxOfLanes(d, max)));
  summary.sum += hn::GetLane(hn::SumOfLanes(d, sum));
  summary.smallestMagnitude = std::min(summary.smallestMagnitude, hn::GetLane(hn::MinOfLanes(d, smallest)));
  summary.zeroCount += static_cast<int64_t>(zeros);
}

Summary summarise(const double* values, int64_t count) {
  Summary summary;
  summariseWith(kWhole, values, 0, inWholeVectors(count), summary);
  summariseWith(kSingle, values, inWholeVectors(count), count, summary);
  return summary;
}

template <class D>
HWY_INLINE Deviations deviateWith(D d, const double* values, int64_t begin, int64_t end, double scale,
                                  double pivot) {
  auto sum = hn::Zero(d), squares = sum;
  for (int64_t index = begin; index < end; index += hn::MaxLanes(d)) {
    const auto x = hn::MulSub(hn::LoadU(d, values + index), hn::Set(d, scale), hn::Set(d, pivot));
    sum = hn::Add(sum, x);
    squares = hn::Add(squares, hn::Mul(x, x));
  }
  return {hn::GetLane(hn::SumOfLanes(d, sum)), hn::GetLane(hn::SumOfLanes(d, squares))};
}

Deviations deviate(const double* values, int64_t count, double scale, double pivot) {
  const Deviations most = deviateWith(kWhole, values, 0, inWholeVectors(count), scale, pivot);
  const Deviations rest = deviateWith(kSingle, values, inWholeVectors(count), count, scale, pivot);
  return {most.sum + rest.sum, most.squares + rest.squares};
}

template <class D>
HWY_INLINE auto nonFiniteCountsOf(D d, hn::Vec<D> x) {
  const hn::RebindToUnsigned<D> counts;
  const auto rising = hn::RebindMask(counts, hn::Eq(x, hn::Set(d, kInfinity)));
  const auto falling = hn::RebindMask(counts, hn::Eq(x, hn::Set(d, -kInfinity)));
  const auto nan = hn::IfThenZeroElse(hn::RebindMask(counts, hn::Eq(x, x)), hn::Set(counts, 1));
  return hn::IfThenElse(rising, hn::Set(counts, uint64_t{1} << kNonFiniteBits),
                        hn::IfThenElse(falling, hn::Set(counts, uint64_t{1} << 2 * kNonFiniteBits), nan));
}

template <class D>
HWY_INLINE NonFiniteCounts countNonFiniteWith(D d, const double* values, int64_t begin, int64_t end) {
  const hn::RebindToUnsigned<D> counts;
  auto sum = hn::Zero(counts);
  for (int64_t index = begin; index < end; index += hn::MaxLanes(d))
    sum = hn::Add(sum, nonFiniteCountsOf(d, hn::LoadU(d, values + index)));
  return hn::GetLane(hn::SumOfLanes(counts, sum));
}

NonFiniteCounts countNonFinite(const double* values, int64_t count) {
  return countNonFiniteWith(kWhole, values, 0, inWholeVectors(count)) +
         countNonFiniteWith(kSingle, values, inWholeVectors(count), count);
}

int64_t keepWithin(const double* values, int64_t count, double low, double high, Block& kept) {
  double* target = kept.as<double>();
  int64_t index = 0;
  for (; index < inWholeVectors(count); index += kLanes) {
    const auto x = hn::LoadU(kWhole, values + index);
    const auto within = hn::And(hn::Ge(x, hn::Set(kWhole, low)), hn::Le(x, hn::Set(kWhole, high)));
    // Compressing straight into memory is very slow on some processors.
    hn::StoreU(hn::Compress(x, within), kWhole, target);
    target += hn::CountTrue(kWhole, within);
  }
  for (; index < count; ++index) {
    const double x = values[index];
    if (x >= low && x <= high) *target++ = x;
  }
  return target - kept.as<double>();
}

bool nearestSteps(const double* values, int64_t count, double origin, double scale, double most,
                  int32_t* steps) {
  uint64_t nonFinite = 0;
  for (int64_t index = 0; index < count; ++index) {
    const double value = values[index], step = (value - origin) * scale + 0.5;
    nonFinite |= std::bit_cast<uint64_t>(value - value);
    const double raised = step > 0 ? step : 0;
    steps[index] = static_cast<int32_t>(raised < most ? raised : most);
  }
  return nonFinite == 0;
}

void clearTallies(Tallies& tallies, int64_t count) {
  std::fill_n(tallies.min, count, kInfinity);
  std::fill_n(tallies.max, count, -kInfinity);
  std::fill_n(tallies.sum, count, 0);
  std::fill_n(tallies.nonFinite, count, 0);
}

template <class D>
HWY_INLINE void addToTallies(D d, Tallies& tallies, int64_t at, hn::Vec<D> low, hn::Vec<D> high,
                             hn::Vec<D> sum, double scale) {
  hn::StoreU(hn::Min(hn::LoadU(d, tallies.min + at), low), d, tallies.min + at);
  hn::StoreU(hn::Max(hn::LoadU(d, tallies.max + at), high), d, tallies.max + at);
  hn::StoreU(hn::MulAdd(sum, hn::Set(d, scale), hn::LoadU(d, tallies.sum + at)), d, tallies.sum + at);
}

template <class D, class T>
HWY_INLINE hn::Vec<D> loadWide(D d, const T* values) {
  if constexpr (std::is_same_v<T, double>) {
    return hn::LoadU(d, values);
  } else {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<T, D>(), values));
  }
}

// Stores cost most, so the rows are first combined in registers. If their sum is finite, so is each.
template <class D, class T>
HWY_INLINE void tallyWith(D d, Tallies& tallies, int64_t first, std::span<const T* const> rows, int64_t begin,
                          int64_t end, double scale) {
  const hn::RebindToUnsigned<D> counts;
  const auto infinity = hn::Set(d, kInfinity);
  for (int64_t index = begin; index < end; index += hn::MaxLanes(d)) {
    auto low = loadWide(d, rows[0] + index), high = low, sum = low;
    for (const T* row : rows.subspan(1)) {
      const auto x = loadWide(d, row + index);
      low = hn::Min(low, x);
      high = hn::Max(high, x);
      sum = hn::Add(sum, x);
    }
    if (HWY_LIKELY(hn::AllTrue(d, hn::Lt(hn::Abs(sum), infinity)))) {
      addToTallies(d, tallies, first + index, low, high, sum, scale);
      continue;
    }
    NonFiniteCounts* counted = tallies.nonFinite + first + index;
    for (const T* row : rows) {
      const auto x = loadWide(d, row + index);
      const auto finite = hn::Lt(hn::Abs(x), infinity);
      hn::StoreU(hn::Add(hn::LoadU(counts, counted), nonFiniteCountsOf(d, x)), counts, counted);
      addToTallies(d, tallies, first + index, hn::IfThenElse(finite, x, infinity),
                   hn::IfThenElse(finite, x, hn::Neg(infinity)), hn::IfThenElseZero(finite, x), scale);
    }
  }
}

template <class T>
void tally(Tallies& tallies, int64_t first, std::span<const T* const> rows, int64_t count, double scale) {
  tallyWith(kWhole, tallies, first, rows, 0, inWholeVectors(count), scale);
  tallyWith(kSingle, tallies, first, rows, inWholeVectors(count), count, scale);
}

template <class D>
HWY_INLINE void foldWith(D d, const Tallies& tallies, int64_t begin, int64_t end, Tally& bin) {
  if (begin == end) return;
  const hn::RebindToUnsigned<D> counts;
  auto min = hn::Set(d, bin.min), max = hn::Set(d, bin.max), sum = hn::Zero(d);
  auto nonFinite = hn::Zero(counts);
  for (int64_t at = begin; at < end; at += hn::MaxLanes(d)) {
    min = hn::Min(min, hn::LoadU(d, tallies.min + at));
    max = hn::Max(max, hn::LoadU(d, tallies.max + at));
    sum = hn::Add(sum, hn::LoadU(d, tallies.sum + at));
    nonFinite = hn::Add(nonFinite, hn::LoadU(counts, tallies.nonFinite + at));
  }
  bin.min = hn::GetLane(hn::MinOfLanes(d, min));
  bin.max = hn::GetLane(hn::MaxOfLanes(d, max));
  bin.sum += hn::GetLane(hn::SumOfLanes(d, sum));
  bin.nonFinite += hn::GetLane(hn::SumOfLanes(counts, nonFinite));
}

void foldTallies(const Tallies& tallies, int64_t first, int64_t count, int64_t firstRun, int64_t run,
                 Tally* bins) {
  for (int64_t length = std::min(firstRun, count); length > 0; length = std::min(run, count), ++bins) {
    const int64_t middle = first + inWholeVectors(length);
    foldWith(kWhole, tallies, first, middle, *bins);
    foldWith(kSingle, tallies, middle, first + length, *bins);
    first += length;
    count -= length;
  }
}

// std::hypot does not vectorise. This is the plain root with Borges's correction for its rounding, and is as
// accurate wherever no square overflows or vanishes.
const double* magnitudes(const double* parts, int64_t count, double* target) {
  double roots[kBlockElements];
  for (int64_t index = 0; index < count; ++index) {
    const double real = std::abs(parts[2 * index]), imaginary = std::abs(parts[2 * index + 1]);
    const double x = real > imaginary ? real : imaginary, y = real > imaginary ? imaginary : real;
    const double root = std::sqrt(x * x + y * y);
    const double overX = root - x, overY = root - y;
    const double excess = root <= 2 * y ? x * (2 * overY - x) + (overY - 2 * (x - y)) * overY
                                        : 2 * overX * (x - 2 * y) + ((4 * overX - y) * y + overX * overX);
    roots[index] = x + y == 0 ? 0 : root - excess / (2 * root);
  }
  for (int64_t index = 0; index < count; ++index) {
    const bool isSafe = roots[index] == 0 || (roots[index] > 1e-130 && roots[index] < 1e150);
    target[index] = isSafe ? roots[index] : std::hypot(parts[2 * index], parts[2 * index + 1]);
  }
  return target;
}

// Equal infinities are no distance apart, or two copies of one attention mask would look broken.
void subtract(const double* a, const double* b, int64_t count, double* target) {
  for (int64_t index = 0; index < count; ++index) {
    const double x = a[index], y = b[index];
    target[index] = (x == y) & (std::abs(x) == kInfinity) ? 0 : x - y;
  }
}

void distances(const double* a, const double* b, int64_t count, double* target) {
  for (int64_t index = 0; index < count; ++index) {
    const double x = a[index], y = b[index], distance = std::abs(x - y);
    const bool same = (x == y) | ((x != x) & (y != y));
    target[index] = same ? 0 : distance == distance ? distance : kInfinity;
  }
}

int64_t countOutside(const double* apart, const double* b, int64_t count, double absolute, double relative) {
  int64_t outside = 0;
  for (int64_t index = 0; index < count; ++index)
    outside += (apart[index] == kInfinity) | (apart[index] > absolute + relative * std::abs(b[index]));
  return outside;
}

template <class D>
HWY_INLINE void multiplyWith(D d, const double* a, const double* b, int64_t begin, int64_t end, double scaleA,
                             double scaleB, Products& products) {
  if (begin == end) return;
  auto largestA = hn::Zero(d), largestB = largestA, squaresA = largestA, squaresB = largestA, dot = largestA;
  const auto infinity = hn::Set(d, kInfinity);
  for (int64_t index = begin; index < end; index += hn::MaxLanes(d)) {
    auto x = hn::LoadU(d, a + index), y = hn::LoadU(d, b + index);
    x = hn::IfThenElseZero(hn::Lt(hn::Abs(x), infinity), x);
    y = hn::IfThenElseZero(hn::Lt(hn::Abs(y), infinity), y);
    largestA = hn::Max(largestA, hn::Abs(x));
    largestB = hn::Max(largestB, hn::Abs(y));
    x = hn::Mul(x, hn::Set(d, scaleA));
    y = hn::Mul(y, hn::Set(d, scaleB));
    squaresA = hn::Add(squaresA, hn::Mul(x, x));
    squaresB = hn::Add(squaresB, hn::Mul(y, y));
    dot = hn::Add(dot, hn::Mul(x, y));
  }
  products.largest[0] = std::max(products.largest[0], hn::GetLane(hn::MaxOfLanes(d, largestA)));
  products.largest[1] = std::max(products.largest[1], hn::GetLane(hn::MaxOfLanes(d, largestB)));
  products.squares[0] += hn::GetLane(hn::SumOfLanes(d, squaresA));
  products.squares[1] += hn::GetLane(hn::SumOfLanes(d, squaresB));
  products.dot += hn::GetLane(hn::SumOfLanes(d, dot));
}

Products multiply(const double* a, const double* b, int64_t count, double scaleA, double scaleB) {
  Products products;
  multiplyWith(kWhole, a, b, 0, inWholeVectors(count), scaleA, scaleB, products);
  multiplyWith(kSingle, a, b, inWholeVectors(count), count, scaleA, scaleB, products);
  return products;
}

// So many rows together are whole vectors.
constexpr int64_t kShortRow = std::max<int64_t>(16, kLanes);

template <Fold how, bool skipsNaN>
struct Folder {
  // What a value brings to its total.
  template <class D>
  static HWY_INLINE hn::Vec<D> term(D d, hn::Vec<D> x, hn::Vec<D> pivot) {
    if constexpr (how == Fold::Max || how == Fold::Min) return x;
    if constexpr (how == Fold::AbsMax) return hn::Abs(x);
    const auto shifted = how == Fold::Count ? hn::Set(d, 1) : hn::Sub(x, pivot);
    const auto value = how == Fold::Squares ? hn::Mul(shifted, shifted) : shifted;
    return skipsNaN ? hn::IfThenElseZero(hn::Eq(x, x), value) : value;
  }

  template <class V>
  static HWY_INLINE V join(V total, V x) {
    if constexpr (how > Fold::AbsMax) return hn::Add(total, x);
    const auto passes = how == Fold::Min ? hn::Lt(x, total) : hn::Gt(x, total);
    return hn::IfThenElse(hn::Or(passes, hn::IsNaN(skipsNaN ? total : x)), x, total);
  }

  template <class D>
  static HWY_INLINE void across(D d, const double* values, int64_t begin, int64_t end, double* totals,
                                const double* pivots) {
    for (int64_t at = begin; at < end; at += hn::MaxLanes(d)) {
      const auto x = term(d, hn::LoadU(d, values + at), pivots ? hn::LoadU(d, pivots + at) : hn::Zero(d));
      hn::StoreU(join(hn::LoadU(d, totals + at), x), d, totals + at);
    }
  }

  // Four vectors go at once, since each step waits for the one before it.
  static HWY_INLINE double along(const double* values, int64_t count, double start, double pivot) {
    auto total = hn::Set(kSingle, start);
    int64_t at = 0;
    if (count >= 4 * kLanes) {
      const auto next = [&](int64_t vector) HWY_ATTR {
        return term(kWhole, hn::LoadU(kWhole, values + at + vector * kLanes), hn::Set(kWhole, pivot));
      };
      auto a = next(0), b = next(1), c = next(2), d = next(3);
      for (at = 4 * kLanes; at + 4 * kLanes <= count; at += 4 * kLanes) {
        a = join(a, next(0));
        b = join(b, next(1));
        c = join(c, next(2));
        d = join(d, next(3));
      }
      double lanes[kLanes];
      hn::StoreU(join(join(a, b), join(c, d)), kWhole, lanes);
      for (const double lane : lanes) total = join(total, hn::Set(kSingle, lane));
    }
    for (; at < count; ++at)
      total = join(total, term(kSingle, hn::LoadU(kSingle, values + at), hn::Set(kSingle, pivot)));
    return hn::GetLane(total);
  }

  // Short rows that go to the same totals are taken several at a time, as long ones. It gives how many it
  // took.
  static int64_t downShortRows(const Folding& folding) {
    const int64_t columns = folding.columns, width = kShortRow * columns, groups = folding.rows / kShortRow;
    double totals[kShortRow * kShortRow], pivots[kShortRow * kShortRow];
    for (int64_t first = 0; first < width; first += columns) {
      for (int64_t column = 0; column < columns; ++column) {
        totals[first + column] = how > Fold::AbsMax ? 0 : folding.totals[column];
        pivots[first + column] = folding.pivots ? folding.pivots[column] : 0;
      }
    }
    for (int64_t group = 0; group < groups; ++group)
      across(kWhole, folding.values + group * width, 0, width, totals, pivots);
    for (int64_t column = 0; column < columns; ++column) {
      auto total = hn::Set(kSingle, folding.totals[column]);
      for (int64_t at = column; at < width; at += columns) total = join(total, hn::Set(kSingle, totals[at]));
      folding.totals[column] = hn::GetLane(total);
    }
    return groups * kShortRow;
  }

  static void run(Folding folding) {
    if (folding.rowStep == 0 && folding.columnStep == 0) {
      folding.columns *= folding.rows;
      folding.rows = 1;
    }
    const bool areShort =
        folding.rowStep == 0 && folding.columns < kShortRow && folding.rows >= 2 * kShortRow;
    const int64_t columns = folding.columns, middle = inWholeVectors(columns);
    for (int64_t row = areShort ? downShortRows(folding) : 0; row < folding.rows; ++row) {
      const double* values = folding.values + row * columns;
      double* totals = folding.totals + row * folding.rowStep;
      const double* pivots = folding.pivots ? folding.pivots + row * folding.rowStep : nullptr;
      if (folding.columnStep == 0) {
        *totals = along(values, columns, *totals, pivots ? *pivots : 0);
      } else {
        across(kWhole, values, 0, middle, totals, pivots);
        across(kSingle, values, middle, columns, totals, pivots);
      }
    }
  }
};

template <Fold... all>
void foldAny(Fold how, const Folding& folding) {
  ((how != all         ? void()
    : folding.skipsNaN ? Folder<all, true>::run(folding)
                       : Folder<all, false>::run(folding)),
   ...);
}

void addInspection(KernelSet& set) {
  Compiled<ScanKernels>::define(
      set, {summarise, deviate, countNonFinite, keepWithin, nearestSteps, clearTallies, tally<float>,
            tally<double>, foldTallies, magnitudes, subtract, distances, countOutside, multiply,
            foldAny<Fold::Max, Fold::Min, Fold::AbsMax, Fold::Sum, Fold::Squares, Fold::Count>});
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addInspection)
