// Changing anything here changes the numbers that users' seeds give.
#define KINDLING_KERNEL_FILE "kernels/random.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) makes four random words from each value of a counter.
// The counter here is (lane, 0, group), and word w of a lane goes to words[w * kLanes + lane].
template <uint32_t kLanes>
HWY_INLINE void philox(uint32_t* HWY_RESTRICT words, uint64_t seed, uint64_t group) {
#if !defined(__CUDACC_RTC__) && HWY_TARGET != HWY_SCALAR
  // Each word lies in the low half of a 64-bit lane, where a product is made. The high half is ignored.
  constexpr hn::CappedTag<uint64_t, 8> d;
  constexpr hn::Repartition<uint32_t, decltype(d)> halves;
  constexpr uint32_t width = hn::MaxLanes(d);
  for (uint32_t lane = 0; lane < kLanes; lane += 2 * width) {
    hn::Vec<decltype(d)> states[2][4];
    for (uint32_t way = 0; way < 2; ++way) {
      states[way][0] = hn::Iota(d, lane + way * width), states[way][1] = hn::Zero(d);
      states[way][2] = hn::Set(d, group), states[way][3] = hn::Set(d, group >> 32);
    }
    auto lowKey = hn::Set(d, seed), highKey = hn::Set(d, seed >> 32);
    for (int round = 0; round < 10; ++round) {
      for (auto& [a, b, c, e] : states) {
        const auto first = hn::MulEven(hn::BitCast(halves, a), hn::Set(halves, 0xD2511F53u));
        const auto second = hn::MulEven(hn::BitCast(halves, c), hn::Set(halves, 0xCD9E8D57u));
        a = hn::Xor(hn::ShiftRight<32>(second), hn::Xor(b, lowKey)), b = second;
        c = hn::Xor(hn::ShiftRight<32>(first), hn::Xor(e, highKey)), e = first;
      }
      lowKey = hn::Add(lowKey, hn::Set(d, 0x9E3779B9u)), highKey = hn::Add(highKey, hn::Set(d, 0xBB67AE85u));
    }
    for (uint32_t word = 0; word < 4; ++word) {
      hn::StoreU(
          hn::ConcatEven(halves, hn::BitCast(halves, states[1][word]), hn::BitCast(halves, states[0][word])),
          halves, words + word * kLanes + lane);
    }
  }
#else
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    uint32_t a = lane, b = 0, c = static_cast<uint32_t>(group), e = static_cast<uint32_t>(group >> 32);
    uint32_t lowKey = static_cast<uint32_t>(seed), highKey = static_cast<uint32_t>(seed >> 32);
#pragma GCC unroll 10
    for (int round = 0; round < 10; ++round) {
      const uint64_t first = uint64_t{a} * 0xD2511F53u, second = uint64_t{c} * 0xCD9E8D57u;
      a = static_cast<uint32_t>(second >> 32) ^ b ^ lowKey;
      b = static_cast<uint32_t>(second);
      c = static_cast<uint32_t>(first >> 32) ^ e ^ highKey;
      e = static_cast<uint32_t>(first);
      lowKey += 0x9E3779B9u;
      highKey += 0xBB67AE85u;
    }
    words[lane] = a;
    words[kLanes + lane] = b;
    words[2 * kLanes + lane] = c;
    words[3 * kLanes + lane] = e;
  }
#endif
}

// Floats are multiples of 2^-24 or 2^-53 in [0, 1). An int64 has 64 random bits.
template <class T>
void uniform(void* output, uint64_t seed, uint64_t firstGroup, size_t groups) {
  auto* values = static_cast<T*>(output);
  for (size_t group = 0; group < groups; ++group, values += kSampleGroup) {
    uint32_t words[kSampleGroup * sizeof(T) / 4];
    philox<kSampleGroup * sizeof(T) / 16>(words, seed, firstGroup + group);
    for (int64_t index = 0; index < kSampleGroup; ++index) {
      if constexpr (std::is_same_v<T, float>) {
        values[index] = static_cast<float>(static_cast<int32_t>(words[index] >> 8)) * 0x1p-24f;
      } else if constexpr (std::is_same_v<T, double>) {
        values[index] = static_cast<int32_t>(words[index] >> 5) * 0x1p-27 +
                        static_cast<int32_t>(words[kSampleGroup + index] >> 6) * 0x1p-53;
      } else {
        values[index] = static_cast<T>(uint64_t{words[index]} << 32 | words[kSampleGroup + index]);
      }
    }
  }
}

// Box and Muller's transform: the first half of a group gives radii, and the second half angles.
template <class T>
void normal(void* output, uint64_t seed, uint64_t firstGroup, size_t groups) {
  uniform<T>(output, seed, firstGroup, groups);
  constexpr hn::ScalableTag<T> d;
  constexpr size_t half = kSampleGroup / 2;
  auto* values = static_cast<T*>(output);
  for (size_t group = 0; group < groups; ++group, values += kSampleGroup) {
    for (size_t index = 0; index < half; index += hn::Lanes(d)) {
      const auto logarithm = hn::Log(d, hn::Sub(hn::Set(d, 1), hn::LoadU(d, values + index)));
      const auto radius = hn::Sqrt(hn::Mul(hn::Set(d, -2), logarithm));
      const auto angle = hn::Mul(hn::Set(d, static_cast<T>(2 * M_PI)), hn::LoadU(d, values + half + index));
      hn::StoreU(hn::Mul(radius, hn::Cos(d, angle)), d, values + index);
      hn::StoreU(hn::Mul(radius, hn::Sin(d, angle)), d, values + half + index);
    }
  }
}

#ifndef __CUDACC_RTC__
void addSamplers(KernelSet& set) {
  set.samplers.define("uniform", DType::Float32) = {uniform<float>, DType::Float32};
  set.samplers.define("uniform", DType::Float64) = {uniform<double>, DType::Float64};
  set.samplers.define("uniform", DType::Int64) = {uniform<int64_t>, DType::Int64};
  set.samplers.define("normal", DType::Float32) = {normal<float>, DType::Float32};
  set.samplers.define("normal", DType::Float64) = {normal<double>, DType::Float64};
}
#endif

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addSamplers)
