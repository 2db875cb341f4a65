// Finds how far the first view is from the second. One pass gives the norms, the cosine, the counts and the
// worst element. Two tensors of 64-bit integers are subtracted before they are rounded to float64.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "inspect/moments.h"
#include "inspect/peak.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

// A sum of products, in units of a power of two.
struct Scaled {
  double value = 0;
  int exponent = 2 * kLeastExponent;

  void add(Scaled other) {
    if (other.value == 0) return;
    if (other.exponent > exponent) std::swap(*this, other);
    value += other.exponent == exponent ? other.value : std::ldexp(other.value, other.exponent - exponent);
  }
  // The exponent of a sum of squares is even.
  Scaled root() const { return {std::sqrt(value), exponent / 2}; }
  Scaled over(Scaled other) const { return {value / other.value, exponent - other.exponent}; }
  double plain() const { return std::ldexp(value, exponent); }
};

struct Totals {
  int64_t count = 0;
  int64_t outsideCount = 0;
  int64_t signedZeroCount = 0;
  Peak worst;
  // The squares of the distances, which count only while all are finite.
  Scaled distance;
  // These are of the views' finite numbers.
  Scaled squares[2];
  Scaled dot;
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
    const bool isFinite = differs && largest < kInfinity;
    const Scaled distance = totals_.distance.root(), a = totals_.squares[0].root(),
                 b = totals_.squares[1].root();
    const double repeated = std::sqrt(static_cast<double>(walk_.repeats()));
    Findings found{{"count", static_cast<double>(totals_.count * walk_.repeats())},
                   {"outsideCount", static_cast<double>(totals_.outsideCount * walk_.repeats())},
                   {"signedZeroCount", static_cast<double>(totals_.signedZeroCount * walk_.repeats())},
                   {"normA", a.plain() * repeated},
                   {"normB", b.plain() * repeated},
                   {"distance", isFinite ? distance.plain() * repeated : largest},
                   {"relative", isFinite ? distance.over(a).plain() : largest},
                   {"largest", largest},
                   {"worst", differs ? operand_.indexAt(totals_.worst.position) : std::vector<double>()}};
    if (largest < kInfinity && a.value > 0 && b.value > 0)
      found["cosine"] = differs ? std::clamp(totals_.dot.over(a).over(b).plain(), -1.0, 1.0) : 1.0;
    return found;
  }

 private:
  // The views' numbers, of which a complex element has two, and how far apart their elements are.
  struct Pairs {
    const double* a;
    const double* b;
    const double* distances;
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
    return {a, b, hasParts ? kernels_.magnitudes(distances, count, distances) : distances};
  }

  void addProducts(Totals& part, const double* a, const double* b, int64_t count) const {
    Products products = kernels_.multiply(a, b, count, 1, 1);
    const auto unitFor = [](double largest) { return largest == 0 ? 0 : exponentFor(largest); };
    const int ofA = unitFor(products.largest[0]), ofB = unitFor(products.largest[1]);
    if (ofA != 0 || ofB != 0)
      products = kernels_.multiply(a, b, count, std::ldexp(1.0, -ofA), std::ldexp(1.0, -ofB));
    part.squares[0].add({products.squares[0], 2 * ofA});
    part.squares[1].add({products.squares[1], 2 * ofB});
    part.dot.add({products.dot, ofA + ofB});
  }

  Totals readPart(const Box& piece) const override {
    Totals part;
    Contenders worst;
    ScratchBlocks scratch;
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const int64_t count = portion.count();
      const int64_t numbers = count * (operand_.isComplex() ? 2 : 1);
      const auto [a, b, distances] = pairsOf(portion, scratch);
      addProducts(part, a, b, numbers);

      const Summary apart = kernels_.summarise(distances, count);
      if (apart.zeroCount > 0 || numbers > count) part.signedZeroCount += countSignedZeros(a, b, numbers);
      if (apart.zeroCount == count) return;
      part.count += count - apart.zeroCount;
      const double* sizes = numbers > count ? kernels_.magnitudes(b, count, scratch[1].as<double>()) : b;
      part.outsideCount += kernels_.countOutside(distances, sizes, count, absolute_, relative_);
      worst.offer(apart.max, portion);
      if (apart.max == kInfinity) return;
      const int exponent = exponentFor(apart.max);
      part.distance.add(
          {kernels_.deviate(distances, count, std::ldexp(1.0, -exponent), 0).squares, 2 * exponent});
    });
    part.worst = worst.search(1, [&](const Portion& portion) { return pairsOf(portion, scratch).distances; });
    return part;
  }

  void merge(const Totals& part) override {
    totals_.count += part.count;
    totals_.outsideCount += part.outsideCount;
    totals_.signedZeroCount += part.signedZeroCount;
    totals_.worst.merge(part.worst);
    totals_.distance.add(part.distance);
    for (size_t view = 0; view < 2; ++view) totals_.squares[view].add(part.squares[view]);
    totals_.dot.add(part.dot);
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
