// The quantised types of ggml, as GGUF files hold them. A block is first unpacked to one signed byte for each
// element, and those are then scaled in runs, so that both steps are short loops that vectorise. The
// arithmetic is in ggml's order, and so gives its bits.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "kernels/small_floats.h"

namespace kindling::ggml {

using Block = const uint8_t* __restrict;
using Elements = float* __restrict;

struct Type {
  // Its number in a file.
  int64_t id;
  int64_t bytes;
  int64_t elements;
  void (*decode)(const uint8_t* blocks, int64_t count, float* elements);
};

template <int kBytes, int kElements, void (*kDecodeBlock)(Block, Elements)>
constexpr Type typeOf(int64_t id) {
  return {id, kBytes, kElements, [](const uint8_t* blocks, int64_t count, float* elements) {
            for (int64_t index = 0; index < count; ++index)
              kDecodeBlock(blocks + index * kBytes, elements + index * kElements);
          }};
}

// Those whose codes are evenly spaced, and those whose codes pick from a table.
std::span<const Type> linearTypes();
std::span<const Type> codebookTypes();

template <class Word>
Word wordAt(Block bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline float halfAt(Block bytes) { return Float16{wordAt<uint16_t>(bytes)}.toFloat(); }

// Cuts each of kCount bytes into fields. The lowest fields of all the bytes come first, and then the next.
template <int kBits, int kCount>
void unpack(Block bytes, int8_t* __restrict codes) {
#pragma GCC unroll 8
  for (int field = 0; field < 8 / kBits; ++field) {
#pragma omp simd
    for (int index = 0; index < kCount; ++index)
      codes[field * kCount + index] = static_cast<int8_t>(bytes[index] >> field * kBits & ((1 << kBits) - 1));
  }
}

template <int kCount>
void scale(const int8_t* __restrict codes, float factor, Elements elements) {
#pragma omp simd
  for (int index = 0; index < kCount; ++index) elements[index] = factor * static_cast<float>(codes[index]);
}

// For each byte, a word whose nth byte is its nth bit.
inline constexpr auto kSpreadBits = [] {
  std::array<uint64_t, 256> words{};
  for (size_t byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) words[byte] |= uint64_t{byte >> bit & 1} << 8 * bit;
  }
  return words;
}();

}  // namespace kindling::ggml
