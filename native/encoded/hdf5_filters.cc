// HDF5's checksum, and the compressors of h5py and hdf5plugin as those frame them. No packaged library has
// LZF or bitshuffle apart from HDF5 itself.
#include "encoded/hdf5_filters.h"

#include <isa-l/igzip_lib.h>
#include <lz4.h>

#include <cstring>

namespace kindling {
namespace {

constexpr const char* kWrongChecksum = "its checksum is wrong";
constexpr const char* kOverwritten = "its writer has put something else in its place; load the file again";

// A control byte under 32 starts that many literals and one more. Any other has a length in its top 3 bits,
// and the start of a distance in the rest.
const Codec lzfCodec("lzf", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  const std::byte *from = packed.data(), *const end = from + packed.size();
  std::byte *to = room.data(), *const limit = to + room.size();
  constexpr const char* kInvalid = "it is not valid LZF data";
  while (from < end) {
    const auto control = static_cast<ptrdiff_t>(*from++);
    if (control < 32) {
      const ptrdiff_t length = control + 1;
      if (end - from >= 32 && limit - to >= 32) {
        std::memcpy(to, from, 32);
      } else {
        require(length <= end - from, kInvalid);
        require(length <= limit - to, kTooLong);
        std::copy_n(from, length, to);
      }
      from += length, to += length;
      continue;
    }
    ptrdiff_t length = (control >> 5) + 2;
    require(end - from > (length == 9), kInvalid);
    if (length == 9) length += static_cast<ptrdiff_t>(*from++);
    const ptrdiff_t distance = ((control & 31) << 8) + static_cast<ptrdiff_t>(*from++) + 1;
    require(distance <= to - room.data(), kInvalid);
    require(length <= limit - to, kTooLong);
    if (distance >= 8 && limit - to >= length + 8) {
      for (ptrdiff_t done = 0; done < length; done += 8) std::memcpy(to + done, to + done - distance, 8);
    } else if (distance == 1) {
      std::fill_n(to, length, to[-1]);
    } else {
      for (ptrdiff_t done = 0; done < length; ++done) to[done] = to[done - distance];
    }
    to += length;
  }
  return room.first(static_cast<size_t>(to - room.data()));
});

// Over little-endian words. HDF5 takes them as big-endian, which only swaps the bytes of each sum.
uint32_t fletcher32(Bytes bytes) {
  // The weighted sum of this many words fits 32 bits.
  constexpr size_t kWords = 256;
  uint64_t low = 0, high = 0;
  // A multiple of 65535 stays 65535, unless it is zero.
  const auto folded = [](uint64_t sum) { return sum == 0 ? 0 : (sum - 1) % 65535 + 1; };
  while (bytes.size() >= 2) {
    const auto count = static_cast<uint16_t>(std::min(bytes.size() / 2, kWords));
    const std::byte* words = takeBytes(bytes, 2 * size_t{count}).data();
    uint32_t plain = 0, weighted = 0;
    uint16_t weight = count;
    for (size_t index = 0; index < count; ++index, --weight) {
      uint16_t word;
      std::memcpy(&word, words + 2 * index, 2);
      plain += word;
      weighted += uint32_t{word} * uint32_t{weight};
    }
    high = folded(high + count * low + weighted);
    low = folded(low + plain);
  }
  if (!bytes.empty()) high += low += static_cast<uint64_t>(bytes[0]);
  return static_cast<uint32_t>(folded(high) << 16 | folded(low));
}

const Codec fletcherCodec("fletcher32", [](Bytes packed, std::span<std::byte>, Wholes) -> Bytes {
  require(packed.size() >= 4, "it is cut short");
  const Bytes bytes = takeBytes(packed, packed.size() - 4);
  const uint32_t sum = fletcher32(bytes), swapped = (sum & 0x00ff00ff) << 8 | (sum >> 8 & 0x00ff00ff);
  // HDF5 before 1.6.3 wrote the other order.
  require(littleEndianIn(packed) == swapped || littleEndianIn(packed) == sum, kWrongChecksum);
  return bytes;
});

void unpackLz4(Bytes packed, std::span<std::byte> block) {
  require(packed.size() <= INT32_MAX && block.size() <= INT32_MAX &&
              LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()),
                                  reinterpret_cast<char*>(block.data()), static_cast<int>(packed.size()),
                                  static_cast<int>(block.size())) == std::ssize(block),
          "it is not valid LZ4 data");
}

// LZ4 and bitshuffle start with the size of the whole and of a block. Each block follows its packed size.
struct Blocks {
  Blocks(Bytes packed, std::span<std::byte> room)
      : rest(packed),
        totalBytes(bigEndianIn(takeBytes(rest, 8))),
        blockBytes(bigEndianIn(takeBytes(rest, 4))) {
    require(totalBytes <= room.size(), kTooLong);
  }
  Bytes next() { return takeBytes(rest, bigEndianIn(takeBytes(rest, 4))); }

  Bytes rest;
  const size_t totalBytes, blockBytes;
};

constexpr const char* kBytesFollow = "bytes follow its data";

const Codec lz4Codec("hdf5Lz4", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  Blocks blocks(packed, room);
  require(blocks.blockBytes > 0, "its blocks have no size");
  for (size_t done = 0; done < blocks.totalBytes; done += blocks.blockBytes) {
    const auto block = room.subspan(done, std::min(blocks.blockBytes, blocks.totalBytes - done));
    const Bytes stored = blocks.next();
    if (stored.size() == block.size())
      std::ranges::copy(stored, block.data());
    else
      unpackLz4(stored, block);
  }
  require(blocks.rest.empty(), kBytesFollow);
  return room.first(blocks.totalBytes);
});

// `rows` are 8 runs of `length` bytes. Run n has bit n of each of the target's bytes.
void gatherBits(uint8_t* __restrict target, const uint8_t* __restrict rows, size_t length) {
  const auto exchange = [](uint8_t& first, uint8_t& second, int shift, uint8_t mask) {
    const auto differing = static_cast<uint8_t>((first >> shift ^ second) & mask);
    second ^= differing;
    first ^= static_cast<uint8_t>(differing << shift);
  };
  for (size_t index = 0; index < length; ++index) {
    uint8_t square[8];
    for (size_t row = 0; row < 8; ++row) square[row] = rows[row * length + index];
    for (size_t row = 0; row < 4; ++row) exchange(square[row], square[row + 4], 4, 0x0f);
    for (size_t row = 0; row < 4; ++row)
      exchange(square[row + (row & 2)], square[row + (row & 2) + 2], 2, 0x33);
    for (size_t row = 0; row < 4; ++row) exchange(square[2 * row], square[2 * row + 1], 1, 0x55);
    for (size_t row = 0; row < 8; ++row) target[8 * index + row] = square[row];
  }
}

// The parameters are an element's size, a block's elements or 0 for the default, and the compressor: 0 for
// none, 2 for LZ4 and 3 for zstd. Blocks have a multiple of 8 elements, and what is left is stored as it is.
const Codec bitshuffleCodec(
    "bitshuffle", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
      static const Codec::Decode zstd = codecNamed("codec.zstd"), shuffle = codecNamed("codec.shuffle");
      const auto width = static_cast<size_t>(parameterAt(parameters, 0, 1, INT32_MAX));
      auto perBlock = static_cast<size_t>(parameterAt(parameters, 1, 0, UINT32_MAX));
      const int64_t compressor = parameterAt(parameters, 2, 0, 3);
      std::optional<Blocks> blocks;
      if (compressor != 0) perBlock = blocks.emplace(packed, room).blockBytes / width;
      if (perBlock == 0) perBlock = std::max<size_t>(8192 / width / 8 * 8, 128);
      const size_t total = blocks ? blocks->totalBytes : packed.size(),
                   shuffled = total / width / 8 * 8 * width;
      require(total <= room.size(), kTooLong);
      require(perBlock % 8 == 0 && total % width == 0, "its blocks are not whole elements");

      const size_t blockBytes = std::min(perBlock * width, shuffled);
      const auto spare = std::make_unique_for_overwrite<std::byte[]>(2 * blockBytes);
      for (size_t done = 0; done < shuffled; done += blockBytes) {
        const size_t bytes = std::min(blockBytes, shuffled - done), count = bytes / width;
        const std::span unpacked(spare.get(), bytes), planes(spare.get() + bytes, bytes);
        const Bytes bits = blocks ? unpacked : takeBytes(packed, bytes);
        if (compressor == 3)
          require(zstd(blocks->next(), unpacked, {}).size() == bytes, "a block is too short");
        else if (blocks)
          unpackLz4(blocks->next(), unpacked);
        auto* target = reinterpret_cast<uint8_t*>(width == 1 ? room.data() + done : planes.data());
        for (size_t place = 0; place < bytes; place += count)
          gatherBits(target + place, reinterpret_cast<const uint8_t*>(bits.data()) + place, count / 8);
        if (width > 1) shuffle(planes, room.subspan(done, bytes), parameters.first(1));
      }
      Bytes& rest = blocks ? blocks->rest : packed;
      std::ranges::copy(takeBytes(rest, total - shuffled), room.data() + shuffled);
      require(rest.empty(), kBytesFollow);
      return room.first(total);
    });

// A writer gives the place of a chunk that has moved to another, which may be shorter and sound in itself.
// These two insist that the stream ends where the chunk does, as the other compressors always do.
const Codec wholeZlibCodec("wholeZlib", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  static const Codec::Decode zlib = codecNamed("codec.zlib");
  const Bytes bytes = zlib(packed, room, {});
  const uint32_t sum = isal_adler32(1, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  require(packed.size() >= 4 && bigEndianIn(packed.last(4)) == sum, kOverwritten);
  return bytes;
});

const Codec wholeBloscCodec("wholeBlosc", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  static const Codec::Decode blosc = codecNamed("codec.blosc");
  require(packed.size() >= 16 && littleEndianIn(packed.subspan(12, 4)) == packed.size(), kOverwritten);
  return blosc(packed, room, {});
});

}  // namespace
}  // namespace kindling
