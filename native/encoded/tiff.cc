// The codecs of TIFF's strips and tiles. They are written here because libtiff decodes only through a handle
// on a whole file, which one thread must own.
#include <array>
#include <cstring>

#include "encoded/codec.h"

namespace kindling {
namespace {

constexpr int64_t kLargestChunk = int64_t{1} << 32;

size_t sizeAt(Wholes parameters, size_t place, int64_t most = kLargestChunk) {
  return static_cast<size_t>(parameterAt(parameters, place, 1, most));
}

// Reads numbers of up to 32 bits, each byte from its highest bit or from its lowest.
template <bool kHighBitsFirst>
class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {}

  size_t bitsLeft() const { return 8 * bytes_.size() - position_; }

  // There must be that many left.
  uint32_t take(size_t bits) {
    const size_t first = position_ / 8, passed = position_ % 8;
    position_ += bits;
    uint64_t word = 0;
    if (first + 8 <= bytes_.size()) [[likely]] {
      std::memcpy(&word, bytes_.data() + first, 8);
    } else {
      std::memcpy(&word, bytes_.data() + first, bytes_.size() - first);
    }
    return static_cast<uint32_t>(kHighBitsFirst ? __builtin_bswap64(word) << passed >> (64 - bits)
                                                : word >> passed & ((uint64_t{1} << bits) - 1));
  }

 private:
  Bytes bytes_;
  size_t position_ = 0;
};

// Before TIFF 6, codes were packed from the lowest bit, and grew wider one code later.
template <bool kIsModern>
Bytes expandLzw(Bytes packed, std::span<std::byte> room) {
  constexpr uint32_t kClear = 256, kEnd = 257, kFirstFree = 258, kCodes = 4096;
  // A short string is copied with this many bytes, whatever its length.
  constexpr size_t kShort = 16;
  static constexpr auto kLiterals = [] {
    std::array<std::byte, kClear + kShort> literals{};
    for (size_t code = 0; code < kClear; ++code) literals[code] = static_cast<std::byte>(code);
    return literals;
  }();
  // Any other string is found where it was first written.
  struct String {
    const std::byte* start;
    size_t length;
  };
  std::array<String, kCodes> strings;
  for (size_t code = 0; code < kClear; ++code) strings[code] = {&kLiterals[code], 1};

  BitReader<kIsModern> codes(packed);
  size_t filled = 0, width = 9, previous = 0;
  uint32_t free = kFirstFree;
  while (codes.bitsLeft() >= width) {
    const uint32_t code = codes.take(width);
    // Some writers give the end's code the wrong width.
    if (code == kEnd || (filled == room.size() && codes.bitsLeft() < 16)) break;
    if (code == kClear) {
      width = 9;
      previous = 0;
      free = kFirstFree;
      continue;
    }
    std::byte* const target = room.data() + filled;
    if (previous > 0 && free < kCodes) {
      strings[free++] = {target - previous, previous + 1};
      if (free + kIsModern == 1u << width && width < 12) ++width;
    }
    require(code < free, "it is not valid LZW data");
    const auto [start, length] = strings[code];
    require(length <= room.size() - filled, kTooLong);
    if (length <= kShort && kShort <= room.size() - filled) {
      std::memmove(target, start, kShort);
    } else {
      std::memcpy(target, start, length - 1);
    }
    // The newest string ends with the first byte that was written just now.
    target[length - 1] = start[length - 1];
    filled += length;
    previous = length;
  }
  return room.first(filled);
}

// The parameter is the most bytes that it may give.
const Codec lzwCodec("lzw", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  room = room.first(std::min(room.size(), sizeAt(parameters, 0)));
  const bool isOld = packed.size() >= 2 && packed[0] == std::byte{0} && (static_cast<int>(packed[1]) & 1);
  return isOld ? expandLzw<false>(packed, room) : expandLzw<true>(packed, room);
});

const Codec packBitsCodec("packBits", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  size_t filled = 0;
  // A lone last byte is padding.
  while (packed.size() > 1) {
    const int header = static_cast<int8_t>(packed[0]);
    const size_t length = header == -128 ? 0 : static_cast<size_t>(std::abs(header)) + 1;
    const size_t taken = header >= 0 ? length : std::min<size_t>(length, 1);
    require(taken < packed.size(), "it is cut short");
    require(length <= room.size() - filled, kTooLong);
    if (header >= 0) {
      std::copy_n(packed.data() + 1, length, room.data() + filled);
    } else {
      std::fill_n(room.data() + filled, length, packed[1]);
    }
    filled += length;
    packed = packed.subspan(1 + taken);
  }
  return room.first(filled);
});

// Each byte was stored from its lowest bit.
const Codec reverseBitsCodec("reverseBits", [](Bytes packed, std::span<std::byte> room, Wholes) -> Bytes {
  require(packed.size() <= room.size(), kTooLong);
  std::ranges::transform(packed, room.data(), [](std::byte bits) {
    bits = bits >> 4 | bits << 4;
    bits = (bits & std::byte{0xcc}) >> 2 | (bits & std::byte{0x33}) << 2;
    return (bits & std::byte{0xaa}) >> 1 | (bits & std::byte{0x55}) << 1;
  });
  return room.first(packed.size());
});

// Calls `decodeRow(source, target)` for each whole row.
template <class DecodeRow>
Bytes eachRow(Bytes packed, size_t packedRow, std::span<std::byte> room, size_t row, DecodeRow decodeRow) {
  const size_t rows = packed.size() / packedRow;
  require(rows <= room.size() / row, kTooLong);
  for (size_t index = 0; index < rows; ++index)
    decodeRow(packed.subspan(index * packedRow, packedRow), room.data() + index * row);
  return room.first(rows * row);
}

// Calls `body` with an unsigned integer of this many bytes.
template <class Body>
Bytes withWord(size_t width, Body body) {
  if (width == 1) return body(uint8_t{});
  if (width == 2) return body(uint16_t{});
  if (width == 4) return body(uint32_t{});
  require(width == 8, "its samples have no type");
  return body(uint64_t{});
}

// Unsigned samples with no gaps between them, in rows that each start on a byte. The parameters are the bytes
// of a decoded sample, the samples in a row, and the bits of a stored one.
const Codec widenCodec("widen", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const size_t count = sizeAt(parameters, 1), bits = sizeAt(parameters, 2, 32);
  return withWord(sizeAt(parameters, 0), [&]<class Word>(Word) {
    return eachRow(packed, (count * bits + 7) / 8, room, count * sizeof(Word), [=](Bytes row, std::byte* to) {
      BitReader<true> samples(row);
      for (size_t index = 0; index < count; ++index) {
        const auto sample = static_cast<Word>(samples.take(bits));
        std::memcpy(to + index * sizeof sample, &sample, sizeof sample);
      }
    });
  });
});

// Each number was stored less the one that is `distance` before it.
template <class Word>
void accumulate(Bytes differences, std::byte* sums, size_t distance) {
  const size_t step = distance * sizeof(Word);
  for (size_t first = 0; first < std::min(step, differences.size()); first += sizeof(Word)) {
    Word sum = 0, difference;
    for (size_t place = first; place < differences.size(); place += step) {
      std::memcpy(&difference, differences.data() + place, sizeof difference);
      sum = static_cast<Word>(sum + difference);
      std::memcpy(sums + place, &sum, sizeof sum);
    }
  }
}

// Both predictors take the bytes of a sample, the samples in a row, and the distance between neighbours.
const Codec horizontalCodec("horizontalPredictor",
                            [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
                              const size_t count = sizeAt(parameters, 1), distance = sizeAt(parameters, 2);
                              return withWord(sizeAt(parameters, 0), [&]<class Word>(Word) {
                                return eachRow(
                                    packed, count * sizeof(Word), room, count * sizeof(Word),
                                    [=](Bytes row, std::byte* to) { accumulate<Word>(row, to, distance); });
                              });
                            });

// A row has every sample's highest byte, then every second highest, and so on, all as differences.
const Codec floatCodec("floatPredictor",
                       [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
                         const size_t count = sizeAt(parameters, 1), distance = sizeAt(parameters, 2);
                         return withWord(sizeAt(parameters, 0), [&]<class Word>(Word) {
                           const size_t bytes = count * sizeof(Word);
                           std::vector<std::byte> sums(std::min(bytes, packed.size()));
                           return eachRow(
                               packed, bytes, room, bytes, [&](Bytes row, std::byte* __restrict to) {
                                 accumulate<uint8_t>(row, sums.data(), distance);
                                 const std::byte* __restrict planes = sums.data();
                                 for (size_t index = 0, samples = count; index < samples; ++index) {
                                   for (size_t place = 0; place < sizeof(Word); ++place)
                                     to[index * sizeof(Word) + place] =
                                         planes[(sizeof(Word) - 1 - place) * samples + index];
                                 }
                               });
                         });
                       });

// At an image's lower edge, the rows past its end may be left out. They are never read, and so are not set.
// The parameter is the bytes of the others.
const Codec padCodec("padRows", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const size_t needed = sizeAt(parameters, 0);
  require(packed.size() >= needed, "it holds fewer bytes than its shape needs");
  require(packed.size() <= room.size(), kTooLong);
  std::ranges::copy(packed, room.data());
  return room;
});

}  // namespace
}  // namespace kindling
