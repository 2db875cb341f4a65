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

// Gives the wanted places of a piece the keys that a sort of the piece would.
template <class Key, class Less>
void sortPiece(const hwy::Sorter& sorter, Key* keys, Places piece, Places wanted, Less less) {
  // A shorter stretch is not worth setting the vector sort up for.
  constexpr int64_t kShortestVectorSort = 64;
  Key *first = keys + wanted.begin, *last = keys + wanted.end;
  if (wanted.begin > piece.begin) std::nth_element(keys + piece.begin, first, keys + piece.end, less);
  if (wanted.end < piece.end) std::nth_element(first, last, keys + piece.end, less);
  if (wanted.count() < kShortestVectorSort) return std::sort(first, last, less);
  sorter(first, static_cast<size_t>(wanted.count()), hwy::SortAscending());
}

// Moves the lesser half or so of a long piece to its front, and gives the place where the rest begins.
template <class Key, class Less>
int64_t splitPiece(const StopFlag& stop, Key* keys, Places piece, Less less) {
  // One from each stretch, at an uneven offset, so that no period in the data can skew them.
  std::array<Key, 1023> samples;
  const uint64_t stretch = static_cast<uint64_t>(piece.count()) / samples.size();
  for (uint64_t index = 0; index < samples.size(); ++index)
    samples[index] = (keys + piece.begin)[index * stretch + (index * 0x9E3779B97F4A7C15 >> 24) % stretch];
  const auto median = samples.begin() + samples.size() / 2;
  std::nth_element(samples.begin(), median, samples.end(), less);
  const Key pivot = *median;

  // Every key is swapped, because a branch on the comparison is never predicted.
  Key* boundary = keys + piece.begin;
  for (int64_t start = piece.begin; start < piece.end; start += kWorkBetweenPolls) {
    stop.check();
    for (Key *next = keys + start, *last = keys + std::min(start + kWorkBetweenPolls, piece.end); next < last;
         ++next) {
      const Key key = *next;
      *next = *boundary;
      *boundary = key;
      boundary += less(key, pivot);
    }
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
