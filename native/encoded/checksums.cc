// Codecs that check four little-endian bytes against the rest. The parameter is 1 if those come first.
#include "encoded/checksums.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <bit>

namespace kindling {
namespace {

const unsigned char* lettersOf(Bytes bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

uint32_t crc32(Bytes bytes) { return crc32_gzip_refl(0, lettersOf(bytes), bytes.size()); }

uint32_t adler32(Bytes bytes) { return isal_adler32(1, lettersOf(bytes), bytes.size()); }

// Bob Jenkins's hash of 2006, with no seed. The rotations are his.
uint32_t lookup3(Bytes bytes) {
  std::array<uint32_t, 3> state;
  state.fill(0xdeadbeef + static_cast<uint32_t>(bytes.size()));
  while (!bytes.empty()) {
    uint32_t words[3] = {};
    const size_t taken = std::min(bytes.size(), sizeof words);
    std::memcpy(words, bytes.data(), taken);
    bytes = bytes.subspan(taken);
    for (size_t place = 0; place < 3; ++place) state[place] += words[place];
    if (bytes.empty()) {
      for (size_t step = 2; const int turn : {14, 11, 25, 16, 4, 14, 24}) {
        const uint32_t last = state[(step + 2) % 3];
        uint32_t& word = state[step++ % 3];
        word = (word ^ last) - std::rotl(last, turn);
      }
    } else {
      for (size_t step = 0; const int turn : {4, 6, 8, 16, 19, 4}) {
        uint32_t& last = state[(step + 2) % 3];
        state[step % 3] = (state[step % 3] - last) ^ std::rotl(last, turn);
        last += state[++step % 3];
      }
    }
  }
  return state[2];
}

template <uint32_t (*kChecksum)(Bytes)>
Bytes checked(Bytes packed, std::span<std::byte>, Wholes parameters) {
  const bool isFirst = parameterAt(parameters, 0, 0, 1);
  uint32_t stored;
  require(packed.size() >= sizeof stored, "it is too short to have a checksum");
  const Bytes rest = packed.subspan(isFirst ? sizeof stored : 0, packed.size() - sizeof stored);
  std::memcpy(&stored, packed.data() + (isFirst ? 0 : rest.size()), sizeof stored);
  require(stored == kChecksum(rest), "its checksum is wrong");
  return rest;
}

const Codec crc32cCodec("crc32c", checked<crc32c>);
const Codec crc32Codec("crc32", checked<crc32>);
const Codec adler32Codec("adler32", checked<adler32>);
const Codec lookup3Codec("lookup3", checked<lookup3>);

}  // namespace

uint32_t crc32c(Bytes bytes) {
  uint32_t state = UINT32_MAX;
  // ISA-L counts in an int.
  for (size_t taken; !bytes.empty(); bytes = bytes.subspan(taken)) {
    taken = std::min(bytes.size(), size_t{1} << 30);
    state = crc32_iscsi(const_cast<unsigned char*>(lettersOf(bytes)), static_cast<int>(taken), state);
  }
  return ~state;
}

}  // namespace kindling
