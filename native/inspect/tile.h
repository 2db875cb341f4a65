#pragma once

#include "inspect/operand.h"

namespace kindling {

// Writes the operand's elements to a contiguous view of its shape, on the calling thread.
void copyTile(const Operand& operand, const View& output);

}  // namespace kindling
