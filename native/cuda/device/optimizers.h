// The CPU's optimiser steps, with a thread for each element.
#pragma once

namespace kindling::cuda {

// These stand for nn/vectors-inl.h.
template <class T>
using Vector = T;

template <class T>
T spread(double value) {
  return static_cast<T>(value);
}

template <class T>
void forEachVector(int64_t count, auto body) {
  struct Place {
    T load(const T* array) const { return array[threadIndex()]; }
    void store(T* array, T value) const { array[threadIndex()] = value; }
  };
  if (threadIndex() < count) body(Place());
}

}  // namespace kindling::cuda

#include "nn/optimizer_loops.cc"

namespace kindling::cuda {

template <class T>
__global__ void sgdStep(T* parameter, const T* gradient, T* velocity, SgdSettings settings, int64_t count) {
  sgd(parameter, gradient, velocity, settings, count);
}

template <class T>
__global__ void adamStep(T* parameter, const T* gradient, T* mean, T* square, T* largestSquare,
                         AdamSettings settings, int64_t count) {
  adam(parameter, gradient, mean, square, largestSquare, settings, count);
}

}  // namespace kindling::cuda
