// Sorts and searches the rows of contiguous matrices. NaN comes after every number, and -0 equals 0.
#include <bit>
#include <cmath>
#include <functional>

#include "kernels/sort_keys.h"
#include "loops/entry.h"

namespace kindling {
namespace {

using Sorted = Types<int32_t, int64_t, float, double>;

// When this few places are wanted, and no more than this share of a row, nearly every element is ruled out by
// one comparison.
constexpr int64_t kMostLeaders = 4096, kElementsPerLeader = 16;
// In a row this short, counting the keys before each one is quicker than sorting, which mispredicts its
// branches.
constexpr int64_t kShortRow = 24;
// So many elements are ruled out at once.
constexpr int64_t kGroup = 16;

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

// Leaves the first `count` keys of the row's order at the front of `keys`, among some others, and gives the
// number of all. There is space for `2 * count + kGroup`.
template <class T, class Keys, class MakeKeys>
int64_t findLeaders(const StopFlag& stop, typename Keys::Key* keys, int64_t count, const T* line,
                    int64_t length, bool descending, const MakeKeys& makeKeys) {
  auto* const last = keys + count - 1;
  auto* next = makeKeys(keys, 0, count);
  select(keys, last, next, Keys());
  for (int64_t begin = count; begin < length; begin += kGroup) {
    if (begin % kWorkBetweenPolls < kGroup) stop.check();
    const int64_t end = std::min(begin + kGroup, length);
    const T bar = line[Keys::positionOf(*last)];
    // A NaN is never ruled out here, and nor is anything while the bar is one.
    int ruledOut = 0;
    if (end - begin == kGroup && descending) {
#pragma omp simd reduction(+ : ruledOut)
      for (int64_t place = 0; place < kGroup; ++place) ruledOut += line[begin + place] <= bar;
    } else if (end - begin == kGroup) {
#pragma omp simd reduction(+ : ruledOut)
      for (int64_t place = 0; place < kGroup; ++place) ruledOut += line[begin + place] >= bar;
    }
    if (ruledOut == kGroup) continue;
    next = moveLesser(next, next, makeKeys(next, begin, end), *last, Keys());
    if (next - keys < 2 * count) continue;
    select(keys, last, next, Keys());
    next = last + 1;
  }
  return next - keys;
}

template <class T, class Keys>
void orderRows(const Execution& execution, const View& output, const View& input, int64_t first,
               bool descending) {
  const int64_t length = input.shape[1], count = output.shape[1];
  const T* values = input.array<const T>();
  int64_t* positions = output.array<int64_t>();
  const Places wanted{first, first + count};
  const bool wantsFew =
      length > kShortRow && wanted.end <= std::min(kMostLeaders, length / kElementsPerLeader);
  parallelFor(execution, input.shape[0], length * 40, [&](int64_t firstRow, int64_t endRow) {
    using Key = typename Keys::Key;
    const Scratch<Key> scratch(static_cast<size_t>(wantsFew ? 2 * wanted.end + kGroup : length));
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
      if (length <= kShortRow) {
        int64_t order[kShortRow];
        makeKeys(keys, 0, length);
        for (int64_t position = 0; position < length; ++position) {
          int64_t place = 0;
          for (int64_t other = 0; other < length; ++other) place += Keys()(keys[other], keys[position]);
          order[place] = position;
        }
        for (int64_t place = 0; place < count; ++place) positions[row * count + place] = order[first + place];
      } else if (wantsFew) {
        const int64_t found = findLeaders<T, Keys>(execution.stop, keys, wanted.end, values + row * length,
                                                   length, descending, makeKeys);
        sortPiece(sorter, keys, {0, found}, wanted, Keys());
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

// With no branch on a comparison, the searches for several values run side by side.
template <int kCount, class T, class IsBefore>
void searchRow(int64_t* places, const T* row, int64_t length, const T* values, IsBefore isBefore) {
  int64_t found[kCount] = {}, rest = length;
  for (; rest > 1; rest -= rest / 2) {
#pragma GCC unroll 8
    for (int way = 0; way < kCount; ++way)
      found[way] += rest / 2 & -int64_t{isBefore(row[found[way] + rest / 2 - 1], values[way])};
  }
  for (int way = 0; way < kCount; ++way)
    places[way] = found[way] + (rest == 1 && isBefore(row[found[way]], values[way]));
}

// Each row of values is looked up in the same row of `sorted`.
template <class T>
void search(const Execution& execution, Out<int64_t> output, In<T> sorted, In<T> values, bool right) {
  require(sorted.rank() == 2 && values.rank() == 2 && sorted.size(0) == values.size(0) &&
              output->hasShapeOf(values),
          "expected matching matrices");
  int64_t* places = output.array();
  const T* rows = sorted.array();
  const T* wanted = values.array();
  const int64_t length = sorted.size(1), width = values.size(1);
  const auto isBefore = [right](T element, T value) {
    return right ? rankOf(element) <= rankOf(value) : rankOf(element) < rankOf(value);
  };
  parallelFor(execution, values.count(), 40, [&](int64_t index, int64_t end) {
    while (index < end) {
      const T* const row = rows + index / width * length;
      for (const int64_t last = std::min(end, (index / width + 1) * width); index < last;) {
        constexpr int kWays = 8;
        const bool isPlain = index + kWays <= last && std::all_of(wanted + index, wanted + index + kWays,
                                                                  [](T value) { return value == value; });
        if (!isPlain) {
          searchRow<1>(places + index, row, length, wanted + index, isBefore);
        } else if (right) {
          searchRow<kWays>(places + index, row, length, wanted + index, std::less_equal<T>());
        } else {
          searchRow<kWays>(places + index, row, length, wanted + index, std::less<T>());
        }
        index += isPlain ? kWays : 1;
      }
    }
  });
}

const Entry searchEntry("search", "output sorted values right", Device::Cpu, Sorted(), KINDLING_EACH(search));

}  // namespace
}  // namespace kindling
