// Finds where a scan's greatest value first stands.
#pragma once

#include <tuple>
#include <vector>

#include "inspect/operand.h"

namespace kindling {

inline constexpr int64_t kNowhere = std::numeric_limits<int64_t>::max();

struct Peak {
  double value = -kInfinity;
  int64_t position = kNowhere;
  // What rounding to `value` took from a 64-bit integer.
  int64_t remainder = 0;

  void merge(const Peak& other) {
    if (std::tie(other.value, other.remainder, position) > std::tie(value, remainder, other.position))
      *this = other;
  }
};

// The portions that may hold the greatest value. Searching one for its position is slow, so that is left
// until the end of a piece, when few remain.
class Contenders {
 public:
  void offer(double greatest, const Portion& portion) {
    if (greatest < greatest_) return;
    if (greatest > greatest_) portions_.clear();
    greatest_ = greatest;
    portions_.push_back(portion);
  }

  double greatest() const { return greatest_; }
  const std::vector<Portion>& portions() const { return portions_; }

  // read(portion) gives the values again. What was offered is `sign` times one of them.
  template <class Read>
  Peak search(double sign, Read&& read) const {
    if (portions_.empty()) return {};
    Peak peak;
    for (const Portion& portion : portions_) {
      if (portion.position > peak.position) continue;
      const double* values = read(portion);
      for (int64_t index = 0; index < portion.count(); ++index) {
        const double value = sign * values[index];
        if (value == greatest_) peak.merge({value, portion.positionOf(index)});
      }
    }
    // The search finds nothing if another thread has overwritten the value.
    return peak.position == kNowhere ? Peak{greatest_, portions_.front().position} : peak;
  }

 private:
  double greatest_ = -kInfinity;
  std::vector<Portion> portions_;
};

}  // namespace kindling
