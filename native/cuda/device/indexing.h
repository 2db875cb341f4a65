// Writes through picks that are sorted by where they lead. Those that lead to one place are a run.
#pragma once

namespace kindling::cuda {

// Stands for the target of a pick that is left out.
constexpr uint64_t kNowhere = 0;

template <class T>
struct Picks {
  // For each pick, the address that it writes and that of its value, in the first column.
  const uint64_t* targets;
  const int64_t* sources;
  int64_t count;
  // From there to this thread's column, in elements.
  int64_t targetShift, sourceShift;

  T& target(int64_t pick) const { return reinterpret_cast<T*>(targets[pick])[targetShift]; }
  T value(int64_t pick) const { return reinterpret_cast<const T*>(sources[pick])[sourceShift]; }
  bool areOneRun(int64_t first, int64_t last) const {
    return first >= 0 && last < count && targets[first] == targets[last];
  }

  // The last of a run wins.
  void replace(int64_t pick) const {
    if (targets[pick] != kNowhere && !areOneRun(pick, pick + 1)) target(pick) = value(pick);
  }

  // Combines a span of picks ahead of time, if they lie in one run.
  void fold(int64_t first, int64_t span, T& partial, auto combine) const {
    if (!areOneRun(first, first + span - 1)) return;
    T total = value(first);
    for (int64_t pick = first + 1; pick < first + span; ++pick) total = combine(total, value(pick));
    partial = total;
  }

  // The first of a run takes all of it in. `partials` has what `fold` found for each span, `stride` apart.
  void accumulate(int64_t first, int64_t span, const T* partials, int64_t stride, auto combine) const {
    if (targets[first] == kNowhere || areOneRun(first - 1, first)) return;
    T total = target(first);
    for (int64_t pick = first; areOneRun(first, pick);) {
      const bool isFolded = (pick & (span - 1)) == 0 && areOneRun(pick, pick + span - 1);
      total = combine(total, isFolded ? partials[pick / span * stride] : value(pick));
      pick += isFolded ? span : 1;
    }
    target(first) = total;
  }
};

}  // namespace kindling::cuda
