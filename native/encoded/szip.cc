// HDF5's szip filter. libaec's own szip interface does not notice a stream that ends early, so this calls its
// decoder.
#include <libaec.h>

#include <cstring>

#include "encoded/hdf5_filters.h"

namespace kindling {
namespace {

constexpr int64_t kBigEndian = 16, kNearestNeighbour = 32;

// The parameters are the filter's own: its options, a block's pixels, a pixel's bits, and a line's pixels.
// Each line is padded to whole blocks. Pixels of 32 and 64 bits are shuffled, and then coded as bytes.
const Codec szipCodec("szip", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  static const Codec::Decode shuffle = codecNamed("codec.shuffle");
  const int64_t options = parameterAt(parameters, 0, 0, UINT32_MAX),
                perBlock = parameterAt(parameters, 1, 2, 32), bits = parameterAt(parameters, 2, 1, 64),
                perLine = parameterAt(parameters, 3, 1, 4096);
  const bool isShuffled = bits == 32 || bits == 64;
  require(perBlock % 2 == 0 && perLine * 2 > perBlock && (isShuffled || bits < 32),
          "its szip settings are not valid");
  const size_t total = littleEndianIn(takeBytes(packed, 4));
  require(total <= room.size(), kTooLong);

  aec_stream stream{};
  stream.bits_per_sample = static_cast<unsigned>(isShuffled ? 8 : bits);
  stream.block_size = static_cast<unsigned>(perBlock);
  stream.rsi = static_cast<unsigned>((perLine + perBlock - 1) / perBlock);
  stream.flags = AEC_NOT_ENFORCE | (options & kBigEndian ? AEC_DATA_MSB : 0) |
                 (options & kNearestNeighbour ? AEC_DATA_PREPROCESS : 0);
  const size_t width = stream.bits_per_sample > 16 ? 4 : stream.bits_per_sample > 8 ? 2 : 1;
  const size_t lineBytes = static_cast<size_t>(perLine) * width,
               paddedBytes = stream.rsi * stream.block_size * width;
  const size_t length = total / lineBytes * paddedBytes + total % lineBytes;
  const auto lines = std::make_unique_for_overwrite<std::byte[]>(length);
  stream.next_in = reinterpret_cast<const unsigned char*>(packed.data());
  stream.avail_in = packed.size();
  stream.next_out = reinterpret_cast<unsigned char*>(lines.get());
  stream.avail_out = length;
  require(aec_buffer_decode(&stream) == AEC_OK && stream.total_out == length, "it is not valid szip data");

  std::byte* target = isShuffled ? lines.get() : room.data();
  for (size_t done = 0, from = 0; done < total; done += lineBytes, from += paddedBytes)
    std::memmove(target + done, lines.get() + from, std::min(lineBytes, total - done));
  const std::array pixelBytes{bits / 8};
  return isShuffled ? shuffle({target, total}, room, pixelBytes) : room.first(total);
});

}  // namespace
}  // namespace kindling
