#include "loops/fused.h"

#include "loops/highway_targets.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "encoded/decode.h"
#include "encoded/expression.h"
#include "encoded/pieces.h"
#include "loops/tiling.h"

namespace kindling::fusion {

namespace {

constexpr size_t kStepWords = 3 + kMaxInputs;

DType realType(int64_t code) {
  require(code >= 0 && static_cast<size_t>(code) < kDTypeCount && !isComplex(static_cast<DType>(code)),
          "an expression cannot have that element type");
  return static_cast<DType>(code);
}

}  // namespace

Program::Program(Wholes words, Reals numbers, std::initializer_list<const View*> given) : constants(numbers) {
  require(!words.empty() && words.size() % kStepWords == 0 && words.size() <= kStepWords * kMostSteps &&
              constants.size() <= kMostConstants,
          "the expression is too long, or not whole");
  bool isSet[kValues] = {};
  for (const View* tensor : given) {
    if (!tensor) continue;
    isSet[tensorCount] = true;
    types[tensorCount] = realType(static_cast<int64_t>(tensor->dtype));
    tensors[tensorCount++] = tensor;
  }
  std::fill_n(isSet + kMostTensors, constants.size(), true);
  std::fill_n(types + kMostTensors, constants.size(), DType::Float64);
  for (; !words.empty(); words = words.subspan(kStepWords)) {
    Step& step = stepArray[stepCount];
    step.kernel = words[0] == -1 ? nullptr
                                 : &KernelSet::current().elementwise.at(static_cast<size_t>(words[0]),
                                                                        realType(words[1]));
    step.dtype = realType(words[2]);
    for (int place = 0; place < step.arity(); ++place) {
      const int64_t value = words[static_cast<size_t>(3 + place)];
      require(value >= 0 && value < kValues && isSet[value], "a step reads a value that there is not");
      step.sources[place] = static_cast<int>(value);
      if (value >= kMostTensors && value < kFirstResult)
        types[value] = step.input(place), isSet[value] = false;
    }
    types[kFirstResult + stepCount] = step.dtype;
    isSet[kFirstResult + stepCount++] = true;
    work += step.kernel ? step.kernel->byteWork() : bytesOf(step.dtype);
  }
  work = divideUp(work, 4);
}

Evaluator::Evaluator(const Program& program, int64_t mostElements) : program_(program) {
  const std::span<const Step> steps = program.steps();
  const Step* lastReader[kValues];
  int slotOf[kValues];
  for (int value = 0; value < kFirstResult; ++value) slotOf[value] = value;
  for (const Step& step : steps) {
    for (int place = 0; place < step.arity(); ++place) lastReader[step.sources[place]] = &step;
  }

  // The lowest free register is taken, so that few are used and they stay in the first-level cache.
  uint64_t busy = 0;
  int64_t widest = kRunBytes / kBlockElements;
  const auto release = [&](int slot) {
    if (slot >= kFirstResult) busy &= ~(uint64_t{1} << (slot - kFirstResult));
  };
  const auto emit = [&](Instruction instruction) {
    const int free = std::countr_one(busy);
    busy |= uint64_t{1} << free;
    widest = std::max({widest, bytesOf(instruction.from), bytesOf(instruction.to)});
    instruction.target = kFirstResult + free;
    slots_[instruction.target] = runs_[instruction.target - kMostTensors];
    return (instructions_[instructionCount_++] = instruction).target;
  };
  const auto convert = [&](int slot, DType from, DType to) { return emit({nullptr, from, to, 0, {slot}}); };
  for (const Step& step : steps) {
    int slot;
    if (step.kernel) {
      Instruction instruction{step.kernel->run, step.input(step.arity() - 1), step.kernel->output, 0, {}};
      for (int place = 0; place < step.arity(); ++place) {
        const int value = step.sources[place];
        const DType type = program.types[value];
        instruction.sources[place] =
            type == step.input(place) ? slotOf[value] : convert(slotOf[value], type, step.input(place));
      }
      slot = emit(instruction);
      for (int place = 0; place < step.arity(); ++place) {
        if (instruction.sources[place] != slotOf[step.sources[place]]) release(instruction.sources[place]);
      }
      if (step.kernel->output != step.dtype)
        release(std::exchange(slot, convert(slot, step.kernel->output, step.dtype)));
    } else {
      slot = convert(slotOf[step.sources[0]], program.types[step.sources[0]], step.dtype);
    }
    for (int place = 0; place < step.arity(); ++place) {
      if (lastReader[step.sources[place]] == &step) release(slotOf[step.sources[place]]);
    }
    slotOf[kFirstResult + (&step - steps.data())] = slot;
  }

  runElements_ = kRunBytes / widest;
  for (size_t place = 0; place < program.constants.size(); ++place) {
    const DType dtype = program.types[kMostTensors + place];
    std::byte* run = runs_[place];
    slots_[kMostTensors + place] = run;
    convertBlock(run, dtype, &program.constants[place], DType::Float64, 1);
    const int64_t count = std::min({runElements_, mostElements, kRunBytes / bytesOf(dtype)});
    withElementSize(dtype, [&]<class T>(T) {
      std::fill_n(reinterpret_cast<T*>(run), count, T(*reinterpret_cast<T*>(run)));
    });
  }
  // Nothing else limits the length of a run when one kernel reads tensors alone.
  if (instructionCount_ == 1 && instructions_[0].run && program.constants.empty())
    runElements_ = mostElements;
}

void Evaluator::run(std::byte* results, const void* const* tensors, int64_t count) {
  const Instruction* const last = instructions_ + instructionCount_ - 1;
  for (int64_t done = 0; done < count; done += runElements_) {
    const int64_t length = std::min(runElements_, count - done);
    for (int tensor = 0; tensor < program_.tensorCount; ++tensor)
      slots_[tensor] =
          static_cast<const std::byte*>(tensors[tensor]) + done * bytesOf(program_.types[tensor]);
    for (const Instruction* next = instructions_; next <= last; ++next) {
      void* const target =
          next == last ? results + done * bytesOf(last->to) : runs_[next->target - kMostTensors];
      const void* const sources[] = {slots_[next->sources[0]], slots_[next->sources[1]],
                                     slots_[next->sources[2]]};
      if (next->run) {
        next->run(target, sources, static_cast<size_t>(length));
      } else {
        convertBlock(target, next->to, sources[0], next->from, length);
      }
    }
  }
}

Window::Window(const Program& program, const Layout& layout)
    : program_(program), layout_(layout), evaluator_(program, kBlockElements) {}

void Window::compute(int64_t position, int64_t count, int64_t wanted) {
  require(count <= kMostElements, "the window is too small");
  begin_ = end_ = position;
  const int64_t end =
      std::max(position + count, std::min(wanted, position + std::max(count + 16, 2 * kBlockElements)));
  const Layout::Dimension &row = layout_.dims[0], &column = layout_.dims[1];
  const int64_t limit = std::min(end, position + kMostElements), plane = row.size * column.size;
  for (Cursor at(layout_, position); end_ < limit;) {
    const int64_t most = std::min(limit - end_, kBlockElements),
                  columns = std::min(most, row.size - at.index(0));
    if (layout_.rank > 2 && plane < kLongRow && 2 * plane <= most && at.index(0) + at.index(1) == 0) {
      const int64_t planes = std::min(most / plane, layout_.dims[2].size - at.index(2));
      computePlanes(at, planes);
      at.advance(planes, 2);
      continue;
    }
    const int64_t rows =
        columns == row.size && columns < kLongRow ? std::min(most / columns, column.size - at.index(1)) : 1;
    const void* sources[kMostTensors];
    for (int tensor = 0; tensor < program_.tensorCount; ++tensor) {
      const Patch patch{program_.tensors[tensor]->bytes() + at.offset(tensor),
                        program_.types[tensor],
                        columns,
                        row.steps[tensor],
                        rows,
                        column.steps[tensor]};
      sources[tensor] = readPatch(patch, patch.dtype, staged_[tensor]);
    }
    evaluator_.run(elements_ + (end_ - begin_) * bytesOf(program_.dtype()), sources, rows * columns);
    end_ += rows * columns;
    if (columns == row.size) {
      at.advance(rows, 1);
    } else {
      at.advance(columns);
    }
  }
}

void Window::computePlanes(const Cursor& at, int64_t planes) {
  const Layout::Dimension &row = layout_.dims[0], &column = layout_.dims[1];
  const int64_t plane = row.size * column.size;
  const void* sources[kMostTensors];
  for (int tensor = 0; tensor < program_.tensorCount; ++tensor) {
    const DType dtype = program_.types[tensor];
    std::byte* const origin = program_.tensors[tensor]->bytes() + at.offset(tensor);
    const int64_t size = bytesOf(dtype), step = row.steps[tensor], planeStep = layout_.dims[2].steps[tensor];
    if (column.steps[tensor] == row.size * step) {
      sources[tensor] = readPatch({origin, dtype, plane, step, planes, planeStep}, dtype, staged_[tensor]);
      continue;
    }
    sources[tensor] = staged_[tensor].bytes;
    for (int64_t line = 0; line < column.size; ++line) {
      copyPatch({staged_[tensor].bytes + line * row.size * size, dtype, row.size, size, planes, plane * size},
                {origin + line * column.steps[tensor], dtype, row.size, step, planes, planeStep});
    }
  }
  evaluator_.run(elements_ + (end_ - begin_) * bytesOf(program_.dtype()), sources, planes * plane);
  end_ += planes * plane;
}

namespace {

// A result of this many bytes would not stay in cache. It is written past the cache, which saves reading it
// first.
constexpr int64_t kLeastStreamed = 32 << 20;
// Short enough that reading and writing overlap.
constexpr int64_t kStreamedRun = 512;

void stream(std::byte* target, const std::byte* source, int64_t bytes) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::CappedTag<uint32_t, 4> d;
  constexpr auto width = static_cast<int64_t>(hn::MaxLanes(d) * sizeof(uint32_t));
  int64_t done = 0;
  for (; reinterpret_cast<uintptr_t>(target) % width == 0 && done + width <= bytes; done += width)
    hn::Stream(hn::Load(d, reinterpret_cast<const uint32_t*>(source + done)), d,
               reinterpret_cast<uint32_t*>(target + done));
  if (done < bytes) std::memcpy(target + done, source + done, static_cast<size_t>(bytes - done));
}

// Planning a loop takes longer than running a short one. This takes those whose operands are all plain
// arrays.
bool runContiguous(const Execution& execution, const Program& program, const View& output) {
  const std::span<const View* const> tensors(program.tensors, static_cast<size_t>(program.tensorCount));
  const auto isArray = [&](const View* view) { return view->hasShapeOf(output) && view->isContiguous(); };
  if (!output.isContiguous() || !std::ranges::all_of(tensors, isArray)) return false;
  const int64_t count = output.count(), size = bytesOf(output.dtype);
  const bool streams =
      count * size >= kLeastStreamed && std::ranges::count(tensors, output.bytes(), &View::bytes) == 0;
  parallelFor(execution, divideUp(count, kBlockElements), kBlockElements * program.work,
              [&](int64_t first, int64_t last) {
                const int64_t end = std::min(last * kBlockElements, count),
                              most = streams ? kStreamedRun / size : end - first * kBlockElements;
                Evaluator evaluator(program, most);
                std::byte* const staged = streams ? threadSpace<Staging>()[0].bytes : nullptr;
                for (int64_t begin = first * kBlockElements; begin < end; begin += most) {
                  const void* sources[kMostTensors];
                  for (size_t place = 0; place < tensors.size(); ++place)
                    sources[place] = tensors[place]->bytes() + begin * bytesOf(tensors[place]->dtype);
                  const int64_t length = std::min(most, end - begin);
                  std::byte* const target = output.bytes() + begin * size;
                  evaluator.run(streams ? staged : target, sources, length);
                  if (streams) stream(target, staged, length * size);
                }
                if (streams) hwy::FlushStream();
              });
  return true;
}

}  // namespace

void run(const Execution& execution, const Program& program, const View& output) {
  output.requireType(program.dtype());
  if (output.count() == 0 || runContiguous(execution, program, output)) return;
  const int tensors = program.tensorCount;
  const View* operands[kMaxOperands] = {&output};
  DType types[kMaxOperands] = {program.dtype()};
  std::copy_n(program.tensors, tensors, operands + 1);
  std::copy_n(program.types, tensors, types + 1);
  const Tiling tiling(operands, types, tensors + 1);

  parallelFor(execution, tiling.grid().count(), tiling.patchElements() * program.work,
              [&](int64_t begin, int64_t end) {
                Evaluator evaluator(program, tiling.patchElements());
                Staging& staged = threadSpace<Staging>();
                const void* sources[kMostTensors];
                Cursor at(tiling.grid(), begin);
                for (int64_t index = begin; index < end; ++index, at.advance()) {
                  tiling.prefetchAfter(at);
                  for (int tensor = 0; tensor < tensors; ++tensor) {
                    const bool isUniform = tiling.isUniform(tensor + 1);
                    if (index > begin && isUniform) continue;
                    Patch patch = tiling.patch(at, tensor + 1);
                    if (isUniform) patch = {patch.origin, patch.dtype, tiling.patchElements(), 0};
                    sources[tensor] = readPatch(patch, patch.dtype, staged[tensor + 1]);
                  }
                  const Patch target = tiling.patch(at, 0);
                  const bool direct = target.isDense();
                  evaluator.run(direct ? target.origin : staged[0].bytes, sources, target.count());
                  if (!direct) scatterPatch(target, staged[0].bytes, target.dtype);
                }
              });
}

namespace {

void fused(const Execution& execution, Out<Any> output, Wholes steps, Reals constants, Stored<In<Any>> first,
           Operand second, Operand third, Operand fourth, Operand fifth, Operand sixth, Operand seventh) {
  const Program program(steps, constants,
                        {&first.view, viewOf(second), viewOf(third), viewOf(fourth), viewOf(fifth),
                         viewOf(sixth), viewOf(seventh)});
  if (!EncodedExpression::suits(program)) return run(execution, program, output);
  const EncodedExpression expression(program, {output->shape, static_cast<size_t>(output.rank())});
  forEachPiece(expression.model(), [&](const Cell& piece) {
    expression.compute(execution, partOf(output, piece), piece, fitsInCache(expression.model()));
  });
}

const Constants limits{{"fusion.mostTensors", fusion::kMostTensors},
                       {"fusion.mostConstants", fusion::kMostConstants},
                       {"fusion.mostSteps", fusion::kMostSteps}};
const Entry fusedEntry("fused", "output steps constants first second third fourth fifth sixth seventh",
                       Device::Cpu, fused);

}  // namespace
}  // namespace kindling::fusion
