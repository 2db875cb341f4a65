// Parquet's encodings of levels and values. Each function is given a count, and fails if there are fewer.
#pragma once

#include <functional>

#include "encoded/parquet/cursor.h"

namespace kindling::parquet {

// These two have the numbers of parquet.thrift.
enum class Physical { Boolean, Int32, Int64, Int96, Float, Double, ByteArray, FixedByteArray };
enum class Packing {
  Plain = 0,
  PlainDictionary = 2,
  Rle = 3,
  BitPacked = 4,
  DeltaBinaryPacked = 5,
  DeltaLengthByteArray = 6,
  DeltaByteArray = 7,
  RleDictionary = 8,
  ByteStreamSplit = 9,
};

// Working memory, which counts against the budget.
template <class T>
class Scratch {
 public:
  explicit Scratch(size_t count)
      : buffer_(std::max<size_t>(count * sizeof(T), 1), Contents::Any), count_(count) {}
  std::span<T> all() const { return {reinterpret_cast<T*>(buffer_.data()), count_}; }

 private:
  Buffer buffer_;
  size_t count_;
};

// A page's values, without its nulls.
struct Values {
  Physical type;
  // The bytes in one, where a boolean has 1 and a ByteArray 0.
  size_t width;
  Packing packing;
  Bytes bytes;
  size_t count;

  bool isIndexed() const { return packing == Packing::PlainDictionary || packing == Packing::RleDictionary; }
  // Each is less than `limit`.
  void readIndices(std::span<uint32_t> indices, size_t limit) const;
  // For any type but ByteArray. They lie side by side, in `bytes` or in `room`.
  Bytes readFixed(std::optional<Scratch<std::byte>>& room) const;
  // For both kinds of byte array. An item that is not Plain lasts only for its call.
  void forEach(const std::function<void(Bytes)>& visit) const;
};

// Runs that either repeat a number or pack several, which the specification calls the hybrid encoding.
void readRuns(Bytes bytes, int bits, std::span<uint8_t> numbers);

}  // namespace kindling::parquet
