// Lists that all have one length at each depth, so that a column of them is an array with further dimensions.
#pragma once

#include "encoded/parquet/pages.h"

namespace kindling::parquet {

// Null lists side by side. Each is one entry of the column, but as many elements of the array as any other.
struct Gap {
  int64_t start, end;
  // The entry of the element at `end`.
  int64_t nextEntry;
};

class EvenLists {
 public:
  // With no sizes, each entry is an element.
  EvenLists(const Column& column, Wholes sizes);

  int64_t elementsIn(const ColumnChunk& chunk) const;
  // Throws a Misfit unless the page's lists have these sizes. `element` is where the page starts in its
  // chunk, and the result is where it ends. Without `gaps`, there may be none.
  int64_t follow(const Page& page, const OpenPage& contents, int64_t element, std::vector<Gap>* gaps) const;
  [[noreturn]] static void refuse();

 private:
  std::vector<uint8_t> itemLevels_;
  // The elements in one list of each depth.
  std::vector<int64_t> spans_;
};

}  // namespace kindling::parquet
