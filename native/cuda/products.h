#pragma once

#include "cuda/stream.h"

namespace kindling::cuda {

// The matrix product of the last two dimensions, broadcast over the output's others. All three have one type,
// and each has a dimension with no gaps. With `adds`, the product is added to what the output holds.
void multiply(const Stream& stream, const View& output, const View& left, const View& right,
              bool adds = false);

}  // namespace kindling::cuda
