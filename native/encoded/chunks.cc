#include "encoded/chunks.h"

#include <condition_variable>
#include <cstring>
#include <set>

#include "encoded/cache.h"
#include "encoded/codec.h"
#include "encoded/decode.h"
#include "loops/elementwise.h"

namespace kindling {

std::string ChunkStore::nameOf(const Grid& grid, int64_t chunk) const {
  const Extents index = grid.indexOf(chunk);
  std::string name = "chunk [";
  for (int dim = 0; dim < grid.rank; ++dim)
    name.append(dim > 0 ? ", " : "").append(std::to_string(index[dim]));
  return name + "]";
}

namespace {

class Chunks : public Encoding {
 public:
  Chunks(ChunkLayout layout, std::unique_ptr<const ChunkStore> store)
      : Encoding(std::move(layout.grid)),
        store_(std::move(store)),
        isTrimmed_(layout.isTrimmed),
        name_(std::move(layout.name)) {
    for (Wholes words = layout.codecs; !words.empty();) {
      const auto number = parameterAt(words, 0, 0, std::ssize(Codec::all()) - 1);
      const auto count = static_cast<size_t>(parameterAt(words, 1, 0, std::ssize(words) - 2));
      const Wholes parameters = words.subspan(2, count);
      stages_.push_back({Codec::all()[static_cast<size_t>(number)], {parameters.begin(), parameters.end()}});
      words = words.subspan(2 + count);
    }
    require(stages_.size() <= 32, "there are more than 32 codecs");
    if (!layout.fill) return;
    fill_ = View::allocate(grid.dtype, {}, nullptr);
    copyElements({}, *fill_, *layout.fill);
  }

  Decoded decode(const Request& request) const override {
    Cell stored = grid.cellOf(request.chunk);
    const bool isUsedUp =
        !request.mayBeRepeated && grid.bytesIn(stored.size) == grid.bytesIn(request.wanted.size);
    if (!request.mayBeRepeated && !isUsedUp && request.reachesEndOfChunk())
      cache::retire(this, request.chunk);
    if (!isTrimmed_) stored.size = grid.chunk;
    const Wholes sizes(stored.size.data(), static_cast<size_t>(grid.rank));

    const Turn turn(*this, request);
    if (auto found = cache::find(this, request.chunk))
      return {View::over(found, grid.dtype, sizes), stored.start};
    try {
      const std::optional<PackedChunk> packed = store_->find(grid, request.chunk);
      if (!packed) return filled(request);
      if (stages_.empty() && packed->bytes.encoding()) return copied(request, stored, packed->bytes);
      if (isUsedUp) {
        Decoded result = request.allocate(stored);
        unpack(request.execution, *packed, result.elements);
        return result;
      }
      auto buffer = std::make_shared<Buffer>(static_cast<size_t>(grid.bytesIn(stored.size)), Contents::Any);
      Decoded result{View::over(buffer, grid.dtype, sizes), stored.start};
      unpack(request.execution, *packed, result.elements);
      cache::keep(this, request.chunk, std::move(buffer));
      return result;
    } catch (const Error& error) {
      if (error.fault != Fault::Range) throw;
      throw Error(Fault::File,
                  store_->nameOf(grid, request.chunk) + " of " + name_ + " is damaged: " + error.what());
    }
  }

 private:
  struct Stage {
    Codec::Decode decode;
    std::vector<int64_t> parameters;
  };

  // Lets one thread at a time work on a chunk, so that the next finds it in the cache.
  class Turn {
   public:
    Turn(const Chunks& owner, const Request& request) : owner_(owner), chunk_(request.chunk) {
      std::unique_lock lock(owner_.mutex_);
      while (!owner_.busy_.insert(chunk_).second) {
        request.execution.stop.check();
        owner_.freed_.wait_for(lock, std::chrono::milliseconds(20));
      }
    }
    ~Turn() {
      const std::lock_guard lock(owner_.mutex_);
      owner_.busy_.erase(chunk_);
      owner_.freed_.notify_all();
    }

   private:
    const Chunks& owner_;
    int64_t chunk_;
  };

  static void checkSize(size_t bytes, int64_t expected) {
    if (bytes == static_cast<size_t>(expected)) return;
    throw Error(Fault::Range, "it holds " + std::to_string(bytes) + " bytes, where its shape needs " +
                                  std::to_string(expected));
  }

  Decoded filled(const Request& request) const {
    require(fill_.has_value(), "it is missing");
    Decoded result = request.allocate(request.wanted);
    copyElements(request.execution, result.elements, *fill_);
    return result;
  }

  // A chunk that is not packed need not be read whole.
  Decoded copied(const Request& request, const Cell& stored, const View& bytes) const {
    checkSize(static_cast<size_t>(bytes.count()), grid.bytesIn(stored.size));
    Cell part = request.wanted;
    for (int dim = 0; dim < grid.rank; ++dim) part.start[dim] -= stored.start[dim];
    const View whole = bytes.reinterpreted(grid.dtype, {stored.size.data(), static_cast<size_t>(grid.rank)});
    Decoded result = request.allocate(request.wanted);
    decodeInto(request.execution, result.elements, partOf(whole, part), request.mayBeRepeated);
    return result;
  }

  void unpack(const Execution& execution, const PackedChunk& packed, const View& elements) const {
    const auto size = static_cast<size_t>(elements.count() * bytesOf(grid.dtype));
    const View input = decoded(execution, packed.bytes, false);
    Bytes bytes(input.bytes(), static_cast<size_t>(input.count()));
    std::vector<const Stage*> stages;
    for (size_t place = 0; place < stages_.size(); ++place) {
      if ((packed.skipped >> place & 1) == 0) stages.push_back(&stages_[place]);
    }
    // Between two codecs the bytes may be more than the chunk's, by a checksum or by what would not compress.
    const size_t between = std::max(size + size / 4, bytes.size()) + 4096;
    std::optional<Buffer> spares[2];
    for (const Stage* stage : stages) {
      std::span room(elements.bytes(), size);
      if (stage != stages.back()) {
        const bool isInFirst =
            spares[0] && bytes.data() >= spares[0]->data() && bytes.data() <= spares[0]->data() + between;
        std::optional<Buffer>& spare = spares[isInFirst];
        if (!spare) spare.emplace(between, Contents::Any);
        room = {spare->data(), between};
      }
      bytes = stage->decode(bytes, room, stage->parameters);
    }
    input.checkIntact();
    checkSize(bytes.size(), static_cast<int64_t>(size));
    if (bytes.data() != elements.bytes()) std::memmove(elements.bytes(), bytes.data(), size);
  }

  const std::unique_ptr<const ChunkStore> store_;
  const bool isTrimmed_;
  const std::string name_;
  std::vector<Stage> stages_;
  std::optional<View> fill_;

  mutable std::mutex mutex_;
  mutable std::condition_variable freed_;
  mutable std::set<int64_t> busy_;
};

// Chunks that lie in one run of bytes.
class Table : public ChunkStore {
 public:
  // A row of the table has a chunk's number, position, length and skipped codecs. Rows are in order.
  Table(const View& bytes, const View& table) : bytes_(kept(bytes)), table_(kept(table)) {
    require(bytes.rank == 1 && bytes.isContiguous() && table.rank == 2 && table.shape[1] == 4,
            "expected a run of bytes, and four numbers for each chunk");
    rows_ = {reinterpret_cast<const Row*>(table_.array<const double>()), static_cast<size_t>(table.shape[0])};
  }

  std::optional<PackedChunk> find(const Grid&, int64_t chunk) const override {
    const auto found = std::ranges::lower_bound(rows_, static_cast<double>(chunk), {}, &Row::chunk);
    if (found == rows_.end()) return std::nullopt;
    const Row row = *found;
    if (row.chunk != static_cast<double>(chunk)) return std::nullopt;
    require(row.position >= 0 && row.length >= 0 &&
                row.position + row.length <= static_cast<double>(bytes_.count()) && row.skipped >= 0 &&
                row.skipped <= UINT32_MAX,
            "it lies outside the file, which may be cut short");
    return PackedChunk{
        partOf(bytes_, {{static_cast<int64_t>(row.position)}, {static_cast<int64_t>(row.length)}}),
        static_cast<uint64_t>(row.skipped)};
  }

 private:
  struct Row {
    double chunk, position, length, skipped;
  };
  const View bytes_, table_;
  std::span<const Row> rows_;
};

void encodeTable(Call& call, int64_t target, Wholes shape, DType dtype, Wholes chunkShape,
                 Optional<In<int64_t>> firstRows, Wholes codecs, Optional<In<Any>> fill, bool isTrimmed,
                 Stored<In<uint8_t>> bytes, In<double> table, In<uint8_t> name) {
  std::vector<int64_t> rows;
  if (firstRows) rows.assign(firstRows->array(), firstRows->array() + firstRows->count());
  require(isTrimmed || rows.empty(), "uneven chunks must be trimmed");
  install(call, target,
          encodeChunks({{dtype, shape, chunkShape, std::move(rows)},
                        codecs,
                        fill ? &fill->view : nullptr,
                        isTrimmed,
                        textOf(name)},
                       std::make_unique<Table>(bytes, table)));
}

const Entry entry("encodeChunks",
                  "target shape dtype chunkShape firstRows codecs fill isTrimmed bytes table name",
                  Device::Cpu, encodeTable);

}  // namespace

std::shared_ptr<const Encoding> encodeChunks(ChunkLayout layout, std::unique_ptr<const ChunkStore> store) {
  return std::make_shared<Chunks>(std::move(layout), std::move(store));
}

}  // namespace kindling
