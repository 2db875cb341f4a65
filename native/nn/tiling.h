// Cuts a convolution's output into tiles, and copies the input under one so that each tap reads a plain run.
//
// A tile is a range along one axis, the lead, with the whole of each later axis. Each tap of the other axes
// gets its own copy of the input, a plane. Taps along the lead share a plane, which they read at different
// offsets. So a 3 x 3 filter over rows of an image copies the input three times and not nine, and a 1-d
// filter once.
#pragma once

#include <array>

#include "loops/parallel.h"
#include "nn/convolution_loops.h"
#include "storage/buffer.h"

namespace kindling::convolution {

// Tap t joins output o to input `origin + o * stride + t * dilation`, or to a zero if there is no such input.
struct Axis {
  int64_t outputs, inputs, taps = 1, stride = 1, dilation = 1, origin = 0;
};

// Along the batch, the depth, the height and the width.
using Axes = std::array<Axis, 4>;
using PerAxis = std::array<int64_t, 4>;

// The elements of some channels of a tensor.
template <class T>
struct Channels {
  T* first;
  int64_t channelStride;
  PerAxis strides;

  Channels from(int64_t channel) const { return {first + channel * channelStride, channelStride, strides}; }
};

struct Tile {
  PerAxis first, counts;

  int64_t positions() const { return counts[0] * counts[1] * counts[2] * counts[3]; }
};

// Where a tile's positions lie in one channel of a tensor.
class TilePlaces {
 public:
  TilePlaces(const Tile& tile, const PerAxis& strides);

  bool isContiguous() const { return counts_[0] * counts_[1] * counts_[2] == 1 && strides_[3] == 1; }
  int64_t start() const { return start_; }

  // Calls visit(position in the tile, offset in the channel) for each position.
  template <class Visit>
  void forEach(const Visit& visit) const {
    const int64_t length = counts_[3], step = strides_[3];
    int64_t position = 0;
    for (int64_t item = 0; item < counts_[0]; ++item) {
      for (int64_t z = 0; z < counts_[1]; ++z) {
        for (int64_t y = 0; y < counts_[2]; ++y, position += length) {
          const int64_t row = start_ + item * strides_[0] + z * strides_[1] + y * strides_[2];
          for (int64_t x = 0; x < length; ++x) visit(position + x, row + x * step);
        }
      }
    }
  }

 private:
  PerAxis counts_, strides_;
  int64_t start_ = 0;
};

// It depends on shapes alone, so that no sum's order depends on the number of threads.
class Tiling {
 public:
  // Every axis has an output and a tap. `channels` is the most that a caller would copy at once.
  Tiling(const StopFlag& stop, const Axes& axes, int64_t channels);

  int64_t tiles() const { return tiles_; }
  Tile tile(int64_t index) const;
  int64_t mostPositions() const { return plan_.span * plan_.inner; }
  int64_t taps() const { return taps_; }
  // How many channels `copy` takes at once, and the elements that it needs for them.
  int64_t chunk() const { return chunk_; }
  size_t workspaceLength() const { return static_cast<size_t>(chunk_ * plan_.channelLength()); }

  // `sourceEnd` is the end of the whole tensor.
  template <class T>
  void copy(const StopFlag& stop, const Loops<T>& loops, T* workspace, Channels<const T> source,
            const T* sourceEnd, int64_t channels, const Tile& tile) const {
    PlaneCopy<T> job{
        workspace, plan_.channelLength(), source.first, source.channelStride, sourceEnd, channels, {}};
    job.spans[0] = spanOf(0, 0, tile, source.strides);
    for (int64_t z = 0; z < plan_.planes[1]; ++z) {
      job.spans[1] = spanOf(1, z, tile, source.strides);
      for (int64_t y = 0; y < plan_.planes[2]; ++y) {
        job.spans[2] = spanOf(2, y, tile, source.strides);
        for (int64_t x = 0; x < plan_.planes[3]; ++x, job.target += plan_.planeLength) {
          job.spans[3] = spanOf(3, x, tile, source.strides);
          stop.check();
          loops.copyPlane(job);
        }
      }
    }
  }

  // Calls use(patches, their first row) on the rows that `copy` made, a few at a time so that Stop is heard.
  template <class T, class Use>
  void forEachPatches(const StopFlag& stop, const T* workspace, int64_t channels, const Tile& tile,
                      const Use& use) const {
    constexpr int64_t kMostRows = 1536;
    for (int64_t row = 0, rows = channels * taps_; row < rows; row += kMostRows) {
      stop.check();
      use(Patches<T>{workspace, offsets_.data() + row, std::min(kMostRows, rows - row), tile.positions()},
          row);
    }
  }

 private:
  struct Plan {
    int lead;
    // A tile's most outputs along the lead, and its positions for each.
    int64_t span, inner;
    // Taps along the lead that share a plane are this many outputs apart, and need `halo` more in all.
    int64_t shift, halo;
    PerAxis planes;
    int64_t planeLength;

    int64_t channelLength() const { return planes[1] * planes[2] * planes[3] * planeLength; }
  };

  static Plan planAlong(const Axes& axes, int lead, int64_t positions);
  static Plan choosePlan(const Axes& axes);
  Span spanOf(int place, int64_t plane, const Tile& tile, const PerAxis& strides) const;

  const Axes axes_;
  const Plan plan_;
  const int64_t taps_, chunk_;
  int64_t tiles_;
  // Of each channel's and tap's run, within the workspace.
  const Scratch<int64_t> offsets_;
};

}  // namespace kindling::convolution
