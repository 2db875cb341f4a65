#pragma once

namespace kindling {

// The processor family that OpenBLAS chose its kernels for.
const char* blasKernelName();

}  // namespace kindling
