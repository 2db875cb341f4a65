#include "loops/kernel_set.h"

#include "loops/highway_targets.h"

#include <hwy/targets.h>

#include <atomic>
#include <map>
#include <mutex>

namespace kindling {
namespace {

std::vector<void (*)(KernelSet&)>& families() {
  static std::vector<void (*)(KernelSet&)> all;
  return all;
}

// Asked once, because choosing a target below changes Highway's answer.
const std::vector<int64_t>& targets() {
  static const std::vector<int64_t> all = hwy::SupportedAndGeneratedTargets();
  return all;
}

// Sets are never destroyed, so a loop on another thread may go on using one.
const KernelSet* setFor(int64_t target) {
  static std::mutex mutex;
  static auto& built = *new std::map<int64_t, KernelSet>;
  const std::lock_guard lock(mutex);
  const auto [entry, isNew] = built.try_emplace(target);
  if (isNew) {
    hwy::SetSupportedTargetsForTest(target);
    entry->second.instructionSet = hwy::TargetName(target);
    for (const auto addTo : families()) addTo(entry->second);
    // Highway's sort chooses for itself, and some versions of it abort on the baseline target.
    hwy::SetSupportedTargetsForTest(0);
  }
  return &entry->second;
}

std::atomic<const KernelSet*>& selected() {
  static std::atomic<const KernelSet*> set{setFor(targets().front())};
  return set;
}

}  // namespace

KernelFamily::KernelFamily(void (*addTo)(KernelSet&)) { families().push_back(addTo); }

const KernelSet& KernelSet::current() { return *selected().load(std::memory_order_acquire); }

std::vector<std::string> KernelSet::instructionSets() {
  std::vector<std::string> names;
  for (const int64_t target : targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void KernelSet::select(const std::string& instructionSet) {
  for (const int64_t target : targets()) {
    if (instructionSet == hwy::TargetName(target)) return selected().store(setFor(target));
  }
  fail("this processor does not run that instruction set");
}

}  // namespace kindling
