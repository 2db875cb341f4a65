// (operand, edges) counts the finite elements below the edges, between each pair, and above them.
#include <algorithm>
#include <bit>
#include <cmath>

#include "inspect/scan.h"

namespace kindling {
namespace {

constexpr int64_t kMostEdges = 1025;
// Neighbouring elements count in different tables, so that a run of equal ones does not wait on one counter.
constexpr size_t kTables = 4;

// An element's slot is the number of edges that it has reached.
using Slots = std::vector<int64_t>;

class Histogram : public OrderedScan<Slots> {
 public:
  explicit Histogram(Call& call) : OrderedScan(call) {
    const View given = call.input();
    require(given.count() >= 2 && given.count() <= kMostEdges, "a histogram has from 1 to 1024 bins");
    edges_.assign(given.array<const double>(), given.array<const double>() + given.count());
    require(std::ranges::all_of(edges_, [](double edge) { return std::isfinite(edge); }) &&
                std::ranges::is_sorted(edges_),
            "a histogram's edges must be finite and must not fall");
    binCount_ = static_cast<double>(edges_.size() - 1);
    scale_ = binCount_ / (edges_.back() - edges_.front());
    totals_.resize(edges_.size() + 1);
    // The last bin holds its upper edge.
    edges_.back() = std::nextafter(edges_.back(), kInfinity);
    isEven_ = eachEdgeIsItsOwnNearest();
    edges_.resize(std::bit_ceil(edges_.size() + 1), kInfinity);
  }

  Findings finish() override {
    std::vector<double> slots;
    for (const int64_t count : totals_) slots.push_back(static_cast<double>(count * walk_.repeats()));
    return {{"slots", slots}};
  }

 private:
  const Walk& walk() const override { return walk_; }

  // If so, a value lies between the neighbours of its nearest edge, and one comparison settles its slot
  // exactly.
  bool eachEdgeIsItsOwnNearest() const {
    int32_t nearest[kMostEdges];
    kernels_.nearestSteps(edges_.data(), std::ssize(edges_), edges_.front(), scale_, binCount_, nearest);
    for (int32_t edge = 0; edge < std::ssize(edges_); ++edge) {
      if (nearest[edge] != edge) return false;
    }
    return std::isfinite(scale_);
  }

  // Finds for each value an edge that is the last one it reaches, or the first one it does not.
  void findEdges(const double* values, int64_t count, int32_t* found) const {
    if (isEven_) return kernels_.nearestSteps(values, count, edges_.front(), scale_, binCount_, found);
    // One step of a binary search for all the values, then the next, so that no step waits for another.
    const double* edges = edges_.data();
    std::fill_n(found, count, 0);
    for (auto step = static_cast<int32_t>(edges_.size() / 2); step > 1; step /= 2) {
      for (int64_t index = 0; index < count; ++index)
        found[index] += -int32_t{values[index] >= edges[found[index] + step - 1]} & step;
    }
  }

  Slots readPart(const Box& piece) const override {
    std::vector<uint32_t> tables((edges_.size() + 1) * kTables);
    Block spare;
    int32_t found[kBlockElements];
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const int64_t count = kernels_.keepWithin(operand_.values(portion, spare), portion.count(),
                                                -kLargestFinite, kLargestFinite, spare);
      const double* values = spare.as<double>();
      findEdges(values, count, found);
      const double* edges = edges_.data();
      uint32_t* counters = tables.data();
      const auto add = [=, &found](int64_t index, size_t table) {
        const auto edge = static_cast<size_t>(found[index]);
        ++counters[(edge + (values[index] >= edges[edge])) * kTables + table];
      };
      int64_t index = 0;
      for (; index + int64_t{kTables} <= count; index += kTables) {
        for (size_t table = 0; table < kTables; ++table) add(index + static_cast<int64_t>(table), table);
      }
      for (; index < count; ++index) add(index, 0);
    });
    Slots slots(totals_.size());
    for (size_t counter = 0; counter < slots.size() * kTables; ++counter)
      slots[counter / kTables] += tables[counter];
    return slots;
  }

  void merge(const Slots& part) override {
    for (size_t slot = 0; slot < part.size(); ++slot) totals_[slot] += part[slot];
  }

  const Walk walk_{operand_};
  // Filled up with infinities to a power of two.
  std::vector<double> edges_;
  double binCount_;
  double scale_;
  bool isEven_;
  Slots totals_;
};

const ScanKind histogram("histogram", std::in_place_type<Histogram>);

}  // namespace
}  // namespace kindling
