// Running sums, products and extremes, as kernels/cumulative.cc defines them. A thread takes one chunk of a
// line.
#pragma once

namespace kindling::cuda {

template <class T, bool kIsProduct>
struct Accumulation {
  using Output = std::conditional_t<std::is_floating_point_v<T>, T, int64_t>;
  using State = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;
  static State of(T value, int64_t) { return valueOf(value); }
  static State join(State earlier, State later) { return kIsProduct ? earlier * later : earlier + later; }
  static Output result(State state) { return state; }
};

template <class T, bool kLargest>
struct RunningExtreme {
  using Output = int64_t;
  struct State {
    T value;
    int64_t position;
  };
  static State of(T value, int64_t position) { return {value, position}; }
  static State join(State earlier, State later) {
    return later.value != later.value ||
                   (kLargest ? later.value >= earlier.value : later.value <= earlier.value)
               ? later
               : earlier;
  }
  static Output result(State state) { return state.position; }
};

// Chunks are folded into states; each state is joined with the one `distance` before it, for a distance that
// doubles; and then each chunk is scanned from the state before it.
template <template <class, bool> class Kind, class T, bool kVariant, class Scan = Kind<T, kVariant>>
__global__ void scan(typename Scan::Output* __restrict__ output, const T* __restrict__ input,
                     typename Scan::State* next, const typename Scan::State* states, Chunks shape,
                     ScanStep step, int64_t distance) {
  const int64_t index = threadIndex(), inner = shape.inner;
  if (index >= shape.outer * shape.chunks * inner) return;
  const int64_t chunk = index / inner % shape.chunks, first = chunk * shape.chunkLength;
  if (step == kJoinChunks) {
    next[index] =
        chunk < distance ? states[index] : Scan::join(states[index - distance * inner], states[index]);
    return;
  }
  const int64_t end = std::min(first + shape.chunkLength, shape.length);
  int64_t place = (index / inner / shape.chunks * shape.length + first) * inner + index % inner;
  auto state = Scan::of(input[place], first);
  if (step == kScanChunks && chunk > 0) state = Scan::join(states[index - inner], state);
  for (int64_t position = first + 1;; ++position) {
    if (step == kScanChunks) output[place] = Scan::result(state);
    if (position == end) break;
    state = Scan::join(state, Scan::of(input[place += inner], position));
  }
  if (step == kFoldChunks) next[index] = state;
}

}  // namespace kindling::cuda
