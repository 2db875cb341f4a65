#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kindling {

// Numbers that TypeScript needs too. Defining a constant of this type exports them, and
// app/torch/native/addon.ts reads each by its name.
struct Constants {
  using Named = std::pair<std::string, int64_t>;
  Constants(std::initializer_list<Named> constants) { all().insert(all().end(), constants); }
  static std::vector<Named>& all() {
    static std::vector<Named> constants;
    return constants;
  }
};

}  // namespace kindling
