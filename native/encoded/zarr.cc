// Finds a Zarr array's chunks by their keys, and within shards. A shard is a file of chunks with an index,
// which has a position and a length for each. Shards may lie within shards.
#include <set>

#include "encoded/checksums.h"
#include "encoded/chunks.h"
#include "encoded/decode.h"
#include "encoded/swap.h"
#include "encoded/zarr_files.h"

namespace kindling::zarr {
namespace {

constexpr int64_t kMostInShard = int64_t{1} << 24;
constexpr size_t kMostRemembered = 1 << 14;

struct Sharding {
  bool isIndexFirst, hasChecksum, isBigEndian;
  // Along each dimension: how many parts a shard has, and how far apart those are in its index.
  Extents counts, strides;
  int64_t parts = 1;
};

struct Range {
  int64_t position, length;
};

struct Keys {
  std::string prefix, separator;
  // For each number of a key, the dimension that it counts along.
  std::vector<int64_t> order;
};

class Store : public ChunkStore {
 public:
  Store(std::unique_ptr<const Files> files, Keys keys, std::vector<Sharding> levels, std::string fillPattern)
      : files_(std::move(files)),
        keys_(std::move(keys)),
        levels_(std::move(levels)),
        fillPattern_(std::move(fillPattern)) {}

  std::optional<PackedChunk> find(const Grid& grid, int64_t chunk) const override {
    const auto [key, parts] = locate(grid, chunk);
    // A filter may store wider elements than it gives.
    const int64_t mostBytes = 16 * grid.bytesIn(grid.chunk) + (1 << 20);
    const std::shared_ptr<const File> file = files_->open(key, levels_.empty() ? mostBytes : INT64_MAX);
    if (!file) return unwritten(grid);
    std::optional<Range> range = Range{0, file->size()};
    for (size_t level = levels_.size(); range && level-- > 0;)
      range = partOfShard(*file, key, level, *range, parts[level]);
    if (!range) return unwritten(grid);
    require(range->length <= mostBytes, kFarTooLong);
    return PackedChunk{file->bytes(range->position, range->length)};
  }

  std::string nameOf(const Grid& grid, int64_t chunk) const override {
    const auto [key, parts] = locate(grid, chunk);
    if (parts.empty()) return "chunk \"" + key.text + "\"";
    return "chunk " + std::to_string(parts.back()) + " in the shard \"" + key.text + "\"";
  }

 private:
  // A chunk's file, and its place in the index of each level.
  std::pair<Key, std::vector<int64_t>> locate(const Grid& grid, int64_t chunk) const {
    Extents index = grid.indexOf(chunk);
    std::vector<int64_t> parts;
    for (const Sharding& level : levels_) {
      int64_t& part = parts.emplace_back();
      for (int dim = 0; dim < grid.rank; ++dim) {
        part += index[dim] % level.counts[dim] * level.strides[dim];
        index[dim] /= level.counts[dim];
      }
    }
    Key key{keys_.prefix, 0};
    for (const int64_t dim : keys_.order) {
      int64_t along = grid.chunksAlong(static_cast<int>(dim));
      for (const Sharding& level : levels_) along = divideUp(along, level.counts[dim]);
      key.number = key.number * along + index[dim];
      key.text.append(key.text.empty() ? "" : keys_.separator).append(std::to_string(index[dim]));
    }
    if (key.text.empty()) key.text.push_back('0');
    return {std::move(key), std::move(parts)};
  }

  std::optional<Range> partOfShard(const File& file, const Key& key, size_t level, Range shard,
                                   int64_t part) const {
    const Sharding& sharding = levels_[level];
    uint64_t entry[2];
    constexpr auto kEntryBytes = static_cast<int64_t>(sizeof entry);
    const int64_t indexBytes = sharding.parts * kEntryBytes + (sharding.hasChecksum ? 4 : 0);
    require(indexBytes <= shard.length, "the shard is too short for its index, and may be cut short");
    const int64_t start = shard.position + (sharding.isIndexFirst ? 0 : shard.length - indexBytes);
    if (sharding.hasChecksum) checkIndex(file, {start, indexBytes}, {key.number, level, start});
    std::memcpy(entry, decoded({}, file.bytes(start + part * kEntryBytes, kEntryBytes), false).bytes(),
                sizeof entry);
    if (sharding.isBigEndian) reverseEach(reinterpret_cast<std::byte*>(entry), 2, 8);
    const auto [position, length] = entry;
    if (position == UINT64_MAX && length == UINT64_MAX) return std::nullopt;
    const auto size = static_cast<uint64_t>(shard.length);
    require(position <= size && length <= size - position,
            "it lies outside the shard, which may be cut short");
    return Range{shard.position + static_cast<int64_t>(position), static_cast<int64_t>(length)};
  }

  using IndexId = std::tuple<int64_t, size_t, int64_t>;

  // A file that changes cannot be opened again, so once is enough.
  void checkIndex(const File& file, Range range, const IndexId& id) const {
    if (const std::lock_guard lock(mutex_); checked_.contains(id)) return;
    const View index = decoded({}, file.bytes(range.position, range.length), false);
    uint32_t stored;
    const Bytes entries(index.bytes(), static_cast<size_t>(range.length) - sizeof stored);
    std::memcpy(&stored, index.bytes() + entries.size(), sizeof stored);
    require(stored == crc32c(entries), "the checksum of the shard's index is wrong");
    const std::lock_guard lock(mutex_);
    if (checked_.size() >= kMostRemembered) checked_.clear();
    checked_.insert(id);
  }

  std::optional<PackedChunk> unwritten(const Grid& grid) const {
    if (fillPattern_.empty()) return std::nullopt;
    const int64_t shape[] = {grid.bytesIn(grid.chunk)};
    const View bytes = View::allocate(DType::UInt8, shape, nullptr);
    for (int64_t at = 0; at < shape[0]; at += std::ssize(fillPattern_))
      std::memcpy(bytes.bytes() + at, fillPattern_.data(), std::min(std::ssize(fillPattern_), shape[0] - at));
    return PackedChunk{bytes, UINT64_MAX};
  }

  const std::unique_ptr<const Files> files_;
  const Keys keys_;
  // The innermost first.
  const std::vector<Sharding> levels_;
  // For a fill value that takes several of the grid's elements, as a text or a record does.
  const std::string fillPattern_;

  mutable std::mutex mutex_;
  mutable std::set<IndexId> checked_;
};

// Each level has its three flags, and then a count and a stride for each dimension.
std::vector<Sharding> levelsIn(Wholes words, int rank) {
  std::vector<Sharding> levels;
  for (size_t place = 0; place < words.size();) {
    const auto next = [&](int64_t least, int64_t most) { return parameterAt(words, place++, least, most); };
    Sharding level{next(0, 1) == 1, next(0, 1) == 1, next(0, 1) == 1, {}, {}};
    int64_t last = 0;
    for (int dim = 0; dim < rank; ++dim) {
      level.parts *= level.counts[dim] = next(1, kMostInShard / level.parts);
      last += (level.counts[dim] - 1) * (level.strides[dim] = next(0, kMostInShard));
    }
    require(last < level.parts, "a shard's strides lead out of its index");
    levels.push_back(level);
  }
  return levels;
}

// `texts` each end in a zero. They are the array's name, its keys' prefix and separator, and for a folder its
// path and those that a link may lead into.
void encodeZarr(Call& call, int64_t target, Wholes shape, DType dtype, Wholes chunkShape, Wholes codecs,
                In<Any> fill, Wholes shards, Wholes keyOrder, In<uint8_t> texts, uint64_t loadedAt,
                Optional<Stored<In<uint8_t>>> archive, Optional<In<int64_t>> table) {
  std::vector<std::string> words(1);
  for (const char letter : textOf(texts))
    letter ? words.back().push_back(letter) : void(words.emplace_back());
  words.pop_back();
  require(archive ? table && words.size() == 3 : words.size() > 3, "expected an archive or a folder");
  Grid grid(dtype, shape, chunkShape);
  for (size_t place = 0; place < keyOrder.size(); ++place) parameterAt(keyOrder, place, 0, grid.rank - 1);
  std::vector<Sharding> levels = levelsIn(shards, grid.rank);
  auto files = archive ? filesInArchive(*archive, *table, !levels.empty())
                       : filesInFolder({words[3],
                                        {words.begin() + 4, words.end()},
                                        static_cast<int64_t>(loadedAt),
                                        words[0],
                                        codecs.empty()});
  const bool isPattern = fill.rank() > 0;
  auto store =
      std::make_unique<Store>(std::move(files), Keys{words[1], words[2], {keyOrder.begin(), keyOrder.end()}},
                              std::move(levels), isPattern ? textOf(In<uint8_t>(fill.view)) : "");
  install(call, target,
          encodeChunks({std::move(grid), codecs, isPattern ? nullptr : &fill.view, false, words[0]},
                       std::move(store)));
}

const Entry entry("encodeZarr",
                  "target shape dtype chunkShape codecs fill shards keyOrder texts loadedAt archive table",
                  Device::Cpu, encodeZarr);

}  // namespace
}  // namespace kindling::zarr
