// Cuts a tensor into chunks and compresses those, for a writer of Zarr.
#include <blosc.h>
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "encoded/checksums.h"
#include "encoded/encoding.h"
#include "loops/elementwise.h"
#include "system/paths.h"

namespace kindling {
namespace {

using Room = std::span<std::byte>;
constexpr const char* kNoRoom = "a packed chunk has no room";

size_t packRaw(Bytes bytes, Room room, size_t) {
  require(bytes.size() <= room.size(), kNoRoom);
  std::ranges::copy(bytes, room.begin());
  return bytes.size();
}

size_t packChecked(Bytes bytes, Room room, size_t width) {
  const uint32_t checksum = crc32c(bytes);
  const size_t size = packRaw(bytes, room, width);
  return size + packRaw(std::as_bytes(std::span(&checksum, 1)), room.subspan(size), width);
}

size_t packZstd(Bytes bytes, Room room, size_t) {
  static thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                       ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  const size_t size = ZSTD_compress2(context.get(), room.data(), room.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size)) fail(ZSTD_getErrorName(size));
  return size;
}

size_t packBlosc(Bytes bytes, Room room, size_t width) {
  const int size = blosc_compress_ctx(5, BLOSC_SHUFFLE, width, bytes.size(), bytes.data(), room.data(),
                                      room.size(), "lz4", 0, 1);
  require(size > 0, kNoRoom);
  return static_cast<size_t>(size);
}

struct Deflater {
  isal_zstream stream;
  alignas(64) uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
};

size_t packGzip(Bytes bytes, Room room, size_t) {
  auto& [stream, tables] = threadSpace<Deflater>();
  isal_deflate_stateless_init(&stream);
  stream.level = 2;
  stream.level_buf = tables;
  stream.level_buf_size = sizeof tables;
  stream.gzip_flag = IGZIP_GZIP;
  stream.end_of_stream = 1;
  stream.next_in = reinterpret_cast<uint8_t*>(const_cast<std::byte*>(bytes.data()));
  stream.avail_in = static_cast<uint32_t>(bytes.size());
  stream.next_out = reinterpret_cast<uint8_t*>(room.data());
  stream.avail_out = static_cast<uint32_t>(room.size());
  require(isal_deflate_stateless(&stream) == COMP_OK, kNoRoom);
  return stream.total_out;
}

// app/formats/zarr/compressors.ts has their numbers, and writes their settings in the metadata.
constexpr std::array kPackers = {packRaw, packZstd, packBlosc, packGzip, packChecked};

// Each row of `output` gets a chunk's length in four bytes, and then the chunk, which zeros fill past the
// input's end. With `skipsZeros`, one that has nothing else gets a length of 0.
void packChunks(const Execution& execution, Out<uint8_t> output, In<Any> input, Wholes chunkShape,
                int64_t packer, bool skipsZeros) {
  const Grid grid(input->dtype, {input->shape, static_cast<size_t>(input.rank())}, chunkShape);
  int64_t count = 1;
  for (int dim = 0; dim < grid.rank; ++dim) count *= grid.chunksAlong(dim);
  const int64_t chunkBytes = grid.bytesIn(grid.chunk), rowBytes = output.size(1);
  require(output.rank() == 2 && output.size(0) == count && rowBytes - 4 > chunkBytes && rowBytes < INT32_MAX,
          "expected a row of under 2 GiB for each chunk");
  require(packer >= 0 && packer < std::ssize(kPackers), "there is no such compressor");
  const auto rows = reinterpret_cast<std::byte*>(output.array());
  parallelFor(execution, count, 4 * chunkBytes + 4096, [&](int64_t begin, int64_t end) {
    for (int64_t chunk = begin; chunk < end; ++chunk) {
      const Cell cell = grid.cellOf(chunk);
      View elements = partOf(input, cell);
      const bool isWhole = grid.bytesIn(cell.size) == chunkBytes;
      if (!isWhole || !elements.isContiguous()) {
        const View copy =
            View::allocate(grid.dtype, chunkShape, nullptr, isWhole ? Contents::Any : Contents::Zeros);
        copyElements({}, partOf(copy, {{}, cell.size}), elements);
        elements = copy;
      }
      const Bytes bytes(elements.bytes(), static_cast<size_t>(chunkBytes));
      const Room row(rows + chunk * rowBytes, static_cast<size_t>(rowBytes));
      uint32_t length = 0;
      if (!skipsZeros || bytes[0] != std::byte{0} ||
          std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) != 0) {
        length = static_cast<uint32_t>(kPackers[static_cast<size_t>(packer)](
            bytes, row.subspan(sizeof length), static_cast<size_t>(bytesOf(grid.dtype))));
      }
      std::memcpy(row.data(), &length, sizeof length);
    }
  });
}

// `paths` has a zero between the two.
void exchangePaths(const Execution&, Out<uint8_t> isDone, In<uint8_t> paths) {
  const std::string both = textOf(paths);
  const size_t cut = both.find('\0');
  require(isDone.count() == 1 && cut != both.npos, "expected two paths");
  *isDone.data() = system::exchangePaths(both.substr(0, cut), both.substr(cut + 1));
}

const Entry packEntry("packChunks", "output input chunkShape packer skipsZeros", Device::Cpu, packChunks);
const Entry exchangeEntry("exchangePaths", "isDone paths", Device::Cpu, exchangePaths);

}  // namespace
}  // namespace kindling
