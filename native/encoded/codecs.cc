// The codecs that several formats share.
#include <blosc.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cstring>

#include "encoded/codec.h"
#include "encoded/inflater.h"
#include "encoded/swap.h"

namespace kindling {
namespace {

template <Inflater::Wrapper kWrapper>
Bytes inflate(Bytes packed, std::span<std::byte> room, Wholes) {
  Inflater inflater(kWrapper);
  const Inflater::Input input = [&](int64_t position) {
    return packed.subspan(static_cast<size_t>(position));
  };
  const size_t filled = inflater.fill(room, input);
  require(!inflater.hasMore(input), kTooLong);
  return room.first(filled);
}

const Codec deflateCodec("deflate", inflate<Inflater::Wrapper::None>);
const Codec zlibCodec("zlib", inflate<Inflater::Wrapper::Zlib>);
const Codec gzipCodec("gzip", inflate<Inflater::Wrapper::Gzip>);

const Codec zstdCodec("zstd", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  static thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                       ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  const size_t filled =
      ZSTD_decompressDCtx(context.get(), room.data(), room.size(), packed.data(), packed.size());
  require(ZSTD_getErrorCode(filled) != ZSTD_error_dstSize_tooSmall, kTooLong);
  if (ZSTD_isError(filled)) throw Error(Fault::Range, std::string("zstd says: ") + ZSTD_getErrorName(filled));
  return room.first(filled);
});

const Codec bloscCodec("blosc", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  constexpr const char* kInvalid = "it is not valid Blosc data";
  require(packed.size() >= BLOSC_MIN_HEADER_LENGTH, kInvalid);
  size_t bytes, packedBytes, blockBytes;
  blosc_cbuffer_sizes(packed.data(), &bytes, &packedBytes, &blockBytes);
  require(packedBytes <= packed.size() && blosc_cbuffer_validate(packed.data(), packedBytes, &bytes) == 0,
          kInvalid);
  require(bytes <= room.size(), kTooLong);
  const int filled = blosc_decompress_ctx(packed.data(), room.data(), bytes, 1);
  require(filled >= 0, kInvalid);
  return room.first(static_cast<size_t>(filled));
});

template <class Width>
void interleave(std::byte* __restrict target, const std::byte* __restrict planes, size_t count, Width width) {
  for (size_t index = 0; index < count; ++index) {
    for (size_t place = 0; place < width; ++place)
      target[index * width + place] = planes[place * count + index];
  }
}

// Every element's first byte was stored, then every second, and so on. The parameter is an element's size.
const Codec shuffleCodec("shuffle", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const auto width = static_cast<size_t>(parameterAt(parameters, 0, 1, INT32_MAX));
  require(packed.size() <= room.size(), kTooLong);
  const size_t count = packed.size() / width;
  if (width == 2) {
    interleave(room.data(), packed.data(), count, std::integral_constant<size_t, 2>());
  } else if (width == 4) {
    interleave(room.data(), packed.data(), count, std::integral_constant<size_t, 4>());
  } else if (width == 8) {
    interleave(room.data(), packed.data(), count, std::integral_constant<size_t, 8>());
  } else {
    interleave(room.data(), packed.data(), count, width);
  }
  std::ranges::copy(packed.subspan(count * width), room.data() + count * width);
  return room.first(packed.size());
});

// The numbers are big-endian. The parameter is the size of one.
const Codec swapCodec("swap", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const int64_t width = parameterAt(parameters, 0, 1, 8);
  require(packed.size() <= room.size(), kTooLong);
  std::ranges::copy(packed, room.data());
  reverseEach(room.data(), std::ssize(packed) / width, width);
  return room.first(packed.size());
});

}  // namespace
}  // namespace kindling
