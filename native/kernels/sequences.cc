// Evenly spaced values.
#include "loops/block.h"
#include "loops/entry.h"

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

void integerRange(const Execution& execution, Out<Any> output, uint64_t start, uint64_t step) {
  fillSequence(execution, output, [=](int64_t index) {
    return static_cast<int64_t>(start) + index * static_cast<int64_t>(step);
  });
}

const Entry integerRangeEntry("integerRange", "output start step", Device::Cpu, integerRange);

// From position `split` on, values are counted back from `last`, so that both ends are exact.
void floatingRange(const Execution& execution, Out<Any> output, double start, double step, double last,
                   int64_t split) {
  const int64_t lastIndex = output.count() - 1;
  fillSequence(execution, output, [=](int64_t index) {
    return index < split ? start + static_cast<double>(index) * step
                         : last - static_cast<double>(lastIndex - index) * step;
  });
}

const Entry floatingRangeEntry("floatingRange", "output start step last split", Device::Cpu, floatingRange);

}  // namespace
}  // namespace kindling
