#include "inspect/value_range.h"

#include <cmath>
#include <complex>
#include <limits>

#include "loops/block.h"
#include "loops/kernel_set.h"
#include "loops/layout.h"

namespace kindling {
namespace {

template <class T>
class Scan {
 public:
  // `repeats` is how often each element given to this scan stands in the view.
  explicit Scan(int64_t repeats) : repeats_(repeats) {}

  void takeOne(T value) {
    if (value != value) {
      range_.nanCount += repeats_;
    } else if (std::is_floating_point_v<T> && std::isinf(value)) {
      range_.infinityCount += repeats_;
    } else {
      lowest_ = std::min(lowest_, value);
      highest_ = std::max(highest_, value);
    }
  }

  // A block whose extremes are finite has nothing else to tell, and the vector kernels find those quickly.
  void take(const T* values, int64_t count) {
    if constexpr (!std::is_same_v<T, uint64_t>) {
      const T low = reduce(smallest_, values, count), high = reduce(largest_, values, count);
      if (std::isfinite(low) && std::isfinite(high)) {
        takeOne(low);
        return takeOne(high);
      }
    }
    for (int64_t index = 0; index < count; ++index) takeOne(values[index]);
  }

  ValueRange result() {
    using Wide = std::conditional_t<std::is_floating_point_v<T>, double, T>;
    if (lowest_ <= highest_) range_.extremes.emplace(Wide{lowest_}, Wide{highest_});
    return range_;
  }

 private:
  T reduce(size_t position, const T* values, int64_t count) const {
    const ReductionKernel& kernel = kernels_.at(position, dtypeOf<T>());
    alignas(8) std::byte state[kMaxStateBytes];
    T value;
    kernel.start(state, 1);
    kernel.foldRun(state, values, static_cast<size_t>(count), 0);
    kernel.finish(&value, state, 1, count, 0);
    return value;
  }

  const Catalogue<ReductionKernel>& kernels_ = KernelSet::current().reductions;
  const size_t smallest_ = kernels_.find("amin");
  const size_t largest_ = kernels_.find("amax");
  const int64_t repeats_;
  T lowest_ = std::numeric_limits<T>::max();
  T highest_ = std::numeric_limits<T>::lowest();
  ValueRange range_;
};

template <class T>
ValueRange scanAs(const View& view, StopFlag stop) {
  Layout layout(view);
  layout.add(view);
  // An expanded dimension is read once.
  for (int dim = 0; dim < layout.rank; ++dim) {
    if (layout.dims[dim].steps[0] == 0) layout.dims[dim].size = 1;
  }
  layout.sortBy(0);
  layout.merge();

  Scan<T> scan(view.count() / layout.count());
  const Layout::Dimension& run = layout.dims[0];
  Block block;
  Cursor at(layout, 0);
  for (int64_t left = layout.count(); left > 0;) {
    stop.check();
    const Patch patch{view.bytes() + at.offset(0), view.dtype,
                      std::min(kBlockElements, run.size - at.index(0)), run.steps[0]};
    if (isComplex(view.dtype)) {
      const auto* values =
          static_cast<const std::complex<double>*>(readPatch(patch, DType::Complex128, block));
      for (int64_t index = 0; index < patch.count(); ++index)
        scan.takeOne(static_cast<T>(std::abs(values[index])));
    } else {
      scan.take(static_cast<const T*>(readPatch(patch, dtypeOf<T>(), block)), patch.count());
    }
    left -= patch.count();
    at.advance(patch.count());
  }
  return scan.result();
}

}  // namespace

ValueRange scanRange(const View& view, StopFlag stop) {
  if (view.count() == 0) return {};
  if (view.dtype == DType::Int64) return scanAs<int64_t>(view, stop);
  if (view.dtype == DType::UInt64) return scanAs<uint64_t>(view, stop);
  if (view.dtype == DType::Float32) return scanAs<float>(view, stop);
  return scanAs<double>(view, stop);
}

}  // namespace kindling
