// Picks fields from structs in Thrift's compact protocol, in which the footer and the pages' headers are
// written. Apache Thrift would need generated code, and builds every field of a footer that may have
// millions.
#pragma once

#include <cmath>

#include "encoded/parquet/cursor.h"

namespace kindling::parquet {

// A field's path is the ids that lead to it through nested structs, as digits in this base.
inline constexpr int64_t kPathBase = 64;

// An integer or a boolean has only a value. For anything else, `value` is where its contents start, and
// `length` counts its bytes or its items, or is 0 for a struct. A field that is absent has neither.
struct Field {
  double value = NAN, length = NAN;
};

// Fills a field for each path, and gives the position after the struct.
size_t readStruct(Bytes bytes, size_t position, Wholes paths, Field* fields);

}  // namespace kindling::parquet
