// Sorting, searching and running totals, with the arguments of kernels/sorting.cc and kernels/cumulative.cc.
#include "cuda/ordering.h"

namespace kindling::cuda {
namespace {

void requireSortable(const View& view) {
  withTypeOf(Types<int32_t, int64_t, float, double>(), view, [](auto) {});
}

void order(const Execution& execution, Out<int64_t> output, In<Any> input, int64_t first, bool descending) {
  require(input.rank() == 2 && output.rank() == 2 && output.size(0) == input.size(0),
          "expected matching matrices");
  require(first >= 0 && first + output.size(1) <= input.size(1), "the rows have no such places");
  requireSortable(input);
  if (output.count() == 0) return;
  const Stream stream(execution, output);
  const Keyed rows(stream, input.size(0), input.size(1));
  stream.map({"key = rankOf(x) ^ flip, payload = position;", {"kernels/sort_keys.h"}},
             {writes("key", rows.keys), writes("payload", rows.payloads), reads("x", input),
              counts("position", positionsIn({input.size(1)})), constant("flip", descending ? -1 : 0)});
  stream.copy(output, narrowed(sortRows(stream, rows).payloads, 1, first, output.size(1)));
}

void search(const Execution& execution, Out<int64_t> output, In<Any> sorted, In<Any> values, bool right) {
  require(sorted.rank() == 2 && values.rank() == 2 && sorted.size(0) == values.size(0) &&
              output->hasShapeOf(values),
          "expected matching matrices");
  requireSortable(sorted);
  values->requireType(sorted->dtype);
  const Stream stream(execution, output);
  stream.map({"place = countBefore(rows + row * length, length, rankOf(x), right, [](auto element) { return "
              "rankOf(element); });",
              {"cuda/device/ordering.h"}},
             {writes("place", output), reads("x", values), counts("row", positionsIn({values.size(0), 1})),
              stream.array("rows", sorted), constant("length", sorted.size(1)), constant("right", right)});
}

// `kind` and `variant` are as in device/cumulative.h.
void scan(const Stream& stream, const char* kind, bool variant, const View& output, DType outputType,
          const View& input) {
  // So many threads keep any card busy, and a longer chunk would waste its part of the cache.
  constexpr int64_t kPlentyOfThreads = 1 << 16, kChunkLength = 16, kMostStateBytes = 16;
  require(input.rank == 3 && output.hasShapeOf(input), "expected two 3-d tensors of one shape");
  if (input.count() == 0) return;
  Chunks shape{input.shape[0], input.shape[1], input.shape[2], kChunkLength, 0};
  if (shape.inner > 1 && shape.outer * shape.inner >= kPlentyOfThreads) shape.chunkLength = shape.length;
  shape.chunks = divideUp(shape.length, shape.chunkLength);
  const int64_t threads = shape.outer * shape.chunks * shape.inner,
                stateBytes = shape.chunks > 1 ? threads * kMostStateBytes : 0;
  View states = stream.temporary(DType::UInt8, {stateBytes}),
       next = stream.temporary(DType::UInt8, {stateBytes});
  const Function function{"cumulative", std::string("scan<kindling::cuda::") + kind + ", " +
                                            (input.dtype == DType::Bool ? "kindling::" : "") +
                                            typeName(input.dtype) + (variant ? ", true>" : ", false>")};
  const auto run = [&](ScanStep step, int64_t distance) {
    stream.launch(function, Stream::blocksFor(threads), step == kJoinChunks ? threads : input.count(),
                  stream.array(output, outputType), stream.array(input, input.dtype), next.bytes(),
                  states.bytes(), shape, step, distance);
    std::swap(states, next);
  };
  if (shape.chunks > 1) run(kFoldChunks, 0);
  for (int64_t distance = 1; distance < shape.chunks - 1; distance *= 2) run(kJoinChunks, distance);
  run(kScanChunks, 0);
}

template <bool kIsExtreme, bool kVariant>
void cumulative(const Execution& execution, Out<Any> output, In<Any> input) {
  withTypeOf(Types<int64_t, float, double>(), input, [](auto) {});
  scan(Stream(execution, output), kIsExtreme ? "RunningExtreme" : "Accumulation", kVariant, output,
       kIsExtreme ? DType::Int64 : input->dtype, input);
}

const Entry orderEntry("order", "output input first descending", Device::Cuda, order);
const Entry searchEntry("search", "output sorted values right", Device::Cuda, search);
const Entry cumsum("cumsum", "output input", Device::Cuda, cumulative<false, false>);
const Entry cumprod("cumprod", "output input", Device::Cuda, cumulative<false, true>);
const Entry cummax("cummax", "output input", Device::Cuda, cumulative<true, true>);
const Entry cummin("cummin", "output input", Device::Cuda, cumulative<true, false>);

}  // namespace

Keyed sortRows(const Stream& stream, Keyed rows) {
  const int64_t count = rows.keys.count(), length = rows.keys.shape[1];
  Keyed next(stream, rows.keys.shape[0], length);
  for (int64_t run = 0; run < length; run = run == 0 ? kFirstRun : 2 * run) {
    stream.launch({"ordering", "mergeRuns"}, Stream::blocksFor(count), 16 * count, next.keys.bytes(),
                  next.payloads.bytes(), rows.keys.bytes(), rows.payloads.bytes(), count, length, run);
    std::swap(rows, next);
  }
  return rows;
}

View countSetSoFar(const Stream& stream, const View& mask) {
  const View totals = stream.temporary(DType::Int64, {1, mask.count(), 1});
  scan(stream, "Accumulation", false, totals, DType::Int64, reshaped(mask, shapeOf(totals)));
  return reshaped(totals, {mask.count()});
}

}  // namespace kindling::cuda
