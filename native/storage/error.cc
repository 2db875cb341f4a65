#include "storage/error.h"

namespace kindling {

// Out of line, so that a check in a hot loop costs one branch and no code.
void fail(const char* message) { throw Error(Fault::Range, message); }

}  // namespace kindling
