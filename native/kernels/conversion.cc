#define KINDLING_KERNEL_FILE "kernels/conversion.cc"
#include "kernels/family.h"

#include "kernels/small_floats.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// As a real number, a complex one is its real part.
template <class Part, DType kType>
struct Complex {
  static constexpr DType kDType = kType;
  Part real;
  Part imaginary;
};

template <class T>
HWY_INLINE auto widened(T element) {
  if constexpr (std::is_same_v<T, Bool>)
    return int64_t{element != Bool{}};
  else if constexpr (std::is_integral_v<T>)
    return static_cast<int64_t>(element);
  else if constexpr (std::is_floating_point_v<T>)
    return element;
  else if constexpr (isComplex(T::kDType))
    return element.real;
  else
    return element.toFloat();
}

// A fraction is cut toward zero. What an integer cannot hold, which C++ leaves undefined, is its lowest
// value.
template <class Integer, class Float>
HWY_INLINE Integer truncated(Float value) {
  constexpr auto lowest = static_cast<Float>(std::numeric_limits<Integer>::min());
  return static_cast<Integer>(std::abs(value) < -lowest ? value : lowest);
}

template <class T, class Wide>
HWY_INLINE T narrowed(Wide value) {
  if constexpr (std::is_same_v<T, Bool>) {
    return static_cast<Bool>(static_cast<uint8_t>(value != 0));
  } else if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Wide>) {
    if (std::is_same_v<T, uint64_t> && value >= 0x1p63f && value < 0x1p64f) return static_cast<T>(value);
    using Signed = std::conditional_t<sizeof(T) < 4 || std::is_same_v<T, int32_t>, int32_t, int64_t>;
    return static_cast<T>(truncated<Signed>(value));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(value);
  } else if constexpr (isComplex(T::kDType)) {
    return {static_cast<decltype(T::real)>(value), 0};
  } else {
    return T::fromFloat(static_cast<float>(value));
  }
}

#ifndef __CUDACC_RTC__

#undef KINDLING_HAS_F16C
#define KINDLING_HAS_F16C (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2)

#if KINDLING_HAS_F16C
// The processor gives a NaN other bits than small_floats.h does, so a block that has one is left to that.
HWY_INLINE __m128i largerSizes(__m128i sizes, __m128i halves) {
  return _mm_max_epi16(sizes, _mm_and_si128(halves, _mm_set1_epi16(0x7fff)));
}

HWY_INLINE bool holdsNan(__m128i sizes) {
  return _mm_movemask_epi8(_mm_cmpgt_epi16(sizes, _mm_set1_epi16(0x7c00))) != 0;
}
#endif

template <class T>
void widen(void* target, const void* source, size_t count) {
  auto* to = static_cast<decltype(widened(T{}))*>(target);
  const auto* from = static_cast<const T*>(source);
  size_t index = 0;
#if KINDLING_HAS_F16C
  if constexpr (std::is_same_v<T, Float16>) {
    __m128i sizes = _mm_setzero_si128();
#pragma GCC unroll 2
    for (; index + 8 <= count; index += 8) {
      const __m128i halves = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + index));
      sizes = largerSizes(sizes, halves);
      _mm256_storeu_ps(to + index, _mm256_cvtph_ps(halves));
    }
    if (holdsNan(sizes)) index = 0;
  }
#endif
  if constexpr (std::is_same_v<T, BFloat16>) {
    namespace hn = hwy::HWY_NAMESPACE;
    constexpr hn::ScalableTag<uint32_t> d;
    constexpr size_t lanes = hn::MaxLanes(d);
#pragma GCC unroll 4
    for (; index + lanes <= count; index += lanes) {
      const auto words = hn::PromoteTo(d, hn::LoadU(hn::Rebind<uint16_t, decltype(d)>(), &from[index].word));
      hn::StoreU(hn::ShiftLeft<16>(words), d, reinterpret_cast<uint32_t*>(to + index));
    }
  }
  for (; index < count; ++index) to[index] = widened(from[index]);
}

template <class T, class Wide>
void narrow(void* target, const void* source, size_t count) {
  auto* to = static_cast<T*>(target);
  const auto* from = static_cast<const Wide*>(source);
  size_t index = 0;
#if KINDLING_HAS_F16C
  if constexpr (std::is_same_v<T, Float16> && std::is_same_v<Wide, float>) {
    __m128i sizes = _mm_setzero_si128();
#pragma GCC unroll 2
    for (; index + 8 <= count; index += 8) {
      const __m128i halves = _mm256_cvtps_ph(_mm256_loadu_ps(from + index), _MM_FROUND_TO_NEAREST_INT);
      sizes = largerSizes(sizes, halves);
      _mm_storeu_si128(reinterpret_cast<__m128i*>(to + index), halves);
    }
    if (holdsNan(sizes)) index = 0;
  }
#endif
  for (; index < count; ++index) to[index] = narrowed<T>(from[index]);
}

template <class T>
void toFloat(void* HWY_RESTRICT target, const void* HWY_RESTRICT source, size_t count) {
  using Stored = std::conditional_t<std::is_same_v<T, Bool>, uint8_t, T>;
  for (size_t index = 0; index < count; ++index) {
    const int32_t value = static_cast<const Stored*>(source)[index];
    static_cast<float*>(target)[index] =
        static_cast<float>(std::is_same_v<T, Bool> ? std::min(value, 1) : value);
  }
}

template <class T>
void defineConversion(KernelSet& set) {
  Conversion& conversion = set.conversions[codeOf(dtypeOf<T>())];
  conversion.wide = dtypeOf<decltype(widened(T{}))>();
  conversion.widen = widen<T>;
  if constexpr (sizeof(T) <= 2 && std::is_scalar_v<T>) conversion.toFloat = toFloat<T>;
  conversion.narrow[codeOf(DType::Int64)] = narrow<T, int64_t>;
  conversion.narrow[codeOf(DType::Float32)] = narrow<T, float>;
  conversion.narrow[codeOf(DType::Float64)] = narrow<T, double>;
}

template <class... T>
void defineConversions(KernelSet& set) {
  static_assert(sizeof...(T) == kDTypeCount);
  (defineConversion<T>(set), ...);
}

void addConversions(KernelSet& set) {
  defineConversions<Bool, uint8_t, int8_t, int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t, Float16,
                    BFloat16, float, double, Float8E4M3, Float8E5M2, Complex<float, DType::Complex64>,
                    Complex<double, DType::Complex128>>(set);
}

#endif

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addConversions)
