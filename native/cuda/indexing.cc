// Reads and writes through indices, labels and masks, with the arguments of kernels/indexing.cc,
// kernels/masks.cc, nn/embedding.cc and nn/class_loss.cc. Each index is checked on the card, and the call
// waits to hear of a bad one.
// A write through indices sorts them, and nothing but an int64 is added atomically, so results are the same
// on every run.
#include <bit>
#include <cmath>

#include "cuda/ordering.h"

namespace kindling::cuda {
namespace {

// Lines along a view's last dimension, of which the code picks element `position` if `isValid`.
struct Lines {
  // `complaint` may speak of the index and the lines' length.
  Lines(const View& view, bool fromEnd, const std::string& complaint) {
    require(view.rank > 0, "the operands do not match");
    const int last = view.rank - 1;
    size = view.shape[last], stride = view.strides[last], wrap = fromEnd ? size : 0;
    require(size > 0, "an index is out of range");
    starts = selected(view, last, 0);
    check =
        "const int64_t position = index < 0 ? index + wrap : index;\n"
        "const bool isValid = require(position >= 0 && position < size, \"" +
        complaint + "\", index, size);\n";
  }

  Variables with(Variables variables) const {
    variables.insert(variables.end(),
                     {constant("size", size), constant("stride", stride), constant("wrap", wrap)});
    return variables;
  }

  int64_t size, stride, wrap;
  View starts;
  std::string check;
};

constexpr const char* kBadIndex = "an index is out of range";
constexpr const char* kBadRow = "the index {} is out of range for a table of {} rows";

void read(const Stream& stream, const View& values, const Lines& lines, const View& indices) {
  require(values.dtype == lines.starts.dtype && lines.starts.rank == values.rank,
          "the operands do not match");
  stream.map({lines.check + "if (isValid) value = line[position * stride];"},
             lines.with({writes("value", values), pointsAt("line", lines.starts),
                         reads("index", indices, DType::Int64)}));
}

// The address that each pick writes, in order, with that of its value. `picks` has the indices. Those of
// `skipped` lead nowhere.
Keyed sortPicks(const Stream& stream, const Lines& lines, const View& picks, const View& starts,
                const View& values, int64_t skipped) {
  const Keyed unsorted(stream, 1, picks.count());
  stream.map({lines.check +
                  "key = index == skipped ? kNowhere : uint64_t(line + position * stride), payload = source;",
              {"cuda/device/indexing.h"}},
             lines.with({writes("key", reshaped(unsorted.keys, shapeOf(picks))),
                         writes("payload", reshaped(unsorted.payloads, shapeOf(picks))),
                         reads("index", picks, DType::Int64), pointsAt("line", starts),
                         counts("source", values), constant("skipped", skipped)}));
  return sortRows(stream, unsorted);
}

// As on the CPU, an element that is picked twice takes its values in row-major order, so the picks are sorted
// by where they lead. Dimensions along which the index stays the same are columns, and need no sorting.
// `operation` is "+", "*", or nothing to replace.
void write(const Stream& stream, const View& values, const Lines& lines, const View& given,
           const std::string& operation, int64_t skipped = INT64_MIN) {
  // A long run is combined in spans, so that no thread has many more steps than the root of the picks'
  // number.
  constexpr uint64_t kShortestSpan = 256;
  require(values.dtype == lines.starts.dtype && lines.starts.rank == values.rank,
          "the operands do not match");
  const View indices = expanded(given, shapeOf(values)), starts = expanded(lines.starts, shapeOf(values));
  std::vector<int> pickDims, columnDims;
  for (int dim = 0; dim < values.rank; ++dim)
    (indices.strides[dim] == 0 && starts.strides[dim] != 0 ? columnDims : pickDims).push_back(dim);
  const Keyed sorted = sortPicks(stream, lines, permuted(indices, pickDims), permuted(starts, pickDims),
                                 permuted(values, pickDims), skipped);
  const View targets = permuted(starts, columnDims), sources = permuted(values, columnDims);
  const int64_t count = sorted.keys.count();
  const auto span =
      static_cast<int64_t>(std::max(kShortestSpan, std::bit_floor(static_cast<uint64_t>(std::sqrt(count)))));
  const View partials =
      stream.temporary(values.dtype, {operation.empty() ? 0 : count / span * targets.count()});

  // Runs a statement for each column of so many rows.
  const auto forEach = [&](int64_t rows, const std::string& statement) {
    Sizes shape = shapeOf(targets), ofRows(shape.size() + 1, 1);
    shape.insert(shape.begin(), ofRows[0] = rows);
    const std::string type = typeName(values.dtype);
    stream.map(
        {"const Picks<" + type +
             "> picks{targets, sources, count, target - firstTarget, source - firstSource};\n" + statement,
         {"cuda/device/indexing.h"}},
        {counts("place", positionsIn(shape)), counts("row", positionsIn(ofRows)), pointsAt("target", targets),
         pointsAt("source", sources), stream.array("targets", sorted.keys),
         stream.array("sources", sorted.payloads), stream.array("partials", partials),
         stream.array("firstTarget", permuted(targets, {})),
         stream.array("firstSource", permuted(sources, {})), constant("count", count), constant("span", span),
         constant("columns", targets.count())});
  };
  if (operation.empty()) return forEach(count, "picks.replace(row);");
  const std::string combine = "[](auto a, auto b) { return a " + operation + " b; }";
  forEach(count / span, "picks.fold(row * span, span, partials[place], " + combine + ");");
  forEach(count,
          "picks.accumulate(row, span, partials + (place - row * columns), columns, " + combine + ");");
}

void gather(const Execution& execution, Out<Any> values, In<Any> lines, In<int64_t> indices, bool fromEnd) {
  if (values.count() > 0) read(Stream(execution, values), values, Lines(lines, fromEnd, kBadIndex), indices);
}

void scatter(const Execution& execution, In<Any> values, SparseOut<Any> target, In<int64_t> indices,
             int64_t combination) {
  constexpr const char* kOperations[] = {"", "+", "*"};
  require(combination >= 0 && combination < std::ssize(kOperations), "there is no such combination");
  if (combination != 0) withTypeOf(Numbers(), values, [](auto) {});
  if (values.count() == 0) return;
  const Stream stream(execution, values);
  const Lines lines(target, true, kBadIndex);
  if (combination != 1 || values->dtype != DType::Int64)
    return write(stream, values, lines, indices, kOperations[combination]);
  // Counts come out the same in any order.
  target->requireType(DType::Int64);
  stream.map({lines.check + "if (isValid) atomicAdd(reinterpret_cast<uint64_t*>(line + position * stride), "
                            "static_cast<uint64_t>(value));"},
             lines.with({reads("value", values), pointsAt("line", lines.starts), reads("index", indices)}));
}

// Packs `element` for each set flag.
void pack(const Stream& stream, const View& output, const View& mask, Variable element) {
  stream.map({"if (valueOf(*flag) && total <= size) packed[total - 1] = element;"},
             {pointsAt("flag", reshaped(mask, {mask.count()})), reads("total", countSetSoFar(stream, mask)),
              std::move(element), stream.array("packed", output), constant("size", output.count())});
}

void maskPositions(const Execution& execution, Out<int64_t> output, In<Bool> mask) {
  pack(Stream(execution, output), output, mask, counts("element", positionsIn({mask.count()})));
}

void maskedElements(const Execution& execution, Out<Any> output, In<Bool> mask, In<Any> input) {
  input->requireType(output->dtype);
  pack(Stream(execution, output), output, mask, reads("element", reshaped(input, {mask.count()})));
}

// A table's columns, once for each of that many picks.
Lines columnsOf(const View& table, int64_t picks) {
  require(table.rank == 2, "expected a row of the table for each index");
  return {expanded(transposed(table), {picks, table.shape[1], table.shape[0]}), false, kBadRow};
}

template <class Index>
void embedding(const Execution& execution, Out<Any> output, In<Any> weight, In<Index> input) {
  const View rows = reshaped(output, {input.count(), weight.size(1)});
  const Stream stream(execution, output);
  if (weight.count() == 0) {
    return stream.map({std::string("require(index >= 0 && index < size, \"") + kBadRow + "\", index, size);"},
                      {reads("index", input, DType::Int64), constant("size", weight.size(0))});
  }
  if (rows.count() > 0)
    read(stream, rows, columnsOf(weight, input.count()), reshaped(input, {input.count(), 1}));
}

template <class Index>
void embeddingBackward(const Execution& execution, Out<Any> table, In<Any> gradient, In<Index> input,
                       int64_t paddingIndex) {
  floatingType(table);
  const View rows = reshaped(gradient, {input.count(), table.size(1)});
  if (rows.count() > 0)
    write(Stream(execution, table), rows, columnsOf(table, input.count()),
          reshaped(input, {input.count(), 1}), "+", paddingIndex);
}

// Runs code for each label that counts. It sees its `score`, which it may write, and its class's `share`.
void forEachLabel(const Stream& stream, const View& scores, const View& target, Optional<In<Any>> weight,
                  int64_t ignoreIndex, const std::string& code, Variables variables) {
  require(scores.rank == 2 && scores.shape[0] == target.count(), "expected a label for each row of scores");
  require(!weight || weight->count() == scores.shape[1], "expected a weight for each class");
  const View samples = positionsIn({target.count()}), labels = reshaped(target, {target.count()});
  if (weight) variables.push_back(stream.array("weights", *weight));
  variables.insert(variables.end(),
                   {reads("label", labels, DType::Int64), counts("sample", samples),
                    constant("scores", reinterpret_cast<int64_t>(scores.bytes())),
                    constant("classes", scores.shape[1]), constant("ignored", ignoreIndex),
                    constant("rowStride", scores.strides[0]), constant("stride", scores.strides[1])});
  const std::string type = typeName(floatingType(scores));
  stream.map({"if (label != ignored && require(label >= 0 && label < classes, \"the label {} is out of range "
              "for {} classes, which count from 0\", label, classes)) {\n" +
              type + "& score = reinterpret_cast<" + type +
              "*>(scores)[sample * rowStride + label * stride];\nconst " + type +
              " share = " + (weight ? "weights[label]" : "1") + ";\n" + code + "\n}"},
             variables);
}

template <class Label>
void classLoss(Call& call, Optional<Out<Any>> output, In<Any> input, In<Label> target,
               Optional<In<Any>> weight, int64_t ignoreIndex) {
  const Stream stream(call.execution, input);
  const View terms = stream.temporary(DType::Float64, {2, target.count()}),
             totals = stream.temporary(DType::Float64, {2});
  const View losses = selected(terms, 0, 0), shares = selected(terms, 0, 1);
  forEachLabel(stream, input, target, weight, ignoreIndex, "loss = -score * share, counted = share;",
               {writes("loss", losses), writes("counted", shares)});
  if (output) stream.copy(reshaped(*output, {target.count()}), losses);
  stream.reduce(reducer("sum", DType::Float64), totals, shapeOf(terms), {"x"}, {reads("x", terms)});
  double found[2];
  stream.gpu.download(call.execution.stop, found, totals.bytes(), sizeof found);
  call.reply(0, found[0]);
  call.reply(1, found[1]);
}

template <class Label>
void classLossBackward(const Execution& execution, Out<Any> output, In<Any> gradient, In<Label> target,
                       Optional<In<Any>> weight, int64_t ignoreIndex, double divisor) {
  forEachLabel(Stream(execution, output), output, target, weight, ignoreIndex,
               "score = -arriving / divisor * share;",
               {reads("arriving", expanded(gradient, {target.count()})),
                constant("divisor", divisor, DType::Float64)});
}

const Entry gatherEntry("gather", "values lines indices fromEnd", Device::Cuda, gather);
const Entry scatterEntry("scatter", "values lines indices combination", Device::Cuda, scatter);
const Entry maskPositionsEntry("maskPositions", "output mask", Device::Cuda, maskPositions);
const Entry maskedElementsEntry("maskedElements", "output mask input", Device::Cuda, maskedElements);
const Entry embeddingEntry("embedding", "output weight input", Device::Cuda, embedding<int64_t>,
                           embedding<int32_t>);
const Entry embeddingBackwardEntry("embeddingBackward", "table gradient input paddingIndex", Device::Cuda,
                                   embeddingBackward<int64_t>, embeddingBackward<int32_t>);
const Entry classLossEntry("classLoss", "output input target weight ignoreIndex", Device::Cuda,
                           classLoss<int64_t>, classLoss<int32_t>);
const Entry classLossBackwardEntry("classLossBackward", "output gradient target weight ignoreIndex divisor",
                                   Device::Cuda, classLossBackward<int64_t>, classLossBackward<int32_t>);

}  // namespace
}  // namespace kindling::cuda
