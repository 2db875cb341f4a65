#include "encoded/decode.h"

#include "encoded/cache.h"
#include "encoded/pieces.h"
#include "encoded/reader.h"
#include "loops/elementwise.h"
#include "storage/budget.h"

namespace kindling {
namespace {

// The two have one type and shape. Where both repeat an element, it is read once.
void read(const Execution& execution, const View& output, const View& input, bool mayBeRepeated) {
  if (input.count() == 0) return;
  const int64_t width = bytesOf(input.dtype);
  std::vector<Reader::Dimension> dimensions;
  for (int dim = 0; dim < input.rank; ++dim) {
    if (input.shape[dim] > 1 && (input.strides[dim] != 0 || output.strides[dim] != 0))
      dimensions.push_back({input.shape[dim], input.strides[dim] * width, output.strides[dim] * width});
  }
  Reader reader(execution, input, mayBeRepeated);
  reader.add(output.bytes(), input.bytes(), std::move(dimensions));
  reader.finish();
}

// The call has changed nothing yet, so it can be made again after a collection.
template <class Body>
auto explainingShortage(const char* before, double bytes, const char* after, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    if (error.fault != Fault::Memory) throw;
    throw Error(Fault::Budget, before + budget::sizeText(bytes) + after + error.what());
  }
}

}  // namespace

bool fitsInCache(double bytes) { return 2 * bytes <= static_cast<double>(cache::capacity()); }

View decoded(const Execution& execution, const View& view, bool mayBeRepeated) {
  if (!view.encoding()) return view;
  const auto rank = static_cast<size_t>(view.rank);
  Extents packed{};
  int64_t count = 1, span = 1, before = 0;
  for (const int dim : fastestFirst(view)) {
    if (view.strides[dim] == 0 || view.count() == 0) continue;
    packed[dim] = count;
    count *= view.shape[dim];
    const int64_t reach = view.strides[dim] * (view.shape[dim] - 1);
    span += std::abs(reach);
    before -= std::min<int64_t>(reach, 0);
  }
  // Windows that overlap take less as they lie.
  const bool takesSpan = span <= count && view.count() > 0;
  const int64_t length[] = {takesSpan ? span : count}, step[] = {1};
  const View memory = View::allocate(view.dtype, length, nullptr);
  if (takesSpan) {
    read(execution, memory, view.restrided(length, step, -before), mayBeRepeated);
    return memory.restrided({view.shape, rank}, {view.strides, rank}, before);
  }
  View result = memory.restrided({view.shape, rank}, {packed.data(), rank});
  read(execution, result, view, mayBeRepeated);
  return result;
}

View decodedOperand(const Execution& execution, const View& view) {
  const auto bytes = static_cast<double>(view.distinctCount() * bytesOf(view.dtype));
  return explainingShortage("it needs all ", bytes,
                            " of an operand decoded at once, which does not fit, so work on slices of it: ",
                            [&] { return decoded(execution, view, fitsInCache(bytes)); });
}

void decodeInto(const Execution& execution, const View& output, const View& input, bool mayBeRepeated) {
  if (input.encoding() && output.hasShapeOf(input)) {
    if (output.dtype == input.dtype) return read(execution, output, input, mayBeRepeated);
    return forEachPiece(input, [&](const Cell& piece) {
      copyElements(execution, partOf(output, piece), decoded(execution, partOf(input, piece), mayBeRepeated));
    });
  }
  copyElements(execution, output, decoded(execution, input, mayBeRepeated));
  input.checkIntact();
}

void decodeStorage(const Execution& execution, Storage& storage) {
  const Region region = storage.regionInPlace();
  if (!region.buffer->encoding()) return;
  const View bytes = View::of(region);
  auto buffer = explainingShortage(
      "a write gives this tensor a decoded copy of all its ", static_cast<double>(region.bytes),
      ", which does not fit, so clone a slice and write to that: ", [&] {
        return std::make_shared<Buffer>(static_cast<size_t>(region.bytes), Contents::Any);
      });
  read(execution, View::over(buffer, DType::UInt8, {bytes.shape, 1}), bytes, false);
  storage.replace(std::move(buffer), region.buffer.get());
}

namespace {

// Its version stays as it is, since no value changes.
void decodeNow(Call& call, int64_t handle) { decodeStorage(call.execution, call.storage(handle)); }

const Entry decodeEntry("decodeStorage", "handle", Device::Cpu, decodeNow);

}  // namespace
}  // namespace kindling
