// Runs a whole element-wise expression block by block, so that its intermediate values never leave the cache.
// Each step is the kernel that would have run alone, which is why the bits are the same.
#include "loops/fused.h"

#include "loops/tiling.h"

namespace kindling::fusion {

std::vector<Step> readProgram(Wholes program, DType dtype, int tensors, int64_t constants) {
  require(!program.empty() && program.size() % 4 == 0 && program.size() <= 4 * kMostSteps &&
              constants <= kMostConstants,
          "the expression is too long, or not whole");
  bool isSet[kValues] = {};
  std::fill_n(isSet, tensors, true);
  std::fill_n(isSet + kMostTensors, constants, true);
  const auto checked = [&](int64_t value) {
    require(value >= 0 && value < kValues && isSet[value], "a step reads a value that there is not");
    return static_cast<int>(value);
  };
  std::vector<Step> steps;
  for (size_t at = 0; at < program.size(); at += 4) {
    const ElementwiseKernel& kernel =
        KernelSet::current().elementwise.at(static_cast<size_t>(program[at]), dtype);
    require(kernel.arity <= 2 && kernel.output == dtype && kernel.inputs[0] == dtype &&
                kernel.inputs[kernel.arity - 1] == dtype,
            "that kernel cannot be a step");
    const int64_t target = program[at + 1];
    require(target >= kFirstRegister && target < kValues, "a step must write to a register");
    steps.push_back(
        {&kernel, static_cast<int>(target), {checked(program[at + 2]), checked(program[at + 3])}});
    isSet[target] = true;
  }
  return steps;
}

namespace {

// Short enough that the hardware keeps fetching every tensor while a step works on one of them.
constexpr int64_t kRunElements = 256;

using Tensor = Optional<In<Any>>;

template <class T>
void fused(const Execution& execution, Out<T> output, Wholes program, In<double> constants, In<Any> first,
           Tensor second, Tensor third, Tensor fourth, Tensor fifth, Tensor sixth, Tensor seventh) {
  constexpr DType dtype = dtypeOf<T>();
  const View* operands[kMaxOperands] = {&output.view, &first.view};
  int tensors = 1;
  for (const Tensor& tensor : {second, third, fourth, fifth, sixth, seventh}) {
    if (tensor) operands[++tensors] = &tensor->view;
  }
  const std::vector<Step> steps = readProgram(program, dtype, tensors, constants.count());
  const double* numbers = constants.array();
  if (output.count() == 0) return;
  DType types[kMaxOperands];
  std::fill_n(types, kMaxOperands, dtype);
  const Tiling tiling(operands, types, tensors + 1);
  int64_t work = 0;
  for (const Step& step : steps) work += step.kernel->work;

  parallelFor(
      execution, tiling.grid().count(), tiling.patchElements() * work, [&](int64_t begin, int64_t end) {
        Block staged[kMaxOperands];
        alignas(64) T runs[kValues - kMostTensors][kRunElements];
        const T* values[kValues];
        const T* patches[kMostTensors];
        for (int value = kMostTensors; value < kValues; ++value) values[value] = runs[value - kMostTensors];
        for (int64_t constant = 0; constant < constants.count(); ++constant)
          std::fill_n(runs[constant], kRunElements, static_cast<T>(numbers[constant]));

        Cursor at(tiling.grid(), begin);
        for (int64_t index = begin; index < end; ++index, at.advance()) {
          tiling.prefetchAfter(at);
          for (int tensor = 0; tensor < tensors; ++tensor) {
            if (index > begin && tiling.isUniform(tensor + 1)) continue;
            Patch patch = tiling.patch(at, tensor + 1);
            if (tiling.isUniform(tensor + 1)) patch = {patch.origin, patch.dtype, tiling.patchElements(), 0};
            patches[tensor] = static_cast<const T*>(readPatch(patch, dtype, staged[tensor + 1]));
          }
          const Patch target = tiling.patch(at, 0);
          const bool direct = target.isDense();
          T* const results = direct ? reinterpret_cast<T*>(target.origin) : staged[0].template as<T>();
          for (int64_t done = 0; done < target.count(); done += kRunElements) {
            for (int tensor = 0; tensor < tensors; ++tensor) values[tensor] = patches[tensor] + done;
            const auto count = static_cast<size_t>(std::min(kRunElements, target.count() - done));
            for (const Step& step : steps) {
              const void* const sources[] = {values[step.sources[0]], values[step.sources[1]]};
              step.kernel->run(&step == &steps.back() ? results + done : runs[step.target - kMostTensors],
                               sources, count);
            }
          }
          if (!direct) scatterPatch(target, results, dtype);
        }
      });
}

const Constants limits{{"fusion.mostTensors", fusion::kMostTensors},
                       {"fusion.mostConstants", fusion::kMostConstants},
                       {"fusion.mostRegisters", fusion::kMostRegisters},
                       {"fusion.mostSteps", fusion::kMostSteps}};
const Entry fusedEntry("fused", "output program constants first second third fourth fifth sixth seventh",
                       Device::Cpu, fused<float>, fused<double>);

}  // namespace
}  // namespace kindling::fusion
