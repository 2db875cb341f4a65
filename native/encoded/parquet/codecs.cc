// The compressors that only Parquet uses in these framings.
#include <lz4.h>
#include <snappy-c.h>

#include <climits>

#include "encoded/parquet/cursor.h"

namespace kindling::parquet {
namespace {

const char* lettersOf(Bytes bytes) { return reinterpret_cast<const char*>(bytes.data()); }

const Codec snappyCodec("snappy", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  size_t filled = room.size();
  const snappy_status status =
      snappy_uncompress(lettersOf(packed), packed.size(), reinterpret_cast<char*>(room.data()), &filled);
  require(status == SNAPPY_OK, "it is not valid Snappy data");
  return room.first(filled);
});

// Negative if it fails.
int64_t unpackBlock(Bytes packed, std::span<std::byte> room) {
  if (packed.size() > INT_MAX || room.size() > INT_MAX) return -1;
  return LZ4_decompress_safe(lettersOf(packed), reinterpret_cast<char*>(room.data()),
                             static_cast<int>(packed.size()), static_cast<int>(room.size()));
}

Bytes unpackRaw(Bytes packed, std::span<std::byte> room, Wholes) {
  const int64_t filled = unpackBlock(packed, room);
  require(filled >= 0, "it is not valid LZ4 data");
  return room.first(static_cast<size_t>(filled));
}

// Each frame gives its unpacked size, and then blocks that each follow their packed size.
bool unpackFrames(Cursor cursor, std::span<std::byte> room) {
  const auto nextSize = [&] {
    return cursor.rest.size() < 4 ? SIZE_MAX : __builtin_bswap32(load<uint32_t>(cursor.take(4).data()));
  };
  while (!cursor.rest.empty()) {
    size_t left = nextSize();
    if (left > room.size()) return false;
    while (left > 0) {
      const size_t length = nextSize();
      const int64_t filled =
          length > cursor.rest.size() ? -1 : unpackBlock(cursor.take(length), room.first(left));
      if (filled < 0) return false;
      left -= static_cast<size_t>(filled);
      room = room.subspan(static_cast<size_t>(filled));
    }
  }
  return room.empty();
}

const Codec rawCodec("lz4Raw", unpackRaw);
// Some writers give this codec's number to a bare block.
const Codec hadoopCodec("lz4Hadoop", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  return unpackFrames({packed}, room) ? room : unpackRaw(packed, room, {});
});

}  // namespace
}  // namespace kindling::parquet
