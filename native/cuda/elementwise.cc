// Element-wise kernels, fused expressions, reductions, sequences and random numbers. A new element-wise
// function or reduction needs no GPU code: the addon carries the text of kernels/, and NVRTC compiles the
// wanted formula against a Highway whose vectors have one lane (device/highway.h).
#include "cuda/stream.h"
#include "loops/fused.h"

namespace kindling::cuda {
namespace {

// A CPU tensor of no dimensions counts as a number.
using Operand = Anywhere<In<Any>>;

// The expression `kernel(arguments)`, whose files it adds to the code.
std::string callOf(Code& code, const ElementwiseKernel& kernel, const std::vector<std::string>& arguments) {
  if (code.files.empty()) code.files.push_back("cuda/device/formulas.h");
  if (std::ranges::count(code.files, kernel.formula.file) == 0) code.files.push_back(kernel.formula.file);
  std::string text = "elementOf<" + typeName(kernel.output) + ">(" + kernel.formula.text + "(";
  for (int place = 0; place < kernel.arity; ++place) text += (place > 0 ? ", " : "") + arguments[place];
  return text + "))";
}

void elementwise(const Execution& execution, int64_t position, DType computeType, Out<Any> output,
                 Operand first, Optional<Operand> second, Optional<Operand> third) {
  const ElementwiseKernel& kernel =
      KernelSet::current().elementwise.at(static_cast<size_t>(position), computeType);
  require(kernel.arity == 1 + second.has_value() + (second && third),
          "the kernel takes another number of inputs");
  Variables variables{writes("result", output, kernel.output), reads("first", first, kernel.inputs[0])};
  if (kernel.arity > 1) variables.push_back(reads("second", *second, kernel.inputs[1]));
  if (kernel.arity > 2) variables.push_back(reads("third", *third, kernel.inputs[2]));
  Code code;
  code.text = "result = " + callOf(code, kernel, {"first", "second", "third"}) + ";";
  Stream(execution, output).map(code, variables);
}

using Tensor = Optional<Operand>;

void fused(const Execution& execution, Out<Any> output, Wholes steps, Reals constants, Operand first,
           Tensor second, Tensor third, Tensor fourth, Tensor fifth, Tensor sixth, Tensor seventh) {
  using namespace fusion;
  static_assert(kMostConstants <= kLoopConstants);
  const Program program(steps, constants,
                        {&first.view, viewOf(second), viewOf(third), viewOf(fourth), viewOf(fifth),
                         viewOf(sixth), viewOf(seventh)});
  output->requireType(program.dtype());
  const auto nameOf = [](int64_t value) { return "value" + std::to_string(value); };
  const auto converted = [](const std::string& value, DType dtype) {
    return "convert<" + typeName(dtype) + ">(" + value + ")";
  };
  Variables variables{writes("result", output)};
  for (int tensor = 0; tensor < program.tensorCount; ++tensor)
    variables.push_back(reads(nameOf(tensor), *program.tensors[tensor]));
  int value = kMostTensors;
  for (const double number : constants) {
    variables.push_back(constant(nameOf(value), number, program.types[value]));
    ++value;
  }
  Code code;
  value = kFirstResult;
  for (const Step& step : program.steps()) {
    std::vector<std::string> arguments;
    for (int place = 0; place < step.arity(); ++place)
      arguments.push_back(converted(nameOf(step.sources[place]), step.input(place)));
    const std::string result = step.kernel ? callOf(code, *step.kernel, arguments) : arguments[0];
    code.text += "const auto " + nameOf(value++) + " = " + converted(result, step.dtype) + ";\n";
  }
  code.text += "result = " + nameOf(value - 1) + ";";
  Stream(execution, output).map(code, variables);
}

void reduce(const Execution& execution, int64_t position, DType computeType, double parameter,
            Out<Any> output, In<Any> input) {
  const ReductionKernel& kernel =
      KernelSet::current().reductions.at(static_cast<size_t>(position), computeType);
  Stream(execution, output)
      .reduce(kernel, output, shapeOf(input), {"x"}, {reads("x", input, kernel.input)}, parameter);
}

void integerRange(const Execution& execution, Out<Any> output, uint64_t start, uint64_t step) {
  Stream(execution, output)
      .map({"y = start + index * step;"},
           {writes("y", output, DType::Int64), counts("index", positionsIn(shapeOf(output))),
            constant("start", static_cast<int64_t>(start)), constant("step", static_cast<int64_t>(step))});
}

void floatingRange(const Execution& execution, Out<Any> output, double start, double step, double last,
                   int64_t split) {
  constexpr DType wide = DType::Float64;
  Stream(execution, output)
      .map({"y = index < split ? start + index * step : last - (lastIndex - index) * step;"},
           {writes("y", output, wide), counts("index", positionsIn(shapeOf(output))),
            constant("start", start, wide), constant("step", step, wide), constant("last", last, wide),
            constant("split", split), constant("lastIndex", output.count() - 1)});
}

void sample(const Execution& execution, int64_t position, DType computeType, uint64_t seed,
            uint64_t firstGroup, Out<Any> output) {
  static_assert(kGroup == kSampleGroup);
  const auto& samplers = KernelSet::current().samplers;
  const DType dtype = samplers.at(static_cast<size_t>(position), computeType).output;
  const std::string type = typeName(dtype),
                    sampler = "kindling::cuda::" + samplers.names()[position] + "<" + type + ">";
  const Stream stream(execution, output);
  stream.launch({"random", "sample<" + type + ", " + sampler + ">", kGroup},
                divideUp(output.count(), kGroup * kGroup), 4 * output.count(), stream.array(output, dtype),
                output.count(), seed, firstGroup);
}

const Entry elementwiseEntry("elementwise", "position computeType output first second third", Device::Cuda,
                             elementwise);
const Entry fusedEntry("fused", "output steps constants first second third fourth fifth sixth seventh",
                       Device::Cuda, fused);
const Entry reduceEntry("reduce", "position computeType parameter output input", Device::Cuda, reduce);
const Entry integerRangeEntry("integerRange", "output start step", Device::Cuda, integerRange);
const Entry floatingRangeEntry("floatingRange", "output start step last split", Device::Cuda, floatingRange);
const Entry sampleEntry("sample", "position computeType seed firstGroup output", Device::Cuda, sample);

}  // namespace
}  // namespace kindling::cuda
