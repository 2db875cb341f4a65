#pragma once

#include "inspect/scan_kernels.h"

namespace kindling {

inline constexpr int kLeastExponent = -1000;

// The power of two in whose units values up to this magnitude have squares that neither overflow nor vanish.
int exponentFor(double largest);

// The sum and the spread of finite values. They are kept in units of a power of two, so that no square
// overflows or vanishes, and about a pivot near the mean, so that values which differ only in their last
// digits still have their spread.
class Moments {
 public:
  Moments() = default;
  // The moments of `origin` + each value. Give an origin only with values whose squares neither overflow nor
  // vanish.
  Moments(const ScanKernels& kernels, const double* values, int64_t count, const Summary& summary,
          double origin = 0);

  void merge(Moments other);

  double count() const { return count_; }
  double mean() const;
  // With Bessel's correction, had each value been there `repeats` times.
  double deviation(double repeats) const;

 private:
  void raiseExponent(int exponent);

  double count_ = 0;
  int exponent_ = kLeastExponent;
  double sum_ = 0;
  // What rounding has taken from the sum.
  double sumError_ = 0;
  double pivot_ = 0;
  // The mean, less the pivot.
  double drift_ = 0;
  // The sum of the squared distances from the mean.
  double squares_ = 0;
};

}  // namespace kindling
