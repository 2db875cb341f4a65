// Counts the finite elements below the edges, between each pair, and above them. A multiplication finds the
// nearest of evenly spaced edges, and a table that of any others. One comparison with that edge then settles
// the bin exactly.
#include <algorithm>
#include <bit>
#include <cmath>

#include "inspect/keys.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

constexpr int64_t kMostEdges = 1025;
const Constants limits{{"mostHistogramBins", kMostEdges - 1}};
// Neighbouring elements count in different tables, so that a run of equal ones does not wait on one counter.
constexpr size_t kTables = 4;
constexpr int kCellBits = 16;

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
    if (!eachEdgeIsItsOwnNearest()) indexEdges();
    edges_.resize(edges_.size() + 2, std::numeric_limits<double>::quiet_NaN());
  }

  Findings finish() override {
    std::vector<double> slots;
    for (const int64_t count : totals_) slots.push_back(static_cast<double>(count * walk_.repeats()));
    return {{"slots", slots}};
  }

 private:
  const Walk& walk() const override { return walk_; }

  // Whether the multiplication maps each edge to its own number. Any value then lies between the neighbours
  // of its nearest edge, and one comparison settles its slot exactly.
  bool eachEdgeIsItsOwnNearest() const {
    int32_t nearest[kMostEdges];
    kernels_.nearestSteps(edges_.data(), std::ssize(edges_), edges_.front(), scale_, binCount_, nearest);
    for (int32_t edge = 0; edge < std::ssize(edges_); ++edge) {
      if (nearest[edge] != edge) return false;
    }
    return std::isfinite(scale_);
  }

  // Builds the table from a value's key to an edge. Keys grow about as a logarithm does, so cells of equal
  // width suit a logarithmic scale too.
  void indexEdges() {
    firstKey_ = WideKeys::of(edges_.front());
    const uint64_t span = WideKeys::of(edges_.back()) - firstKey_;
    cellShift_ = std::max(static_cast<int>(std::bit_width(span)) - kCellBits, 0);
    uint16_t edge = 0;
    for (uint64_t cell = 0; cell <= span >> cellShift_; ++cell) {
      while (WideKeys::of(edges_[edge]) - firstKey_ < cell << cellShift_) ++edge;
      firstEdgeFrom_.push_back(edge);
    }
  }

  // Finds for each value an edge that is the last one it reaches, or the first one it does not. True when
  // every value is finite.
  bool findEdges(const double* values, int64_t count, int32_t* found) const {
    if (firstEdgeFrom_.empty())
      return kernels_.nearestSteps(values, count, edges_.front(), scale_, binCount_, found);
    const auto edges = edges_.begin();
    for (int64_t index = 0; index < count; ++index) {
      const double value = values[index];
      const uint64_t cell = (std::max(WideKeys::of(value), firstKey_) - firstKey_) >> cellShift_;
      const auto edge = edges + firstEdgeFrom_[std::min<uint64_t>(cell, firstEdgeFrom_.size() - 1)];
      found[index] = static_cast<int32_t>(
          (value >= edge[1] ? std::upper_bound(edge, edges_.end() - 2, value) : edge) - edges);
    }
    return kernels_.countNonFinite(values, count) == 0;
  }

  Slots readPart(const Box& piece) const override {
    std::vector<uint32_t> tables(totals_.size() * kTables);
    Block spare;
    int32_t found[kBlockElements];
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const double* values = operand_.values(portion, spare);
      int64_t count = portion.count();
      if (!findEdges(values, count, found)) {
        count = kernels_.keepWithin(values, count, -kLargestFinite, kLargestFinite, spare);
        values = spare.as<double>();
        findEdges(values, count, found);
      }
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
  // The edges, followed by two NaNs, which no value reaches.
  std::vector<double> edges_;
  double binCount_;
  double scale_;
  // These three are for edges that are not even.
  uint64_t firstKey_ = 0;
  int cellShift_ = 0;
  std::vector<uint16_t> firstEdgeFrom_;
  Slots totals_;
};

const ScanKind histogram("histogram", "Operand operand, Tensor edges", std::in_place_type<Histogram>);

}  // namespace
}  // namespace kindling
