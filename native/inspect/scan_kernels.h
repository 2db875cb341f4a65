// The inner loops of scans, over at most a block of float64 values. kernels/inspection.cc has them.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "loops/block.h"
#include "loops/kernel_set.h"

namespace kindling {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kLargestFinite = std::numeric_limits<double>::max();

// A block's summary is valid only if `sum` is finite, or the values are known to be.
struct Summary {
  double min = kInfinity;
  double max = -kInfinity;
  double sum = 0;
  double smallestMagnitude = kInfinity;
  int64_t zeroCount = 0;
};

struct Deviations {
  double sum = 0;
  double squares = 0;
};

// Counts of NaN, +Inf and -Inf, from the lowest bits up. Each has room for every element of a piece.
using NonFiniteCounts = uint64_t;
inline constexpr int kNonFiniteBits = 21;

constexpr int64_t countOfKind(NonFiniteCounts counts, int kind) {
  return static_cast<int64_t>(counts >> (kind * kNonFiniteBits) & ((1 << kNonFiniteBits) - 1));
}

// The extremes and the sum are of the finite values.
struct Tally {
  double min = kInfinity;
  double max = -kInfinity;
  double sum = 0;
  NonFiniteCounts nonFinite = 0;
};

// A tally for each place in a block.
struct alignas(64) Tallies {
  double min[kBlockElements];
  double max[kBlockElements];
  double sum[kBlockElements];
  NonFiniteCounts nonFinite[kBlockElements];
};

// Of two arrays, with 0 for whatever is not finite. The sums are of scaled values.
struct Products {
  double largest[2] = {};
  double squares[2] = {};
  double dot = 0;
};

// How a total takes in a value. Sum and Squares take it less the total's pivot, and Count counts all but NaN.
enum class Fold { Max, Min, AbsMax, Sum, Squares, Count };

// Rows of values, and the totals that they go to.
struct Folding {
  const double* values;
  int64_t columns;
  int64_t rows;
  double* totals;
  // One for each total, or null.
  const double* pivots;
  // Among the totals. A step of 0 folds that way, and a column's is otherwise 1.
  int64_t columnStep;
  int64_t rowStep;
  // An extreme that skips NaN starts as NaN, and stays so until it meets a number.
  bool skipsNaN;
};

struct ScanKernels {
  Summary (*summarise)(const double* values, int64_t count);
  // The deviations of value * scale from the pivot.
  Deviations (*deviate)(const double* values, int64_t count, double scale, double pivot);
  NonFiniteCounts (*countNonFinite)(const double* values, int64_t count);
  // Copies the values from `low` to `high`, both included, and counts them. `kept` may be `values`.
  int64_t (*keepWithin)(const double* values, int64_t count, double low, double high, Block& kept);
  // The whole number in [0, most] that is nearest to (value - origin) * scale. It never falls as values rise,
  // and is 0 for NaN. True when every value is finite.
  bool (*nearestSteps)(const double* values, int64_t count, double origin, double scale, double most,
                       int32_t* steps);

  void (*clearTallies)(Tallies& tallies, int64_t count);
  // Adds each of a row's `count` values to its own tally, from `first` on. Sums take value * scale.
  template <class T>
  using TallyRows = void (*)(Tallies& tallies, int64_t first, std::span<const T* const> rows, int64_t count,
                             double scale);
  TallyRows<float> tallyFloats;
  TallyRows<double> tallyDoubles;
  // Adds tallies to bins: `firstRun` of them to the first bin, and `run` to each of the next.
  void (*foldTallies)(const Tallies& tallies, int64_t first, int64_t count, int64_t firstRun, int64_t run,
                      Tally* bins);

  // The magnitudes of pairs of real and imaginary parts. `target` may be `parts`.
  const double* (*magnitudes)(const double* parts, int64_t count, double* target);
  void (*subtract)(const double* a, const double* b, int64_t count, double* target);
  // |a - b|, but 0 where both are NaN or the same infinity, and infinite where only one is NaN.
  void (*distances)(const double* a, const double* b, int64_t count, double* target);
  int64_t (*countOutside)(const double* distances, const double* b, int64_t count, double absolute,
                          double relative);
  Products (*multiply)(const double* a, const double* b, int64_t count, double scaleA, double scaleB);

  void (*fold)(Fold how, const Folding& folding);
};

}  // namespace kindling
