// Finds the extremes, the mean, the deviation, and the counts of zeros and non-finite elements. Moments keeps
// the spread of very large, very small and nearly equal values, and 64-bit integers keep exact extremes.
#include <algorithm>
#include <cmath>

#include "inspect/moments.h"
#include "inspect/peak.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

// A float64 holds every integer of a smaller magnitude.
constexpr double kFirstRounded = 0x1p53;

struct Totals {
  // The minimum, as the peak of the negated values.
  Peak lowest;
  Peak highest;
  Moments moments;
  double smallestMagnitude = kInfinity;
  int64_t zeroCount = 0;
  // NaN, +Inf and -Inf.
  int64_t nonFinite[3] = {};
};

class Statistics : public OrderedScan<Totals> {
 public:
  using OrderedScan::OrderedScan;

  Findings finish() override {
    const auto repeated = [this](int64_t count) { return static_cast<double>(count * walk_.repeats()); };
    Findings found{{"count", static_cast<double>(operand_.first().count())},
                   {"zeroCount", repeated(totals_.zeroCount)},
                   {"nanCount", repeated(totals_.nonFinite[0])},
                   {"positiveInfinityCount", repeated(totals_.nonFinite[1])},
                   {"negativeInfinityCount", repeated(totals_.nonFinite[2])}};
    const auto& [lowest, highest, moments, smallestMagnitude, zeroCount, nonFinite] = totals_;
    if (moments.count() == 0) return found;
    found["min"] = valueOf(lowest, -1);
    found["minIndex"] = operand_.indexAt(lowest.position);
    found["max"] = valueOf(highest, 1);
    found["maxIndex"] = operand_.indexAt(highest.position);
    found["mean"] = std::min(std::max(moments.mean(), -lowest.value), highest.value);
    if (moments.count() * repeated(1) > 1) found["deviation"] = moments.deviation(repeated(1));
    if (smallestMagnitude < kInfinity) found["smallestMagnitude"] = smallestMagnitude;
    return found;
  }

 private:
  const Walk& walk() const override { return walk_; }

  Totals readPart(const Box& piece) const override {
    Totals part;
    Contenders lowest, highest;
    Block spare;
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const double* values = operand_.values(portion, spare);
      int64_t count = portion.count();
      Summary summary = kernels_.summarise(values, count);
      if (!std::isfinite(summary.sum)) {
        const NonFiniteCounts counts = kernels_.countNonFinite(values, count);
        for (int kind = 0; kind < 3; ++kind) part.nonFinite[kind] += countOfKind(counts, kind);
        count = kernels_.keepWithin(values, count, -kLargestFinite, kLargestFinite, spare);
        if (count == 0) return;
        values = spare.as<double>();
        summary = kernels_.summarise(values, count);
      }
      lowest.offer(-summary.min, portion);
      highest.offer(summary.max, portion);
      part.zeroCount += summary.zeroCount;
      part.smallestMagnitude = std::min(part.smallestMagnitude, summary.smallestMagnitude);
      const bool isRounded = givesIntegers_ && std::max(-summary.min, summary.max) >= kFirstRounded;
      part.moments.merge(isRounded ? integerMoments(portion, summary)
                                   : Moments(kernels_, values, count, summary));
    });
    part.lowest = peakOf(lowest, -1);
    part.highest = peakOf(highest, 1);
    return part;
  }

  // Large integers that lie close together keep their spread if the mean is taken off before they are
  // rounded.
  Moments integerMoments(const Portion& portion, const Summary& summary) const {
    const int64_t count = portion.count();
    const double origin = std::round(summary.sum / static_cast<double>(count));
    const auto exactOrigin = static_cast<WideInteger>(origin);
    WideInteger integers[kBlockElements];
    operand_.integers(portion, 0, integers);
    double rest[kBlockElements];
    for (int64_t index = 0; index < count; ++index) rest[index] = rounded(integers[index] - exactOrigin);
    return {kernels_, rest, count, kernels_.summarise(rest, count), origin};
  }

  Peak peakOf(const Contenders& contenders, int sign) const {
    const double greatest = contenders.greatest();
    if (!givesIntegers_ || std::abs(greatest) < kFirstRounded) {
      Block spare;
      return contenders.search(sign, [&](const Portion& portion) { return operand_.values(portion, spare); });
    }
    WideInteger integers[kBlockElements];
    auto best = -(WideInteger{1} << 65);
    int64_t position = kNowhere;
    for (const Portion& portion : contenders.portions()) {
      operand_.integers(portion, 0, integers);
      for (int64_t index = 0; index < portion.count(); ++index) {
        const WideInteger value = sign * integers[index];
        if (value < best || (value == best && portion.position > position)) continue;
        position = std::min(value > best ? kNowhere : position, portion.positionOf(index));
        best = value;
      }
    }
    return {rounded(best), position, static_cast<int64_t>(best - static_cast<WideInteger>(rounded(best)))};
  }

  Finding valueOf(const Peak& peak, int sign) const {
    if (!givesIntegers_) return sign * peak.value;
    const WideInteger exact = sign * (static_cast<WideInteger>(peak.value) + peak.remainder);
    return exact < 0 ? Finding(static_cast<int64_t>(exact)) : Finding(static_cast<uint64_t>(exact));
  }

  void merge(const Totals& part) override {
    totals_.lowest.merge(part.lowest);
    totals_.highest.merge(part.highest);
    totals_.moments.merge(part.moments);
    totals_.smallestMagnitude = std::min(totals_.smallestMagnitude, part.smallestMagnitude);
    totals_.zeroCount += part.zeroCount;
    for (int kind = 0; kind < 3; ++kind) totals_.nonFinite[kind] += part.nonFinite[kind];
  }

  const Walk walk_{operand_};
  const bool givesIntegers_ = operand_.isWide() && !operand_.isDifference();
  Totals totals_;
};

const ScanKind statistics("statistics", "Operand operand", std::in_place_type<Statistics>);

}  // namespace
}  // namespace kindling
