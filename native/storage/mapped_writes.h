#pragma once

#include <functional>

#include "storage/buffer.h"

namespace kindling {

// For a new private mapping of a file. From now on, a write through any other mapping of that file, as
// numpy.memmap makes, either turns the buffer stale or does not reach it. `checkStop` is called often.
//
// A lease would tell of writers too, but it holds up or fails another program's open, and needs the file's
// owner.
void guardAgainstMappedWrites(const Buffer& buffer, int descriptor, const std::function<void()>& checkStop);

}  // namespace kindling
