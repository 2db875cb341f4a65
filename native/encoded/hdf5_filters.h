// What the codecs of HDF5's filters share.
#pragma once

#include <algorithm>
#include <string_view>

#include "encoded/codec.h"

namespace kindling {

// Takes the first bytes off `packed`.
inline Bytes takeBytes(Bytes& packed, size_t count) {
  require(count <= packed.size(), "it is cut short");
  return std::exchange(packed, packed.subspan(count)).first(count);
}

inline uint64_t bigEndianIn(Bytes bytes) {
  uint64_t number = 0;
  for (const std::byte byte : bytes) number = number << 8 | static_cast<uint64_t>(byte);
  return number;
}

inline uint64_t littleEndianIn(Bytes bytes) {
  uint64_t number = 0;
  for (size_t place = bytes.size(); place-- > 0;) number = number << 8 | static_cast<uint64_t>(bytes[place]);
  return number;
}

// For a filter that uses another codec, such as "codec.zstd".
inline Codec::Decode codecNamed(std::string_view name) {
  const auto found = std::ranges::find(Constants::all(), name, &Constants::Named::first);
  return Codec::all().at(static_cast<size_t>(found->second));
}

}  // namespace kindling
