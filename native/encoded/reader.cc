#include "encoded/reader.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace kindling {
namespace {

using Dimension = Reader::Dimension;

// Bounds the plan's own memory. A chunk may be decoded once for each batch.
constexpr size_t kMostParts = 1 << 20;

// Joins neighbours that are walked as one on both sides. The fastest comes first.
void join(std::vector<Dimension>& dimensions) {
  std::erase_if(dimensions, [](const Dimension& dimension) { return dimension.size == 1; });
  std::ranges::stable_sort(dimensions, {}, &Dimension::from);
  for (size_t place = dimensions.size(); place-- > 1;) {
    Dimension& inner = dimensions[place - 1];
    const Dimension& outer = dimensions[place];
    if (outer.from != inner.from * inner.size || outer.to != inner.to * inner.size) continue;
    inner.size *= outer.size;
    dimensions.erase(dimensions.begin() + static_cast<ptrdiff_t>(place));
  }
}

template <size_t kBytes>
void copyEach(std::byte* to, const std::byte* from, const Dimension along) {
  for (int64_t index = 0; index < along.size; ++index)
    std::memcpy(to + index * along.to, from + index * along.from, kBytes);
}

// Copies runs of bytes.
void copyRuns(std::byte* to, const std::byte* from, size_t run, std::span<const Dimension> dimensions) {
  if (dimensions.empty()) return void(std::memcpy(to, from, run));
  const Dimension& outer = dimensions.back();
  if (dimensions.size() == 1) {
    if (run == 1) return copyEach<1>(to, from, outer);
    if (run == 2) return copyEach<2>(to, from, outer);
    if (run == 4) return copyEach<4>(to, from, outer);
    if (run == 8) return copyEach<8>(to, from, outer);
  }
  for (int64_t index = 0; index < outer.size; ++index)
    copyRuns(to + index * outer.to, from + index * outer.from, run, dimensions.first(dimensions.size() - 1));
}

bool startsWithRun(const std::vector<Dimension>& dimensions) {
  return !dimensions.empty() && dimensions[0].from == 1 && dimensions[0].to == 1;
}

}  // namespace

Reader::Reader(const Execution& execution, const View& source, bool mayBeRepeated)
    : execution_(execution), source_(source), grid_(source.encoding()->grid), mayBeRepeated_(mayBeRepeated) {
  int64_t step = 1;
  for (int dim = grid_.rank - 1; dim >= 0; --dim) {
    steps_[dim] = step;
    step *= grid_.shape[dim] * unitOf(dim);
  }
}

Extents Reader::digitsOf(int64_t distance) const {
  Extents digits;
  for (int dim = 0; dim < grid_.rank; distance %= steps_[dim++]) digits[dim] = distance / steps_[dim];
  return digits;
}

void Reader::add(std::byte* destination, const std::byte* first, std::vector<Dimension> dimensions) {
  int64_t position = first - source_.bufferStart();
  for (Dimension& dimension : dimensions) {
    if (dimension.from >= 0) continue;
    position += dimension.from * (dimension.size - 1);
    destination += dimension.to * (dimension.size - 1);
    dimension = {dimension.size, -dimension.from, -dimension.to};
  }
  dimensions.push_back({bytesOf(source_.dtype), 1, 1});
  join(dimensions);
  splitAtRows(position, destination, std::move(dimensions));
}

// A dimension that runs on through many rows of the array, as after flatten(), becomes two.
void Reader::splitAtRows(int64_t position, std::byte* destination, std::vector<Dimension> dimensions) {
  for (size_t place = 0; place < dimensions.size(); ++place) {
    for (int dim = 0; dim < grid_.rank - 1; ++dim) {
      const auto [size, from, to] = dimensions[place];
      const int64_t perRow = from > 0 && steps_[dim] % from == 0 ? steps_[dim] / from : 0;
      if (perRow < 2 || size < 2 * perRow) continue;
      if (const int64_t rest = size % perRow) {
        dimensions[place].size = rest;
        splitAtRows(position + (size - rest) * from, destination + (size - rest) * to, dimensions);
      }
      dimensions[place].size = perRow;
      dimensions.push_back({size / perRow, from * perRow, to * perRow});
    }
  }
  std::ranges::stable_sort(dimensions, {}, &Dimension::from);
  splitAtChunks(position, destination, std::move(dimensions));
}

void Reader::splitAtChunks(int64_t position, std::byte* destination, std::vector<Dimension> dimensions) {
  for (;;) {
    const Extents first = digitsOf(position);
    int64_t chunk = 0, fitting = 0;
    Dimension* cut = nullptr;
    for (int dim = 0; dim < grid_.rank && !cut; ++dim) {
      const int64_t along = grid_.chunkAt(dim, first[dim] / unitOf(dim));
      chunk = chunk * grid_.chunksAlong(dim) + along;
      int64_t room = grid_.startOf(dim, along + 1) * unitOf(dim) - 1 - first[dim], slowestDigit = 0;
      Dimension* slowest = nullptr;
      for (Dimension& dimension : dimensions) {
        const int64_t digit = (dim > 0 ? dimension.from % steps_[dim - 1] : dimension.from) / steps_[dim];
        if (digit == 0 || dimension.size == 1) continue;
        room -= digit * (dimension.size - 1);
        slowest = &dimension, slowestDigit = digit;
      }
      if (room >= 0) continue;
      cut = slowest;
      fitting = std::max<int64_t>(cut->size - divideUp(-room, slowestDigit), 1);
    }
    if (!cut) {
      parts_.push_back(
          {chunk, position, destination, dimensions_.size(), dimensions_.size() + dimensions.size()});
      dimensions_.insert(dimensions_.end(), dimensions.begin(), dimensions.end());
      if (parts_.size() >= kMostParts) finish();
      return;
    }
    const int64_t rest = std::exchange(cut->size, fitting) - fitting;
    splitAtChunks(position, destination, dimensions);
    cut->size = rest;
    position += fitting * cut->from;
    destination += fitting * cut->to;
  }
}

void Reader::finish() {
  std::ranges::stable_sort(parts_, {}, &Part::chunk);
  std::vector<size_t> starts;
  for (size_t place = 0; place < parts_.size(); ++place) {
    if (place == 0 || parts_[place].chunk != parts_[place - 1].chunk) starts.push_back(place);
  }
  const int64_t chunks = std::ssize(starts);
  starts.push_back(parts_.size());
  // Threads take chunks in turn, and not a stretch each, so that the file is read from front to back.
  std::atomic<size_t> next{0};
  parallelFor(execution_, chunks, grid_.bytesIn(grid_.chunk) + 4096, [&](int64_t begin, int64_t end) {
    for (; begin < end; ++begin) {
      const size_t taken = next++;
      readChunk(std::span(parts_).subspan(starts[taken], starts[taken + 1] - starts[taken]));
    }
  });
  parts_.clear();
  dimensions_.clear();
}

Cell Reader::boundsOf(std::span<const Part> parts) const {
  Cell bounds{grid_.shape, {}};
  Extents end{};
  for (const Part& part : parts) {
    int64_t reach = 0;
    for (size_t place = part.begin; place < part.end; ++place)
      reach += dimensions_[place].from * (dimensions_[place].size - 1);
    const Extents first = digitsOf(part.position), last = digitsOf(part.position + reach);
    for (int dim = 0; dim < grid_.rank; ++dim) {
      bounds.start[dim] = std::min(bounds.start[dim], first[dim] / unitOf(dim));
      end[dim] = std::max(end[dim], last[dim] / unitOf(dim) + 1);
    }
  }
  for (int dim = 0; dim < grid_.rank; ++dim) bounds.size[dim] = end[dim] - bounds.start[dim];
  return bounds;
}

std::pair<int64_t, std::vector<Dimension>> Reader::placeIn(const Extents& start, const int64_t* sizes,
                                                           const Part& part) const {
  const auto distanceIn = [&](int64_t distance, bool isPosition) {
    const Extents digits = digitsOf(distance);
    int64_t sum = 0;
    for (int dim = 0; dim < grid_.rank; ++dim)
      sum = sum * sizes[dim] * unitOf(dim) + digits[dim] - (isPosition ? start[dim] * unitOf(dim) : 0);
    return sum;
  };
  std::vector<Dimension> dimensions;
  for (size_t place = part.begin; place < part.end; ++place) {
    const auto [size, from, to] = dimensions_[place];
    if (size > 1) dimensions.push_back({size, distanceIn(from, false), to});
  }
  join(dimensions);
  return {distanceIn(part.position, true), std::move(dimensions)};
}

void Reader::readChunk(std::span<const Part> parts) const {
  Request request{grid_, execution_, parts[0].chunk, boundsOf(parts), mayBeRepeated_, nullptr};
  if (parts.size() == 1 && reinterpret_cast<uintptr_t>(parts[0].destination) % bytesOf(grid_.dtype) == 0) {
    const auto dimensions = placeIn(request.wanted.start, request.wanted.size.data(), parts[0]).second;
    if (dimensions.size() == 1 && startsWithRun(dimensions) &&
        dimensions[0].size == grid_.bytesIn(request.wanted.size))
      request.destination = parts[0].destination;
  }
  const Decoded decoded = source_.encoding()->decode(request);
  if (decoded.elements.bytes() == request.destination) return;
  for (const Part& part : parts) {
    const auto [offset, dimensions] = placeIn(decoded.start, decoded.elements.shape, part);
    const bool hasRuns = startsWithRun(dimensions);
    copyRuns(part.destination, decoded.elements.bytes() + offset,
             hasRuns ? static_cast<size_t>(dimensions[0].size) : 1, std::span(dimensions).subspan(hasRuns));
  }
}

}  // namespace kindling
