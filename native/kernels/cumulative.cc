// Running sums, products and extremes. The operands are contiguous and 3-d, and the scan is along the middle.
#include <functional>

#include "loops/entry.h"

namespace kindling {
namespace {

constexpr int64_t kStripWidth = 256, kBetweenPolls = 4096;

// Apart, so that its state stays in a register.
template <class State, class Input, class Output, class Step>
[[gnu::noinline]] void scanRow(const StopFlag& stop, Output* target, const Input* source, int64_t length,
                               State state, const Step& step) {
  for (int64_t position = 0; position < length; stop.check()) {
    const int64_t end = std::min(position + kBetweenPolls, length);
#pragma GCC unroll 4
    for (; position < end; ++position) target[position] = step(state, source[position], position);
  }
}

// Calls step(state, element, position), which gives the output element, down each column.
template <class State, class Input, class Output, class Step>
void scan(const Execution& execution, const View& output, const View& input, State initial,
          const Step& step) {
  require(input.rank == 3 && output.hasShapeOf(input), "expected two 3-d tensors of one shape");
  if (input.count() == 0) return;
  const Input* source = input.array<const Input>();
  Output* target = output.array<Output>();
  const int64_t length = input.shape[1], columns = input.shape[2];
  const int64_t strips = divideUp(columns, kStripWidth);

  parallelFor(execution, input.shape[0] * strips, length * std::min(columns, kStripWidth) * 4,
              [&](int64_t begin, int64_t end) {
                for (int64_t task = begin; task < end; ++task) {
                  const int64_t firstColumn = task % strips * kStripWidth;
                  const int64_t width = std::min(kStripWidth, columns - firstColumn);
                  int64_t offset = task / strips * length * columns + firstColumn;
                  if (columns == 1) {
                    scanRow(execution.stop, target + offset, source + offset, length, initial, step);
                    continue;
                  }
                  State states[kStripWidth];
                  std::fill_n(states, width, initial);
                  for (int64_t position = 0; position < length; ++position, offset += columns) {
                    if (position % kBetweenPolls == kBetweenPolls - 1) execution.stop.check();
                    for (int64_t column = 0; column < width; ++column) {
                      target[offset + column] = step(states[column], source[offset + column], position);
                    }
                  }
                }
              });
}

using Scanned = Types<int64_t, float, double>;

// The running value is a float64 even for float32 elements, so that it does not drift.
template <class Combine, int kInitial, class T>
void accumulate(const Execution& execution, Out<T> output, In<T> input) {
  using State = std::conditional_t<std::is_integral_v<T>, T, double>;
  scan<State, T, T>(execution, output, input, kInitial, [](State& state, T value, int64_t) {
    return static_cast<T>(state = Combine()(state, State{value}));
  });
}

// Gives positions. The last of equal elements wins, and a NaN beats every number.
template <class Beats, class T>
void followExtreme(const Execution& execution, Out<int64_t> output, In<T> input) {
  struct State {
    T value;
    int64_t position;
  };
  scan<State, T, int64_t>(execution, output, input, State{}, [](State& best, T value, int64_t position) {
    if (position == 0 || value != value || Beats()(value, best.value)) best = {value, position};
    return best.position;
  });
}

const Entry cumsum("cumsum", "output input", Device::Cpu, Scanned(),
                   []<class T>(T) { return &accumulate<std::plus<>, 0, T>; });
const Entry cumprod("cumprod", "output input", Device::Cpu, Scanned(),
                    []<class T>(T) { return &accumulate<std::multiplies<>, 1, T>; });
const Entry cummax("cummax", "output input", Device::Cpu, Scanned(),
                   []<class T>(T) { return &followExtreme<std::greater_equal<>, T>; });
const Entry cummin("cummin", "output input", Device::Cpu, Scanned(),
                   []<class T>(T) { return &followExtreme<std::less_equal<>, T>; });

}  // namespace
}  // namespace kindling
