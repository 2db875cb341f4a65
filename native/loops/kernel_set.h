// The inner loops, as compiled for one instruction set. kernels/ fills this in, and the drivers here run
// them.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "storage/dtype.h"
#include "storage/error.h"

namespace kindling {

inline constexpr int kMaxInputs = 3;

// The source of a kernel, which cuda/ compiles for a GPU: an expression, and the file that it is a part of.
struct Formula {
  const char* file = nullptr;
  const char* text = nullptr;
};

// A function over contiguous blocks. The output may be one of the inputs.
struct ElementwiseKernel {
  void (*run)(void* output, const void* const* inputs, size_t count) = nullptr;
  DType output{};
  int arity = 0;
  DType inputs[kMaxInputs] = {};
  // The cost of one element, where an addition of its type is 1.
  int work = 1;
  Formula formula = {};

  // The same where an addition of bytes is 1.
  int64_t byteWork() const { return work * bytesOf(inputs[arity - 1]); }
};

inline constexpr size_t kMaxStateBytes = 32;

// Folds many elements into a state, and turns states into results. Positions count the folded elements.
struct ReductionKernel {
  void (*start)(void* states, size_t count) = nullptr;
  // A run of `count` elements into each of `runs` states.
  void (*foldRuns)(void* states, size_t runs, const void* values, size_t count,
                   int64_t firstPosition) = nullptr;
  // One element from each of some rows, which are `step` elements apart, into each of many states.
  void (*foldAcross)(void* states, const void* values, size_t count, int64_t rows, int64_t step,
                     int64_t firstPosition) = nullptr;
  // Each state takes in one that holds later elements.
  void (*merge)(void* states, const void* later, size_t count) = nullptr;
  void (*finish)(void* results, const void* states, size_t count, int64_t folded, double parameter) = nullptr;
  DType input{};
  DType output{};
  int64_t stateBytes = 0;
  // Whether elements must be met in row-major order. If so, a state ends with a position, as an int64.
  bool ordered = false;
  Formula formula = {};
};

// Random numbers come in numbered groups of this many.
inline constexpr int64_t kSampleGroup = 64;

struct SamplingKernel {
  void (*run)(void* output, uint64_t seed, uint64_t firstGroup, size_t groups) = nullptr;
  DType output{};
};

// Every type widens without loss to int64, float32 or float64, and can be made from each of those three, so
// that no loop is needed for each pair of types.
struct Conversion {
  using Function = void (*)(void* target, const void* source, size_t count);
  DType wide{};
  Function widen = nullptr;
  // For bool and integers of up to 16 bits. Float32 holds these too, and vectors convert from it much faster.
  Function toFloat = nullptr;
  std::array<Function, kDTypeCount> narrow{};
};

// Kernels by name, then by the type they compute in. TypeScript refers to a name by its position.
template <class Kernel>
class Catalogue {
 public:
  Kernel& define(const std::string& name, DType dtype) {
    size_t position = find(name);
    if (position == names_.size()) {
      names_.push_back(name);
      kernels_.emplace_back();
    }
    kernels_[position].defined[codeOf(dtype)] = true;
    return kernels_[position].byType[codeOf(dtype)];
  }

  const Kernel& at(size_t position, DType dtype) const {
    require(position < names_.size(), "there is no such kernel");
    if (!kernels_[position].defined[codeOf(dtype)]) {
      throw Error(Fault::Type, "there is no " + names_[position] + " kernel for " + nameOf(dtype));
    }
    return kernels_[position].byType[codeOf(dtype)];
  }

  size_t find(const std::string& name) const {
    size_t position = 0;
    while (position < names_.size() && names_[position] != name) ++position;
    return position;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  struct Entry {
    std::array<Kernel, kDTypeCount> byType{};
    std::array<bool, kDTypeCount> defined{};
  };
  std::vector<std::string> names_;
  std::vector<Entry> kernels_;
};

struct Patch;

struct KernelSet {
  std::string instructionSet;
  Catalogue<ElementwiseKernel> elementwise;
  Catalogue<ReductionKernel> reductions;
  Catalogue<SamplingKernel> samplers;
  std::array<Conversion, kDTypeCount> conversions;
  void (*copyPatch)(const Patch& target, const Patch& source) = nullptr;

  static const KernelSet& current();

  // The instruction sets that this build has and this processor runs, with the best first.
  static std::vector<std::string> instructionSets();
  // Switches the whole process, so that tests can reach each one.
  static void select(const std::string& instructionSet);
};

// A file of kernels. Defining a constant of this type adds them to every set.
struct KernelFamily {
  explicit KernelFamily(void (*addTo)(KernelSet&));
};

// A struct of pointers to inner loops, as compiled for each instruction set. A KernelFamily defines it, and
// an entry asks for the current one.
template <class Loops>
class Compiled {
 public:
  static void define(const KernelSet& set, const Loops& loops) {
    first_.store(new Node{&set, loops, first_.load()});
  }

  static const Loops& current() {
    const KernelSet* set = &KernelSet::current();
    const Node* node = first_.load();
    while (node->set != set) node = node->next;
    return node->loops;
  }

 private:
  // Like the sets, these are made one at a time and never destroyed.
  struct Node {
    const KernelSet* set;
    Loops loops;
    const Node* next;
  };
  static inline std::atomic<const Node*> first_{nullptr};
};

}  // namespace kindling
