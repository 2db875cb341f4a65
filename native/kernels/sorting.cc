// Sorts and searches the rows of contiguous matrices. NaN comes after every number, and -0 equals 0.
#include <bit>
#include <cmath>

#include "kernels/sort_keys.h"
#include "loops/entry.h"

namespace kindling {
namespace {

using Sorted = Types<int32_t, int64_t, float, double>;

// A heap of this few keys rejects nearly every other key with one comparison.
constexpr int64_t kLargestHeap = 32;
// The keys that are offered to a heap at a time.
constexpr int64_t kHeapBatch = 1 << 14;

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
  bool operator()(Key a, Key b) const {
    return (__uint128_t{a.hi} << 64 | a.lo) < (__uint128_t{b.hi} << 64 | b.lo);
  }
};

template <class T, class Keys>
void orderRows(const Execution& execution, const View& output, const View& input, int64_t first,
               bool descending) {
  const int64_t length = input.shape[1], count = output.shape[1];
  const T* values = input.array<const T>();
  int64_t* positions = output.array<int64_t>();
  const Places wanted{first, first + count};
  const bool byHeap = wanted.end <= kLargestHeap && wanted.end < length;
  parallelFor(execution, input.shape[0], length * 40, [&](int64_t firstRow, int64_t endRow) {
    using Key = typename Keys::Key;
    const Scratch<Key> scratch(
        static_cast<size_t>(byHeap ? std::min(length, wanted.end + kHeapBatch) : length));
    const hwy::Sorter sorter;
    Key* keys = scratch.data();
    for (int64_t row = firstRow; row < endRow; ++row) {
      const auto makeKeys = [descending, line = values + row * length](Key* next, int64_t begin,
                                                                       int64_t end) {
        for (int64_t position = begin; position < end; ++position) {
          const auto rank = rankOf(line[position]);
          *next++ = Keys::make(descending ? ~rank : rank, position);
        }
        return next;
      };
      const auto writePositions = [&](int64_t begin, int64_t end) {
        std::transform(keys + first + begin, keys + first + end, positions + row * count + begin,
                       Keys::positionOf);
      };
      if (byHeap) {
        Key* rivals = makeKeys(keys, 0, wanted.end);
        for (int64_t begin = wanted.end; begin < length; begin += kHeapBatch) {
          execution.stop.check();
          std::partial_sort(keys, rivals, makeKeys(rivals, begin, std::min(begin + kHeapBatch, length)),
                            Keys());
        }
        writePositions(0, count);
      } else if (length <= kLongestPiece<Key>) {
        makeKeys(keys, 0, length);
        sortPiece(sorter, keys, {0, length}, wanted, Keys());
        writePositions(0, count);
      } else {
        parallelFor(execution, length, 4,
                    [&](int64_t begin, int64_t end) { makeKeys(keys + begin, begin, end); });
        sortInPieces(execution, keys, length, wanted, Keys());
        parallelFor(execution, count, 2, writePositions);
      }
    }
  });
}

// Each row of the output gets the positions of the elements that a stable sort would put at places first,
// first + 1 and so on.
template <class T>
void order(const Execution& execution, Out<int64_t> output, In<T> input, int64_t first, bool descending) {
  require(input.rank() == 2 && output.rank() == 2 && output.size(0) == input.size(0),
          "expected matching matrices");
  require(first >= 0 && first + output.size(1) <= input.size(1), "the rows have no such places");
  if (output.count() == 0) return;
  if constexpr (sizeof(T) == 4) {
    if (input.size(1) <= UINT32_MAX)
      return orderRows<T, NarrowKeys>(execution, output, input, first, descending);
  }
  orderRows<T, WideKeys>(execution, output, input, first, descending);
}

const Entry orderEntry("order", "output input first descending", Device::Cpu, Sorted(), KINDLING_EACH(order));

// Each row of values is looked up in the same row of `sorted`.
template <class T>
void search(const Execution& execution, Out<int64_t> output, In<T> sorted, In<T> values, bool right) {
  require(sorted.rank() == 2 && values.rank() == 2 && sorted.size(0) == values.size(0) &&
              output->hasShapeOf(values),
          "expected matching matrices");
  int64_t* places = output.array();
  const T* rows = sorted.array();
  const T* wanted = values.array();
  parallelFor(execution, values.count(), 60, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index) {
      const T* row = rows + index / values.size(1) * sorted.size(1);
      const auto rank = rankOf(wanted[index]);
      const auto isBefore = [=](T element) {
        return right ? rankOf(element) <= rank : rankOf(element) < rank;
      };
      places[index] = std::partition_point(row, row + sorted.size(1), isBefore) - row;
    }
  });
}

const Entry searchEntry("search", "output sorted values right", Device::Cpu, Sorted(), KINDLING_EACH(search));

}  // namespace
}  // namespace kindling
