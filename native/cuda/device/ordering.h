// A stable merge sort of the rows of a matrix of keys, each with a payload. Every element finds its own
// place.
#pragma once

#include "kernels/sort_keys.h"

namespace kindling::cuda {

// How many of the elements come before one with this rank.
inline int64_t countBefore(const auto* sorted, int64_t count, auto rank, bool countsEqual,
                           auto rankOfElement) {
  int64_t low = 0;
  while (low < count) {
    const int64_t middle = (low + count) / 2;
    const auto found = rankOfElement(sorted[middle]);
    if (found < rank || (countsEqual && found == rank))
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

// Joins each pair of sorted runs. With a `run` of 0, it makes the first runs.
__global__ void mergeRuns(uint64_t* nextKeys, int64_t* nextPayloads, const uint64_t* keys,
                          const int64_t* payloads, int64_t count, int64_t length, int64_t run) {
  const int64_t index = threadIndex();
  if (index >= count) return;
  const int64_t position = index % length, span = run == 0 ? kFirstRun : 2 * run;
  const int64_t within = position & (span - 1), first = index - within,
                size = std::min(span, length - (position - within));
  const uint64_t key = keys[index];
  const auto same = [](uint64_t other) { return other; };
  int64_t place = first;
  if (run == 0) {
    for (int64_t other = first; other < first + size; ++other)
      place += keys[other] < key || (keys[other] == key && other < index);
  } else if (within < run) {
    place += within + countBefore(keys + first + run, size - run, key, false, same);
  } else {
    place += within - run + countBefore(keys + first, run, key, true, same);
  }
  nextKeys[place] = key;
  nextPayloads[place] = payloads[index];
}

}  // namespace kindling::cuda
