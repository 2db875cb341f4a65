// HDF5's n-bit and scale-offset filters, which keep only some bits of each number.
#include <bit>
#include <cmath>
#include <cstring>

#include "encoded/hdf5_filters.h"
#include "encoded/swap.h"

namespace kindling {
namespace {

// Codes of one length with no gaps between them, the most significant bit first.
class Codes {
 public:
  Codes(Bytes packed, size_t count, size_t bits) : packed_(packed), bits_(bits) {
    require((count * bits + 7) / 8 <= packed.size(), "it is cut short");
  }

  uint64_t next() { return bits_ > 32 ? longCode() : take(bits_); }

 private:
  uint64_t longCode() {
    const uint64_t high = take(bits_ - 32);
    return high << 32 | take(32);
  }

  uint64_t take(size_t bits) {
    const size_t start = position_ / 8, skipped = position_ % 8;
    uint64_t word = 0;
    if (start + 8 <= packed_.size())
      std::memcpy(&word, packed_.data() + start, 8);
    else
      word = littleEndianIn(packed_.subspan(start));
    position_ += bits;
    return __builtin_bswap64(word) << skipped >> 32 >> (32 - bits);
  }

  const Bytes packed_;
  const size_t bits_;
  size_t position_ = 0;
};

// Both filters' first parameters: how many numbers a chunk has, the size of one, and whether it is
// big-endian.
struct Numbers {
  Numbers(std::span<std::byte> room, Wholes parameters)
      : count(static_cast<size_t>(parameterAt(parameters, 0, 0, UINT32_MAX))),
        width(static_cast<size_t>(parameterAt(parameters, 1, 1, 8))),
        isBigEndian(parameterAt(parameters, 2, 0, 1) == 1),
        target(room.data()) {
    require(count * width <= room.size(), kTooLong);
  }

  // Stores the low bytes of what `next` gives.
  template <class Next>
  Bytes fill(Next next) const {
    const auto each = [&](auto bytes) {
      for (size_t index = 0; index < count; ++index) {
        const uint64_t number = next();
        std::memcpy(target + index * bytes, &number, bytes);
      }
    };
    if (width == 1)
      each(std::integral_constant<size_t, 1>());
    else if (width == 2)
      each(std::integral_constant<size_t, 2>());
    else if (width == 4)
      each(std::integral_constant<size_t, 4>());
    else if (width == 8)
      each(std::integral_constant<size_t, 8>());
    else
      each(width);
    return inOwnOrder();
  }

  Bytes inOwnOrder() const {
    if (isBigEndian) reverseEach(target, static_cast<int64_t>(count), static_cast<int64_t>(width));
    return {target, count * width};
  }

  const size_t count, width;
  const bool isBigEndian;
  std::byte* const target;
};

// The further parameters are how many bits are kept, and how many lie below them.
const Codec nbitCodec("nbit", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
  const Numbers numbers(room, parameters);
  const auto allBits = static_cast<int64_t>(8 * numbers.width), bits = parameterAt(parameters, 3, 1, allBits);
  const int64_t below = parameterAt(parameters, 4, 0, allBits - bits);
  Codes codes(packed, numbers.count, static_cast<size_t>(bits));
  return numbers.fill([&] { return codes.next() << below; });
});

// The further parameters are whether the numbers are floats, their decimal digits, whether the largest code
// stands for the fill value, and that value's low and high 32 bits.
const Codec scaleOffsetCodec(
    "scaleOffset", [](Bytes packed, std::span<std::byte> room, Wholes parameters) -> Bytes {
      const Numbers numbers(room, parameters);
      const bool isFloat = parameterAt(parameters, 3, 0, 1) == 1,
                 hasFill = parameterAt(parameters, 5, 0, 1) == 1;
      const int64_t digits = parameterAt(parameters, 4, INT32_MIN, INT32_MAX);
      const auto fill = static_cast<uint64_t>(parameterAt(parameters, 6, 0, UINT32_MAX)) |
                        static_cast<uint64_t>(parameterAt(parameters, 7, 0, UINT32_MAX)) << 32;
      const Bytes header = takeBytes(packed, 21);
      const size_t bits = littleEndianIn(header.first(4));
      const uint64_t least =
          littleEndianIn(header.subspan(5, std::min<size_t>(static_cast<size_t>(header[4]), 8)));
      require(bits <= 8 * numbers.width, "it keeps more bits than a number has");
      if (bits == 8 * numbers.width) {
        std::ranges::copy(takeBytes(packed, numbers.count * numbers.width), room.data());
        return numbers.inOwnOrder();
      }
      const auto fillWith = [&](auto numberOf) {
        Codes codes(packed, numbers.count, bits);
        const uint64_t marker = hasFill ? (uint64_t{1} << bits) - 1 : UINT64_MAX;
        return numbers.fill([&]() -> uint64_t {
          const uint64_t code = codes.next();
          return code == marker ? fill : numberOf(code);
        });
      };
      const auto fillFloats = [&]<class Float, class Word>(Float ten, Word offset) {
        const Float scale = std::pow(ten, static_cast<Float>(digits));
        return fillWith([=](uint64_t code) {
          return std::bit_cast<Word>(static_cast<Float>(static_cast<int64_t>(code)) / scale +
                                     std::bit_cast<Float>(offset));
        });
      };
      if (!isFloat) return fillWith([=](uint64_t code) { return code + least; });
      require(numbers.width == 4 || numbers.width == 8, "its floats have no known size");
      return numbers.width == 4 ? fillFloats(10.0f, static_cast<uint32_t>(least)) : fillFloats(10.0, least);
    });

}  // namespace
}  // namespace kindling
