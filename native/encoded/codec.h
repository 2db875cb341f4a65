// A codec undoes one step of a chunk's packing: a compressor, a filter or a checksum.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "loops/constants.h"
#include "loops/entry.h"

namespace kindling {

using Bytes = std::span<const std::byte>;

// Defining a constant of this type adds a codec, which TypeScript knows by its name.
struct Codec {
  // Gives the decoded bytes, which lie at the start of `room` or within `packed`. For a chunk's last codec,
  // `room` has exactly the chunk's size. It trusts none of its arguments, and calls `require` or `fail` with
  // a cause such as "its checksum is wrong".
  using Decode = Bytes (*)(Bytes packed, std::span<std::byte> room, Wholes parameters);

  Codec(const char* name, Decode decode) {
    Constants::all().emplace_back(std::string("codec.") + name, std::ssize(all()));
    all().push_back(decode);
  }
  static std::vector<Decode>& all() {
    static std::vector<Decode> codecs;
    return codecs;
  }
};

inline constexpr const char* kTooLong = "it holds more bytes than its shape has room for";

inline int64_t parameterAt(Wholes parameters, size_t place, int64_t least, int64_t most) {
  require(place < parameters.size() && parameters[place] >= least && parameters[place] <= most,
          "its codec has a setting that is missing or out of range");
  return parameters[place];
}

}  // namespace kindling
