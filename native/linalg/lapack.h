// Only LAPACKE's column-major `_work` functions may be called. The others allocate with malloc, which ends
// Electron on a large request. LAPACK prints when it dislikes an argument, so callers check each one first.
#pragma once

#include <algorithm>
#include <climits>
#include <cmath>
#include <complex>
#include <optional>

// Otherwise the header brings in C's complex numbers, which C++ does not have.
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "linalg/precision.h"
#include "storage/buffer.h"
#include "storage/error.h"

// Calls the routine for the element type T.
#define KINDLING_LAPACK(name, ...) \
  pick<T>(LAPACKE_s##name##_work, LAPACKE_d##name##_work)(LAPACK_COL_MAJOR, __VA_ARGS__)

namespace kindling {

static_assert(std::is_same_v<lapack_int, int32_t>, "pivots are int32 tensors");

// Scratch space for matrices of one shape. Each part is allocated when it is first asked for, and keeps
// that size.
template <class T>
class Workspace {
 public:
  int* integers(int64_t count) { return kept(integers_, count); }
  T* elements(int64_t count) { return kept(elements_, count); }

  // Calls routine(work, size) with the space that it asks for. LAPACK's own arithmetic can overflow in
  // answering, so the caller gives a size that is sure to be enough.
  template <class Function>
  int run(double enough, const Function& routine) {
    if (!work_) {
      require(enough < INT_MAX, "the matrix needs more workspace than LAPACK's 32-bit integers can count");
      T asked = 0;
      routine(&asked, -1);
      // A float32 may have rounded the answer down.
      const double best = std::nextafter(asked, static_cast<T>(INFINITY));
      size_ = static_cast<int>(std::max({1.0, enough, best < INT_MAX ? best : 0}));
    }
    return routine(kept(work_, size_), size_);
  }

 private:
  template <class Element>
  static Element* kept(std::optional<Scratch<Element>>& part, int64_t count) {
    if (!part) part.emplace(static_cast<size_t>(count));
    return part->data();
  }

  std::optional<Scratch<int>> integers_;
  std::optional<Scratch<T>> elements_, work_;
  int size_ = 0;
};

}  // namespace kindling
