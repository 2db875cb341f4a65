// Runs a whole element-wise expression block by block, so that its intermediate values never leave the cache.
// Each step is the kernel that would have run alone, which is why the bits are the same.
#pragma once

#include <initializer_list>

#include "loops/block.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "loops/layout.h"

namespace kindling::fusion {

inline constexpr int kMostTensors = kMaxOperands - 1;
inline constexpr int kMostConstants = 16;
inline constexpr int kMostSteps = 32;
// Values are numbered: the tensors, then the constants, then the result of each step.
inline constexpr int kFirstResult = kMostTensors + kMostConstants;
inline constexpr int kValues = kFirstResult + kMostSteps;

// Converts its sources to the kernel's types, runs the kernel, and converts the result to `dtype`.
struct Step {
  // Null for a step that only converts.
  const ElementwiseKernel* kernel;
  DType dtype;
  int sources[kMaxInputs];

  int arity() const { return kernel ? kernel->arity : 1; }
  DType input(int place) const { return kernel ? kernel->inputs[place] : dtype; }
};

// A checked program. The last step gives the result.
struct Program {
  // Six numbers for each step: its kernel or -1, the kernel's type, the result's type, and three values.
  // Tensors that were left out are null.
  Program(Wholes words, Reals numbers, std::initializer_list<const View*> given);

  std::span<const Step> steps() const { return {stepArray, stepCount}; }
  DType dtype() const { return steps().back().dtype; }

  const View* tensors[kMostTensors];
  int tensorCount = 0;
  Reals constants;
  Step stepArray[kMostSteps];
  size_t stepCount = 0;
  // A constant has the type in which its one step reads it.
  DType types[kValues];
  // The cost of one element, where an addition of float32 is 1.
  int64_t work = 0;
};

template <class Tensor>
const View* viewOf(const Optional<Tensor>& tensor) {
  return tensor ? &tensor->view : nullptr;
}

using Operand = Optional<Stored<In<Any>>>;

// No tensor is encoded. One may lie exactly where the output does, but may not overlap it otherwise.
void run(const Execution& execution, const Program& program, const View& output);

// Where operands that are not plain arrays are gathered.
using Staging = std::array<Block, kMaxOperands>;

// One thread's means of running a program. A thread may have only one at a time.
class Evaluator {
 public:
  // No call will ask for more than `mostElements`.
  Evaluator(const Program& program, int64_t mostElements);

  // `tensors` has an array of `count` elements for each of the program's, in that tensor's type.
  void run(std::byte* results, const void* const* tensors, int64_t count);

 private:
  // Short enough that the hardware keeps fetching every tensor while a step works on one of them.
  static constexpr int64_t kRunBytes = 2048;
  // One for each step, and those that a step's conversions need.
  static constexpr int kRegisters = kMostSteps + kMaxInputs + 1;
  // Slots are numbered: the tensors, then the constants, then the registers.
  static constexpr int kSlots = kFirstResult + kRegisters;

  struct Instruction {
    // Null for a conversion.
    void (*run)(void* output, const void* const* inputs, size_t count);
    DType from, to;
    int target;
    int sources[kMaxInputs];
  };

  const Program& program_;
  Instruction instructions_[kMostSteps * (kMaxInputs + 2)];
  int instructionCount_ = 0;
  int64_t runElements_;
  const void* slots_[kSlots];
  struct Runs {
    alignas(64) std::byte of[kSlots - kMostTensors][kRunBytes];
  };
  std::byte (*const runs_)[kRunBytes] = threadSpace<Runs>().of;
};

// A program's result, read as if it lay in a contiguous tensor. Only the part last asked for exists.
class Window {
 public:
  static constexpr int64_t kMostElements = 16 * kBlockElements;

  // `layout` is the result's, in row-major order, with an operand for each of the program's tensors.
  Window(const Program& program, const Layout& layout);

  // The address of `count` elements from a position on. Those before `wanted` will be asked for soon.
  std::byte* read(int64_t position, int64_t count, int64_t wanted) {
    if (position < begin_ || position + count > end_) compute(position, count, wanted);
    return elements_ + (position - begin_) * bytesOf(program_.dtype());
  }

 private:
  void compute(int64_t position, int64_t count, int64_t wanted);
  // Appends several whole planes of the two fastest dimensions, for when one would make too short a run.
  void computePlanes(const Cursor& at, int64_t planes);

  const Program& program_;
  const Layout& layout_;
  Evaluator evaluator_;
  int64_t begin_ = 0, end_ = 0;
  struct Elements {
    alignas(64) std::byte bytes[kMostElements * sizeof(double)];
  };
  Staging& staged_ = threadSpace<Staging>();
  std::byte* const elements_ = threadSpace<Elements>().bytes;
};

}  // namespace kindling::fusion
