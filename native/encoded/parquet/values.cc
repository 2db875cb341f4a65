#include "encoded/parquet/values.h"

#include <algorithm>

namespace kindling::parquet {
namespace {

constexpr const char* kUnknownPacking =
    "its values have an encoding that is unknown, or does not suit their type";

// The lowest bits come first. Whatever follows the numbers in `bytes` lets more of them be read as whole
// words.
template <class T>
void unpackBits(Bytes bytes, size_t bits, std::span<T> numbers) {
  require(bits <= 8 * sizeof(T), "its numbers have too many bits");
  require(numbers.size() * bits <= 8 * bytes.size(), "it ends too soon");
  if (bits == 0) return void(std::ranges::fill(numbers, 0));
  const uint64_t mask = ~uint64_t{0} >> (64 - bits);
  size_t index = 0;
  if (bits <= 56 && bytes.size() >= 8) {
    const size_t quick =
        numbers.size() * bits <= 8 * (bytes.size() - 8) ? numbers.size() : 8 * (bytes.size() - 8) / bits;
    for (size_t bit = 0; index < quick; ++index, bit += bits)
      numbers[index] = static_cast<T>(load<uint64_t>(bytes.data() + bit / 8) >> bit % 8 & mask);
  }
  for (size_t bit = index * bits; index < numbers.size(); ++index, bit += bits) {
    __uint128_t word = 0;
    std::memcpy(&word, bytes.data() + bit / 8, std::min(sizeof word, bytes.size() - bit / 8));
    numbers[index] = static_cast<T>(word >> bit % 8 & mask);
  }
}

template <class T>
void unpackRuns(Cursor cursor, size_t bits, std::span<T> numbers) {
  require(bits <= 8 * sizeof(T), "its numbers have too many bits");
  while (!numbers.empty()) {
    const uint64_t head = cursor.varint();
    require(head >> 33 == 0, "it has a run that is too long");
    const bool isPacked = head & 1;
    const std::span<T> run =
        numbers.first(std::min<size_t>(isPacked ? head / 2 * 8 : head / 2, numbers.size()));
    if (isPacked) {
      unpackBits(cursor.rest, bits, run);
      cursor.take(std::min<size_t>(head / 2 * bits, cursor.rest.size()));
    } else {
      T number = 0;
      std::memcpy(&number, cursor.take((bits + 7) / 8).data(), (bits + 7) / 8);
      std::ranges::fill(run, number);
    }
    numbers = numbers.subspan(run.size());
  }
}

// T is unsigned, since the sums wrap around.
template <class T>
void unpackDeltas(Cursor& cursor, std::span<T> numbers) {
  const uint64_t perBlock = cursor.varint(), miniblocks = cursor.varint(), total = cursor.varint();
  auto last = static_cast<T>(cursor.zigzag());
  require(perBlock > 0 && perBlock <= INT32_MAX && miniblocks > 0 && perBlock % miniblocks == 0 &&
              perBlock / miniblocks % 8 == 0 && total == numbers.size(),
          "its deltas have a wrong header");
  if (numbers.empty()) return;
  const size_t perMiniblock = perBlock / miniblocks;
  numbers[0] = last;
  // Some writers let the deltas of 32-bit numbers have 33 bits.
  uint64_t deltas[256];
  for (numbers = numbers.subspan(1); !numbers.empty();) {
    const auto least = static_cast<T>(cursor.zigzag());
    for (const std::byte width : cursor.take(miniblocks)) {
      if (numbers.empty()) break;
      const auto bits = static_cast<size_t>(width);
      for (size_t done = 0; done < perMiniblock && !numbers.empty(); done += std::size(deltas)) {
        const size_t padded = std::min(std::size(deltas), perMiniblock - done),
                     count = std::min(padded, numbers.size());
        unpackBits(cursor.rest, bits, std::span(deltas, count));
        for (size_t index = 0; index < count; ++index)
          numbers[index] = last += least + static_cast<T>(deltas[index]);
        numbers = numbers.subspan(count);
        cursor.take(
            std::min((numbers.empty() ? perMiniblock - done : padded) / 8 * bits, cursor.rest.size()));
      }
    }
  }
}

template <class T>
std::span<T> as(std::span<std::byte> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace

void readRuns(Bytes bytes, int bits, std::span<uint8_t> numbers) {
  unpackRuns({bytes}, static_cast<size_t>(bits), numbers);
}

void Values::readIndices(std::span<uint32_t> indices, size_t limit) const {
  if (indices.empty()) return;
  Cursor cursor{bytes};
  const uint8_t bits = cursor.byte();
  unpackRuns(cursor, bits, indices);
  uint32_t largest = 0;
  for (const uint32_t index : indices) largest = std::max(largest, index);
  require(largest < limit, "it refers past the end of its dictionary");
}

Bytes Values::readFixed(std::optional<Scratch<std::byte>>& room) const {
  Cursor cursor{bytes};
  if (count == 0 || (packing == Packing::Plain && type != Physical::Boolean))
    return cursor.take(count * width);
  const std::span<std::byte> result = room.emplace(count * width).all();
  if (packing == Packing::Plain) {
    unpackBits(bytes, 1, as<uint8_t>(result));
  } else if (packing == Packing::Rle && type == Physical::Boolean) {
    readRuns(cursor.counted(), 1, as<uint8_t>(result));
    for (std::byte& each : result) each &= std::byte{1};
  } else if (packing == Packing::DeltaBinaryPacked && type == Physical::Int32) {
    unpackDeltas(cursor, as<uint32_t>(result));
  } else if (packing == Packing::DeltaBinaryPacked && type == Physical::Int64) {
    unpackDeltas(cursor, as<uint64_t>(result));
  } else if (packing == Packing::ByteStreamSplit && type != Physical::Boolean) {
    require(bytes.size() == result.size(), "its streams of bytes have a wrong length");
    static const auto shuffle =
        std::ranges::find(Constants::all(), "codec.shuffle", &Constants::Named::first)->second;
    const int64_t parameters[] = {static_cast<int64_t>(width)};
    Codec::all()[static_cast<size_t>(shuffle)](bytes, result, Wholes(parameters, 1));
  } else {
    require(type == Physical::FixedByteArray, kUnknownPacking);
    std::byte* next = result.data();
    forEach([&](Bytes item) { next = std::ranges::copy(item, next).out; });
  }
  return result;
}

void Values::forEach(const std::function<void(Bytes)>& visit) const {
  if (count == 0) return;
  Cursor cursor{bytes};
  if (type != Physical::ByteArray && packing != Packing::DeltaByteArray) {
    require(packing == Packing::Plain || packing == Packing::ByteStreamSplit, kUnknownPacking);
    std::optional<Scratch<std::byte>> room;
    for (Cursor items{readFixed(room)}; !items.rest.empty();) visit(items.take(width));
    return;
  }
  if (packing == Packing::Plain) {
    for (size_t index = 0; index < count; ++index) visit(cursor.counted());
    return;
  }
  const bool hasPrefixes = packing == Packing::DeltaByteArray;
  require(hasPrefixes || packing == Packing::DeltaLengthByteArray, kUnknownPacking);
  const Scratch<uint32_t> prefixes(hasPrefixes ? count : 0), lengths(count);
  if (hasPrefixes) unpackDeltas(cursor, prefixes.all());
  unpackDeltas(cursor, lengths.all());
  std::vector<std::byte> item;
  for (size_t index = 0; index < count; ++index) {
    const Bytes suffix = cursor.take(lengths.all()[index]);
    const size_t prefix = hasPrefixes ? prefixes.all()[index] : 0;
    require(prefix <= item.size() && (width == 0 || prefix + suffix.size() == width),
            "an item has a wrong length");
    item.resize(prefix + suffix.size());
    std::ranges::copy(suffix, item.data() + prefix);
    visit(item);
  }
}

}  // namespace kindling::parquet
