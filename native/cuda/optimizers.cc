// The entries of nn/optimizers.cc.
#include "cuda/stream.h"
#include "nn/optimizer_loops.h"
#include "nn/rows.h"

namespace kindling::cuda {
namespace {

// Each tensor goes with the parameter, or is left out.
void step(const Execution& execution, const std::string& name, const View& parameter, auto settings,
          auto... tensors) {
  const Stream stream(execution, parameter);
  const DType dtype = floatingType(parameter);
  const auto arrayFor = [&](const auto& tensor) {
    if (tensor) requireAlike(parameter, *tensor);
    return stream.array(tensor, dtype);
  };
  stream.launch({"optimizers", name + "<" + typeName(dtype) + ">"}, Stream::blocksFor(parameter.count()),
                8 * parameter.count(), stream.array(parameter, dtype), arrayFor(std::optional(tensors))...,
                settings, parameter.count());
}

void sgdStep(const Execution& execution, Out<Any> parameter, In<Any> gradient, Optional<Out<Any>> velocity,
             double rate, double momentum, double dampening, double decay, bool nesterov, bool maximize,
             bool isFirst) {
  step(execution, "sgdStep", parameter,
       SgdSettings{rate, momentum, dampening, decay, nesterov, maximize, isFirst}, gradient, velocity);
}

// The count of steps stays on the CPU, as PyTorch's does.
void adamStep(const Execution& execution, Out<Any> parameter, In<Any> gradient, Out<Any> mean,
              Out<Any> square, Optional<Out<Any>> largestSquare, Anywhere<Out<double>> steps, double rate,
              double beta1, double beta2, double eps, double decay, bool isDecoupled, bool maximize) {
  require(steps.count() == 1, "expected one count of steps");
  step(execution, "adamStep", parameter,
       adamSettings(*steps.data() + 1, rate, beta1, beta2, eps, decay, isDecoupled, maximize), gradient, mean,
       square, largestSquare);
  ++*steps.data();
}

const Entry sgd("sgdStep",
                "parameter gradient velocity rate momentum dampening decay nesterov maximize isFirst",
                Device::Cuda, sgdStep);
const Entry adam(
    "adamStep",
    "parameter gradient mean square largestSquare steps rate beta1 beta2 eps decay isDecoupled maximize",
    Device::Cuda, adamStep);

}  // namespace
}  // namespace kindling::cuda
