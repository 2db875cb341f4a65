#include "inspect/moments.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kindling {

int exponentFor(double largest) {
  if (largest > 1e-100 && largest < 1e100) return 0;
  return largest > 0 ? std::clamp(std::ilogb(largest), kLeastExponent, -kLeastExponent) : kLeastExponent;
}

Moments::Moments(const ScanKernels& kernels, const double* values, int64_t count, const Summary& summary,
                 double origin)
    : count_(static_cast<double>(count)),
      exponent_(origin != 0 ? 0 : exponentFor(std::max(-summary.min, summary.max))) {
  const double scale = std::ldexp(1.0, -exponent_);
  sum_ = std::isfinite(summary.sum) ? summary.sum * scale : kernels.deviate(values, count, scale, 0).sum;
  pivot_ = summary.min * scale;
  if (summary.min != summary.max) {
    pivot_ = sum_ / count_;
    const Deviations deviations = kernels.deviate(values, count, scale, pivot_);
    drift_ = deviations.sum / count_;
    squares_ = std::max(deviations.squares - deviations.sum * drift_, 0.0);
  }
  if (origin == 0) return;
  drift_ += std::exchange(pivot_, origin);
  sumError_ = std::exchange(sum_, origin * count_);
}

void Moments::raiseExponent(int exponent) {
  if (exponent <= exponent_) return;
  const int shift = std::exchange(exponent_, exponent) - exponent;
  for (double* each : {&sum_, &sumError_, &pivot_, &drift_}) *each = std::ldexp(*each, shift);
  squares_ = std::ldexp(squares_, 2 * shift);
}

// Chan's formula for the spread, and Knuth's two-sum.
void Moments::merge(Moments other) {
  if (other.count_ == 0) return;
  if (count_ == 0) {
    *this = other;
    return;
  }
  raiseExponent(other.exponent_);
  other.raiseExponent(exponent_);

  const double gap = (other.pivot_ - pivot_) + (other.drift_ - drift_);
  const double share = other.count_ / (count_ + other.count_);
  squares_ += other.squares_ + gap * gap * count_ * share;
  drift_ += gap * share;
  count_ += other.count_;

  const double sum = sum_ + other.sum_;
  const double taken = sum - sum_;
  sumError_ += (sum_ - (sum - taken)) + (other.sum_ - taken) + other.sumError_;
  sum_ = sum;
}

double Moments::mean() const { return std::ldexp((sum_ + sumError_) / count_, exponent_); }

double Moments::deviation(double repeats) const {
  return std::ldexp(std::sqrt(squares_ * repeats / (count_ * repeats - 1)), exponent_);
}

}  // namespace kindling
