// Sorts and searches the rows of contiguous matrices. NaN comes after every number, and -0 equals 0.
#include <hwy/contrib/sort/vqsort.h>

#include <bit>
#include <cmath>

#include "loops/call.h"

namespace kindling {
namespace {

using Sorted = Types<int32_t, int64_t, float, double>;

// A shorter stretch is not worth setting the vector sort up for.
constexpr int64_t kShortestVectorSort = 64;
constexpr int64_t kLargestHeap = 32;

// An unsigned integer that orders as the element does.
template <class T>
auto rankOf(T value) {
  using Word = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  constexpr Word sign = Word{1} << (sizeof(T) * 8 - 1);
  if constexpr (std::is_integral_v<T>) {
    return static_cast<Word>(static_cast<Word>(value) ^ sign);
  } else {
    const auto bits = std::bit_cast<Word>(value == 0 ? T{0} : value);
    return value != value ? ~Word{0} : bits & sign ? ~bits : bits | sign;
  }
}

// A key is the rank above the position, so no two are equal and any sort of them is stable.
struct NarrowKeys {
  using Key = uint64_t;
  static Key make(uint64_t rank, int64_t position) { return rank << 32 | static_cast<uint64_t>(position); }
  static int64_t positionOf(Key key) { return static_cast<uint32_t>(key); }
  bool operator()(Key a, Key b) const { return a < b; }
};

struct WideKeys {
  using Key = hwy::uint128_t;
  static Key make(uint64_t rank, int64_t position) { return {static_cast<uint64_t>(position), rank}; }
  static int64_t positionOf(Key key) { return static_cast<int64_t>(key.lo); }
  bool operator()(Key a, Key b) const { return a.hi != b.hi ? a.hi < b.hi : a.lo < b.lo; }
};

template <class T, class Keys>
void orderRows(const Execution& execution, const View& output, const View& input, int64_t first,
               bool descending) {
  const int64_t length = input.shape[1], count = output.shape[1];
  const T* values = input.array<const T>();
  int64_t* positions = output.array<int64_t>();
  parallelFor(execution, input.shape[0], length * 40, [&](int64_t begin, int64_t end) {
    const Scratch<typename Keys::Key> scratch(static_cast<size_t>(length));
    const hwy::Sorter sorter;
    auto* keys = scratch.data();
    for (int64_t row = begin; row < end; ++row) {
      for (int64_t position = 0; position < length; ++position) {
        const auto rank = rankOf(values[row * length + position]);
        keys[position] = Keys::make(descending ? ~rank : rank, position);
      }
      auto* wanted = keys + first;
      if (first > 0) std::nth_element(keys, wanted, keys + length, Keys());
      if (first + count < length) {
        // A heap of a few keys rejects nearly every other key with one comparison.
        if (count <= kLargestHeap) {
          std::partial_sort(wanted, wanted + count, keys + length, Keys());
        } else {
          std::nth_element(wanted, wanted + count, keys + length, Keys());
        }
      }
      if (count < kShortestVectorSort) {
        std::sort(wanted, wanted + count, Keys());
      } else {
        sorter(wanted, static_cast<size_t>(count), hwy::SortAscending());
      }
      for (int64_t index = 0; index < count; ++index)
        positions[row * count + index] = Keys::positionOf(wanted[index]);
    }
  });
}

// (output, input, first, descending). Each row of the output gets the positions of the elements that a stable
// sort would put at places first, first + 1 and so on.
const Routine order("order", [](Call& call) {
  const View output = call.output();
  const View input = call.input();
  const int64_t first = call.integer();
  const bool descending = call.flag();
  require(input.rank == 2 && output.rank == 2 && output.shape[0] == input.shape[0],
          "expected matching matrices");
  require(first >= 0 && first + output.shape[1] <= input.shape[1], "the rows have no such places");
  if (output.count() == 0) return;
  withTypeOf(Sorted(), input, [&]<class T>(T) {
    if constexpr (sizeof(T) == 4) {
      if (input.shape[1] <= UINT32_MAX)
        return orderRows<T, NarrowKeys>(call.execution, output, input, first, descending);
    }
    orderRows<T, WideKeys>(call.execution, output, input, first, descending);
  });
});

// (output, sorted, values, right). Each row of values is looked up in the same row of `sorted`.
const Routine search("search", [](Call& call) {
  const View output = call.output();
  const View sorted = call.input();
  const View values = call.input();
  const bool right = call.flag();
  require(
      sorted.rank == 2 && values.rank == 2 && sorted.shape[0] == values.shape[0] && output.hasShapeOf(values),
      "expected matching matrices");
  int64_t* places = output.array<int64_t>();
  withTypeOf(Sorted(), sorted, [&]<class T>(T) {
    const T* rows = sorted.array<const T>();
    const T* wanted = values.array<const T>();
    parallelFor(call.execution, values.count(), 60, [&](int64_t begin, int64_t end) {
      for (int64_t index = begin; index < end; ++index) {
        const T* row = rows + index / values.shape[1] * sorted.shape[1];
        const auto rank = rankOf(wanted[index]);
        const auto isBefore = [=](T element) {
          return right ? rankOf(element) <= rank : rankOf(element) < rank;
        };
        places[index] = std::partition_point(row, row + sorted.shape[1], isBefore) - row;
      }
    });
  });
});

}  // namespace
}  // namespace kindling
