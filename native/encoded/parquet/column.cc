// A column as an encoded vector. A row group may hold gigabytes, so it is decoded page by page. Only the
// pages' own headers say where they lie, so those of a row group are read when it is first wanted, and the
// grid's chunks do not follow them: a page that is wanted only in part is kept in the cache.
#include <algorithm>
#include <mutex>

#include "encoded/cache.h"
#include "encoded/parquet/lists.h"
#include "encoded/parquet/numbers.h"

namespace kindling::parquet {
namespace {

constexpr int64_t kChunkBytes = 4 << 20;
constexpr Misfit kNull{"has a null, which its type cannot hold"};

Grid gridOf(DType dtype, int64_t count) {
  const int64_t shape[] = {count}, chunk[] = {std::min(count, kChunkBytes / bytesOf(dtype))};
  return {dtype, shape, chunk};
}

class ColumnEncoding : public Encoding {
 public:
  ColumnEncoding(int64_t count, Column column, Wholes sizes, Conversion conversion, int64_t nullLevel)
      : Encoding(gridOf(conversion.dtype, count)),
        column_(std::move(column)),
        lists_(column_, sizes),
        conversion_(conversion),
        width_(bytesOf(conversion.dtype)),
        nullLevel_(nullLevel),
        groups_(column_.chunks.size()) {
    conversion.check(column_.type, column_.width);
    for (const ColumnChunk& chunk : column_.chunks) {
      starts_.push_back(starts_.back() + lists_.elementsIn(chunk));
      require(starts_.back() <= count, "the column has more elements than its shape");
    }
    require(starts_.back() == count, "the column has fewer elements than its shape");
  }

  Decoded decode(const Request& request) const override {
    Decoded result = request.allocate(request.wanted);
    const int64_t start = request.wanted.start[0], end = start + request.wanted.size[0];
    for (int64_t at = start; at < end;) {
      const auto group = static_cast<size_t>(std::ranges::upper_bound(starts_, at) - starts_.begin() - 1);
      const int64_t until = std::min(end, starts_[group + 1]);
      try {
        column_.within(group, [&] {
          Reading reading{request, group, result.elements.bytes() + (at - start) * width_};
          readElements(reading, at - starts_[group], until - starts_[group]);
        });
      } catch (const Misfit& misfit) {
        throw Error(
            Fault::File,
            column_.name + " " + misfit.what +
                ", though its footer and first rows did not show that; load the file with { inFull: true }");
      }
      at = until;
    }
    column_.bytes.checkIntact();
    return result;
  }

 private:
  struct Group {
    std::mutex mutex;
    std::optional<Pages> pages;
    // Where lists are null, the pages' levels are followed from the first, as far as has been wanted.
    std::vector<Gap> gaps;
    size_t pagesFollowed = 0;
    int64_t elementsFollowed = 0;
  };

  // One request's work in one row group.
  struct Reading {
    const Request& request;
    size_t group;
    std::byte* next;
    std::shared_ptr<const Buffer> dictionary = {}, page = {};
    const Page* pageHeld = nullptr;
  };

  bool hasGaps(size_t group) const {
    return starts_[group + 1] - starts_[group] != column_.chunks[group].entries;
  }
  bool refusesNulls() const { return conversion_.nullBits() == 0 && nullLevel_ < column_.valueLevel; }

  // Finds the group's pages, and gives its gaps from the last that starts by `start` up to `end`.
  std::vector<Gap> prepare(const Reading& reading, int64_t start, int64_t end) const {
    Group& group = groups_[reading.group];
    const std::lock_guard lock(group.mutex);
    if (!group.pages) group.pages = column_.pagesOf(reading.request.execution, reading.group);
    if (!hasGaps(reading.group)) return {};
    const std::vector<Page>& pages = group.pages->data;
    const int64_t total = starts_[reading.group + 1] - starts_[reading.group];
    while (group.elementsFollowed < end) {
      if (group.pagesFollowed == pages.size()) EvenLists::refuse();
      const Page& page = pages[group.pagesFollowed];
      std::vector<Gap> found;
      const int64_t reached =
          lists_.follow(page, OpenPage(reading.request.execution, column_, reading.group, page),
                        group.elementsFollowed, &found);
      if (&page == &pages.back() ? reached != total : reached >= total) EvenLists::refuse();
      group.gaps.insert(group.gaps.end(), found.begin(), found.end());
      group.elementsFollowed = reached;
      ++group.pagesFollowed;
    }
    const auto after = std::ranges::upper_bound(group.gaps, start, {}, &Gap::start);
    return {after - (after != group.gaps.begin()),
            std::ranges::lower_bound(group.gaps, end, {}, &Gap::start)};
  }

  void readElements(Reading& reading, int64_t at, int64_t end) const {
    int64_t skipped = 0;
    for (const Gap& gap : prepare(reading, at, end)) {
      if (at < gap.start) readEntries(reading, at - skipped, gap.start - skipped);
      at = std::max(at, gap.start);
      const int64_t count = std::max<int64_t>(std::min(gap.end, end) - at, 0);
      if (count > 0 && refusesNulls()) throw kNull;
      withWord(grid.dtype, [&]<class Word>(Word) {
        std::fill_n(reinterpret_cast<Word*>(reading.next), count, static_cast<Word>(conversion_.nullBits()));
      });
      reading.next += count * width_, at += count;
      skipped = gap.end - gap.nextEntry;
    }
    readEntries(reading, at - skipped, end - skipped);
  }

  void readEntries(Reading& reading, int64_t at, int64_t end) const {
    const std::vector<Page>& pages = groups_[reading.group].pages->data;
    while (at < end) {
      const Page& page = *(std::ranges::upper_bound(pages, at, {}, &Page::first) - 1);
      const int64_t count = std::min(end, page.first + page.entries) - at;
      if (count == page.entries && !reading.request.mayBeRepeated) {
        decodePage(reading, page, reading.next);
      } else {
        if (reading.pageHeld != &page) {
          const int64_t key = keyOf(reading, &page - pages.data() + 1);
          // The next thread then finds the page in the cache.
          const std::lock_guard turn(turns_[static_cast<size_t>(key + (key >> 32) * 7) % std::size(turns_)]);
          reading.page = cached(key, page, [&](std::byte* elements) { decodePage(reading, page, elements); });
          reading.pageHeld = &page;
        }
        std::memcpy(reading.next, reading.page->data() + (at - page.first) * width_,
                    static_cast<size_t>(count * width_));
      }
      reading.next += count * width_, at += count;
    }
  }

  // The dictionary is page 0.
  static int64_t keyOf(const Reading& reading, int64_t page) {
    return static_cast<int64_t>(reading.group) << 32 | page;
  }

  template <class Fill>
  std::shared_ptr<const Buffer> cached(int64_t key, const Page& page, const Fill& fill) const {
    if (auto found = cache::find(this, key)) return found;
    auto made = std::make_shared<Buffer>(static_cast<size_t>(std::max<int64_t>(page.entries, 1) * width_),
                                         Contents::Any);
    fill(made->data());
    cache::keep(this, key, made);
    return made;
  }

  void lookUp(Reading& reading, const Values& values, std::byte* elements) const {
    const std::optional<Page>& page = groups_[reading.group].pages->dictionary;
    require(page.has_value(), "its dictionary is missing");
    if (!reading.dictionary) {
      reading.dictionary = cached(keyOf(reading, 0), *page, [&](std::byte* entries) {
        conversion_.convert(
            OpenPage(reading.request.execution, column_, reading.group, *page, OpenPage::Kind::Dictionary)
                .values,
            entries);
      });
    }
    const Scratch<uint32_t> indices(values.count);
    values.readIndices(indices.all(), static_cast<size_t>(page->entries));
    withWord(grid.dtype, [&]<class Word>(Word) {
      std::ranges::transform(indices.all(), reinterpret_cast<Word*>(elements),
                             [entries = reinterpret_cast<const Word*>(reading.dictionary->data())](
                                 uint32_t index) { return entries[index]; });
    });
  }

  // Moves the values, which lie at the start, to their own entries.
  void spread(const OpenPage& contents, std::byte* elements) const {
    const std::span<const uint8_t> levels = contents.definitions;
    const uint8_t valueLevel = column_.valueLevel;
    if (refusesNulls() &&
        std::ranges::any_of(levels, [&](uint8_t level) { return level >= nullLevel_ && level < valueLevel; }))
      throw kNull;
    withWord(grid.dtype, [&]<class Word>(Word) {
      Word* words = reinterpret_cast<Word*>(elements);
      const auto null = static_cast<Word>(conversion_.nullBits());
      for (size_t entry = levels.size(), left = contents.values.count; entry > left;) {
        const bool isValue = levels[--entry] == valueLevel;
        left -= isValue;
        const Word choices[] = {null, words[left]};
        words[entry] = choices[isValue];
      }
    });
  }

  void decodePage(Reading& reading, const Page& page, std::byte* elements) const {
    const OpenPage contents(reading.request.execution, column_, reading.group, page);
    if (!hasGaps(reading.group)) lists_.follow(page, contents, page.first, nullptr);
    if (conversion_.meaning == Meaning::Definition || conversion_.meaning == Meaning::Repetition) {
      const auto levels =
          conversion_.meaning == Meaning::Definition ? contents.definitions : contents.repetitions;
      if (levels.empty()) std::fill_n(elements, page.entries, std::byte{0});
      std::ranges::copy(std::as_bytes(levels), elements);
      return;
    }
    if (!contents.values.isIndexed()) {
      conversion_.convert(contents.values, elements);
    } else if (contents.values.count > 0) {
      lookUp(reading, contents.values, elements);
    }
    if (contents.values.count < contents.definitions.size()) spread(contents, elements);
  }

  const Column column_;
  const EvenLists lists_;
  const Conversion conversion_;
  const int64_t width_, nullLevel_;
  // The first element of each row group, and then the end.
  std::vector<int64_t> starts_{0};
  mutable std::vector<Group> groups_;
  mutable std::mutex turns_[32];
};

// Where the type has no NaN, an entry with no value is 0 if its definition level is below `nullLevel`, and
// otherwise an error.
void encodeColumn(Call& call, int64_t target, int64_t count, Stored<In<uint8_t>> bytes, In<double> chunks,
                  Wholes leaf, In<uint8_t> name, Wholes sizes, int64_t meaning, DType dtype, int64_t scale,
                  bool mayRound, int64_t nullLevel) {
  require(meaning >= 0 && meaning <= static_cast<int64_t>(Meaning::Repetition), "there is no such meaning");
  install(call, target,
          std::make_shared<ColumnEncoding>(count, Column(bytes, chunks, leaf, textOf(name)), sizes,
                                           Conversion{static_cast<Meaning>(meaning), dtype, scale, mayRound},
                                           nullLevel));
}

const Entry entry("encodeParquetColumn",
                  "target count bytes chunks leaf name sizes meaning dtype scale mayRound nullLevel",
                  Device::Cpu, encodeColumn);

const Constants meanings{{"parquet.plain", static_cast<int64_t>(Meaning::Plain)},
                         {"parquet.signed", static_cast<int64_t>(Meaning::Signed)},
                         {"parquet.unsigned", static_cast<int64_t>(Meaning::Unsigned)},
                         {"parquet.length", static_cast<int64_t>(Meaning::Length)},
                         {"parquet.definition", static_cast<int64_t>(Meaning::Definition)},
                         {"parquet.repetition", static_cast<int64_t>(Meaning::Repetition)}};

}  // namespace
}  // namespace kindling::parquet
