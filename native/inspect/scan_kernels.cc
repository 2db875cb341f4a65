#include "inspect/scan_kernels.h"

#include <map>
#include <mutex>

namespace kindling {
namespace {

std::mutex mutex;
// Never destroyed: a scan may still run while the process exits.
auto& bySet = *new std::map<const KernelSet*, ScanKernels>;

}  // namespace

const ScanKernels& ScanKernels::current() {
  const KernelSet& set = KernelSet::current();
  const std::lock_guard lock(mutex);
  return bySet.at(&set);
}

void ScanKernels::define(const KernelSet& set, const ScanKernels& kernels) {
  const std::lock_guard lock(mutex);
  bySet.emplace(&set, kernels);
}

}  // namespace kindling
