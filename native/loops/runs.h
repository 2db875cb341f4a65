#pragma once

#include <algorithm>

#include "loops/layout.h"

namespace kindling {

// Calls body(cursor, count) for each stretch of the fastest dimension within positions [begin, end).
template <class Body>
void forEachRun(const Layout& layout, int64_t begin, int64_t end, const Body& body) {
  for (Cursor at(layout, begin); begin < end;) {
    const int64_t count = std::min(end - begin, layout.dims[0].size - at.index(0));
    body(at, count);
    begin += count;
    at.advance(count);
  }
}

// An operand's elements along the fastest dimension.
template <class T>
class Run {
 public:
  Run(const View& view, const Layout& layout, const Cursor& at, int operand)
      : first_(reinterpret_cast<T*>(view.bytes() + at.offset(operand))),
        stride_(layout.dims[0].steps[operand] / static_cast<int64_t>(sizeof(T))) {}

  T& operator[](int64_t index) const { return first_[index * stride_]; }
  int64_t stride() const { return stride_; }

 private:
  T* first_;
  int64_t stride_;
};

}  // namespace kindling
