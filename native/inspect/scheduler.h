// Runs scans on threads of their own, one for each core and on Linux at a lower priority, so that they hold
// up neither JavaScript, Node's pool nor OpenMP. A thread that is free takes a piece of the scan that has the
// least work left, so a small scan or a cancel waits for one piece at most.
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
