#pragma once

#include <type_traits>

namespace kindling {

// BLAS and LAPACK have one function for float32 and another for float64.
template <class T, class Single, class Double>
constexpr auto pick(Single single, Double twice) {
  if constexpr (std::is_same_v<T, float>) {
    return single;
  } else {
    return twice;
  }
}

}  // namespace kindling
