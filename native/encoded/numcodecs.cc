// The filters and framings of Python's numcodecs, which Zarr uses.
#include <lz4.h>

#include "encoded/codec.h"
#include "loops/elementwise.h"

namespace kindling {
namespace {

// One LZ4 block, after its decoded size in four bytes.
const Codec lz4Codec("sizedLz4", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  constexpr const char* kInvalid = "it is not valid LZ4 data";
  int32_t size;
  require(packed.size() > sizeof size && packed.size() <= INT32_MAX, kInvalid);
  std::memcpy(&size, packed.data(), sizeof size);
  require(size >= 0 && size <= std::ssize(room), kTooLong);
  const Bytes block = packed.subspan(sizeof size);
  require(
      LZ4_decompress_safe(reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(room.data()),
                          static_cast<int>(block.size()), size) == size,
      kInvalid);
  return room.first(static_cast<size_t>(size));
});

DType typeAt(Wholes parameters, size_t place) {
  return static_cast<DType>(parameterAt(parameters, place, 0, kDTypeCount - 1));
}

// A float64, as its low and its high 32 bits.
double realAt(Wholes parameters, size_t place) {
  const auto half = [&](size_t at) {
    return static_cast<uint64_t>(parameterAt(parameters, at, 0, UINT32_MAX));
  };
  return std::bit_cast<double>(half(place) | half(place + 1) << 32);
}

int64_t countIn(Bytes packed, DType from, std::span<std::byte> room, DType to) {
  require(std::ssize(packed) % bytesOf(from) == 0, "it does not hold whole elements");
  const int64_t count = std::ssize(packed) / bytesOf(from);
  require(count * bytesOf(to) <= std::ssize(room), kTooLong);
  return count;
}

// Each element was stored as its difference from the one before. The parameter is their type.
const Codec deltaCodec("delta", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const DType dtype = typeAt(parameters, 0);
  const int64_t count = countIn(packed, dtype, room, dtype);
  using Summed =
      Types<uint8_t, uint16_t, uint32_t, uint64_t, int8_t, int16_t, int32_t, int64_t, float, double>;
  const bool isKnown = withType(Summed(), dtype, [&]<class T>(T sum) {
    for (int64_t index = 0; index < count; ++index) {
      T step;
      std::memcpy(&step, packed.data() + index * sizeof step, sizeof step);
      sum = index > 0 ? static_cast<T>(sum + step) : step;
      std::memcpy(room.data() + index * sizeof sum, &sum, sizeof sum);
    }
  });
  require(isKnown, "its type cannot be summed");
  return room.first(packed.size());
});

constexpr int64_t kBlockElements = 4096;

// Neither a codec's input nor its room need be aligned.
struct Blocks {
  alignas(64) std::byte stored[kBlockElements * kMaxElementBytes];
  alignas(64) std::byte scaled[kBlockElements * kMaxElementBytes];
  alignas(64) std::byte decoded[kBlockElements * kMaxElementBytes];
};

// The parameters are the stored type and the decoded one. A float type, a scale and an offset may follow, and
// then `stored / scale + offset` is worked out in that type.
const Codec convertCodec("convert", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const DType from = typeAt(parameters, 0), to = typeAt(parameters, 1);
  const int64_t count = countIn(packed, from, room, to);
  Blocks& blocks = threadSpace<Blocks>();
  for (int64_t start = 0; start < count; start += kBlockElements) {
    const int64_t shape[] = {std::min(kBlockElements, count - start)};
    std::memcpy(blocks.stored, packed.data() + start * bytesOf(from), shape[0] * bytesOf(from));
    View block = View::at(blocks.stored, from, shape);
    if (parameters.size() > 2) {
      const View scaled = View::at(blocks.scaled, typeAt(parameters, 2), shape);
      copyElements({}, scaled, block);
      withTypeOf(Floats(), scaled, [&]<class T>(T) {
        const auto scale = static_cast<T>(realAt(parameters, 3)),
                   offset = static_cast<T>(realAt(parameters, 5));
        for (T& value : std::span(scaled.array<T>(), shape[0])) value = value / scale + offset;
      });
      block = scaled;
    }
    copyElements({}, View::at(blocks.decoded, to, shape), block);
    std::memcpy(room.data() + start * bytesOf(to), blocks.decoded, shape[0] * bytesOf(to));
  }
  return room.first(static_cast<size_t>(count * bytesOf(to)));
});

// Eight bools to a byte, high bit first, after a byte that counts the unused bits.
const Codec bitsCodec("packedBools", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  require(packed.size() > 1 && packed[0] < std::byte{8}, "its bits are not validly packed");
  const size_t count = (packed.size() - 1) * 8 - static_cast<size_t>(packed[0]);
  require(count <= room.size(), kTooLong);
  for (size_t index = 0; index < count; ++index)
    room[index] = packed[1 + index / 8] >> (7 - index % 8) & std::byte{1};
  return room.first(count);
});

// For a chunk of texts, whose size no shape gives: its size in eight bytes, its bytes, and zeros.
const Codec framedCodec("framed", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  const uint64_t size = packed.size();
  require(size > 0, "it is empty");
  require(sizeof size + size <= room.size(), kTooLong);
  std::memcpy(room.data(), &size, sizeof size);
  std::fill(std::ranges::copy(packed, room.begin() + sizeof size).out, room.end(), std::byte{0});
  return room;
});

}  // namespace
}  // namespace kindling
