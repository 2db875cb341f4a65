// The driver for random numbers.
#include "loops/block.h"
#include "loops/call.h"
#include "loops/kernel_set.h"

namespace kindling {
namespace {

// (kernel, compute type, seed, first group, output) fills a contiguous tensor. Its elements depend on their
// positions alone, so the threads may share them out in any way.
const Routine sample("sample", [](Call& call) {
  const auto position = static_cast<size_t>(call.integer());
  const SamplingKernel& kernel = KernelSet::current().samplers.at(position, call.dtype());
  const uint64_t seed = call.bits();
  const uint64_t firstGroup = call.bits();
  const View output = call.output();
  output.requireContiguous();
  parallelFor(call.execution, divideUp(output.count(), kBlockElements), kBlockElements * 10,
              [&](int64_t begin, int64_t end) {
                Block block;
                for (int64_t start = begin * kBlockElements; begin < end; ++begin, start += kBlockElements) {
                  const int64_t count = std::min(kBlockElements, output.count() - start);
                  kernel.run(block.bytes, seed, firstGroup + static_cast<uint64_t>(start / kSampleGroup),
                             static_cast<size_t>(divideUp(count, kSampleGroup)));
                  convertBlock(output.bytes() + start * bytesOf(output.dtype), output.dtype, block.bytes,
                               kernel.output, count);
                }
              });
});

}  // namespace
}  // namespace kindling
