#pragma once

#include "nn/rows.h"

namespace kindling {

// The map (x - centre) * slope + gradient * gain + shift. A field is one number, or an array of them.
template <class Field>
struct Affine {
  Field centre;
  Field slope;
  Field gain;
  Field shift;
};

// Each takes one piece of a row. Those named `Across` have other constants, or other totals, for each column.
template <class T>
struct NormalizationLoops {
  // The sums of a - centreOfA, and of its product with b - centreOfB.
  Sums (*sums)(const T* a, T centreOfA, const T* b, T centreOfB, int64_t count);
  // Adds the same terms to `first` and `second`. A null centre is zero.
  void (*sumsAcross)(T* first, T* second, const T* a, const T* centreOfA, const T* b, const T* centreOfB,
                     int64_t count);
  // Adds the gradient to `first`, and its product with the normalised x to `second`.
  void (*normalizedSumsAcross)(T* first, T* second, const T* gradient, const T* x, T centre, T scale,
                               int64_t count);
  // `gradient` may be null, or the output.
  void (*affine)(T* output, const T* x, const T* gradient, Affine<T> map, int64_t count);
  void (*affineAcross)(T* output, const T* x, const T* gradient, Affine<const T*> map, int64_t count);
  // (x - centre) * scale * weight + bias, where the last two may be null.
  void (*normalize)(T* output, const T* x, T centre, T scale, const T* weight, const T* bias, int64_t count);
};

}  // namespace kindling
