// The types whose elements are a scale times a code, less any offset. Each comment lists a block's fields,
// with their sizes in bytes.
#include "encoded/ggml.h"

namespace kindling::ggml {
namespace {

template <int kCount>
void scaleAndAdd(const int8_t* __restrict codes, float factor, float offset, Elements elements) {
#pragma omp simd
  for (int index = 0; index < kCount; ++index)
    elements[index] = factor * static_cast<float>(codes[index]) + offset;
}

template <int kCount>
void centre(int8_t* codes, int middle) {
#pragma omp simd
  for (int index = 0; index < kCount; ++index) codes[index] = static_cast<int8_t>(codes[index] - middle);
}

// Puts `high` above the lowest kBits of each code.
template <int kBits, int kCount>
void addHighBits(int8_t* __restrict codes, const int8_t* __restrict high) {
#pragma omp simd
  for (int index = 0; index < kCount; ++index)
    codes[index] = static_cast<int8_t>(codes[index] | high[index] << kBits);
}

// As `unpack`, for several runs of kCount bytes in turn.
template <int kBits, int kCount, int kRuns>
void unpackRuns(Block bytes, int8_t* codes) {
  for (int run = 0; run < kRuns; ++run)
    unpack<kBits, kCount>(bytes + run * kCount, codes + run * kCount * 8 / kBits);
}

template <int kCount>
void unpackBitsInOrder(Block bytes, int8_t* codes) {
  for (int index = 0; index < kCount; ++index) std::memcpy(codes + 8 * index, &kSpreadBits[bytes[index]], 8);
}

// Scale 2, signs 16.
void q1_0(Block block, Elements elements) {
  int8_t codes[128];
  unpackBitsInOrder<16>(block + 2, codes);
  for (int8_t& code : codes) code = static_cast<int8_t>(2 * code - 1);
  scale<128>(codes, halfAt(block), elements);
}

// Scale 2, codes 16.
void q4_0(Block block, Elements elements) {
  int8_t codes[32];
  unpack<4, 16>(block + 2, codes);
  centre<32>(codes, 8);
  scale<32>(codes, halfAt(block), elements);
}

// Scale 2, offset 2, codes 16.
void q4_1(Block block, Elements elements) {
  int8_t codes[32];
  unpack<4, 16>(block + 4, codes);
  scaleAndAdd<32>(codes, halfAt(block), halfAt(block + 2), elements);
}

// Fifth bits 4, low bits 16.
void unpackFiveBits(Block bytes, int8_t* codes) {
  int8_t high[32];
  unpackBitsInOrder<4>(bytes, high);
  unpack<4, 16>(bytes + 4, codes);
  addHighBits<4, 32>(codes, high);
}

// Scale 2, codes 20.
void q5_0(Block block, Elements elements) {
  int8_t codes[32];
  unpackFiveBits(block + 2, codes);
  centre<32>(codes, 16);
  scale<32>(codes, halfAt(block), elements);
}

// Scale 2, offset 2, codes 20.
void q5_1(Block block, Elements elements) {
  int8_t codes[32];
  unpackFiveBits(block + 4, codes);
  scaleAndAdd<32>(codes, halfAt(block), halfAt(block + 2), elements);
}

// Scale 2, codes 32.
void q8_0(Block block, Elements elements) {
  scale<32>(reinterpret_cast<const int8_t*>(block + 2), halfAt(block), elements);
}

// The runs' scales and minima 16, codes 64, scale of the scales 2, scale of the minima 2.
void q2_K(Block block, Elements elements) {
  int8_t codes[256];
  unpackRuns<2, 32, 2>(block + 16, codes);
  const float ofScales = halfAt(block + 80), ofMinima = halfAt(block + 82);
  for (int run = 0; run < 16; ++run) {
    scaleAndAdd<16>(codes + 16 * run, ofScales * static_cast<float>(block[run] & 15),
                    -(ofMinima * static_cast<float>(block[run] >> 4)), elements + 16 * run);
  }
}

void scaleRunsOf16(const int8_t* codes, const int8_t* scales, float ofScales, Elements elements) {
  for (int run = 0; run < 16; ++run)
    scale<16>(codes + 16 * run, ofScales * static_cast<float>(scales[run]), elements + 16 * run);
}

// Third bits 32, low bits 64, the runs' scales in low bits 8 and high bits 4, scale of the scales 2.
void q3_K(Block block, Elements elements) {
  int8_t codes[256], high[256], scales[16];
  unpack<1, 32>(block, high);
  unpackRuns<2, 32, 2>(block + 32, codes);
  addHighBits<2, 256>(codes, high);
  centre<256>(codes, 4);
  unpack<4, 8>(block + 96, scales);
  unpack<2, 4>(block + 104, high);
  addHighBits<4, 16>(scales, high);
  centre<16>(scales, 32);
  scaleRunsOf16(codes, scales, halfAt(block + 108), elements);
}

// Scale of the scales 2, scale of the minima 2, then 12 for eight scales and eight minima of six bits. The
// last four of each have their high bits above the first four, and their low bits in the last four bytes.
void scaleRunsOf32(Block block, const int8_t* codes, Elements elements) {
  const float ofScales = halfAt(block), ofMinima = halfAt(block + 2);
  const auto scaleRun = [&](int run, int factor, int minimum) {
    scaleAndAdd<32>(codes + 32 * run, ofScales * static_cast<float>(factor),
                    -(ofMinima * static_cast<float>(minimum)), elements + 32 * run);
  };
  for (int run = 0; run < 4; ++run) {
    const int factor = block[4 + run], minimum = block[8 + run], low = block[12 + run];
    scaleRun(run, factor & 63, minimum & 63);
    scaleRun(run + 4, (factor >> 6 << 4) | (low & 15), (minimum >> 6 << 4) | low >> 4);
  }
}

// Scales 16, codes 128.
void q4_K(Block block, Elements elements) {
  int8_t codes[256];
  unpackRuns<4, 32, 4>(block + 16, codes);
  scaleRunsOf32(block, codes, elements);
}

// Scales 16, fifth bits 32, low bits 128.
void q5_K(Block block, Elements elements) {
  int8_t codes[256], high[256];
  unpack<1, 32>(block + 16, high);
  unpackRuns<4, 32, 4>(block + 48, codes);
  addHighBits<4, 256>(codes, high);
  scaleRunsOf32(block, codes, elements);
}

// Low bits 128, high bits 64, the runs' scales 16, scale of the scales 2.
void q6_K(Block block, Elements elements) {
  int8_t codes[256], high[256];
  unpackRuns<4, 64, 2>(block, codes);
  unpackRuns<2, 32, 2>(block + 128, high);
  addHighBits<4, 256>(codes, high);
  centre<256>(codes, 32);
  scaleRunsOf16(codes, reinterpret_cast<const int8_t*>(block + 192), halfAt(block + 208), elements);
}

// A byte is a fraction of 256, whose digits in base 3 are the codes.
template <int kDigits, int kCount>
void unpackTernary(Block bytes, int8_t* __restrict codes) {
  for (int digit = 0, power = 1; digit < kDigits; ++digit, power *= 3) {
#pragma omp simd
    for (int index = 0; index < kCount; ++index) {
      const auto rest = static_cast<uint8_t>(bytes[index] * power);
      codes[digit * kCount + index] = static_cast<int8_t>((rest * 3 >> 8) - 1);
    }
  }
}

// Five codes to a byte 32 and 16, four to a byte 4, scale 2.
void tq1_0(Block block, Elements elements) {
  int8_t codes[256];
  unpackTernary<5, 32>(block, codes);
  unpackTernary<5, 16>(block + 32, codes + 160);
  unpackTernary<4, 4>(block + 48, codes + 240);
  scale<256>(codes, halfAt(block + 52), elements);
}

// Codes 64, scale 2.
void tq2_0(Block block, Elements elements) {
  int8_t codes[256];
  unpackRuns<2, 32, 2>(block, codes);
  centre<256>(codes, 1);
  scale<256>(codes, halfAt(block + 64), elements);
}

constexpr Type kTypes[] = {
    typeOf<18, 32, q4_0>(2),    typeOf<20, 32, q4_1>(3),    typeOf<22, 32, q5_0>(6),
    typeOf<24, 32, q5_1>(7),    typeOf<34, 32, q8_0>(8),    typeOf<84, 256, q2_K>(10),
    typeOf<110, 256, q3_K>(11), typeOf<144, 256, q4_K>(12), typeOf<176, 256, q5_K>(13),
    typeOf<210, 256, q6_K>(14), typeOf<54, 256, tq1_0>(34), typeOf<66, 256, tq2_0>(35),
    typeOf<18, 128, q1_0>(41),
};

}  // namespace

std::span<const Type> linearTypes() { return kTypes; }

}  // namespace kindling::ggml
