// Packs together what a mask selects. The output's length is the number of set elements, which TypeScript
// counts.
#include <numeric>

#include "loops/block.h"
#include "loops/entry.h"

namespace kindling {
namespace {

constexpr int64_t kChunk = 1 << 14;

// Writes element(position) for each set position of the mask, in order.
template <class T, class Element>
void pack(const Execution& execution, const View& output, const View& mask, const Element& element) {
  output.requireContiguous();
  const Bool* flags = mask.array<const Bool>();
  const int64_t chunks = divideUp(mask.count(), kChunk);
  const auto endOf = [&](int64_t chunk) { return std::min((chunk + 1) * kChunk, mask.count()); };

  const Scratch<int64_t> starts(static_cast<size_t>(chunks) + 1, Contents::Zeros);
  parallelFor(execution, chunks, kChunk / 4, [&](int64_t begin, int64_t end) {
    for (int64_t chunk = begin; chunk < end; ++chunk) {
      uint16_t count = 0;
      for (int64_t position = chunk * kChunk, last = endOf(chunk); position < last; ++position)
        count += flags[position] != Bool{};
      starts.data()[chunk + 1] = count;
    }
  });
  std::partial_sum(starts.data(), starts.data() + chunks + 1, starts.data());
  require(starts.data()[chunks] == output.count(), "the mask changed while it was being read");

  parallelFor(execution, chunks, kChunk * 2, [&](int64_t begin, int64_t end) {
    for (int64_t chunk = begin; chunk < end; ++chunk) {
      T* next = reinterpret_cast<T*>(output.bytes()) + starts.data()[chunk];
      const T* last = reinterpret_cast<T*>(output.bytes()) + starts.data()[chunk + 1];
      // Every element is written and only the set ones are kept, because a branch on the mask is seldom
      // predicted.
      for (int64_t position = chunk * kChunk, stop = endOf(chunk); next < last && position < stop;
           ++position) {
        *next = element(position);
        next += flags[position] != Bool{};
      }
    }
  });
}

// Gives the row-major positions.
void maskPositions(const Execution& execution, Out<int64_t> output, In<Bool> mask) {
  pack<int64_t>(execution, output, mask, [](int64_t position) { return position; });
}

const Entry maskPositionsEntry("maskPositions", "output mask", Device::Cpu, maskPositions);

// All three are contiguous.
void maskedElements(const Execution& execution, Out<Any> output, In<Bool> mask, In<Any> input) {
  input->requireType(output->dtype);
  input->requireContiguous();
  require(input.count() == mask.count(), "the mask does not match the tensor");
  withElementSize(input->dtype, [&]<class T>(T) {
    const auto* elements = reinterpret_cast<const T*>(input->bytes());
    pack<T>(execution, output, mask, [elements](int64_t position) { return elements[position]; });
  });
}

const Entry maskedElementsEntry("maskedElements", "output mask input", Device::Cpu, maskedElements);

}  // namespace
}  // namespace kindling
