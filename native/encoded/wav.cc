// Samples of 3, 5, 6 or 7 bytes, which fill the high bytes of an int32 or an int64.
#include "encoded/blocks.h"

namespace kindling {
namespace {

template <class Word, int kBytes>
BlockType widening(bool bigEndian) {
  return {kBytes, 1, [bigEndian](const uint8_t* samples, int64_t count, std::byte* elements) {
            const auto widen = [&](auto placeOf) {
              for (int64_t index = 0; index < count; ++index) {
                Word word = 0;
                for (int byte = 0; byte < kBytes; ++byte)
                  word |= Word{samples[index * kBytes + placeOf(byte)]} << 8 * (sizeof word - kBytes + byte);
                reinterpret_cast<Word*>(elements)[index] = word;
              }
            };
            if (bigEndian) return widen([](int byte) { return kBytes - 1 - byte; });
            widen([](int byte) { return byte; });
          }};
}

void encodeSamples(Call& call, int64_t target, Wholes shape, Stored<In<uint8_t>> packed, int64_t width,
                   bool bigEndian) {
  require(width == 3 || (width >= 5 && width <= 7), "expected samples of 3, 5, 6 or 7 bytes");
  const BlockType type = width == 3   ? widening<uint32_t, 3>(bigEndian)
                         : width == 5 ? widening<uint64_t, 5>(bigEndian)
                         : width == 6 ? widening<uint64_t, 6>(bigEndian)
                                      : widening<uint64_t, 7>(bigEndian);
  install(call, target, encodeBlocks(shape, width == 3 ? DType::Int32 : DType::Int64, packed, type));
}

const Entry entry("encodeSamples", "target shape packed width bigEndian", Device::Cpu, encodeSamples);

}  // namespace
}  // namespace kindling
