#pragma once

#include "encoded/codec.h"

namespace kindling {

// Castagnoli's, as in iSCSI.
uint32_t crc32c(Bytes bytes);

}  // namespace kindling
