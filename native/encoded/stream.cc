// One deflate stream, as in a zip archive or a .gz file. It can only be read forwards, so the inflater's
// state is saved now and then on the way, and a later read starts from the nearest of those.
#include <chrono>
#include <mutex>

#include "encoded/cache.h"
#include "encoded/decode.h"
#include "encoded/inflater.h"

namespace kindling {
namespace {

constexpr int64_t kChunkBytes[] = {1 << 20};
constexpr int64_t kInputBytes = 1 << 18;
// A checkpoint takes 85 KB.
constexpr int64_t kFewestChunksPerCheckpoint = 32;
constexpr int64_t kMostCheckpoints = 512;

Inflater::Input inputFrom(const Execution& execution, const View& packed) {
  return [&, window = std::optional<View>()](int64_t position) mutable {
    execution.stop.check();
    const Cell cell{{position}, {std::min(kInputBytes, packed.count() - position)}};
    window = decoded({execution.stop}, partOf(packed, cell), false);
    return Bytes(window->bytes(), static_cast<size_t>(window->count()));
  };
}

class Stream : public Encoding {
 public:
  // `checksum` is the CRC-32 of a stream with no wrapper, or -1. A prefix may have more bytes after it.
  Stream(Wholes shape, View packed, Inflater::Wrapper wrapper, int64_t checksum, bool isPrefix,
         std::string name)
      : Encoding({DType::UInt8, shape, kChunkBytes}),
        packed_(std::move(packed)),
        wrapper_(wrapper),
        checksum_(checksum),
        isPrefix_(isPrefix),
        name_(std::move(name)),
        spacing_(std::max(kFewestChunksPerCheckpoint, grid.chunksAlong(0) / kMostCheckpoints)) {}

  Decoded decode(const Request& request) const override {
    const Cell cell = grid.cellOf(request.chunk);
    const bool isUsedUp = !request.mayBeRepeated && request.wanted.size[0] == cell.size[0];
    return {
        View::over(chunk(request.execution, request.chunk, !isUsedUp), DType::UInt8, {cell.size.data(), 1}),
        cell.start};
  }

 private:
  std::shared_ptr<const Buffer> chunk(const Execution& execution, int64_t number, bool keeps) const {
    std::unique_lock lock(mutex_, std::defer_lock);
    do {
      execution.stop.check();
      if (auto found = cache::find(this, number)) return found;
    } while (!lock.try_lock_for(std::chrono::milliseconds(20)));
    if (auto found = cache::find(this, number)) return found;
    if (number >= firstDamaged_) throw Error(Fault::File, damage_);

    // A failure or a Stop may leave it in the middle of a chunk, so it is put back only afterwards.
    std::unique_ptr<Inflater> inflater = std::move(inflater_);
    const int64_t checkpoint = std::min(number / spacing_, std::ssize(checkpoints_));
    if (!inflater || next_ > number || next_ < checkpoint * spacing_) {
      inflater = checkpoint == 0
                     ? std::make_unique<Inflater>(wrapper_)
                     : std::make_unique<Inflater>(checkpoints_[static_cast<size_t>(checkpoint - 1)]);
      next_ = checkpoint * spacing_;
    }
    std::shared_ptr<const Buffer> bytes;
    while (next_ <= number) {
      bytes = inflateNext(execution, *inflater);
      // Other threads may be waiting for those that are passed on the way.
      if (next_ == number ? keeps : number - next_ < kFewestChunksPerCheckpoint)
        cache::keep(this, next_, bytes);
      if (++next_ == (std::ssize(checkpoints_) + 1) * spacing_) checkpoints_.push_back(*inflater);
    }
    if (next_ < grid.chunksAlong(0)) inflater_ = std::move(inflater);
    return bytes;
  }

  std::shared_ptr<const Buffer> inflateNext(const Execution& execution, Inflater& inflater) const {
    const Inflater::Input input = inputFrom(execution, packed_);
    auto bytes = std::make_shared<Buffer>(static_cast<size_t>(grid.cellOf(next_).size[0]), Contents::Any);
    try {
      if (inflater.fill({bytes->data(), bytes->bytes()}, input) < bytes->bytes()) refuseSize("fewer");
      if (next_ + 1 == grid.chunksAlong(0) && !isPrefix_) {
        // A gzip file states no size, so it may go on. Its checksum comes last.
        const Scratch<std::byte> rest(1 << 16);
        while (inflater.fill({rest.data(), 1 << 16}, input) > 0) {
          if (wrapper_ != Inflater::Wrapper::Gzip) refuseSize("more");
        }
        require(checksum_ < 0 || inflater.crc32() == checksum_, "its checksum is wrong");
      }
    } catch (const Error& error) {
      if (error.fault != Fault::Range) throw;
      packed_.checkIntact();
      // What comes before a cut is sound. Any other fault may lie anywhere before the place where it shows.
      firstDamaged_ = error.what() == std::string(Inflater::kCutShort) ? next_ : 0;
      if (firstDamaged_ == 0) cache::forget(this);
      throw Error(Fault::File, damage_ = name_ + " is damaged: " + error.what());
    }
    packed_.checkIntact();
    return bytes;
  }

  [[noreturn]] void refuseSize(const std::string& how) const {
    throw Error(Fault::Range, "it inflates to " + how + " than the " + std::to_string(grid.shape[0]) +
                                  " bytes that it claims");
  }

  const View packed_;
  const Inflater::Wrapper wrapper_;
  const int64_t checksum_;
  const bool isPrefix_;
  const std::string name_;
  const int64_t spacing_;

  mutable std::timed_mutex mutex_;
  mutable std::unique_ptr<Inflater> inflater_;
  // The chunk that the inflater gives next.
  mutable int64_t next_ = 0;
  // The first is `spacing_` chunks from the start.
  mutable std::vector<Inflater> checkpoints_;
  mutable std::string damage_;
  mutable int64_t firstDamaged_ = INT64_MAX;
};

Inflater::Wrapper wrapperOf(const View& packed, int64_t wrapper) {
  require(packed.rank == 1 && packed.isContiguous() && wrapper >= 0 && wrapper <= 2,
          "expected a run of deflated bytes");
  return static_cast<Inflater::Wrapper>(wrapper);
}

// Replies with the number of bytes that a stream inflates to.
void measureStream(Call& call, Stored<In<uint8_t>> packed, int64_t wrapper) {
  Inflater inflater(wrapperOf(packed, wrapper));
  const Inflater::Input input = inputFrom(call.execution, packed);
  const Scratch<std::byte> room(kInputBytes);
  size_t size = 0;
  while (const size_t filled = inflater.fill({room.data(), kInputBytes}, input)) size += filled;
  call.reply(0, static_cast<double>(size));
}

void encodeStream(Call& call, int64_t target, Wholes shape, Stored<In<uint8_t>> packed, int64_t wrapper,
                  int64_t checksum, bool isPrefix, In<uint8_t> name) {
  install(call, target,
          std::make_shared<Stream>(shape, kept(packed), wrapperOf(packed, wrapper), checksum, isPrefix,
                                   textOf(name)));
}

const Constants wrappers{{"wrapper.deflate", 0}, {"wrapper.zlib", 1}, {"wrapper.gzip", 2}};
const Entry measureEntry("measureStream", "packed wrapper", Device::Cpu, measureStream);
const Entry entry("encodeStream", "target shape packed wrapper checksum isPrefix name", Device::Cpu,
                  encodeStream);

}  // namespace
}  // namespace kindling
