// The driver for element-wise kernels. A kernel sees one contiguous block of one type. This merges
// dimensions, shares the work among threads, and gathers or converts any other operand into blocks.
#pragma once

#include <span>

#include "loops/call.h"
#include "loops/kernel_set.h"
#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling {

// Runs the kernel over the output's shape. Inputs are broadcast, and every operand is converted as needed.
// An input may be the output itself; any other overlap gives unspecified values.
void runElementwise(const Execution& execution, const ElementwiseKernel& kernel, const View& output,
                    std::span<const View* const> inputs);

// Copies, broadcasting and converting.
void copyElements(const Execution& execution, const View& output, const View& input);

// Replies with the first element as a number, then, for a 64-bit integer, its high and low halves.
void replyWithElement(Call& call, const View& input);

}  // namespace kindling
