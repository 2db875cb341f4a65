// Finds the next NaN or infinity of the wanted kinds after an index, in row-major order, going round to the
// start if it must. It stops at the first find.
#include <algorithm>
#include <atomic>
#include <cmath>

#include "inspect/peak.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

class NonFiniteSearch : public Scan {
 public:
  explicit NonFiniteSearch(Call& call) : Scan(call), kinds_(call.integer()) {
    const View& view = operand_.first();
    const bool hasStart = call.flag();
    Extents after{};
    if (hasStart) require(call.integer() == view.rank, "an index needs a number for each dimension");
    for (int dim = 0; hasStart && dim < view.rank; ++dim) {
      after[dim] = call.integer();
      require(after[dim] >= 0 && after[dim] < view.shape[dim], "the index lies outside the tensor");
    }
    if (std::ranges::all_of(operand_.views(), [](const View& each) { return each.dtype <= DType::UInt64; }))
      return;
    if (!hasStart) {
      walks_.emplace_back(operand_);
      return;
    }
    // The rest of its row, the rest of its plane and so on; then what comes before it, and last the element
    // itself.
    for (int dim = view.rank - 1; dim >= 0; --dim) addWalk(after, dim, after[dim] + 1, view.shape[dim]);
    for (int dim = 0; dim < view.rank; ++dim) addWalk(after, dim, 0, after[dim]);
    addWalk(after, view.rank, 0, 0);
  }

  double work() const override {
    double sum = 0;
    for (const Walk& walk : walks_) sum += walk.work();
    return sum;
  }

  const Walk* startPass(int pass) override {
    return walk_ =
               first_ == kNowhere && pass < std::ssize(walks_) ? &walks_[static_cast<size_t>(pass)] : nullptr;
  }

  bool wants(const Box& bounds) const override { return walk_->firstPortion(bounds).position <= first_; }

  void read(int64_t, const Box& piece) override {
    Block spare;
    walk_->forEachPortion(piece, [&](const Portion& portion) {
      if (portion.position > first_) return;
      const double* values = operand_.values(portion, spare);
      const NonFiniteCounts counts = kernels_.countNonFinite(values, portion.count());
      if (std::ranges::none_of(std::array{0, 1, 2},
                               [&](int kind) { return isWanted(kind) && countOfKind(counts, kind) > 0; }))
        return;
      const std::lock_guard lock(mutex_);
      for (int64_t index = 0; index < portion.count(); ++index) {
        const double value = values[index];
        if (!std::isfinite(value) && isWanted(std::isnan(value) ? 0 : value > 0 ? 1 : 2))
          first_ = std::min(first_.load(), portion.positionOf(index));
      }
    });
  }

  Findings finish() override {
    return first_ == kNowhere ? Findings{} : Findings{{"index", operand_.indexAt(first_)}};
  }

 private:
  bool isWanted(int kind) const { return (kinds_ >> kind & 1) != 0; }

  // The elements that share the index's numbers before `along`, and lie in [begin, end) along it.
  void addWalk(const Extents& index, int along, int64_t begin, int64_t end) {
    Box part;
    for (int dim = 0; dim < operand_.first().rank; ++dim) {
      part.start[dim] = dim < along ? index[dim] : dim == along ? begin : 0;
      part.size[dim] = dim < along ? 1 : dim == along ? end - begin : operand_.first().shape[dim];
    }
    walks_.emplace_back(operand_, WalkOptions{.part = &part});
  }

  // A bit for each kind in NonFiniteCounts.
  const int64_t kinds_;
  std::vector<Walk> walks_;
  const Walk* walk_ = nullptr;
  std::mutex mutex_;
  std::atomic<int64_t> first_ = kNowhere;
};

const ScanKind nonFinite("nonFinite", "Operand operand, int kinds, bool hasStart, int[] after",
                         std::in_place_type<NonFiniteSearch>);

}  // namespace
}  // namespace kindling
