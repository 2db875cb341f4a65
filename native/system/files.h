#pragma once

#include <cstddef>
#include <cstdint>

namespace kindling::system {

// Fills `target` from the file, or throws. Descriptors are those that Node's `fs` gives.
void readFile(int descriptor, int64_t position, std::byte* target, size_t bytes);

}  // namespace kindling::system
