// The types whose codes pick a level from a table, or several levels at once as a point of a codebook. Each
// comment lists a block's fields, with their sizes in bytes.
#include "encoded/ggml_codebooks.h"

#include "encoded/ggml.h"

namespace kindling::ggml {
namespace {

// Each point with a byte for each of its coordinates.
template <class Word, size_t kCount>
constexpr std::array<Word, kCount> codebook(const uint16_t (&points)[kCount], std::array<int8_t, 8> levels) {
  constexpr size_t kBits = sizeof(Word) == 8 ? 2 : 3;
  std::array<Word, kCount> words{};
  for (size_t index = 0; index < kCount; ++index) {
    for (size_t axis = 0; axis < sizeof(Word); ++axis)
      words[index] |= Word{static_cast<uint8_t>(levels[points[index] >> axis * kBits & ((1u << kBits) - 1)])}
                      << 8 * axis;
  }
  return words;
}

// The levels of IQ1 are -1, 0 and 1, all moved up or down by an eighth. These count eighths.
constexpr std::array kIq1 = {codebook<uint64_t>(kIq1Points, {-7, 1, 9}),
                             codebook<uint64_t>(kIq1Points, {-9, -1, 7})};
constexpr auto kIq2Xxs = codebook<uint64_t>(kIq2XxsPoints, {8, 25, 43});
constexpr auto kIq2Xs = codebook<uint64_t>(kIq2XsPoints, {8, 25, 43});
constexpr auto kIq2S = codebook<uint64_t>(kIq2SPoints, {8, 25, 43});
constexpr auto kIq3Xxs = codebook<uint32_t>(kIq3XxsPoints, {4, 12, 20, 28, 36, 44, 52, 62});
constexpr auto kIq3S = codebook<uint32_t>(kIq3SPoints, {1, 3, 5, 7, 9, 11, 13, 15});

// Negates the bytes whose bit is set. None is 0, so nothing carries into the next.
uint64_t withSigns(uint64_t levels, uint8_t signs) {
  const uint64_t negative = kSpreadBits[signs];
  return (levels ^ negative * 255) + negative;
}

// Seven signs are stored, and the eighth makes the number of negative ones even.
constexpr auto kEvenSigns = [] {
  std::array<uint8_t, 128> signs{};
  for (unsigned seven = 0; seven < 128; ++seven)
    signs[seven] = static_cast<uint8_t>(seven | (std::popcount(seven) & 1) << 7);
  return signs;
}();

// A block of 256 elements. `levelsOf` gives each group of 8 as a word, and `factorOf` the scale of each run.
template <int kRun, class LevelsOf, class FactorOf>
void decodeGroups(Elements elements, LevelsOf levelsOf, FactorOf factorOf) {
  int8_t codes[256];
  for (int run = 0; run < 8; ++run) {
#pragma GCC unroll 4
    for (int group = 4 * run; group < 4 * run + 4; ++group) {
      const uint64_t levels = levelsOf(group);
      std::memcpy(codes + 8 * group, &levels, 8);
    }
  }
  for (int run = 0; run < 256 / kRun; ++run)
    scale<kRun>(codes + kRun * run, factorOf(run), elements + kRun * run);
}

// The nth field of some bytes, counting from the lowest bits of the first.
template <int kBits>
unsigned fieldAt(Block bytes, int index) {
  const auto bit = static_cast<unsigned>(index * kBits);
  return bytes[bit / 8] >> bit % 8 & ((1u << kBits) - 1);
}

float odd(unsigned code) { return static_cast<float>(2 * code + 1); }

// Scale 2, the points' low bits 32, then 2 for each run: four times 3 high bits, 3 of scale, and a direction.
void iq1_s(Block block, Elements elements) {
  const float ofScales = halfAt(block) / 8;
  const auto wordOf = [&](int run) -> unsigned { return wordAt<uint16_t>(block + 34 + 2 * run); };
  decodeGroups<32>(
      elements,
      [&](int group) {
        const unsigned word = wordOf(group / 4);
        return kIq1[word >> 15][block[2 + group] | (word >> 3 * (group % 4) & 7) << 8];
      },
      [&](int run) { return ofScales * odd(wordOf(run) >> 12 & 7); });
}

// The points' low bits 32, their 3 high bits and a direction 16, then four words, each with four scales of
// 3 bits and a quarter of the scale of the scales.
void iq1_m(Block block, Elements elements) {
  const auto wordOf = [&](int index) -> unsigned { return wordAt<uint16_t>(block + 48 + 2 * index); };
  unsigned half = 0;
  for (int index = 0; index < 4; ++index) half |= wordOf(index) >> 12 << 4 * index;
  const float ofScales = Float16{static_cast<uint16_t>(half)}.toFloat() / 8;
  decodeGroups<16>(
      elements,
      [&](int group) {
        const unsigned high = fieldAt<4>(block + 32, group);
        return kIq1[high >> 3][block[group] | (high & 7) << 8];
      },
      [&](int run) { return ofScales * odd(wordOf(run / 4) >> 3 * (run % 4) & 7); });
}

// Of a word with four times 7 signs, and then 4 bits of scale.
uint8_t signsIn(Block word, int group) { return kEvenSigns[wordAt<uint32_t>(word) >> 7 * (group % 4) & 127]; }
float scaleIn(Block word) { return odd(word[3] >> 4); }

// Scale 2, then for each run: points 4, signs and scale 4.
void iq2_xxs(Block block, Elements elements) {
  const float ofScales = halfAt(block) / 8;
  decodeGroups<32>(
      elements,
      [&](int group) {
        const Block run = block + 2 + group / 4 * 8;
        return withSigns(kIq2Xxs[run[group % 4]], signsIn(run + 4, group));
      },
      [&](int run) { return ofScales * scaleIn(block + 6 + 8 * run); });
}

// Scale 2, points of 9 bits with 7 signs 64, the runs' scales 8.
void iq2_xs(Block block, Elements elements) {
  const float ofScales = halfAt(block) / 8;
  decodeGroups<16>(
      elements,
      [&](int group) {
        const unsigned word = wordAt<uint16_t>(block + 2 + 2 * group);
        return withSigns(kIq2Xs[word & 511], kEvenSigns[word >> 9]);
      },
      [&](int run) { return ofScales * odd(fieldAt<4>(block + 66, run)); });
}

// Scale 2, the points' low bits 32, signs 32, the points' high bits 8, the runs' scales 8.
void iq2_s(Block block, Elements elements) {
  const float ofScales = halfAt(block) / 8;
  decodeGroups<16>(
      elements,
      [&](int group) {
        return withSigns(kIq2S[block[2 + group] | fieldAt<2>(block + 66, group) << 8], block[34 + group]);
      },
      [&](int run) { return ofScales * odd(fieldAt<4>(block + 74, run)); });
}

// Scale 2, points 64, the runs' signs and scales 32.
void iq3_xxs(Block block, Elements elements) {
  const float ofScales = halfAt(block) / 4;
  const auto pointOf = [&](int index) -> uint64_t { return kIq3Xxs[block[2 + index]]; };
  decodeGroups<32>(
      elements,
      [&](int group) {
        return withSigns(pointOf(2 * group) | pointOf(2 * group + 1) << 32,
                         signsIn(block + 66 + group / 4 * 4, group));
      },
      [&](int run) { return ofScales * scaleIn(block + 66 + 4 * run); });
}

// Scale 2, the points' low bits 64, their high bits 8, signs 32, the runs' scales 4.
void iq3_s(Block block, Elements elements) {
  const float ofScales = halfAt(block);
  const auto pointOf = [&](int index) -> uint64_t {
    return kIq3S[block[2 + index] | fieldAt<1>(block + 66, index) << 8];
  };
  decodeGroups<32>(
      elements,
      [&](int group) {
        return withSigns(pointOf(2 * group) | pointOf(2 * group + 1) << 32, block[74 + group]);
      },
      [&](int run) { return ofScales * odd(fieldAt<4>(block + 106, run)); });
}

// For each byte, the levels of its two codes.
using LevelPairs = std::array<uint16_t, 256>;

constexpr LevelPairs pairsOf(std::array<int8_t, 16> levels) {
  LevelPairs pairs{};
  for (size_t byte = 0; byte < 256; ++byte)
    pairs[byte] = static_cast<uint16_t>(static_cast<uint8_t>(levels[byte & 15]) | levels[byte >> 4] * 256);
  return pairs;
}

constexpr LevelPairs kIq4 =
    pairsOf({-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113});
// Twice the values of E2M1. ggml has no negative zero here.
constexpr LevelPairs kFp4 = pairsOf({0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12});

// The low halves of kCount bytes give the first elements, and the high halves the rest.
template <int kCount>
void scaleLevels(Block bytes, const LevelPairs& levels, float factor, Elements elements) {
#pragma omp simd
  for (int index = 0; index < kCount; ++index) {
    const auto pair = static_cast<int16_t>(levels[bytes[index]]);
    elements[index] = factor * static_cast<float>(static_cast<int8_t>(pair));
    elements[kCount + index] = factor * static_cast<float>(pair >> 8);
  }
}

// Scale 2, codes 16.
void iq4_nl(Block block, Elements elements) { scaleLevels<16>(block + 2, kIq4, halfAt(block), elements); }

// Scale 2, the runs' scales in high bits 2 and low bits 4, codes 128.
void iq4_xs(Block block, Elements elements) {
  const float ofScales = halfAt(block);
  for (int run = 0; run < 8; ++run) {
    const int code = static_cast<int>(fieldAt<2>(block + 2, run) << 4 | fieldAt<4>(block + 4, run)) - 32;
    scaleLevels<16>(block + 8 + 16 * run, kIq4, ofScales * static_cast<float>(code), elements + 32 * run);
  }
}

// Scale as E8M0 1, codes 16. ggml takes the scale 255 for a power of two like the others, and not for NaN.
void mxfp4(Block block, Elements elements) {
  const uint32_t exponent = block[0];
  const auto halfScale = std::bit_cast<float>(exponent < 2 ? 1u << (21 + exponent) : (exponent - 1) << 23);
  scaleLevels<16>(block + 1, kFp4, halfScale, elements);
}

// The runs' scales as E4M3 with no sign 4, codes 32. ggml takes the scale 127 for 0, and not for NaN.
void nvfp4(Block block, Elements elements) {
  for (int run = 0; run < 4; ++run) {
    const auto code = static_cast<uint8_t>(block[run] & 127);
    const float factor = code < 127 ? Float8E4M3{code}.toFloat() : block[run] == code ? 0.0f : 480.0f;
    scaleLevels<8>(block + 4 + 8 * run, kFp4, factor / 2, elements + 16 * run);
  }
}

constexpr Type kTypes[] = {
    typeOf<66, 256, iq2_xxs>(16), typeOf<74, 256, iq2_xs>(17),  typeOf<98, 256, iq3_xxs>(18),
    typeOf<50, 256, iq1_s>(19),   typeOf<18, 32, iq4_nl>(20),   typeOf<110, 256, iq3_s>(21),
    typeOf<82, 256, iq2_s>(22),   typeOf<136, 256, iq4_xs>(23), typeOf<56, 256, iq1_m>(29),
    typeOf<17, 32, mxfp4>(39),    typeOf<36, 64, nvfp4>(40),
};

}  // namespace

std::span<const Type> codebookTypes() { return kTypes; }

}  // namespace kindling::ggml
