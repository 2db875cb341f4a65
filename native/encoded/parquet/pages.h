// One leaf of a Parquet schema: a column chunk in each row group, and in each of those its pages.
//
// A column is a run of entries. Each is a value, a null or an empty list, which its definition level tells
// apart. Its repetition level is the number of lists that it shares with the entry before.
#pragma once

#include "encoded/encoding.h"
#include "encoded/parquet/values.h"

namespace kindling::parquet {

struct ColumnChunk {
  int64_t position, length, entries, rows;
  // Null if it is not compressed.
  Codec::Decode decompress;
};

struct Page {
  // Of what follows the header.
  int64_t position, packedBytes, bytes;
  // The first is counted from the start of the column chunk.
  int64_t first, entries;
  // Only a page of version 2 has these, and keeps them out of what it compresses.
  int64_t repetitionBytes, definitionBytes;
  std::optional<uint32_t> checksum;
  Packing packing, repetitionPacking, definitionPacking;
  bool isVersion2, isCompressed;
};

struct Pages {
  std::optional<Page> dictionary;
  std::vector<Page> data;
};

class Column {
 public:
  // `chunks` has a row for each ColumnChunk, with a codec's number or -1. `leaf` is the physical type, its
  // width, the definition level of a value, and that of an item of each list, from the outermost in.
  Column(const View& bytes, const View& chunks, Wholes leaf, std::string name);

  // It reads every header of the chunk.
  Pages pagesOf(const Execution& execution, size_t group) const;

  // Says where any damage that `body` finds is.
  template <class Body>
  void within(size_t group, const Body& body) const {
    try {
      body();
    } catch (const Error& error) {
      if (error.fault != Fault::Range) throw;
      throw Error(Fault::File,
                  "row group " + std::to_string(group) + " of " + name + " is damaged: " + error.what());
    }
  }

  const View bytes;
  const std::string name;
  std::vector<ColumnChunk> chunks;
  Physical type;
  size_t width;
  uint8_t valueLevel;
  std::vector<uint8_t> itemLevels;
};

// A page that has been read, checked and decompressed.
class OpenPage {
 public:
  enum class Kind { Data, Dictionary };
  OpenPage(const Execution& execution, const Column& column, size_t group, const Page& page,
           Kind kind = Kind::Data);

  // Each is empty where the column has no such levels.
  std::span<const uint8_t> repetitions, definitions;
  Values values;

 private:
  View packed_;
  std::optional<Scratch<std::byte>> unpacked_;
  std::optional<Scratch<uint8_t>> repetitions_, definitions_;
};

}  // namespace kindling::parquet
