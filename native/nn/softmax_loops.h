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

// The same steps where each element belongs to another softmax, so that totals and constants are arrays.
template <class T>
struct SoftmaxColumnLoops {
  void (*largest)(T* most, const T* x, int64_t count);
  void (*exponentiate)(T* sums, T* powers, const T* x, const T* pivots, int64_t count);
  void (*scale)(T* values, const T* factors, int64_t count);
  void (*lower)(T* output, const T* x, const T* pivots, const T* shifts, int64_t count);
  void (*total)(T* sums, const T* gradient, const T* weights, int64_t count);
  void (*backward)(T* output, const T* gradient, const T* result, const T* totals, int64_t count);
  void (*logBackward)(T* output, const T* gradient, const T* result, const T* totals, int64_t count);
};

}  // namespace kindling
