#pragma once

#include "cuda/stream.h"

namespace kindling::cuda {

// Two contiguous matrices of one shape: uint64 and int64.
struct Keyed {
  View keys, payloads;

  Keyed(const Stream& stream, int64_t rows, int64_t length)
      : keys(stream.temporary(DType::UInt64, {rows, length})),
        payloads(stream.temporary(DType::Int64, {rows, length})) {}
};

// Each row in the order of its keys, which is stable. The argument's memory is used up.
Keyed sortRows(const Stream& stream, Keyed rows);

// How many of a contiguous mask's elements are set, up to and including each one.
View countSetSoFar(const Stream& stream, const View& mask);

}  // namespace kindling::cuda
