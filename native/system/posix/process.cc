#include "system/process.h"

#include <sys/resource.h>

namespace kindling::system {

void lowerThreadPriority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
}

}  // namespace kindling::system
