#include "encoded/parquet/pages.h"

#include <isa-l/crc.h>

#include <algorithm>
#include <bit>

#include "encoded/decode.h"
#include "encoded/parquet/thrift.h"

namespace kindling::parquet {
namespace {

// A header is as long as the values in its statistics.
constexpr int64_t kUsualHeaderBytes = 256, kMostHeaderBytes = 16 << 20;
constexpr int64_t kMostPageEntries = 1 << 29;

enum PageType { kData, kIndex, kDictionary, kDataVersion2 };

// The fields of parquet.thrift's PageHeader that are used, and their paths.
enum Name {
  kType,
  kBytes,
  kPackedBytes,
  kChecksum,
  kEntries,
  kPacking,
  kDefinitionPacking,
  kRepetitionPacking,
  kDictionaryEntries,
  kEntries2,
  kPacking2,
  kDefinitionBytes,
  kRepetitionBytes,
  kIsCompressed,
};
constexpr int64_t kOfData = 5 * kPathBase, kOfDictionary = 7 * kPathBase, kOfData2 = 8 * kPathBase;
constexpr int64_t kPaths[] = {1,
                              2,
                              3,
                              4,
                              kOfData + 1,
                              kOfData + 2,
                              kOfData + 3,
                              kOfData + 4,
                              kOfDictionary + 1,
                              kOfData2 + 1,
                              kOfData2 + 4,
                              kOfData2 + 5,
                              kOfData2 + 6,
                              kOfData2 + 7};

int64_t wholeIn(double number, int64_t least, int64_t most, const char* fault) {
  require(number >= static_cast<double>(least) && number <= static_cast<double>(most), fault);
  return static_cast<int64_t>(number);
}

View read(const Execution& execution, const View& bytes, int64_t position, int64_t length) {
  require(position + length <= bytes.count(), "it lies outside the file");
  return decoded(execution, partOf(bytes, {{position}, {length}}), false);
}

Bytes spanOf(const View& bytes) { return {bytes.bytes(), static_cast<size_t>(bytes.count())}; }

// Gives the header's length.
int64_t readHeader(const Execution& execution, const View& bytes, int64_t position, int64_t end,
                   Field* fields) {
  for (int64_t window = kUsualHeaderBytes;; window *= 16) {
    const View head = read(execution, bytes, position, std::min(window, end - position));
    try {
      return static_cast<int64_t>(readStruct(spanOf(head), 0, kPaths, fields));
    } catch (const Error&) {
      require(window < std::min(end - position, kMostHeaderBytes), "a page's header is not valid");
    }
  }
}

}  // namespace

Column::Column(const View& all, const View& table, Wholes leaf, std::string label)
    : bytes(kept(all)),
      name(std::move(label)),
      type(static_cast<Physical>(parameterAt(leaf, 0, 0, 7))),
      width(static_cast<size_t>(parameterAt(leaf, 1, 0, INT32_MAX))),
      valueLevel(static_cast<uint8_t>(parameterAt(leaf, 2, 0, 255))) {
  constexpr size_t kWidths[] = {1, 4, 8, 12, 4, 8, 0};
  require(type == Physical::FixedByteArray ? width > 0 : width == kWidths[static_cast<int>(type)],
          "the width does not suit the type");
  for (size_t place = 3; place < leaf.size(); ++place)
    itemLevels.push_back(
        static_cast<uint8_t>(parameterAt(leaf, place, place > 3 ? leaf[place - 1] + 1 : 1, valueLevel)));
  require(bytes.rank == 1 && bytes.isContiguous() && table.rank == 2 && table.shape[1] == 5,
          "expected a run of bytes, and five numbers for each column chunk");
  for (int64_t group = 0; group < table.shape[0]; ++group) {
    const double* row = table.array<const double>() + 5 * group;
    const auto at = [&](int place) {
      return wholeIn(row[place], 0, int64_t{1} << 53, "a count is out of range");
    };
    const int64_t codec = wholeIn(row[4], -1, std::ssize(Codec::all()) - 1, "there is no such codec");
    chunks.push_back(
        {at(0), at(1), at(2), at(3), codec < 0 ? nullptr : Codec::all()[static_cast<size_t>(codec)]});
  }
}

Pages Column::pagesOf(const Execution& execution, size_t group) const {
  const ColumnChunk& chunk = chunks[group];
  const int64_t end = chunk.position + chunk.length;
  Pages pages;
  for (int64_t position = chunk.position, first = 0; first < chunk.entries;) {
    execution.stop.check();
    require(position < end, "its pages hold fewer values than the footer says");
    Field fields[std::size(kPaths)];
    const auto at = [&](Name field, int64_t most = INT32_MAX) {
      return wholeIn(fields[field].value, 0, most, "a page's header is not valid");
    };
    Page page{};
    page.position = position + readHeader(execution, bytes, position, end, fields);
    page.packedBytes = at(kPackedBytes, end - page.position);
    page.bytes = at(kBytes);
    page.isCompressed = chunk.decompress && fields[kIsCompressed].value != 0;
    if (!std::isnan(fields[kChecksum].value))
      page.checksum = static_cast<uint32_t>(
          wholeIn(fields[kChecksum].value, INT32_MIN, UINT32_MAX, "a checksum is not valid"));
    position = page.position + page.packedBytes;
    const int64_t kind = at(kType);
    if (kind == kDictionary) {
      require(!pages.dictionary, "it has two dictionaries");
      page.entries = at(kDictionaryEntries, 8 * std::max(page.bytes, page.packedBytes));
      pages.dictionary = page;
    }
    if (kind != kData && kind != kDataVersion2) continue;
    page.isVersion2 = kind == kDataVersion2;
    page.first = first;
    page.entries = at(page.isVersion2 ? kEntries2 : kEntries, chunk.entries - first);
    require(page.entries <= kMostPageEntries, "a page is over the limit of 2^29 values");
    page.packing = static_cast<Packing>(at(page.isVersion2 ? kPacking2 : kPacking));
    page.repetitionPacking = page.isVersion2 ? Packing::Rle : static_cast<Packing>(at(kRepetitionPacking));
    page.definitionPacking = page.isVersion2 ? Packing::Rle : static_cast<Packing>(at(kDefinitionPacking));
    if (page.isVersion2) {
      page.repetitionBytes = at(kRepetitionBytes, page.bytes);
      page.definitionBytes = at(kDefinitionBytes, page.bytes - page.repetitionBytes);
    }
    first += page.entries;
    if (page.entries > 0) pages.data.push_back(page);
  }
  return pages;
}

OpenPage::OpenPage(const Execution& execution, const Column& column, size_t group, const Page& page,
                   Kind kind)
    : packed_(read(execution, column.bytes, page.position, page.packedBytes)) {
  execution.stop.check();
  Cursor cursor{spanOf(packed_)};
  require(!page.checksum ||
              *page.checksum == crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(cursor.rest.data()),
                                                cursor.rest.size()),
          "a page's checksum is wrong");
  const Bytes repetitionRuns = cursor.take(static_cast<size_t>(page.repetitionBytes));
  const Bytes definitionRuns = cursor.take(static_cast<size_t>(page.definitionBytes));
  const auto size = static_cast<size_t>(page.bytes - page.repetitionBytes - page.definitionBytes);
  if (page.isCompressed && size > 0) {
    cursor = {column.chunks[group].decompress(cursor.rest, unpacked_.emplace(size).all(), {})};
    require(cursor.rest.size() == size, "a page holds fewer bytes than its header says");
  }

  const auto entries = static_cast<size_t>(page.entries);
  const auto readLevels = [&](std::optional<Scratch<uint8_t>>& room, size_t highest, Packing packing,
                              Bytes runs) {
    if (highest == 0 || kind == Kind::Dictionary) return std::span<uint8_t>();
    const std::span<uint8_t> levels = room.emplace(entries).all();
    const auto bits = static_cast<size_t>(std::bit_width(highest));
    if (packing == Packing::BitPacked) {
      // Here alone, the highest bits come first.
      const Bytes packed = cursor.take((entries * bits + 7) / 8);
      std::ranges::fill(levels, 0);
      for (size_t bit = 0; bit < entries * bits; ++bit)
        levels[bit / bits] = static_cast<uint8_t>(levels[bit / bits] << 1 |
                                                  (static_cast<int>(packed[bit / 8]) >> (7 - bit % 8) & 1));
    } else {
      require(packing == Packing::Rle, "its levels have an unknown encoding");
      readRuns(page.isVersion2 ? runs : cursor.counted(), static_cast<int>(bits), levels);
    }
    uint8_t largest = 0;
    for (const uint8_t level : levels) largest = std::max(largest, level);
    require(largest <= highest, "a level is higher than its schema allows");
    return levels;
  };
  repetitions = readLevels(repetitions_, column.itemLevels.size(), page.repetitionPacking, repetitionRuns);
  definitions = readLevels(definitions_, column.valueLevel, page.definitionPacking, definitionRuns);
  uint32_t nulls = 0;
  for (const uint8_t level : definitions) nulls += level != column.valueLevel;
  values = {column.type, column.width, page.packing, cursor.rest, entries - nulls};
}

}  // namespace kindling::parquet
