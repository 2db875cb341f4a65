// A zipped store has an entry for each chunk, so not even an entry's header is read until it is wanted.
#include <isa-l/crc.h>

#include "encoded/cache.h"
#include "encoded/decode.h"
#include "encoded/inflater.h"
#include "encoded/zarr_files.h"

namespace kindling::zarr {
namespace {

// From PKWARE's zip format.
constexpr int64_t kHeaderBytes = 30;
constexpr int64_t kStored = 0, kDeflated = 8;

class Held : public File {
 public:
  explicit Held(View bytes) : bytes_(std::move(bytes)) {}
  int64_t size() const override { return bytes_.count(); }
  View bytes(int64_t position, int64_t length) const override {
    return partOf(bytes_, {{position}, {length}});
  }

 private:
  const View bytes_;
};

class Archive : public Files {
 public:
  Archive(const View& archive, const View& table, bool areShards)
      : archive_(kept(archive)), table_(kept(table)), areShards_(areShards) {
    require(archive.rank == 1 && archive.isContiguous() && table.rank == 2 && table.shape[1] == 6,
            "expected a run of bytes, and six numbers for each entry");
    rows_ = {reinterpret_cast<const Row*>(table_.array<const int64_t>()),
             static_cast<size_t>(table.shape[0])};
  }
  ~Archive() override { cache::forget(this); }

  std::shared_ptr<const File> open(const Key& key, int64_t mostBytes) const override {
    const auto found = std::ranges::lower_bound(rows_, key.number, {}, &Row::key);
    if (found == rows_.end() || found->key != key.number) return nullptr;
    const Row row = *found;
    require(row.method == kStored || row.method == kDeflated,
            "its entry is encrypted, or compressed by another method than deflate; unzip the store");
    require(row.size >= 0 && row.size <= mostBytes, kFarTooLong);
    if (row.method == kDeflated) return std::make_shared<Held>(inflated(row));
    // To check a shard would read all of it.
    if (areShards_) return std::make_shared<Held>(packedBytes(row));
    const View bytes = decoded({}, packedBytes(row), false);
    check(row, crc32_gzip_refl(0, bytes.array<const uint8_t>(), static_cast<uint64_t>(bytes.count())));
    return std::make_shared<Held>(bytes);
  }

 private:
  struct Row {
    int64_t key, headerPosition, packedSize, size, method, checksum;
  };

  static void check(const Row& row, uint32_t checksum) {
    require(row.checksum == checksum, "its entry's checksum is wrong");
  }

  View part(int64_t position, int64_t length) const {
    require(position >= 0 && length >= 0 && length <= archive_.count() - position,
            "it lies outside the file, which may be cut short");
    return partOf(archive_, {{position}, {length}});
  }

  View packedBytes(const Row& row) const {
    const View header = decoded({}, part(row.headerPosition, kHeaderBytes), false);
    require(std::memcmp(header.bytes(), "PK\3\4", 4) == 0, "its entry's header is damaged");
    uint16_t nameAndExtra[2];
    std::memcpy(nameAndExtra, header.bytes() + kHeaderBytes - sizeof nameAndExtra, sizeof nameAndExtra);
    return part(row.headerPosition + kHeaderBytes + nameAndExtra[0] + nameAndExtra[1], row.packedSize);
  }

  View inflated(const Row& row) const {
    const int64_t shape[] = {row.size};
    if (auto found = cache::find(this, row.key)) return View::over(found, DType::UInt8, shape);
    const View packed = decoded({}, packedBytes(row), false);
    const auto size = static_cast<size_t>(row.size);
    const auto buffer = std::make_shared<Buffer>(size, Contents::Any);
    Inflater inflater(Inflater::Wrapper::None);
    const Inflater::Input input = [&](int64_t position) {
      return Bytes(packed.bytes(), static_cast<size_t>(packed.count()))
          .subspan(static_cast<size_t>(position));
    };
    require(inflater.fill({buffer->data(), size}, input) == size && !inflater.hasMore(input),
            "its entry does not have the size that it claims");
    check(row, inflater.crc32());
    if (areShards_) cache::keep(this, row.key, buffer);
    return View::over(buffer, DType::UInt8, shape);
  }

  const View archive_, table_;
  const bool areShards_;
  std::span<const Row> rows_;
};

}  // namespace

std::unique_ptr<const Files> filesInArchive(const View& archive, const View& table, bool areShards) {
  return std::make_unique<Archive>(archive, table, areShards);
}

}  // namespace kindling::zarr
