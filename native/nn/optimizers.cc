// One step for one parameter, in one pass.
#include <cmath>

#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "nn/optimizer_loops.h"
#include "nn/rows.h"

namespace kindling {

AdamSettings adamSettings(double step, double rate, double beta1, double beta2, double eps, double decay,
                          bool isDecoupled, bool maximize) {
  return {.beta1 = beta1,
          .beta2 = beta2,
          .eps = eps,
          .decay = isDecoupled ? 0 : decay,
          .shrinkage = isDecoupled ? 1 - rate * decay : 1,
          .rate = rate / (1 - std::pow(beta1, step)),
          .correction = std::sqrt(1 - std::pow(beta2, step)),
          .maximize = maximize};
}

namespace {

// The elements of a tensor that goes with the parameter, or null for one that is left out.
template <class T>
T* arrayFor(const View& parameter, Optional<TensorArgument<T>> tensor) {
  if (!tensor) return nullptr;
  requireAlike(parameter, *tensor);
  return tensor->array();
}

template <class T>
void sgdStep(const Execution& execution, Out<T> parameter, In<T> gradient, Optional<Out<T>> velocity,
             double rate, double momentum, double dampening, double decay, bool nesterov, bool maximize,
             bool isFirst) {
  const auto run = Compiled<OptimizerLoops<T>>::current().sgd;
  const SgdSettings settings{rate, momentum, dampening, decay, nesterov, maximize, isFirst};
  T* const values = parameter.array();
  const T* const slopes = arrayFor<const T>(parameter, gradient);
  T* const speeds = arrayFor<T>(parameter, velocity);
  forEachPiece(execution, parameter.count(), [&](int64_t start, int64_t count) {
    run(values + start, slopes + start, speeds ? speeds + start : nullptr, settings, count);
  });
}

// `steps` is the number taken so far, and is raised once this one is done.
template <class T>
void adamStep(const Execution& execution, Out<T> parameter, In<T> gradient, Out<T> mean, Out<T> square,
              Optional<Out<T>> largestSquare, Out<double> steps, double rate, double beta1, double beta2,
              double eps, double decay, bool isDecoupled, bool maximize) {
  require(steps.count() == 1, "expected one count of steps");
  const double step = *steps.data() + 1;
  const auto run = Compiled<OptimizerLoops<T>>::current().adam;
  const AdamSettings settings = adamSettings(step, rate, beta1, beta2, eps, decay, isDecoupled, maximize);
  T* const values = parameter.array();
  const T* const slopes = arrayFor<const T>(parameter, gradient);
  T* const means = arrayFor<T>(parameter, mean);
  T* const squares = arrayFor<T>(parameter, square);
  T* const largest = arrayFor<T>(parameter, largestSquare);
  forEachPiece(execution, parameter.count(), [&](int64_t start, int64_t count) {
    run(values + start, slopes + start, means + start, squares + start, largest ? largest + start : nullptr,
        settings, count);
  });
  *steps.data() = step;
}

const Entry sgd("sgdStep",
                "parameter gradient velocity rate momentum dampening decay nesterov maximize isFirst",
                Device::Cpu, sgdStep<float>, sgdStep<double>);
const Entry adam(
    "adamStep",
    "parameter gradient mean square largestSquare steps rate beta1 beta2 eps decay isDecoupled maximize",
    Device::Cpu, adamStep<float>, adamStep<double>);

}  // namespace
}  // namespace kindling
