// The driver for random numbers.
#include "loops/block.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"

namespace kindling {
namespace {

// Fills a contiguous tensor. Its elements depend on their positions alone, so the threads may share them out
// in any way.
void sample(const Execution& execution, int64_t position, DType computeType, uint64_t seed,
            uint64_t firstGroup, Out<Any> output) {
  const SamplingKernel& kernel = KernelSet::current().samplers.at(static_cast<size_t>(position), computeType);
  output->requireContiguous();
  parallelFor(execution, divideUp(output.count(), kBlockElements), kBlockElements * 10,
              [&](int64_t begin, int64_t end) {
                Block block;
                for (int64_t start = begin * kBlockElements; begin < end; ++begin, start += kBlockElements) {
                  const int64_t count = std::min(kBlockElements, output.count() - start);
                  kernel.run(block.bytes, seed, firstGroup + static_cast<uint64_t>(start / kSampleGroup),
                             static_cast<size_t>(divideUp(count, kSampleGroup)));
                  convertBlock(output->bytes() + start * bytesOf(output->dtype), output->dtype, block.bytes,
                               kernel.output, count);
                }
              });
}

const Entry sampleEntry("sample", "position computeType seed firstGroup output", Device::Cpu, sample);

}  // namespace
}  // namespace kindling
