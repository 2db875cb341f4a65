#include "nn/pooling_loops.h"
#include "loops/kernel_set.h"

#define KINDLING_KERNEL_FILE "nn/pooling_loops.cc"
#include "kernels/family.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace pooling;

// Columns of input are summed this many at a time.
constexpr int64_t kColumns = 1024;

// Walks the strips of the output.
class Strip {
 public:
  Strip(const Shape& pooled, int64_t index) : shape(pooled) {
    const int64_t row = index / shape.stripsOfRow(), image = row / shape.height.outputs;
    column = index % shape.stripsOfRow() * kStrip;
    output = row * shape.width.outputs + column;
    plane = image / shape.depth.outputs * shape.inputVolume();
    y_ = row % shape.height.outputs;
    z_ = image % shape.depth.outputs;
    findWindows();
  }

  HWY_INLINE void advance() {
    output += count;
    if ((column += count) == shape.width.outputs) {
      column = 0;
      if (++y_ == shape.height.outputs) y_ = 0, ++z_;
      if (z_ == shape.depth.outputs) z_ = 0, plane += shape.inputVolume();
    }
    findWindows();
  }

  // Where a row of the window starts, within the plane.
  HWY_INLINE int64_t rowAt(int64_t z, int64_t y) const {
    const int64_t image = deep.first + z * shape.depth.dilation;
    return (image * shape.height.inputs + down.first + y * shape.height.dilation) * shape.width.inputs;
  }

  const Shape shape;
  // The offsets of the input's plane and of the strip's first output; that output's column; the strip's
  // length.
  int64_t plane, output, column, count;
  Window deep, down, across[kStrip];

 private:
  HWY_INLINE void findWindows() {
    count = std::min(kStrip, shape.width.outputs - column);
    deep = shape.depth.window(z_);
    down = shape.height.window(y_);
    for (int64_t index = 0; index < count && knownColumn_ != column; ++index)
      across[index] = shape.width.window(column + index);
    knownColumn_ = column;
  }

  int64_t z_, y_, knownColumn_ = -1;
};

// The first of equal elements wins, and the last NaN beats every number.
template <class T>
HWY_INLINE void findOne(const StopFlag& stop, const Strip& strip, int64_t place, T* output, int64_t* indices,
                        const T* input) {
  const Window across = strip.across[place];
  const T* plane = input + strip.plane;
  using Limits = std::numeric_limits<T>;
  T best = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
  int64_t bestIndex =
      strip.deep.count * strip.down.count * across.count == 0 ? -1 : strip.rowAt(0, 0) + across.first;
  for (int64_t z = 0; z < strip.deep.count; ++z) {
    for (int64_t y = 0; y < strip.down.count; ++y) {
      int64_t index = strip.rowAt(z, y) + across.first;
      for (int64_t x = 0; x < across.count; ++x, index += strip.shape.width.dilation) {
        if (x % kColumns == 0) stop.check();
        const bool wins = plane[index] > best || std::isnan(plane[index]);
        best = wins ? plane[index] : best;
        bestIndex = wins ? index : bestIndex;
      }
    }
  }
  output[strip.output + place] = best;
  if (indices) indices[strip.output + place] = bestIndex;
}

// The same for a vector of neighbouring outputs, from `place` on, of which it writes `count`. It reads past
// the ends of rows and masks what it finds there, so it gives false where that would leave the tensor.
template <class T>
HWY_INLINE bool findMany(const StopFlag& stop, const Strip& strip, int64_t place, int64_t count, T* output,
                         int64_t* indices, const T* input) {
  const hn::ScalableTag<T> d;
  const hn::RebindToSigned<decltype(d)> di;
  using Index = hn::TFromD<decltype(di)>;
  constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(d));
  const Axis& width = strip.shape.width;
  const int64_t start = (strip.column + place) * width.stride - width.padding;
  const int64_t reach = start + (width.taps - 1) * width.dilation + lanes * width.stride;
  if (strip.deep.count * strip.down.count == 0 || strip.plane + strip.rowAt(0, 0) + start < 0 ||
      strip.plane + strip.rowAt(strip.deep.count - 1, strip.down.count - 1) + reach >
          strip.shape.planes * strip.shape.inputVolume())
    return false;

  const auto steps = width.stride == 1 ? hn::Iota(di, 0) : hn::ShiftLeft<1>(hn::Iota(di, 0));
  const auto none = hn::Set(di, -1), columnEnd = hn::Set(di, static_cast<Index>(width.inputs));
  auto best = hn::Set(d, -INFINITY);
  auto bestIndex = none;
  for (int64_t z = 0; z < strip.deep.count; ++z) {
    for (int64_t y = 0; y < strip.down.count; ++y) {
      stop.check();
      const int64_t row = strip.rowAt(z, y);
      for (int64_t tap = 0, x = start; tap < width.taps; ++tap, x += width.dilation) {
        const T* source = input + strip.plane + row + x;
        auto values = hn::LoadU(d, source);
#if HWY_TARGET != HWY_SCALAR
        if (width.stride == 2) values = hn::ConcatEven(d, hn::LoadU(d, source + lanes), values);
#endif
        const auto columns = hn::Add(steps, hn::Set(di, static_cast<Index>(x)));
        const auto beats = hn::RebindMask(di, hn::Or(hn::Gt(values, best), hn::IsNaN(values)));
        const auto wins = hn::And(hn::And(hn::Gt(columns, none), hn::Lt(columns, columnEnd)),
                                  hn::Or(beats, hn::Eq(bestIndex, none)));
        best = hn::IfThenElse(hn::RebindMask(d, wins), values, best);
        bestIndex = hn::IfThenElse(wins, hn::Add(columns, hn::Set(di, static_cast<Index>(row))), bestIndex);
      }
    }
  }
  T values[lanes];
  Index found[lanes];
  hn::StoreU(best, d, values);
  hn::StoreU(bestIndex, di, found);
  if (count == lanes) {
    hn::StoreU(best, d, output + strip.output + place);
    if (indices) std::copy_n(found, lanes, indices + strip.output + place);
  } else {
    std::copy_n(values, count, output + strip.output + place);
    if (indices) std::copy_n(found, count, indices + strip.output + place);
  }
  return true;
}

template <class T>
void findLargest(const StopFlag& stop, const Shape& shape, T* output, int64_t* indices, const T* input,
                 int64_t begin, int64_t end) {
  constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(hn::ScalableTag<T>()));
  // Positions are counted in lanes that may have 32 bits.
  constexpr int64_t kFurthest = 1 << 29;
  const Axis& width = shape.width;
  [[maybe_unused]] const bool suitsVectors =
      width.taps > 0 && width.taps <= kWorkBetweenPolls && width.stride <= 2 &&
      std::max({shape.inputVolume(), width.outputs, width.padding, width.taps * width.dilation}) < kFurthest;
  [[maybe_unused]] const int64_t outputEnd = Strip(shape, end).output;
  for (Strip strip(shape, begin); begin < end; ++begin, strip.advance()) {
    for (int64_t place = 0; place < strip.count; place += lanes) {
      const int64_t count = std::min(lanes, strip.count - place);
      if constexpr (std::is_floating_point_v<T>) {
        // A whole vector is quicker to write, and the next strips replace its excess.
        const int64_t written = strip.output + place + lanes <= outputEnd ? lanes : count;
        if (suitsVectors && findMany(stop, strip, place, written, output, indices, input)) continue;
      }
      for (int64_t index = place; index < place + count; ++index)
        findOne(stop, strip, index, output, indices, input);
    }
  }
}

template <class Sum>
HWY_INLINE Sum divisorAt(const Strip& strip, int64_t place) {
  if (strip.shape.divisor != 0) return static_cast<Sum>(strip.shape.divisor);
  const auto count = strip.shape.countsPadding ? &Window::paddedCount : &Window::count;
  return static_cast<Sum>(strip.deep.*count) * static_cast<Sum>(strip.down.*count) *
         static_cast<Sum>(strip.across[place].*count);
}

HWY_INLINE double quotient(double total, double divisor) { return total / divisor; }

// Cut toward zero. Dividing by 0, or the least integer by -1, would end the process.
HWY_INLINE int64_t quotient(int64_t total, int64_t divisor) {
  return divisor == 0 || divisor == -1 ? total * divisor : total / divisor;
}

// The window's rows are summed first, for the whole strip at once, and then each output's columns.
template <class T>
void average(const StopFlag& stop, const Shape& shape, T* output, const T* input, int64_t begin,
             int64_t end) {
  using Sum = std::conditional_t<std::is_integral_v<T>, T, double>;
  Sum totals[kStrip], columns[kColumns];
  for (Strip strip(shape, begin); begin < end; ++begin, strip.advance()) {
    const int64_t first = strip.across[0].first,
                  last = strip.across[strip.count - 1].first + strip.across[strip.count - 1].count;
    std::fill_n(totals, strip.count, 0);
    for (int64_t start = first; start < last; start += kColumns) {
      const int64_t count = std::min(kColumns, last - start);
      std::fill_n(columns, count, 0);
      for (int64_t z = 0; z < strip.deep.count; ++z) {
        for (int64_t y = 0; y < strip.down.count; ++y) {
          stop.check();
          const T* row = input + strip.plane + strip.rowAt(z, y) + start;
#pragma omp simd
          for (int64_t x = 0; x < count; ++x) columns[x] += row[x];
        }
      }
      for (int64_t place = 0; place < strip.count; ++place) {
        const int64_t left = strip.across[place].first - start,
                      right = std::min(left + strip.across[place].count, count);
        for (int64_t x = std::max<int64_t>(left, 0); x < right; ++x) totals[place] += columns[x];
      }
    }
    for (int64_t place = 0; place < strip.count; ++place)
      output[strip.output + place] = static_cast<T>(quotient(totals[place], divisorAt<Sum>(strip, place)));
  }
}

template <class T>
void spread(const StopFlag& stop, const Shape& shape, T* input, const T* output, int64_t begin, int64_t end) {
  T shares[kStrip], columns[kColumns];
  for (Strip strip(shape, begin); begin < end; ++begin, strip.advance()) {
    const int64_t first = strip.across[0].first,
                  last = strip.across[strip.count - 1].first + strip.across[strip.count - 1].count;
    for (int64_t place = 0; place < strip.count; ++place)
      shares[place] = output[strip.output + place] / divisorAt<T>(strip, place);
    for (int64_t start = first; start < last; start += kColumns) {
      const int64_t count = std::min(kColumns, last - start);
      std::fill_n(columns, count, 0);
      for (int64_t place = 0; place < strip.count; ++place) {
        const int64_t left = strip.across[place].first - start,
                      right = std::min(left + strip.across[place].count, count);
        for (int64_t x = std::max<int64_t>(left, 0); x < right; ++x) columns[x] += shares[place];
      }
      for (int64_t z = 0; z < strip.deep.count; ++z) {
        for (int64_t y = 0; y < strip.down.count; ++y) {
          stop.check();
          T* row = input + strip.plane + strip.rowAt(z, y) + start;
#pragma omp simd
          for (int64_t x = 0; x < count; ++x) row[x] += columns[x];
        }
      }
    }
  }
}

template <class T>
void addLoopsFor(const KernelSet& set) {
  Compiled<Loops<T>>::define(set, {findLargest<T>, average<T>, spread<T>});
}

}  // namespace

void addPooling(KernelSet& set) {
  addLoopsFor<float>(set);
  addLoopsFor<double>(set);
  // Integers have no gradients.
  Compiled<Loops<int64_t>>::define(set, {findLargest<int64_t>, average<int64_t>, nullptr});
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addPooling)
