// What an entry queues its work through. Most kernels are a line of code, round which `map` or `reduce`
// writes the loop:
//
//   stream.map({"y = x * factor;"}, {writes("y", output), reads("x", input, DType::Float32),
//   constant("factor", 2, DType::Float32)});
//
// The code is compiled once for each set of element types, whatever the shapes and strides are.
#pragma once

#include <cstring>

#include "cuda/device/parameters.h"
#include "cuda/gpu.h"
#include "cuda/views.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"

namespace kindling::cuda {

// As kernels spell it.
std::string typeName(DType dtype);

// The line that includes a header of device/, such as "pooling".
inline std::string includeOf(const std::string& name) { return "#include \"cuda/device/" + name + ".h\"\n"; }

// A name that a loop's code can use.
struct Variable {
  enum class Role { Written, Read, Pointer, Position, Constant };

  std::string name;
  Role role;
  // It must outlast the loop. A constant has none.
  const View* view;
  // What the code sees, which elements are converted to and from.
  DType dtype;
  Word value = {};
  bool isArray = false;
};
using Variables = std::vector<Variable>;

inline Variable writes(std::string name, const View& view, std::optional<DType> as = {}) {
  return {std::move(name), Variable::Role::Written, &view, as.value_or(view.dtype)};
}
// It is broadcast. A 0-d one may be on the CPU.
inline Variable reads(std::string name, const View& view, std::optional<DType> as = {}) {
  return {std::move(name), Variable::Role::Read, &view, as.value_or(view.dtype)};
}
// The address of each element, for code that moves from there.
inline Variable pointsAt(std::string name, const View& view) {
  return {std::move(name), Variable::Role::Pointer, &view, view.dtype};
}
// That address as an int64. Given `positionsIn`, it counts the elements.
inline Variable counts(std::string name, const View& view) {
  return {std::move(name), Variable::Role::Position, &view, DType::Int64};
}
Variable constant(std::string name, double value, DType as);
Variable constant(std::string name, int64_t value);

struct Code {
  // Statements for `map`, and an expression for `reduce`. It may call `require`, but a function that it calls
  // may not.
  std::string text;
  // The files of kDeviceSources that it needs.
  std::vector<std::string> files = {};
};

// A kernel in device/, such as {"pooling", "maxPool<float>"}.
struct Function {
  const char* file;
  std::string name;
  int threads = kBlockThreads;
};

class Stream {
 public:
  // On the view's card.
  Stream(const Execution& execution, const View& view);

  // If there is no memory for it, TypeScript collects garbage and makes the whole call again. So an entry
  // that works in place asks before it writes.
  View temporary(DType dtype, const Sizes& shape, Contents contents = Contents::Any) const;
  // The view itself, or else a copy.
  View contiguous(const View& view) const;
  // The address of a contiguous view's elements on this card, which must be of that type.
  std::byte* array(const View& view, DType dtype) const;
  template <class Tensor>
  std::byte* array(const Optional<Tensor>& tensor, DType dtype) const {
    return tensor ? array(tensor->view, dtype) : nullptr;
  }
  // A constant that points to them.
  Variable array(std::string name, const View& view) const;

  // Runs the code for each element of the first variable.
  void map(const Code& code, const Variables& variables) const;
  // Broadcasts and converts, within this card.
  void copy(const View& output, const View& input) const;
  // Reduces a term, which has `shape`: the output's dimensions, and then those to reduce.
  void reduce(const ReductionKernel& kernel, const View& output, const Sizes& shape, const Code& term,
              const Variables& variables, double parameter = 0) const;

  // Lines whose elements are `step` bytes apart, where the lines are `lineStep` apart.
  static Teams teamsFor(int64_t lines, int64_t length, int64_t lineStep, int64_t step);
  static int64_t blocksFor(const Teams& teams) { return divideUp(teams.lines, kBlockThreads / teams.lanes); }
  static int64_t blocksFor(int64_t threads) { return divideUp(threads, kBlockThreads); }

  // Nothing checks the arguments against the kernel's parameters, so only wide ones are taken: no int and no
  // bool.
  template <class... Argument>
  void launch(const Function& function, int64_t blocks, int64_t work, Argument... arguments) const {
    static_assert(((sizeof(Argument) % 8 == 0) && ...));
    void* addresses[] = {&arguments...};
    gpu.launch(execution.stop,
               {includeOf(function.file), function.name, blocks, work, false, function.threads}, addresses);
  }

  Gpu& gpu;
  const Execution& execution;
};

// One of the CPU's reductions, by its name.
const ReductionKernel& reducer(const char* name, DType dtype);

// The type of a tensor that must be float32 or float64.
DType floatingType(const View& view);

}  // namespace kindling::cuda
