// Sorts keys that all differ, or finds some places of their order, in steps between which Stop is heard.
#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <array>
#include <bit>
#include <vector>

#include "loops/parallel.h"

namespace kindling {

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

#ifndef __CUDACC_RTC__

// A range of an array of keys.
struct Places {
  int64_t begin, end;

  int64_t count() const { return end - begin; }
  Places within(Places other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
};

// The library sorts or selects among this many keys in a few hundredths of a second.
template <class Key>
inline constexpr int64_t kLongestPiece = (int64_t{16} << 20) / sizeof(Key);

// Moves the keys that are less than the pivot to `boundary` and on, and gives the place after them. Every key
// is swapped, because a branch on the comparison is never predicted.
template <class Key, class Less>
Key* moveLesser(Key* boundary, Key* next, Key* last, const Key pivot, Less less) {
  for (; next < last; ++next) {
    const Key key = *next;
    *next = *boundary;
    *boundary = key;
    boundary += less(key, pivot);
  }
  return boundary;
}

// The median of one key from each of so many stretches, at an uneven offset, so that no period in the data
// can skew them.
template <size_t kSamples, class Key, class Less>
Key pivotOf(const Key* keys, int64_t count, Less less) {
  std::array<Key, kSamples> samples;
  const uint64_t stretch = static_cast<uint64_t>(count) / kSamples;
  for (uint64_t index = 0; index < kSamples; ++index)
    samples[index] = keys[index * stretch + ((index * 0x9E3779B97F4A7C15 >> 32) * stretch >> 32)];
  const auto median = samples.begin() + kSamples / 2;
  std::nth_element(samples.begin(), median, samples.end(), less);
  return *median;
}

// std::nth_element, which itself takes only the last few keys, and any that keep dividing badly.
template <class Key, class Less>
void select(Key* first, Key* nth, Key* last, Less less) {
  for (int round = 0; round < 48 && last - first > 12; ++round) {
    const Key pivot =
        last - first > 2048 ? pivotOf<31>(first, last - first, less) : pivotOf<3>(first, last - first, less);
    Key* const boundary = moveLesser(first, first, last, pivot, less);
    (nth < boundary ? last : first) = boundary;
  }
  std::nth_element(first, nth, last, less);
}

// Gives the wanted places of a piece the keys that a sort of the piece would.
template <class Key, class Less>
void sortPiece(const hwy::Sorter& sorter, Key* keys, Places piece, Places wanted, Less less) {
  // A shorter stretch is not worth setting the vector sort up for.
  constexpr int64_t kShortestVectorSort = 64;
  Key *first = keys + wanted.begin, *last = keys + wanted.end;
  if (wanted.begin > piece.begin) select(keys + piece.begin, first, keys + piece.end, less);
  if (wanted.end < piece.end) select(first, last, keys + piece.end, less);
  if (wanted.count() < kShortestVectorSort) return std::sort(first, last, less);
  sorter(first, static_cast<size_t>(wanted.count()), hwy::SortAscending());
}

// Moves the lesser half or so of a long piece to its front, and gives the place where the rest begins.
template <class Key, class Less>
int64_t splitPiece(const StopFlag& stop, Key* keys, Places piece, Less less) {
  const Key pivot = pivotOf<1023>(keys + piece.begin, piece.count(), less);
  Key* boundary = keys + piece.begin;
  for (int64_t start = piece.begin; start < piece.end; start += kWorkBetweenPolls) {
    stop.check();
    boundary = moveLesser(boundary, keys + start, keys + std::min(start + kWorkBetweenPolls, piece.end),
                          pivot, less);
  }
  return boundary - keys;
}

// The same as `sortPiece`, for any length. The pieces are shared among the threads.
template <class Key, class Less>
void sortInPieces(const Execution& execution, Key* keys, int64_t length, Places wanted, Less less) {
  std::vector<Places> pieces{{0, length}};
  while (!pieces.empty()) {
    std::vector<Places> halves(2 * pieces.size());
    parallelFor(execution, std::ssize(pieces), kLongestPiece<Key>, [&](int64_t begin, int64_t end) {
      for (auto index = static_cast<size_t>(begin); index < static_cast<size_t>(end); ++index) {
        const Places piece = pieces[index];
        if (piece.count() <= kLongestPiece<Key>) {
          sortPiece(hwy::Sorter(), keys, piece, wanted.within(piece), less);
          continue;
        }
        const int64_t middle = splitPiece(execution.stop, keys, piece, less);
        halves[2 * index] = {piece.begin, middle};
        halves[2 * index + 1] = {middle, piece.end};
      }
    });
    std::erase_if(halves, [&](Places half) { return wanted.within(half).count() <= 0; });
    pieces = std::move(halves);
  }
}

#endif

}  // namespace kindling
