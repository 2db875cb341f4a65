#include "storage/accelerator.h"

#include "storage/error.h"

namespace kindling {

std::string nameOf(const Accelerator* device) {
  return device ? "cuda:" + std::to_string(device->index()) : "cpu";
}

void refuseMixedDevices(const Accelerator* first, const Accelerator* second) {
  throw Error(Fault::Type, "expected all tensors to be on the same device, but got " + nameOf(first) +
                               " and " + nameOf(second) + "; move one with .to(device)");
}

}  // namespace kindling
