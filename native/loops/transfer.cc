// Entries that bring elements into storage and out of it, besides `copy`.
#include "loops/elementwise.h"

#include <algorithm>
#include <climits>

#include "encoded/swap.h"
#include "loops/block.h"
#include "loops/entry.h"
#include "system/files.h"

namespace kindling {

void replyWithElement(Call& call, const View& input) {
  require(input.count() > 0, "the tensor has no elements");
  double value;
  convertBlock(&value, DType::Float64, input.bytes(), input.dtype, 1);
  call.reply(0, value);
  if (input.dtype != DType::Int64 && input.dtype != DType::UInt64) return;
  uint64_t bits;
  convertBlock(&bits, input.dtype, input.bytes(), input.dtype, 1);
  call.reply(1, static_cast<uint32_t>(bits >> 32));
  call.reply(2, static_cast<uint32_t>(bits));
}

namespace {

constexpr int64_t kReadBytes = 1 << 20;

void element(Call& call, In<Any> input) { replyWithElement(call, input); }

const Entry elementEntry("element", "input", Device::Cpu, element);

// Fills a contiguous tensor from a file.
void readFile(const Execution& execution, Out<Any> output, int64_t descriptor, int64_t position) {
  require(descriptor >= 0 && descriptor <= INT_MAX && position >= 0, "there is no such place in a file");
  output->requireContiguous();
  const int64_t bytes = output.count() * bytesOf(output->dtype);
  parallelFor(execution, divideUp(bytes, kReadBytes), kReadBytes, [&](int64_t begin, int64_t end) {
    const int64_t start = begin * kReadBytes;
    system::readFile(static_cast<int>(descriptor), position + start, output->bytes() + start,
                     static_cast<size_t>(std::min(end * kReadBytes, bytes) - start));
  });
}

const Entry readFileEntry("readFile", "output descriptor position", Device::Cpu, readFile);

// Reverses the bytes of each number in a contiguous tensor.
void swapBytes(const Execution& execution, Out<Any> output) {
  output->requireContiguous();
  const int64_t parts = isComplex(output->dtype) ? 2 : 1;
  const int64_t width = bytesOf(output->dtype) / parts;
  parallelFor(execution, output.count() * parts, width, [&](int64_t begin, int64_t end) {
    reverseEach(output->bytes() + begin * width, end - begin, width);
  });
}

const Entry swapBytesEntry("swapBytes", "output", Device::Cpu, swapBytes);

}  // namespace
}  // namespace kindling
