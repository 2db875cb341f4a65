// Reduces each bin to its extremes, its mean and its kinds of non-finite element. Portions that fall on the
// same bins are first added place by place, which vectorises whatever a bin's shape is, and only then folded
// into those bins.
#include <algorithm>
#include <cmath>
#include <utility>

#include "inspect/scan.h"

namespace kindling {
namespace {

constexpr int64_t kMostBins = int64_t{1} << 20;
constexpr size_t kPortionsAtOnce = 8;

// The bins that one piece touches, with the walk's first axis fastest.
struct Part {
  Box piece;
  Extents steps;
  std::unique_ptr<Scratch<Tally>> tallies;
};

class Overview : public OrderedScan<Part> {
 public:
  explicit Overview(Call& call) : OrderedScan(call), binShape_(readBinShape(call)) {
    double volume = 1;
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      const int64_t bin = axes_[axis].bin;
      groups_[axis] = std::max(bin, axes_[axis].portion / bin * bin);
      volume *= static_cast<double>(bin);
    }
    scale_ = std::ldexp(0.5, -std::ilogb(volume) - 1);
  }

  const Walk* startPass(int pass) override {
    if (pass > 0) return nullptr;
    for (auto* values : {&min_, &max_, &mean_}) values->resize(static_cast<size_t>(binCount_));
    std::ranges::fill(min_, kInfinity);
    std::ranges::fill(max_, -kInfinity);
    finiteCounts_.resize(min_.size());
    flags_.resize(min_.size());
    return &walk_;
  }

  Findings finish() override {
    for (size_t bin = 0; bin < min_.size(); ++bin) {
      if (finiteCounts_[bin] == 0) {
        min_[bin] = max_[bin] = mean_[bin] = std::numeric_limits<double>::quiet_NaN();
      } else {
        const double mean = mean_[bin] / (static_cast<double>(finiteCounts_[bin]) * scale_);
        mean_[bin] = std::min(std::max(mean, min_[bin]), max_[bin]);
      }
    }
    for (int dim = operand_.first().rank - 1; dim >= 0 && binCount_ > 0; --dim) {
      if (std::ranges::count(axes_, dim, &Walk::Axis::dimension) > 0) continue;
      for (auto* values : {&min_, &max_, &mean_}) repeatAlong(dim, *values);
      repeatAlong(dim, flags_);
    }
    Findings found;
    found["min"] = std::move(min_);
    found["max"] = std::move(max_);
    found["mean"] = std::move(mean_);
    found["flags"] = std::move(flags_);
    return found;
  }

 private:
  const Walk& walk() const override { return walk_; }

  Extents readBinShape(Call& call) {
    const View& view = operand_.first();
    require(call.integer() == view.rank, "an overview needs a bin size for each dimension");
    Extents shape{};
    for (int dim = 0; dim < view.rank; ++dim) {
      const int64_t size = call.integer();
      require(size > 0, "a bin's size must be above 0");
      shape[dim] = std::min(size, std::max<int64_t>(view.shape[dim], 1));
    }
    for (int dim = view.rank - 1; dim >= 0; --dim) {
      binSteps_[dim] = binCount_;
      binCount_ *= divideUp(view.shape[dim], shape[dim]);
    }
    require(binCount_ <= kMostBins, "an overview holds at most 1048576 bins");
    return shape;
  }

  // The walk reads a broadcast dimension once, and fills only the first bin along it.
  template <class T>
  void repeatAlong(int dim, std::vector<T>& values) const {
    const int64_t step = binSteps_[dim], span = dim == 0 ? binCount_ : binSteps_[dim - 1];
    for (T* first = values.data(); span > step && first < values.data() + binCount_; first += span) {
      for (int64_t bin = step; bin < span; ++bin) first[bin] = first[bin - step];
    }
  }

  Part readPart(const Box& piece) const override {
    Part part;
    part.piece = {piece.start, piece.size};
    int64_t count = 1;
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      part.steps[axis] = count;
      count *= divideUp(piece.start[axis] + piece.size[axis], axes_[axis].bin) -
               piece.start[axis] / axes_[axis].bin;
    }
    part.tallies = std::make_unique<Scratch<Tally>>(count);
    std::fill_n(part.tallies->data(), count, Tally{});
    walk_.cut(
        piece, [this](size_t axis, int64_t start) { return groups_[axis] - start % groups_[axis]; },
        [&](const Box& group) { readGroup(group, part); });
    return part;
  }

  // Along each axis, a group lies within one bin or within one portion.
  void readGroup(const Box& group, Part& part) const {
    const int64_t columns = std::min(group.size[0], axes_[0].portion);
    const int64_t rows = std::min(group.size[1], axes_[1].portion);
    Tallies tallies;
    kernels_.clearTallies(tallies, rows * columns);
    if (operand_.first().dtype == DType::Float32) {
      tallyGroup(group, tallies, kernels_.tallyFloats);
    } else {
      tallyGroup(group, tallies, kernels_.tallyDoubles);
    }

    const auto binAlong = [&](size_t axis, int64_t offset) {
      const int64_t bin = axes_[axis].bin;
      return ((group.start[axis] + offset) / bin - part.piece.start[axis] / bin) * part.steps[axis];
    };
    Tally* first = part.tallies->data();
    for (size_t axis = 0; axis < axes_.size(); ++axis) first += axis == 1 ? 0 : binAlong(axis, 0);
    const int64_t run = axes_[0].bin, firstRun = run - group.start[0] % run;
    for (int64_t row = 0; row < rows; ++row)
      kernels_.foldTallies(tallies, row * columns, columns, firstRun, run, first + binAlong(1, row));
  }

  // Whole portions that need no conversion are added where they lie, several at a time.
  template <class T>
  void tallyGroup(const Box& group, Tallies& tallies, ScanKernels::TallyRows<T> tallyInPlace) const {
    const Patch whole = walk_.firstPortion(group).patches[0];
    const bool liesReady =
        !operand_.isDifference() && operand_.first().isAligned() && whole.isArrayOf(dtypeOf<T>());
    const T* waiting[kPortionsAtOnce];
    size_t count = 0;
    const auto addWaiting = [&] {
      tallyInPlace(tallies, 0, {waiting, std::exchange(count, 0)}, whole.count(), scale_);
    };
    Block spare;
    walk_.forEachPortion(group, [&](const Portion& portion) {
      const Patch& patch = portion.patches[0];
      if (liesReady && patch.count() == whole.count()) {
        waiting[count++] = reinterpret_cast<const T*>(patch.origin);
        if (count == kPortionsAtOnce) addWaiting();
        return;
      }
      const double* values = operand_.values(portion, spare);
      const int64_t run = patch.columns == whole.columns ? patch.count() : patch.columns;
      for (int64_t row = 0; row * run < patch.count(); ++row, values += run)
        kernels_.tallyDoubles(tallies, row * whole.columns, {&values, 1}, run, scale_);
    });
    if (count > 0) addWaiting();
  }

  void merge(const Part& part) override {
    const Tally* tally = part.tallies->data();
    const auto stepAlong = [this](size_t axis) {
      return axes_[axis].dimension < 0 ? 0 : binSteps_[axes_[axis].dimension];
    };
    const auto toEndOfBin = [this](size_t axis, int64_t start) {
      return axis == 0 ? axes_[0].size : axes_[axis].bin - start % axes_[axis].bin;
    };
    walk_.cut(part.piece, toEndOfBin, [&](const Box& row) {
      int64_t bin = 0, depth = 1;
      for (size_t axis = 0; axis < axes_.size(); ++axis) {
        bin += row.start[axis] / axes_[axis].bin * stepAlong(axis);
        if (axis > 0) depth *= row.size[axis];
      }
      const int64_t run = axes_[0].bin, step = stepAlong(0);
      for (int64_t left = row.size[0], length = run - row.start[0] % run; left > 0;
           left -= length, length = run) {
        add(static_cast<size_t>(bin), *tally++, std::min(length, left) * depth);
        bin += step;
      }
    });
  }

  void add(size_t bin, const Tally& tally, int64_t count) {
    min_[bin] = std::min(min_[bin], tally.min);
    max_[bin] = std::max(max_[bin], tally.max);
    mean_[bin] += tally.sum;
    finiteCounts_[bin] += count;
    for (int kind = 0; tally.nonFinite != 0 && kind < 3; ++kind) {
      finiteCounts_[bin] -= countOfKind(tally.nonFinite, kind);
      if (countOfKind(tally.nonFinite, kind) > 0) flags_[bin] |= static_cast<uint8_t>(1 << kind);
    }
  }

  // These three are by the operand's dimensions.
  int64_t binCount_ = 1;
  Extents binSteps_;
  const Extents binShape_;

  const Walk walk_{operand_, {.binShape = &binShape_}};
  const std::vector<Walk::Axis>& axes_ = walk_.axes();
  Extents groups_;
  // A power of two that keeps the sum of a whole bin from overflowing.
  double scale_;

  std::vector<double> min_, max_;
  // A sum, until the end.
  std::vector<double> mean_;
  std::vector<int64_t> finiteCounts_;
  std::vector<uint8_t> flags_;
};

// A bin's flags have a bit for each kind in NonFiniteCounts.
const Constants flags{
    {"overview.nan", 1 << 0}, {"overview.positiveInfinity", 1 << 1}, {"overview.negativeInfinity", 1 << 2}};
const ScanKind overview("overview", "Operand operand, int[] binShape", std::in_place_type<Overview>);

}  // namespace
}  // namespace kindling
