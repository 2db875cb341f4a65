// Evenly spaced values.
#include "loops/block.h"
#include "loops/call.h"

namespace kindling {
namespace {

// Fills a contiguous tensor with value(0), value(1) and so on, converted to its type.
template <class Value>
void fillSequence(const Execution& execution, const View& output, const Value& value) {
  using T = decltype(value(0));
  output.requireContiguous();
  parallelFor(execution, output.count(), 2, [&](int64_t begin, int64_t end) {
    T block[kBlockElements];
    for (; begin < end; begin += kBlockElements) {
      const int64_t count = std::min(kBlockElements, end - begin);
      for (int64_t index = 0; index < count; ++index) block[index] = value(begin + index);
      convertBlock(output.bytes() + begin * bytesOf(output.dtype), output.dtype, block, dtypeOf<T>(), count);
    }
  });
}

// (output, start, step), both as 64 bits
const Routine integerRange("integerRange", [](Call& call) {
  const View output = call.output();
  const auto start = static_cast<int64_t>(call.bits());
  const auto step = static_cast<int64_t>(call.bits());
  fillSequence(call.execution, output, [=](int64_t index) { return start + index * step; });
});

// (output, start, step, last, split). From position `split` on, values are counted back from `last`, so that
// both ends are exact.
const Routine floatingRange("floatingRange", [](Call& call) {
  const View output = call.output();
  const double start = call.number();
  const double step = call.number();
  const double last = call.number();
  const int64_t split = call.integer();
  const int64_t lastIndex = output.count() - 1;
  fillSequence(call.execution, output, [=](int64_t index) {
    return index < split ? start + static_cast<double>(index) * step
                         : last - static_cast<double>(lastIndex - index) * step;
  });
});

}  // namespace
}  // namespace kindling
