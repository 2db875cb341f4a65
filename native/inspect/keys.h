// Gives each floating value an unsigned key that sorts as it does.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace kindling {

// Both zeros have the middle key.
template <class Float, class Key>
struct Keys {
  static constexpr int kBits = sizeof(Key) * 8;
  static constexpr Key kMiddle = Key{1} << (kBits - 1);

  static Key of(double value) {
    const auto bits = std::bit_cast<Key>(static_cast<Float>(value));
    const Key negative = -(bits >> (kBits - 1));
    return kMiddle + (((bits & ~kMiddle) ^ negative) - negative);
  }
  // A key that lies beyond the finite values gives the last of them.
  static double valueOf(Key key) {
    const auto largest = std::bit_cast<Key>(std::numeric_limits<Float>::max());
    const double magnitude =
        std::bit_cast<Float>(std::min(key < kMiddle ? kMiddle - key : key - kMiddle, largest));
    return key < kMiddle ? -magnitude : magnitude;
  }
};
using NarrowKeys = Keys<float, uint32_t>;
using WideKeys = Keys<double, uint64_t>;

}  // namespace kindling
