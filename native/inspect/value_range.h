#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "loops/parallel.h"
#include "storage/view.h"

namespace kindling {

struct ValueRange {
  using Value = std::variant<double, int64_t, uint64_t>;
  // The lowest and highest finite elements, if there are any. Complex elements count by magnitude.
  std::optional<std::pair<Value, Value>> extremes;
  int64_t nanCount = 0;
  int64_t infinityCount = 0;
};

// Reads every element, on the calling thread.
ValueRange scanRange(const View& view, StopFlag stop);

}  // namespace kindling
