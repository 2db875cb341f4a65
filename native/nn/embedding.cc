// Looks up rows of a table, and adds their gradients back.
#include <cstring>
#include <string>

#include "loops/entry.h"
#include "nn/rows.h"

namespace kindling {
namespace {

int64_t checkedRow(int64_t index, int64_t rows) {
  if (index >= 0 && index < rows) [[likely]]
    return index;
  throw Error(Fault::Range, "the index " + std::to_string(index) + " is out of range for a table of " +
                                std::to_string(rows) + " rows");
}

// One row of `picked` for each index.
Rows rowsOf(const View& picked, const View& table, const View& indices) {
  require(table.rank == 2 && picked.rank == indices.rank + 1 &&
              picked.shape[indices.rank] == table.shape[1] &&
              std::equal(indices.shape, indices.shape + indices.rank, picked.shape),
          "expected a row of the table for each index");
  return {indices.count(), table.shape[1]};
}

// The table may have any type and layout, so that a large one is never copied.
template <class Index>
void embedding(const Execution& execution, Out<Any> output, In<Any> weight, In<Index> input) {
  const Rows rows = rowsOf(output, weight, input);
  output->requireType(weight->dtype);
  output->requireContiguous();
  const Index* const indices = input.array();
  const int64_t bytes = bytesOf(weight->dtype);
  const int64_t step = weight.stride(1) * bytes;
  forEachRow(execution, rows, 1, [&](int64_t row) {
    const std::byte* source =
        weight->bytes() + checkedRow(indices[row], weight.size(0)) * weight.stride(0) * bytes;
    std::byte* target = output->bytes() + row * rows.length * bytes;
    forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
      const int64_t run = step == bytes ? count : 1;
      for (int64_t column = start; column < start + count; column += run) {
        std::memmove(target + column * bytes, source + column * step, static_cast<size_t>(run * bytes));
      }
    });
  });
}

// Adds to `table`. Each of its rows belongs to one thread, which takes that row's terms in order.
template <class T, class Index>
void embeddingBackward(const Execution& execution, Out<T> table, In<T> gradient, In<Index> input,
                       int64_t paddingIndex) {
  const Rows rows = rowsOf(gradient, table, input);
  const Index* const indices = input.array();
  const T* const gradients = gradient.array();
  T* const totals = table.array();
  const int64_t shares =
      std::clamp<int64_t>(gradient.count() / kParallelWork, 1, std::max(execution.threads, 1));
  parallelFor(execution, shares, gradient.count(), [&](int64_t begin, int64_t end) {
    for (int64_t row = 0; row < rows.count; ++row) {
      const int64_t index = checkedRow(indices[row], table.size(0));
      if (index == paddingIndex || index % shares < begin || index % shares >= end) continue;
      execution.stop.check();
      const T* source = gradients + row * rows.length;
      T* target = totals + index * rows.length;
      forEachPiece(execution, rows.length, [&](int64_t start, int64_t count) {
#pragma omp simd
        for (int64_t column = start; column < start + count; ++column) target[column] += source[column];
      });
    }
  });
}

const Entry forward("embedding", "output weight input", Device::Cpu, embedding<int64_t>, embedding<int32_t>);
const Entry backward("embeddingBackward", "table gradient input paddingIndex", Device::Cpu,
                     embeddingBackward<float, int64_t>, embeddingBackward<double, int64_t>,
                     embeddingBackward<float, int32_t>, embeddingBackward<double, int32_t>);

}  // namespace
}  // namespace kindling
