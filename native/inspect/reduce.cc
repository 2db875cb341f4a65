// Reduces some dimensions in several ways at once, in float64. Each piece has totals of its own for the cells
// of the result that it touches. A standard deviation takes a second look at the piece, about those means,
// and Chan's formula joins the pieces.
#include <algorithm>
#include <cmath>

#include "inspect/scan.h"

namespace kindling {
namespace {

enum class Wanted : int64_t { Max, Min, Mean, Sum, Std, Norm, AbsMax };

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
// A piece that is this deep costs little to merge, and still reads long runs of a file.
constexpr int64_t kDepth = 64;

// One number for each cell.
struct Total {
  Fold fold;
  // Whether it is taken about the piece's mean.
  bool isCentred = false;
  bool operator==(const Total&) const = default;
};

struct Part {
  // The cells that a piece touches, by the walk's axes.
  Box cells;
  Extents steps;
  int64_t cellCount = 1;
  // How many of the piece's elements each cell has.
  int64_t depth = 1;
  // Each total in turn, and then the means.
  std::unique_ptr<Scratch<double>> numbers;

  double* operator[](size_t total) const { return numbers->data() + static_cast<int64_t>(total) * cellCount; }
};

class Reduce : public OrderedScan<Part> {
 public:
  explicit Reduce(Call& call)
      : OrderedScan(call), output_(call.output()), skipsNaN_(call.flag()), depths_(readLayout()) {
    require(call.integer() == output_.shape[0], "the output needs a row for each reduction");
    for (int64_t row = 0; row < output_.shape[0]; ++row) {
      const int64_t kind = call.integer();
      require(kind >= 0 && kind <= static_cast<int64_t>(Wanted::AbsMax), "there is no such reduction");
      plan(static_cast<Wanted>(kind), output_.array<double>() + row * cellCount_);
    }
  }

  const Walk* startPass(int pass) override {
    if (pass > 0) return nullptr;
    for (const Result& result : results_)
      std::fill_n(result.cells, cellCount_, startOf(totals_[result.total].fold));
    return &walk_;
  }

  Findings finish() override {
    for (const Result& result : results_) {
      for (int64_t cell = 0; cell < cellCount_; ++cell) {
        double& value = result.cells[cell];
        const double count = result.counts ? result.counts[cell] : static_cast<double>(depth_);
        if (result.kind == Wanted::Mean) value /= count;
        if (result.kind == Wanted::Norm) value = std::sqrt(value);
        if (result.kind == Wanted::Std) value = count > 1 ? std::sqrt(value / (count - 1)) : kNaN;
      }
    }
    return {};
  }

 private:
  struct Result {
    Wanted kind;
    double* cells;
    size_t total = 0;
    // For a mean that skips NaN, and for a standard deviation, which also has its running mean as a pivot and
    // the drift from that.
    double* counts = nullptr;
    double* pivots = nullptr;
    double* drifts = nullptr;
  };

  const Walk& walk() const override { return walk_; }

  // The output has a row for each reduction, of the operand's shape but with 1 where it is reduced.
  Extents readLayout() {
    const View& view = operand_.first();
    require(view.count() > 0, "there are no elements to reduce");
    require(output_.rank == view.rank + 1 && output_.isStored(), "the output needs one more dimension");
    Extents depths{};
    for (int dim = view.rank - 1; dim >= 0; --dim) {
      const bool isReduced = output_.shape[dim + 1] == 1;
      require(isReduced || output_.shape[dim + 1] == view.shape[dim], "the output has the wrong shape");
      depths[dim] = isReduced ? kDepth : 1;
      cellSteps_[dim] = isReduced ? 0 : cellCount_;
      (isReduced ? depth_ : cellCount_) *= view.shape[dim];
    }
    return depths;
  }

  // The place of a total among those that a piece gathers, to which it is added if need be.
  size_t need(Total total) {
    if (std::ranges::count(totals_, total) == 0) totals_.push_back(total);
    return static_cast<size_t>(std::ranges::find(totals_, total) - totals_.begin());
  }

  double* zeros() {
    return spares_.emplace_back(View::allocate(DType::Float64, {&cellCount_, 1}, nullptr, Contents::Zeros))
        .array<double>();
  }

  void plan(Wanted kind, double* cells) {
    constexpr Fold kFolds[] = {Fold::Max,     Fold::Min,     Fold::Sum,   Fold::Sum,
                               Fold::Squares, Fold::Squares, Fold::AbsMax};
    const bool isStd = kind == Wanted::Std;
    Result result{kind, cells, need({kFolds[static_cast<size_t>(kind)], isStd})};
    if (isStd || (kind == Wanted::Mean && skipsNaN_)) {
      result.counts = zeros();
      if (skipsNaN_) counts_ = need({Fold::Count});
    }
    if (isStd) {
      result.pivots = zeros();
      result.drifts = zeros();
      sums_ = need({Fold::Sum});
      centredSums_ = need({Fold::Sum, true});
    }
    results_.push_back(result);
  }

  double startOf(Fold fold) const {
    return fold > Fold::AbsMax ? 0 : skipsNaN_ ? kNaN : fold == Fold::Min ? kInfinity : -kInfinity;
  }

  int64_t cellStepAlong(size_t axis) const {
    return axes_[axis].dimension < 0 ? 0 : cellSteps_[axes_[axis].dimension];
  }

  double countIn(const Part& part, int64_t cell) const {
    return skipsNaN_ ? part[counts_][cell] : static_cast<double>(part.depth);
  }

  Part readPart(const Box& piece) const override {
    Part part;
    part.cells = {piece.start, piece.size};
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      const bool isReduced = cellStepAlong(axis) == 0;
      part.steps[axis] = isReduced ? 0 : part.cellCount;
      (isReduced ? part.depth : part.cellCount) *= piece.size[axis];
      if (isReduced) part.cells.size[axis] = 1;
    }
    const bool isCentred = std::ranges::any_of(totals_, &Total::isCentred);
    part.numbers = std::make_unique<Scratch<double>>(part.cellCount * (std::ssize(totals_) + isCentred));
    for (size_t total = 0; total < totals_.size(); ++total)
      std::fill_n(part[total], part.cellCount, startOf(totals_[total].fold));

    gather(piece, part, nullptr);
    if (!isCentred) return part;
    double* means = part[totals_.size()];
    for (int64_t cell = 0; cell < part.cellCount; ++cell)
      means[cell] = part[sums_][cell] / countIn(part, cell);
    gather(piece, part, means);
    return part;
  }

  // The centred totals if there are means, and otherwise the others.
  void gather(const Box& piece, Part& part, const double* means) const {
    Block spare;
    const auto portionAlong = [this](size_t axis, int64_t) { return axes_[axis].portion; };
    walk_.cut(piece, portionAlong, [&](const Box& box) {
      const Portion portion = walk_.firstPortion(box);
      int64_t cell = 0;
      for (size_t axis = 0; axis < axes_.size(); ++axis)
        cell += (box.start[axis] - piece.start[axis]) * part.steps[axis];
      const double* values = operand_.values(portion, spare);
      for (size_t total = 0; total < totals_.size(); ++total) {
        if (totals_[total].isCentred != (means != nullptr)) continue;
        kernels_.fold(totals_[total].fold,
                      {values, box.size[0], box.size[1], part[total] + cell, means ? means + cell : nullptr,
                       part.steps[0], part.steps[1], skipsNaN_});
      }
    });
  }

  void merge(const Part& part) override {
    // The part's cells lie side by side along the first axis that is kept.
    size_t along = 0;
    while (along + 1 < axes_.size() && part.steps[along] == 0) ++along;
    const int64_t run = part.cells.size[along], step = cellStepAlong(along);
    int64_t from = 0;
    walk_.cut(
        part.cells, [&](size_t axis, int64_t) { return axis == along ? run : 1; },
        [&](const Box& row) {
          int64_t to = 0;
          for (size_t axis = 0; axis < axes_.size(); ++axis) to += row.start[axis] * cellStepAlong(axis);
          for (const Result& result : results_) mergeRun(result, part, from, to, run, step);
          from += run;
        });
  }

  void mergeRun(const Result& result, const Part& part, int64_t from, int64_t to, int64_t run, int64_t step) {
    if (result.kind == Wanted::Std) {
      for (int64_t index = 0; index < run; ++index)
        mergeSpread(result, part, from + index, to + index * step);
      return;
    }
    const auto add = [&](size_t total, double* cells) {
      const Fold fold = std::min(totals_[total].fold, Fold::Sum);
      // A sum of both infinities is a NaN that must not be skipped.
      const bool skipsNaN = skipsNaN_ && fold != Fold::Sum;
      kernels_.fold(fold, {part[total] + from, step == 1 ? run : 1, step == 1 ? 1 : run, cells + to, nullptr,
                           1, step, skipsNaN});
    };
    add(result.total, result.cells);
    if (result.counts) add(counts_, result.counts);
  }

  void mergeSpread(const Result& result, const Part& part, int64_t from, int64_t to) const {
    const double count = countIn(part, from), before = result.counts[to];
    if (count == 0) return;
    const double pivot = part[totals_.size()][from], sum = part[centredSums_][from];
    if (before == 0) result.pivots[to] = pivot;
    const double gap = (pivot - result.pivots[to]) + (sum / count - result.drifts[to]);
    const double share = count / (before + count);
    result.cells[to] +=
        std::max(part[result.total][from] - sum * sum / count, 0.0) + gap * gap * before * share;
    result.drifts[to] += gap * share;
    result.counts[to] += count;
  }

  const View output_;
  const bool skipsNaN_;
  // How many cells a result has, and how many elements go to each.
  int64_t cellCount_ = 1;
  int64_t depth_ = 1;
  // These two are by the operand's dimensions.
  Extents cellSteps_;
  const Extents depths_;

  const Walk walk_{operand_, {.binShape = &depths_, .readsRepeats = true}};
  const std::vector<Walk::Axis>& axes_ = walk_.axes();
  std::vector<Total> totals_;
  // Places among the totals.
  size_t counts_ = 0, sums_ = 0, centredSums_ = 0;
  std::vector<Result> results_;
  std::vector<View> spares_;
};

const Constants reductions{{"scanReduction.max", static_cast<int64_t>(Wanted::Max)},
                           {"scanReduction.min", static_cast<int64_t>(Wanted::Min)},
                           {"scanReduction.mean", static_cast<int64_t>(Wanted::Mean)},
                           {"scanReduction.sum", static_cast<int64_t>(Wanted::Sum)},
                           {"scanReduction.std", static_cast<int64_t>(Wanted::Std)},
                           {"scanReduction.norm", static_cast<int64_t>(Wanted::Norm)},
                           {"scanReduction.absMax", static_cast<int64_t>(Wanted::AbsMax)}};
const ScanKind reduce("reduce", "Operand operand, Tensor! output, bool skipsNaN, int[] reductions",
                      std::in_place_type<Reduce>);

}  // namespace
}  // namespace kindling
