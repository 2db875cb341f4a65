#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace kindling {

enum class DType : uint8_t {
  Bool,
  UInt8,
  Int8,
  Int16,
  Int32,
  Int64,
  UInt16,
  UInt32,
  UInt64,
  Float16,
  BFloat16,
  Float32,
  Float64,
  Float8E4M3,
  Float8E5M2,
  Complex64,
  Complex128,
};

struct DTypeInfo {
  const char* name;
  int64_t bytes;
};

inline constexpr DTypeInfo kDTypes[] = {
    {"bool", 1},      {"uint8", 1},       {"int8", 1},    {"int16", 2},         {"int32", 4},
    {"int64", 8},     {"uint16", 2},      {"uint32", 4},  {"uint64", 8},        {"float16", 2},
    {"bfloat16", 2},  {"float32", 4},     {"float64", 8}, {"float8_e4m3fn", 1}, {"float8_e5m2", 1},
    {"complex64", 8}, {"complex128", 16},
};
inline constexpr size_t kDTypeCount = sizeof(kDTypes) / sizeof(kDTypes[0]);
inline constexpr size_t kMaxElementBytes = 16;

constexpr size_t codeOf(DType dtype) { return static_cast<size_t>(dtype); }
constexpr int64_t bytesOf(DType dtype) { return kDTypes[codeOf(dtype)].bytes; }
constexpr const char* nameOf(DType dtype) { return kDTypes[codeOf(dtype)].name; }
constexpr bool isComplex(DType dtype) { return dtype == DType::Complex64 || dtype == DType::Complex128; }

// A bool element. A file may hold any byte there, which C++'s own bool would make undefined behaviour.
enum class Bool : uint8_t {};

template <class T>
constexpr DType dtypeOf() {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Bool>)
    return DType::Bool;
  else if constexpr (std::is_same_v<Plain, uint8_t>)
    return DType::UInt8;
  else if constexpr (std::is_same_v<Plain, int8_t>)
    return DType::Int8;
  else if constexpr (std::is_same_v<Plain, int16_t>)
    return DType::Int16;
  else if constexpr (std::is_same_v<Plain, int32_t>)
    return DType::Int32;
  else if constexpr (std::is_same_v<Plain, int64_t>)
    return DType::Int64;
  else if constexpr (std::is_same_v<Plain, uint16_t>)
    return DType::UInt16;
  else if constexpr (std::is_same_v<Plain, uint32_t>)
    return DType::UInt32;
  else if constexpr (std::is_same_v<Plain, uint64_t>)
    return DType::UInt64;
  else if constexpr (std::is_same_v<Plain, float>)
    return DType::Float32;
  else if constexpr (std::is_same_v<Plain, double>)
    return DType::Float64;
  else
    return Plain::kDType;
}

// The sets of element types that kernels are instantiated for.
template <class... T>
struct Types {};
using Floats = Types<float, double>;
using Integers = Types<uint8_t, int8_t, int16_t, int32_t, int64_t>;
using Numbers = Types<uint8_t, int8_t, int16_t, int32_t, int64_t, float, double>;
using Bits = Types<Bool, uint8_t, int8_t, int16_t, int32_t, int64_t>;
using Ordered = Types<Bool, uint8_t, int8_t, int16_t, int32_t, int64_t, float, double>;

// Calls `body` with a value of the type in the set that `dtype` names. False when the set has no such type.
template <class... T, class Body>
bool withType(Types<T...>, DType dtype, Body&& body) {
  return ((dtype == dtypeOf<T>() && (body(T{}), true)) || ...);
}

}  // namespace kindling
