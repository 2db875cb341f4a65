#pragma once

#include "loops/call.h"

namespace kindling {

// Replies with the first element as a number, then, for a 64-bit integer, its high and low halves.
void replyWithElement(Call& call, const View& input);

}  // namespace kindling
