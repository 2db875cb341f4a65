#include "encoded/parquet/thrift.h"

#include <algorithm>

namespace kindling::parquet {
namespace {

enum Type {
  kStop,
  kTrue,
  kFalse,
  kByte,
  kI16,
  kI32,
  kI64,
  kDouble,
  kBinary,
  kList,
  kSet,
  kMap,
  kStruct,
  kUuid
};

constexpr int kDeepest = 32;
// The path of whatever lies in a list, or too deep to be asked for.
constexpr int64_t kNoPath = -1;

struct Picker {
  Bytes bytes;
  Cursor cursor;
  Wholes paths;
  Field* fields;

  size_t position() const { return bytes.size() - cursor.rest.size(); }
  Field here(uint64_t length) const { return {static_cast<double>(position()), static_cast<double>(length)}; }

  void readFields(int64_t outer, int depth) {
    int64_t id = 0;
    for (uint8_t head; (head = cursor.byte()) != kStop;) {
      id = head >> 4 ? id + (head >> 4) : cursor.zigzag();
      const bool hasPath = outer != kNoPath && depth < 8 && id > 0 && id < kPathBase;
      const int64_t path = hasPath ? outer * kPathBase + id : kNoPath;
      const Field field = readValue(head & 15, path, depth + 1);
      if (!hasPath) continue;
      const auto wanted = std::ranges::find(paths, path);
      if (wanted != paths.end()) fields[wanted - paths.begin()] = field;
    }
  }

  // Unlike a field, an item that is a boolean takes a byte.
  void skipItem(int type, int depth) {
    readValue(type == kTrue || type == kFalse ? kByte : type, kNoPath, depth);
  }

  Field readValue(int type, int64_t path, int depth) {
    require(depth <= kDeepest, "it is nested too deeply");
    switch (type) {
      case kTrue:
      case kFalse:
        return {type == kTrue ? 1.0 : 0.0};
      case kByte:
        return {static_cast<double>(static_cast<int8_t>(cursor.byte()))};
      case kI16:
      case kI32:
      case kI64:
        return {static_cast<double>(cursor.zigzag())};
      case kDouble:
      case kUuid:
      case kBinary: {
        const uint64_t length = type == kBinary ? cursor.varint() : type == kUuid ? 16 : 8;
        const Field field = here(length);
        cursor.take(length);
        return field;
      }
      case kList:
      case kSet: {
        const uint8_t head = cursor.byte();
        const uint64_t count = head >> 4 == 15 ? cursor.varint() : head >> 4;
        const Field field = here(count);
        for (uint64_t item = 0; item < count; ++item) skipItem(head & 15, depth + 1);
        return field;
      }
      case kMap: {
        const uint64_t count = cursor.varint();
        const uint8_t types = count > 0 ? cursor.byte() : 0;
        for (uint64_t item = 0; item < count; ++item) {
          skipItem(types >> 4, depth + 1);
          skipItem(types & 15, depth + 1);
        }
        return here(0);
      }
      case kStruct: {
        const Field field = here(0);
        readFields(path, depth);
        return field;
      }
    }
    fail("it has a field of no known type");
  }
};

// `output` has a row for each of some structs that follow one another, with two numbers for each path.
void readStructs(const Execution&, Out<double> output, In<uint8_t> bytes, int64_t position, Wholes paths) {
  require(output.rank() == 2 && output.size(1) == 2 * std::ssize(paths),
          "expected two numbers for each path");
  const Bytes all = std::as_bytes(std::span(bytes.array(), static_cast<size_t>(bytes.count())));
  auto* fields = reinterpret_cast<Field*>(output.array());
  auto next = static_cast<size_t>(position);
  for (int64_t row = 0; row < output.size(0); ++row)
    next = readStruct(all, next, paths, fields + row * std::ssize(paths));
}

const Entry entry("readThriftStructs", "output bytes position paths", Device::Cpu, readStructs);
const Constants constants{{"thrift.pathBase", kPathBase}};

}  // namespace

size_t readStruct(Bytes bytes, size_t position, Wholes paths, Field* fields) {
  Picker picker{bytes, {bytes}, paths, fields};
  picker.cursor.take(position);
  std::fill_n(fields, paths.size(), Field{});
  picker.readFields(0, 0);
  return picker.position();
}

}  // namespace kindling::parquet
