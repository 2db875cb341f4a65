// Finds how far the first view is from the second. One pass gives both norms, the counts and the worst
// element. Two tensors of 64-bit integers are subtracted before they are rounded to float64.
#include <bit>
#include <cmath>
#include <cstring>

#include "inspect/moments.h"
#include "inspect/peak.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

struct Totals {
  int64_t count = 0;
  int64_t outsideCount = 0;
  int64_t signedZeroCount = 0;
  Peak worst;
  // The moments of the distances, which count only while all are finite.
  Moments distance;
  // The moments of the first view's finite elements.
  Moments length;
};

// How many places hold 0 in one array and -0 in the other.
int64_t countSignedZeros(const double* a, const double* b, int64_t count) {
  if (std::memcmp(a, b, static_cast<size_t>(count) * sizeof(double)) == 0) return 0;
  constexpr auto kSign = std::bit_cast<uint64_t>(-0.0);
  int64_t found = 0;
  for (int64_t index = 0; index < count; ++index) {
    const auto first = std::bit_cast<uint64_t>(a[index]), second = std::bit_cast<uint64_t>(b[index]);
    found += (first | second) == kSign && first != second;
  }
  return found;
}

class Difference : public OrderedScan<Totals> {
 public:
  explicit Difference(Call& call) : OrderedScan(call), absolute_(call.number()), relative_(call.number()) {
    require(operand_.isDifference(), "a difference needs two tensors");
    require(absolute_ >= 0 && relative_ >= 0, "a tolerance cannot be negative or NaN");
  }

  Findings finish() override {
    const bool differs = totals_.count > 0;
    const double largest = differs ? totals_.worst.value : 0;
    return {{"count", static_cast<double>(totals_.count * walk_.repeats())},
            {"outsideCount", static_cast<double>(totals_.outsideCount * walk_.repeats())},
            {"signedZeroCount", static_cast<double>(totals_.signedZeroCount * walk_.repeats())},
            {"relative", differs && largest < kInfinity ? totals_.distance.over(totals_.length) : largest},
            {"largest", largest},
            {"worst", differs ? operand_.indexAt(totals_.worst.position) : std::vector<double>()}};
  }

 private:
  // The views' elements and how far apart they are, by magnitude where they are complex.
  struct Pairs {
    const double* a;
    const double* b;
    const double* distances;
    int64_t signedZeroCount;
  };
  using ScratchBlocks = Block[3];

  const Walk& walk() const override { return walk_; }

  Pairs pairsOf(const Portion& portion, ScratchBlocks& scratch) const {
    const int64_t count = portion.count();
    const bool hasParts = operand_.isComplex();
    const DType wanted = hasParts ? DType::Complex128 : DType::Float64;
    const auto* a = static_cast<const double*>(operand_.elements(portion, 0, wanted, scratch[0]));
    const auto* b = static_cast<const double*>(operand_.elements(portion, 1, wanted, scratch[1]));
    double* distances = scratch[2].as<double>();
    if (operand_.isWide()) {
      operand_.differences(portion, scratch[2]);
      for (int64_t index = 0; index < count; ++index) distances[index] = std::abs(distances[index]);
    } else {
      kernels_.distances(a, b, count * (hasParts ? 2 : 1), distances);
    }
    const int64_t signedZeroCount = countSignedZeros(a, b, count * (hasParts ? 2 : 1));
    if (!hasParts) return {a, b, distances, signedZeroCount};
    return {kernels_.magnitudes(a, count, scratch[0].as<double>()),
            kernels_.magnitudes(b, count, scratch[1].as<double>()),
            kernels_.magnitudes(distances, count, distances), signedZeroCount};
  }

  Totals readPart(const Box& piece) const override {
    Totals part;
    Contenders worst;
    ScratchBlocks scratch;
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const int64_t count = portion.count();
      const auto [a, b, distances, signedZeroCount] = pairsOf(portion, scratch);
      part.signedZeroCount += signedZeroCount;
      const int64_t finiteCount = kernels_.keepWithin(a, count, -kLargestFinite, kLargestFinite, scratch[0]);
      const double* finite = scratch[0].as<double>();
      part.length.merge(
          Moments::aboutZero(kernels_, finite, finiteCount, kernels_.summarise(finite, finiteCount)));

      const Summary apart = kernels_.summarise(distances, count);
      if (apart.zeroCount == count) return;
      part.count += count - apart.zeroCount;
      part.outsideCount += kernels_.countOutside(distances, b, count, absolute_, relative_);
      worst.offer(apart.max, portion);
      if (apart.max < kInfinity) part.distance.merge(Moments::aboutZero(kernels_, distances, count, apart));
    });
    part.worst = worst.search(1, [&](const Portion& portion) { return pairsOf(portion, scratch).distances; });
    return part;
  }

  void merge(const Totals& part) override {
    totals_.count += part.count;
    totals_.outsideCount += part.outsideCount;
    totals_.signedZeroCount += part.signedZeroCount;
    totals_.worst.merge(part.worst);
    totals_.distance.merge(part.distance);
    totals_.length.merge(part.length);
  }

  const double absolute_;
  const double relative_;
  const Walk walk_{operand_};
  Totals totals_;
};

const ScanKind difference("difference", "Operand operand, float absolute, float relative",
                          std::in_place_type<Difference>);

}  // namespace
}  // namespace kindling
