#pragma once

#include <cstdint>

namespace kindling {

// Each takes one piece of a row.
template <class T>
struct SoftmaxLoops {
  // It may pass over a NaN.
  T (*largest)(const T* x, int64_t count);
  // The sum of exp(x - pivot), whose terms go to `powers` unless that is null.
  double (*exponentiate)(T* powers, const T* x, T pivot, int64_t count);
  void (*scale)(T* values, double factor, int64_t count);
  // x - pivot - shift, in that order.
  void (*lower)(T* output, const T* x, T pivot, double shift, int64_t count);
  // The sum of the gradient, times `weights` unless that is null.
  double (*total)(const T* gradient, const T* weights, int64_t count);
  void (*backward)(T* output, const T* gradient, const T* result, double total, int64_t count);
  void (*logBackward)(T* output, const T* gradient, const T* result, double total, int64_t count);
};

}  // namespace kindling
