// Runs scans on threads of their own, so that they hold up neither JavaScript nor Node's pool. A thread that
// is free takes a piece of the scan that has the least work left: a small scan waits for one piece at most.
#pragma once

#include <exception>
#include <functional>

#include "inspect/scan.h"

namespace kindling::scheduler {

struct Outcome {
  Findings findings;
  std::exception_ptr failure;
};

// Gives the scan's id. `report` is called once, on another thread, after the scan has let go of its buffers.
int64_t start(std::unique_ptr<Scan> scan, int threads, std::function<void(Outcome)> report);
// The scan ends as stopped, once the pieces that are being read are done.
void cancel(int64_t id);
// From 0 to 1.
double progress(int64_t id);

}  // namespace kindling::scheduler
