#pragma once

#include <optional>

#include "nn/rows.h"
#include "storage/buffer.h"

namespace kindling {

// Two totals for each column, over all rows. As in rows.h, every cut depends on the shape alone.
template <class T>
class ColumnSums {
 public:
  // add(first, second, row, start, count) adds the terms of part of a row to two arrays.
  template <class Add>
  ColumnSums(const Execution& execution, Rows rows, const Add& add)
      : length_(rows.length),
        bands_(std::clamp<int64_t>(rows.count / kRowsAtOnce, 1, kMostBands)),
        partials_(static_cast<size_t>(bands_ * length_), Contents::Zeros) {
    const int64_t height = divideUp(rows.count, bands_);
    const int64_t strips = divideUp(length_, kStrip);
    parallelFor(execution, bands_ * strips, 2 * height * std::min(kStrip, length_),
                [&](int64_t begin, int64_t end) {
                  for (int64_t tile = begin; tile < end; ++tile) {
                    const int64_t band = tile / strips;
                    const int64_t start = tile % strips * kStrip;
                    const int64_t count = std::min(kStrip, length_ - start);
                    const int64_t bottom = std::min((band + 1) * height, rows.count);
                    Sums* totals = partials_.data() + band * length_ + start;
                    for (int64_t top = band * height; top < bottom; top += kRowsAtOnce) {
                      execution.stop.check();
                      alignas(64) T first[kStrip];
                      alignas(64) T second[kStrip];
                      std::fill_n(first, count, 0);
                      std::fill_n(second, count, 0);
                      for (int64_t row = top; row < std::min(top + kRowsAtOnce, bottom); ++row)
                        add(first, second, row, start, count);
                      for (int64_t column = 0; column < count; ++column)
                        totals[column] = totals[column] + Sums{first[column], second[column]};
                    }
                  }
                });
  }

  Sums at(int64_t column) const {
    Sums total{};
    for (int64_t band = 0; band < bands_; ++band) total = total + partials_.data()[band * length_ + column];
    return total;
  }

 private:
  static constexpr int64_t kStrip = 1024;
  // So many terms are added up in their own type, and then in float64.
  static constexpr int64_t kRowsAtOnce = 64;
  static constexpr int64_t kMostBands = 16;

  int64_t length_;
  int64_t bands_;
  Scratch<Sums> partials_;
};

// The elements of a tensor with one for each column or channel, or null if it is left out.
template <class Tensor>
auto* vectorOf(const std::optional<Tensor>& tensor, int64_t length) {
  require(!tensor || tensor->count() == length, "an operand has the wrong number of elements");
  return tensor ? tensor->array() : nullptr;
}

}  // namespace kindling
