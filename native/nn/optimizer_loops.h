#pragma once

#include <cstdint>

namespace kindling {

struct SgdSettings {
  double rate;
  double momentum;
  double dampening;
  double decay;
  bool nesterov;
  bool maximize;
  // Whether the velocity is yet to be set.
  bool isFirst;
};

struct AdamSettings {
  double beta1;
  double beta2;
  double eps;
  // The share of the parameter that is added to its gradient.
  double decay;
  // What AdamW multiplies the parameter by instead.
  double shrinkage;
  // The learning rate, over the first moment's bias correction.
  double rate;
  // The square root of the second moment's bias correction.
  double correction;
  bool maximize;
};

// For the step of that number, counted from 1.
AdamSettings adamSettings(double step, double rate, double beta1, double beta2, double eps, double decay,
                          bool isDecoupled, bool maximize);

// `velocity` and `largestSquare` may be null.
template <class T>
struct OptimizerLoops {
  void (*sgd)(T* parameter, const T* gradient, T* velocity, SgdSettings settings, int64_t count);
  void (*adam)(T* parameter, const T* gradient, T* mean, T* square, T* largestSquare, AdamSettings settings,
               int64_t count);
};

}  // namespace kindling
