// Running sums, products and extremes. The operands are contiguous and 3-d, and the scan is along the middle.
#include <functional>

#include "loops/call.h"

namespace kindling {
namespace {

constexpr int64_t kStripWidth = 256;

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
                  State states[kStripWidth];
                  std::fill_n(states, width, initial);
                  // A lone column's state stays in a register.
                  State only = initial;
                  for (int64_t position = 0; position < length; ++position, offset += columns) {
                    if (position % 4096 == 4095) execution.stop.check();
                    if (width == 1) {
                      target[offset] = step(only, source[offset], position);
                      continue;
                    }
                    for (int64_t column = 0; column < width; ++column) {
                      target[offset + column] = step(states[column], source[offset + column], position);
                    }
                  }
                }
              });
}

using Scanned = Types<int64_t, float, double>;

// The running value is a float64 even for float32 elements, so that it does not drift.
template <class Combine>
void accumulate(Call& call, int initial, Combine combine) {
  const View output = call.output();
  const View input = call.input();
  withTypeOf(Scanned(), input, [&]<class T>(T) {
    using State = std::conditional_t<std::is_integral_v<T>, T, double>;
    scan<State, T, T>(call.execution, output, input, initial, [=](State& state, T value, int64_t) {
      return static_cast<T>(state = combine(state, State{value}));
    });
  });
}

// Gives positions. The last of equal elements wins, and a NaN beats every number.
template <class Beats>
void followExtreme(Call& call, Beats beats) {
  const View output = call.output();
  const View input = call.input();
  withTypeOf(Scanned(), input, [&]<class T>(T) {
    struct State {
      T value;
      int64_t position;
    };
    scan<State, T, int64_t>(call.execution, output, input, State{},
                            [=](State& best, T value, int64_t position) {
                              if (position == 0 || value != value || beats(value, best.value))
                                best = {value, position};
                              return best.position;
                            });
  });
}

// Each is (output, input).
const Routine cumsum("cumsum", [](Call& call) { accumulate(call, 0, std::plus()); });
const Routine cumprod("cumprod", [](Call& call) { accumulate(call, 1, std::multiplies()); });
const Routine cummax("cummax", [](Call& call) { followExtreme(call, std::greater_equal()); });
const Routine cummin("cummin", [](Call& call) { followExtreme(call, std::less_equal()); });

}  // namespace
}  // namespace kindling
