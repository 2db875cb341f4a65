// A column's byte arrays, end to end. Their lengths, which give the size of the output, are an encoded
// column.
#include <algorithm>

#include "encoded/parquet/pages.h"

namespace kindling::parquet {
namespace {

constexpr const char* kWrongSize = "its items do not have the lengths that they had";

void readGroup(const Execution& execution, const Column& column, size_t group, std::span<std::byte>& room) {
  const auto append = [&](Bytes item) {
    require(item.size() <= room.size(), kWrongSize);
    std::ranges::copy(item, room.data());
    room = room.subspan(item.size());
  };
  const Pages pages = column.pagesOf(execution, group);
  std::optional<OpenPage> dictionary;
  std::vector<Bytes> items;
  if (pages.dictionary) {
    dictionary.emplace(execution, column, group, *pages.dictionary, OpenPage::Kind::Dictionary);
    dictionary->values.forEach([&](Bytes item) { items.push_back(item); });
  }
  for (const Page& page : pages.data) {
    const OpenPage contents(execution, column, group, page);
    if (!contents.values.isIndexed()) {
      contents.values.forEach(append);
      continue;
    }
    const Scratch<uint32_t> indices(contents.values.count);
    contents.values.readIndices(indices.all(), items.size());
    for (const uint32_t index : indices.all()) append(items[index]);
  }
}

void readTexts(const Execution& execution, Out<uint8_t> output, Stored<In<uint8_t>> bytes, In<double> chunks,
               Wholes leaf, In<uint8_t> name) {
  const Column column(bytes, chunks, leaf, textOf(name));
  std::span<std::byte> room =
      std::as_writable_bytes(std::span(output.array(), static_cast<size_t>(output.count())));
  for (size_t group = 0; group < column.chunks.size(); ++group)
    column.within(group, [&] { readGroup(execution, column, group, room); });
  require(room.empty(), kWrongSize);
}

const Entry entry("readParquetTexts", "output bytes chunks leaf name", Device::Cpu, readTexts);

}  // namespace
}  // namespace kindling::parquet
