#include "nn/tiling.h"

#include <numeric>

namespace kindling::convolution {
namespace {

// A tile's copies stay in the second-level cache.
constexpr int64_t kWorkspace = 1 << 16;
constexpr int64_t kTilePositions = 1024;
// Images this small share a tile. They tend to have many channels, so that tile is smaller.
constexpr int64_t kSmallImage = 128;
constexpr int64_t kSharedTilePositions = 384;

// The size of each of the fewest equal parts that are no larger than `most`.
int64_t evenPart(int64_t total, int64_t most) {
  return divideUp(total, divideUp(total, std::max<int64_t>(most, 1)));
}

}  // namespace

TilePlaces::TilePlaces(const Tile& tile, const PerAxis& strides) : counts_(tile.counts), strides_(strides) {
  for (int place = 0; place < 4; ++place) start_ += tile.first[place] * strides[place];
  if (counts_[3] == 1) strides_[3] = 1;
  for (int place = 2; place >= 0 && (counts_[place] == 1 || strides_[place] == counts_[3] * strides_[3]);
       --place) {
    counts_[3] *= counts_[place];
    counts_[place] = 1;
  }
}

Tiling::Plan Tiling::planAlong(const Axes& axes, int lead, int64_t positions) {
  Plan plan{lead, 0, 1, 0, 0, {1, axes[1].taps, axes[2].taps, axes[3].taps}, 0};
  for (int place = lead + 1; place < 4; ++place) plan.inner *= axes[place].outputs;
  const Axis& axis = axes[lead];
  plan.span = evenPart(axis.outputs, positions / plan.inner);
  const int64_t common = std::gcd(axis.stride, axis.dilation);
  // Taps that are further apart than a tile is long have nothing to share.
  if (axis.dilation / common <= plan.span + kSlack / plan.inner) {
    plan.planes[lead] = std::min(axis.taps, axis.stride / common);
    plan.shift = axis.dilation / common;
    plan.halo = (axis.taps - 1) / plan.planes[lead] * plan.shift;
  }
  plan.planeLength = (divideUp((plan.span + plan.halo) * plan.inner, kSlack) + 1) * kSlack;
  return plan;
}

Tiling::Plan Tiling::choosePlan(const Axes& axes) {
  int64_t inner = axes[1].outputs * axes[2].outputs * axes[3].outputs;
  for (int lead = 0; lead < 3; inner /= axes[++lead].outputs) {
    if (axes[lead].outputs == 1 || inner > (lead == 0 ? kSmallImage : kTilePositions / 2)) continue;
    const Plan plan = planAlong(axes, lead, lead == 0 ? kSharedTilePositions : kTilePositions);
    if (plan.channelLength() <= kWorkspace) return plan;
  }
  // The plan exceeds the workspace only for a filter that is itself about that large.
  Plan plan = planAlong(axes, 3, kTilePositions);
  for (int64_t positions = kTilePositions / 2; plan.channelLength() > kWorkspace && positions >= 4 * kSlack;
       positions /= 2)
    plan = planAlong(axes, 3, positions);
  return plan;
}

Tiling::Tiling(const StopFlag& stop, const Axes& axes, int64_t channels)
    : axes_(axes),
      plan_(choosePlan(axes)),
      taps_(axes[1].taps * axes[2].taps * axes[3].taps),
      chunk_(evenPart(channels, kWorkspace / plan_.channelLength())),
      tiles_(divideUp(axes[plan_.lead].outputs, plan_.span)),
      offsets_(static_cast<size_t>(chunk_ * taps_)) {
  for (int place = 0; place < plan_.lead; ++place) tiles_ *= axes[place].outputs;

  const auto& planes = plan_.planes;
  int64_t* offset = offsets_.data();
  for (int64_t z = 0; z < axes[1].taps; ++z) {
    for (int64_t y = 0; y < axes[2].taps; ++y) {
      for (int64_t x = 0; x < axes[3].taps; ++x) {
        stop.check();
        const int64_t plane = (z % planes[1] * planes[2] + y % planes[2]) * planes[3] + x % planes[3];
        // Along every axis but the lead, there is a plane for each tap.
        const int64_t shifts = z / planes[1] + y / planes[2] + x / planes[3];
        *offset++ = plane * plan_.planeLength + shifts * plan_.shift * plan_.inner;
      }
    }
  }
  for (int64_t row = taps_; row < chunk_ * taps_; ++row)
    offsets_[row] = offsets_[row - taps_] + plan_.channelLength();
}

Tile Tiling::tile(int64_t index) const {
  Tile tile;
  for (int place = 3; place >= 0; --place) {
    const int64_t outputs = axes_[place].outputs;
    const int64_t span = place > plan_.lead ? outputs : place == plan_.lead ? plan_.span : 1;
    const int64_t parts = divideUp(outputs, span);
    tile.first[place] = index % parts * span;
    tile.counts[place] = std::min(span, outputs - tile.first[place]);
    index /= parts;
  }
  return tile;
}

// This is what keeps every read inside the input, whatever the strides and the padding.
Span Tiling::spanOf(int place, int64_t plane, const Tile& tile, const PerAxis& strides) const {
  const Axis& axis = axes_[place];
  const int64_t count = tile.counts[place] + (place == plan_.lead ? plan_.halo : 0);
  const int64_t start = axis.origin + tile.first[place] * axis.stride + plane * axis.dilation;
  const auto countBelow = [&](int64_t input) {
    return input <= start ? 0 : std::min(count, divideUp(input - start, axis.stride));
  };
  const int64_t begin = countBelow(0), end = countBelow(axis.inputs);
  if (begin == end) return {count, 0, 0, 0, 0};
  return {count, begin, end, (start + begin * axis.stride) * strides[place],
          (end - begin == 1 ? 1 : axis.stride) * strides[place]};
}

}  // namespace kindling::convolution
