#include "encoded/parquet/lists.h"

#include <algorithm>

#include "encoded/parquet/numbers.h"

namespace kindling::parquet {

EvenLists::EvenLists(const Column& column, Wholes sizes) : itemLevels_(column.itemLevels) {
  require(sizes.empty() || (sizes.size() == itemLevels_.size() && View::positions(sizes).count() > 0),
          "expected a size for each depth of list");
  for (; !sizes.empty(); sizes = sizes.subspan(1)) spans_.push_back(View::positions(sizes).count());
}

void EvenLists::refuse() { throw Misfit{"has lists of different lengths"}; }

int64_t EvenLists::elementsIn(const ColumnChunk& chunk) const {
  if (spans_.empty()) return chunk.entries;
  require(chunk.rows <= (int64_t{1} << 53) / spans_[0], "it has too many elements");
  return chunk.rows * spans_[0];
}

int64_t EvenLists::follow(const Page& page, const OpenPage& contents, int64_t element,
                          std::vector<Gap>* gaps) const {
  if (spans_.empty()) return element + page.entries;
  const uint8_t *repetitions = contents.repetitions.data(), *definitions = contents.definitions.data();
  const auto depths = static_cast<uint8_t>(spans_.size());
  const uint8_t innermost = itemLevels_.back();
  for (int64_t entry = 0; entry < page.entries;) {
    uint8_t shared = 0, present = 0;
    while (shared < depths && element % spans_[shared] != 0) ++shared;
    while (present < depths && definitions[entry] >= itemLevels_[present]) ++present;
    if (repetitions[entry] != shared || present < shared) refuse();
    if (present == depths) {
      const int64_t count =
          std::min(spans_.back() - (shared < depths ? 0 : element % spans_.back()), page.entries - entry);
      uint8_t differs = 0;
      for (int64_t next = entry + 1; next < entry + count; ++next)
        differs |= static_cast<uint8_t>((repetitions[next] != depths) | (definitions[next] < innermost));
      if (differs) refuse();
      entry += count, element += count;
      continue;
    }
    const bool isEmpty = definitions[entry] == itemLevels_[present] - 1;
    const int64_t start = element;
    if (isEmpty || element > int64_t{1} << 53) refuse();
    ++entry, element += spans_[present];
    if (spans_[present] == 1) continue;
    if (!gaps) refuse();
    if (gaps->empty() || gaps->back().end != start) gaps->push_back({start, 0, 0});
    gaps->back().end = element;
    gaps->back().nextEntry = page.first + entry;
  }
  return element;
}

}  // namespace kindling::parquet
