// Writes and launches the kernels of Stream::map and Stream::reduce.
#include <deque>

#include "cuda/stream.h"
#include "loops/block.h"
#include "loops/layout.h"

namespace kindling::cuda {
namespace {

using Role = Variable::Role;

static_assert(kLoopOperands == kMaxOperands);

// So many blocks keep any card busy.
constexpr int64_t kPlentyOfBlocks = 2048;
// A lane of a reduction is given at least this many elements before a line is cut into chunks.
constexpr int64_t kFewestInChunk = 16;

// One launch reduces at most this many terms, so that Stop is heard between launches.
constexpr int64_t kMostTerms = int64_t{1} << 33;

// A loop's variables, sorted into the operands that it walks and its constants.
class Loop {
 public:
  Loop(const Gpu& gpu, const Variables& variables) {
    for (const Variable& variable : variables) {
      if (variable.role == Role::Constant)
        addConstant(variable);
      else
        addOperand(gpu, variable);
    }
  }

  bool isNumber(size_t place) const { return operands.numbers >> place & 1; }
  // A number has been converted already.
  DType stored(size_t place) const {
    return isNumber(place) ? walked[place]->dtype : walked[place]->view->dtype;
  }

  // Declares an operand that is not written, given expressions for its element and for that element's
  // address.
  std::string declare(size_t place, const std::string& element, const std::string& address) const {
    const Variable& variable = *walked[place];
    const std::string type = typeName(variable.dtype), start = "const auto " + variable.name + " = ";
    if (variable.role == Role::Read) return start + "convert<" + type + ">(" + element + ");\n";
    return start +
           (variable.role == Role::Pointer ? "reinterpret_cast<" + type + "*>(" + address + ")" : address) +
           ";\n";
  }

  // `body` is that of a kernel, whose parameters are `operands` and then these.
  Launch launchOf(const char* driver, const Code& code, const char* parameters,
                  const std::string& body) const {
    // Only then is `require` defined, so a check that nobody would hear of does not compile.
    const bool mayRefuse = code.text.find("require(") != std::string::npos;
    std::string source = (mayRefuse ? includeOf("refusal") : "") + includeOf(driver);
    for (const std::string& file : code.files)
      source += "#include \"" + file + "\"\n#undef KINDLING_KERNEL_FILE\n";
    source += "namespace kindling::cuda {\n__global__ void loop(const __grid_constant__ Operands operands, ";
    source += parameters + (") {\n" + constants_) + body + "}\n}\n";
    return {std::move(source), "loop", 0, 0, mayRefuse};
  }

  Operands operands{};
  std::vector<const Variable*> walked;

 private:
  void addConstant(const Variable& variable) {
    require(constantCount_ < kLoopConstants, "the loop has too many constants");
    constants_ += "const auto " + variable.name + " = valueIn<" + typeName(variable.dtype) +
                  (variable.isArray ? "*" : "") + ">(operands.constants[" + std::to_string(constantCount_) +
                  "]);\n";
    operands.constants[constantCount_++] = variable.value;
  }

  void addOperand(const Gpu& gpu, const Variable& variable) {
    require(walked.size() < kLoopOperands, "the loop has too many operands");
    const View& view = *variable.view;
    Word& origin = operands.origins[walked.size()];
    if (view.device() == &gpu || variable.role == Role::Position) {
      origin.halves[0] = reinterpret_cast<uint64_t>(view.bytes());
    } else if (!view.device() && view.rank == 0 && variable.role == Role::Read) {
      convertBlock(&origin, variable.dtype, view.bytes(), view.dtype, 1);
      operands.numbers |= 1 << walked.size();
    } else {
      refuseMixedDevices(&gpu, view.device());
    }
    walked.push_back(&variable);
  }

  std::string constants_;
  int constantCount_ = 0;
};

// The fastest kLoopRank dimensions.
Dimensions dimensionsOf(const Layout& layout) {
  Dimensions dims{std::min(layout.rank, kLoopRank), {}, {}};
  for (int dim = 0; dim < dims.rank; ++dim) {
    dims.sizes[dim] = layout.dims[dim].size;
    std::ranges::copy(layout.dims[dim].steps, dims.steps[dim]);
  }
  return dims;
}

// Calls body(operands) once for each position in the dimensions that one launch cannot take, which are seldom
// any.
template <class Body>
void forEachLaunch(const Layout& layout, const Operands& first, const Body& body) {
  Cursor at(layout, 0, kLoopRank);
  for (int64_t left = layout.count(kLoopRank); left > 0; --left, at.advance()) {
    Operands moved = first;
    for (int operand = 0; operand < layout.operands; ++operand)
      moved.origins[operand].halves[0] += at.offset(operand);
    body(moved);
  }
}

// The elements that one thread takes: enough for wide loads, but only one where the code is handed pointers,
// since it may write through them.
int64_t widthOf(const Loop& loop) {
  int64_t widest = 1;
  for (size_t place = 0; place < loop.walked.size(); ++place) {
    if (loop.walked[place]->role == Role::Pointer) return 1;
    if (!loop.isNumber(place)) widest = std::max(widest, bytesOf(loop.stored(place)));
  }
  return widest <= 2 ? 8 : widest == 4 ? 4 : 2;
}

uint64_t packedOperands(const Loop& loop, const Layout& layout, int64_t width) {
  uint64_t packed = 0;
  for (int place = 0; place < layout.operands; ++place) {
    const int64_t bytes = bytesOf(loop.stored(place));
    uint64_t addressBits = loop.operands.origins[place].halves[0];
    for (int dim = 1; dim < layout.rank; ++dim) addressBits |= layout.dims[dim].steps[place];
    if (layout.dims[0].steps[place] == bytes && addressBits % std::min<int64_t>(16, width * bytes) == 0)
      packed |= 1 << place;
  }
  return packed;
}

std::string mapBody(const Loop& loop, const Code& code, int64_t width) {
  const std::string count = std::to_string(width);
  std::string loads, before, after, stores;
  for (size_t place = 0; place < loop.walked.size(); ++place) {
    const Variable& variable = *loop.walked[place];
    const std::string number = std::to_string(place), pack = "pack" + number,
                      element = pack + ".elements[lane]", type = typeName(loop.stored(place));
    if (variable.role == Role::Written) {
      loads += "Pack<" + type + ", " + count + "> " + pack + ";\n";
      before += typeName(variable.dtype) + " " + variable.name + "{};\n";
      after += element + " = convert<" + type + ">(" + variable.name + ");\n";
      stores += "run.store(" + number + ", " + pack + ");\n";
      continue;
    }
    if (variable.role == Role::Read)
      loads += "const auto " + pack + " = run.load<" + type + ">(" + number + ");\n";
    before += loop.declare(place, element, "run.address(" + number + ", lane < run.count ? lane : 0)");
  }
  // Lanes past the end of a row do the first lane's work again, and are not stored.
  return "const Run<" + count + ", " + std::to_string(loop.walked.size()) +
         "> run(operands, dims, runs);\nif (run.count == 0) return;\n" + loads +
         "#pragma unroll\nfor (int lane = 0; lane < " + count + "; ++lane) {\n" + before + code.text + "\n" +
         after + "}\n" + stores;
}

std::string reduceBody(const Loop& loop, const Code& term, const ReductionKernel& kernel) {
  const std::string type = typeName(kernel.input);
  std::string body = std::string("reduce<") + kernel.formula.text + "<" + type + ">, " +
                     typeName(loop.stored(0)) + ", " + std::to_string(loop.walked.size()) +
                     ">(operands, plan, [&](const auto& at) -> " + type + " {\n";
  for (size_t place = 1; place < loop.walked.size(); ++place) {
    require(!loop.isNumber(place), "a reduction takes numbers as constants");
    const std::string address = "at.of[" + std::to_string(place) + "]";
    body += loop.declare(
        place, "*reinterpret_cast<const " + typeName(loop.stored(place)) + "*>(" + address + ")", address);
  }
  return body + "return " + term.text + ";\n});\n";
}

}  // namespace

void Stream::map(const Code& code, const Variables& variables) const {
  Loop loop(gpu, variables);
  Layout layout(*loop.walked.front()->view);
  for (const Variable* variable : loop.walked) layout.add(*variable->view);
  if (layout.count() == 0) return;
  layout.sortBy(0);
  layout.merge();

  const int64_t width = widthOf(loop), count = layout.count() / layout.count(kLoopRank);
  int64_t runs = count / layout.dims[0].size * divideUp(layout.dims[0].size, width);
  loop.operands.packed = packedOperands(loop, layout, width);
  Launch launch = loop.launchOf("map", code, "const __grid_constant__ Dimensions dims, int64_t runs",
                                mapBody(loop, code, width));
  launch.blocks = blocksFor(runs), launch.work = count * layout.operands;
  Dimensions dims = dimensionsOf(layout);
  forEachLaunch(layout, loop.operands, [&](Operands operands) {
    void* arguments[] = {&operands, &dims, &runs};
    gpu.launch(execution.stop, launch, arguments);
  });
}

void Stream::reduce(const ReductionKernel& kernel, const View& output, const Sizes& shape, const Code& term,
                    const Variables& variables, double parameter) const {
  const View whole = positionsIn(shape);
  // Calls this again for another output and shape, with each variable's view changed to suit.
  const auto again = [&](const View& part, const Sizes& partShape, const auto& change) {
    std::deque<View> views;
    Variables changed = variables;
    for (Variable& variable : changed) {
      if (variable.view) variable.view = &views.emplace_back(change(expanded(*variable.view, shape)));
    }
    reduce(kernel, part, partShape, term, changed, parameter);
  };
  if (whole.count() > kMostTerms && output.count() > 1) {
    const auto dim =
        static_cast<int>(std::max_element(output.shape, output.shape + output.rank) - output.shape);
    const int64_t size = output.shape[dim];
    for (const int64_t half : {0, 1}) {
      const auto part = [&](const View& view) {
        return narrowed(view, dim, half * (size / 2), (size + half) / 2);
      };
      again(part(output), shapeOf(part(whole)), part);
    }
    return;
  }

  Variables all{writes("", output)};
  all.insert(all.end(), variables.begin(), variables.end());
  const Loop loop(gpu, all);
  Layout kept(output), reduced(whole, output.rank, whole.rank);
  kept.add(output);
  reduced.add(output, 0, 0);
  for (size_t place = 1; place < loop.walked.size(); ++place) {
    const View view = expanded(*loop.walked[place]->view, shape);
    kept.add(view, 0, output.rank);
    reduced.add(view, output.rank, view.rank);
  }
  if (output.count() == 0) return;
  kept.sortBy(1);
  kept.merge();
  if (!kernel.ordered) reduced.sortBy(1);
  reduced.merge();
  // In contiguous copies, the dimensions to reduce become one.
  if (reduced.rank > kLoopRank)
    return again(output, shape, [this](const View& view) { return contiguous(view); });

  const int64_t lines = kept.count() / kept.count(kLoopRank), length = reduced.count();
  const Teams teams = teamsFor(lines, length, kept.dims[0].steps[1], reduced.dims[0].steps[1]);
  const int64_t chunks = std::max<int64_t>(
      std::min(kPlentyOfBlocks / blocksFor(teams), length / (teams.lanes * kFewestInChunk)), 1);
  const View states = temporary(DType::UInt8, {chunks > 1 ? lines * chunks * kernel.stateBytes : 0});
  Code code = term;
  code.files.push_back(kernel.formula.file);
  Launch launch =
      loop.launchOf("reduce", code, "const __grid_constant__ Reduction plan", reduceBody(loop, term, kernel));
  forEachLaunch(kept, loop.operands, [&](Operands operands) {
    Reduction plan{dimensionsOf(kept), dimensionsOf(reduced), teams, chunks, false, states.bytes(), length,
                   parameter};
    void* arguments[] = {&operands, &plan};
    launch.blocks = blocksFor(teams) * chunks, launch.work = lines * length;
    gpu.launch(execution.stop, launch, arguments);
    if (chunks == 1) return;
    plan.teams = teamsFor(lines, chunks, chunks, 1), plan.isMerging = true;
    launch.blocks = blocksFor(plan.teams), launch.work = lines * chunks;
    gpu.launch(execution.stop, launch, arguments);
  });
}

}  // namespace kindling::cuda
