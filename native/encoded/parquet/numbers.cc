#include "encoded/parquet/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kindling::parquet {
namespace {

constexpr int64_t kJulianDayOf1970 = 2440588, kNanosecondsInDay = 86400'000'000'000;
constexpr int64_t kLargestSafe = int64_t{1} << 53;
constexpr size_t kMostDecimalBytes = 64;

constexpr Misfit kRounded{"has an integer that float64 would round"};
constexpr Misfit kTooWide{"has an integer of more than 64 bits"};

constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;

uint64_t hashOf(__int128_t number) {
  return static_cast<uint64_t>(number >> 64) * kMultiplier + static_cast<uint64_t>(number);
}

// Writes integers one after another as int64 or float64.
class Writer {
 public:
  Writer(const Conversion& conversion, std::byte* elements)
      : conversion_(conversion), next_(elements), divisor_(std::pow(10.0L, conversion.scale)) {}

  void add(__int128_t number) {
    if (conversion_.dtype != DType::Float64) {
      const auto low = static_cast<int64_t>(number);
      if (number == low) return put(low);
      if (!conversion_.mayRound) throw kTooWide;
      return put(hashOf(number));
    }
    // Both are then exact, so the quotient is correctly rounded.
    if (number >= -kLargestSafe && number <= kLargestSafe && conversion_.scale <= 22) {
      const auto exact = static_cast<double>(static_cast<int64_t>(number));
      return put(conversion_.scale == 0 ? exact : exact / static_cast<double>(divisor_));
    }
    if (conversion_.scale > 0) return put(static_cast<double>(static_cast<long double>(number) / divisor_));
    const auto rounded = static_cast<double>(number);
    if (!conversion_.mayRound && (rounded >= 0x1p127 || static_cast<__int128_t>(rounded) != number))
      throw kRounded;
    put(rounded);
  }

  void addBigEndian(Bytes bytes) {
    require(!bytes.empty() && bytes.size() <= kMostDecimalBytes, "a decimal has a wrong length");
    __int128_t number = static_cast<int8_t>(bytes[0]);
    for (bytes = bytes.subspan(1); !bytes.empty() && (number >> 119 == 0 || number >> 119 == -1);
         bytes = bytes.subspan(1))
      number = number << 8 | static_cast<uint8_t>(bytes[0]);
    if (bytes.empty()) return add(number);
    if (conversion_.dtype != DType::Float64) {
      if (!conversion_.mayRound) throw kTooWide;
      uint64_t hash = hashOf(number);
      for (const std::byte byte : bytes) hash = hash * kMultiplier + static_cast<uint8_t>(byte);
      return put(hash);
    }
    if (conversion_.scale == 0 && !conversion_.mayRound) throw kRounded;
    put(static_cast<double>(std::ldexp(static_cast<long double>(number), 8 * static_cast<int>(bytes.size())) /
                            divisor_));
  }

 private:
  template <class T>
  void put(T element) {
    std::memcpy(std::exchange(next_, next_ + sizeof element), &element, sizeof element);
  }

  const Conversion conversion_;
  std::byte* next_;
  const long double divisor_;
};

template <class Integer>
void convertIntegers(const Conversion& conversion, Bytes bytes, std::byte* elements) {
  const size_t count = bytes.size() / sizeof(Integer);
  const auto at = [first = bytes.data()](size_t index) {
    return load<Integer>(first + index * sizeof(Integer));
  };
  if (conversion.dtype == DType::Float64) {
    Writer writer(conversion, elements);
    for (size_t index = 0; index < count; ++index) writer.add(at(index));
    return;
  }
  withWord(conversion.dtype, [&]<class Word>(Word) {
    for (size_t index = 0; index < count; ++index)
      reinterpret_cast<Word*>(elements)[index] = static_cast<Word>(at(index));
  });
}

}  // namespace

void Conversion::check(Physical type, size_t width) const {
  const bool isArray = type == Physical::ByteArray || type == Physical::FixedByteArray;
  const bool isSuited = [&] {
    if (meaning == Meaning::Definition || meaning == Meaning::Repetition) return dtype == DType::UInt8;
    if (meaning == Meaning::Length) return isArray && dtype == DType::UInt32;
    if (meaning == Meaning::Plain)
      return dtype != DType::Bool && static_cast<size_t>(bytesOf(dtype)) == width;
    if (isArray || type == Physical::Int96) return dtype == DType::Int64 || dtype == DType::Float64;
    return type != Physical::Float && type != Physical::Double &&
           (dtype != DType::Bool || type == Physical::Boolean);
  }();
  require(isSuited && bytesOf(dtype) <= 8 && scale >= 0 && scale <= 300,
          "the column cannot be given that type");
}

void Conversion::convert(const Values& values, std::byte* elements) const {
  if (meaning == Meaning::Length) {
    auto* next = reinterpret_cast<uint32_t*>(elements);
    return values.forEach([&](Bytes item) { *next++ = static_cast<uint32_t>(item.size()); });
  }
  if (meaning != Meaning::Plain &&
      (values.type == Physical::ByteArray || values.type == Physical::FixedByteArray)) {
    Writer writer(*this, elements);
    return values.forEach([&](Bytes item) { writer.addBigEndian(item); });
  }
  std::optional<Scratch<std::byte>> room;
  const Bytes bytes = values.readFixed(room);
  const bool isSigned = meaning == Meaning::Signed;
  if (meaning == Meaning::Plain) {
    std::ranges::copy(bytes, elements);
  } else if (values.type == Physical::Boolean) {
    convertIntegers<uint8_t>(*this, bytes, elements);
  } else if (values.type == Physical::Int32) {
    (isSigned ? convertIntegers<int32_t> : convertIntegers<uint32_t>)(*this, bytes, elements);
  } else if (values.type == Physical::Int64) {
    (isSigned ? convertIntegers<int64_t> : convertIntegers<uint64_t>)(*this, bytes, elements);
  } else {
    Writer writer(*this, elements);
    for (const std::byte* at = bytes.data(); at < bytes.data() + bytes.size(); at += 12)
      writer.add(__int128_t{load<int32_t>(at + 8) - kJulianDayOf1970} * kNanosecondsInDay +
                 load<int64_t>(at));
  }
}

uint64_t Conversion::nullBits() const {
  if (dtype == DType::Float64) return std::bit_cast<uint64_t>(double{NAN});
  if (dtype == DType::Float32) return std::bit_cast<uint32_t>(float{NAN});
  return dtype == DType::Float16 ? 0x7e00 : 0;
}

}  // namespace kindling::parquet
