#include "linalg/blas_info.h"

#include <cblas.h>

namespace kindling {

const char* blasKernelName() { return openblas_get_corename(); }

}  // namespace kindling
