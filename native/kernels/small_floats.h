// The floating types narrower than float32. Both directions are free of branches, so that loops over them
// vectorise.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "storage/dtype.h"

namespace kindling {

inline constexpr uint32_t kFloatInfinity = 0x7f800000;
inline constexpr uint32_t kFloatSign = 0x80000000;

// Without infinities, the highest exponent holds ordinary numbers, but for one NaN, and what is too large
// becomes the largest number.
template <DType kType, class Word, int kMantissaBits, bool kHasInfinity>
struct SmallFloat {
  static constexpr DType kDType = kType;
  static constexpr int kBits = sizeof(Word) * 8;
  static constexpr int kShift = 23 - kMantissaBits;
  static constexpr uint32_t kBias = (1u << (kBits - 2 - kMantissaBits)) - 1;
  static constexpr uint32_t kRebias = (127 - kBias) << 23;
  static constexpr uint32_t kAllOnes = (1u << (kBits - 1)) - 1;
  static constexpr uint32_t kOverflow = kHasInfinity ? kAllOnes >> kMantissaBits << kMantissaBits : kAllOnes;
  static constexpr uint32_t kTooLarge = kHasInfinity ? kOverflow : kOverflow - 1;
  static constexpr uint32_t kNaN = kOverflow | 1u << (kMantissaBits - 1);
  // Adding this float32 puts a subnormal's bits, rounded, in the lowest places.
  static constexpr uint32_t kSubnormalMagic = kRebias + ((kShift + 1) << 23);

  Word word;

  float toFloat() const {
    const uint32_t magnitude = word & kAllOnes;
    const uint32_t subnormal = std::bit_cast<uint32_t>(std::bit_cast<float>(kSubnormalMagic + magnitude) -
                                                       std::bit_cast<float>(kSubnormalMagic));
    uint32_t bits = magnitude >> kMantissaBits == 0 ? subnormal : (magnitude << kShift) + kRebias;
    bits |= magnitude >= kOverflow ? kFloatInfinity : 0;
    return std::bit_cast<float>(bits | ((uint32_t{word} << (32 - kBits)) & kFloatSign));
  }

  // Rounds to the nearest, and to even on a tie.
  static SmallFloat fromFloat(float value) {
    const uint32_t bits = std::bit_cast<uint32_t>(value);
    const uint32_t magnitude = bits & ~kFloatSign;
    const uint32_t subnormal =
        std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude) + std::bit_cast<float>(kSubnormalMagic)) -
        kSubnormalMagic;
    const uint32_t normal =
        (magnitude - kRebias + (1u << (kShift - 1)) - 1 + (magnitude >> kShift & 1)) >> kShift;
    uint32_t result = magnitude < kRebias + (1u << 23) ? subnormal : std::min(normal, kTooLarge);
    result = magnitude > kFloatInfinity ? kNaN : result;
    return {static_cast<Word>(result | (bits & kFloatSign) >> (32 - kBits))};
  }
};

using Float16 = SmallFloat<DType::Float16, uint16_t, 10, true>;
using Float8E4M3 = SmallFloat<DType::Float8E4M3, uint8_t, 3, false>;
using Float8E5M2 = SmallFloat<DType::Float8E5M2, uint8_t, 2, true>;

// The upper half of a float32.
struct BFloat16 {
  static constexpr DType kDType = DType::BFloat16;

  uint16_t word;

  float toFloat() const { return std::bit_cast<float>(uint32_t{word} << 16); }

  static BFloat16 fromFloat(float value) {
    const uint32_t bits = std::bit_cast<uint32_t>(value);
    const uint32_t rounded = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    return {static_cast<uint16_t>((bits & ~kFloatSign) > kFloatInfinity ? 0x7fc0 : rounded)};
  }
};

}  // namespace kindling
