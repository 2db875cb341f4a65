// Reads and writes through a tensor of indices. TypeScript brings every kind of indexing, from `gather` to
// `x[mask, [0, 2]]`, into one form, so one kernel reads and one writes. Each has `lines`, a view with the
// dimensions of the other operands and one more at the end, along which the index picks: a position p pairs
// values[p] with lines[p, index[p]]. TypeScript checks the indices before anything is written.
#include <algorithm>
#include <cstring>
#include <span>

#include "encoded/decode.h"
#include "encoded/pieces.h"
#include "encoded/reader.h"
#include "loops/block.h"
#include "loops/entry.h"
#include "loops/layout.h"
#include "system/pages.h"

namespace kindling {
namespace {

// Calls body(cursor, count, rows) for each stretch of the fastest dimension within positions [begin, end).
// Short rows come several at a time.
template <class Body>
void forEachRun(const Layout& layout, int64_t begin, int64_t end, const Body& body) {
  const int64_t length = layout.dims[0].size;
  for (Cursor at(layout, begin); begin < end;) {
    const int64_t count = std::min(end - begin, length - at.index(0));
    const int64_t rows = count == length && length < kBlockElements
                             ? std::min((end - begin) / length, layout.dims[1].size - at.index(1))
                             : 1;
    body(at, count, rows);
    begin += count * rows;
    if (count == length) {
      at.advance(rows, 1);
    } else {
      at.advance(count);
    }
  }
}

// An operand's elements along the fastest dimension.
template <class T>
class Run {
 public:
  Run(const View& view, const Layout& layout, const Cursor& at, int operand)
      : first_(reinterpret_cast<T*>(view.bytes() + at.offset(operand))),
        stride_(layout.dims[0].steps[operand] / static_cast<int64_t>(sizeof(T))),
        rowStride_(layout.dims[1].steps[operand] / static_cast<int64_t>(sizeof(T))) {}

  T& operator[](int64_t index) const { return first_[index * stride_]; }
  int64_t stride() const { return stride_; }
  void nextRow() { first_ += rowStride_; }

 private:
  T* first_;
  int64_t stride_, rowStride_;
};

enum Operand { kValues, kLines, kIndices };

class IndexedLoop {
 public:
  IndexedLoop(const View& values, const View& lines, const View& indices, bool fromEnd = true)
      : values_(values), lines_(lines), indices_(indices), layout_(values) {
    require(values.dtype == lines.dtype && lines.rank == values.rank + 1, "the operands do not match");
    line_ = {lines.shape[values.rank], lines.strides[values.rank], fromEnd ? lines.shape[values.rank] : 0};
    layout_.add(values);
    layout_.add(lines, 0, values.rank);
    layout_.add(indices);
    layout_.merge(2);
  }

  // Calls pair(value, element) for positions [begin, end), in row-major order.
  template <class T, class Pair>
  void run(int64_t begin, int64_t end, const Pair& pair) const {
    forEachRun(layout_, begin, end, [&](const Cursor& at, int64_t count, int64_t rows) {
      Run<T> values(values_, layout_, at, kValues), lines(lines_, layout_, at, kLines);
      Run<const int64_t> indices(indices_, layout_, at, kIndices);
      // A copy, which the compiler knows that no write can change.
      const Line line = line_;
      const auto eachRow = [&](const auto& body) {
        for (body(); --rows > 0; body()) values.nextRow(), lines.nextRow(), indices.nextRow();
      };
      if (count >= 8 && indices.stride() == 0 && values.stride() == 1 && lines.stride() == 1) {
        eachRow([&] {
          T *const own = &values[0], *const row = &lines[0] + line.offsetOf(indices[0]);
          for (int64_t index = 0; index < count; ++index) pair(own[index], row[index]);
        });
      } else if (count >= 8 && indices.stride() == 1 && lines.stride() == 0 && line.stride == 1) {
        eachRow([&] {
          T* const table = &lines[0];
          const int64_t* const picks = &indices[0];
#pragma GCC unroll 4
          for (int64_t index = 0; index < count; ++index)
            pair(values[index], table[line.positionOf(picks[index])]);
        });
      } else {
        eachRow([&] {
          for (int64_t index = 0; index < count; ++index)
            pair(values[index], (&lines[index])[line.offsetOf(indices[index])]);
        });
      }
    });
  }

  // How many times an index is read, if neighbours that share one are taken together.
  int64_t pickCount() const { return picks().count(); }

  // Fills the values from encoded lines, and decodes only the chunks that are picked.
  void decode(const Execution& execution) const {
    std::vector<Reader::Dimension> shared;
    for (const Layout::Dimension& dim : std::span(layout_.dims, static_cast<size_t>(layout_.rank))) {
      if (dim.steps[kIndices] == 0) shared.push_back({dim.size, dim.steps[kLines], dim.steps[kValues]});
    }
    const Layout layout = picks();
    Reader reader(execution, lines_, true);
    Cursor at(layout, 0);
    for (int64_t left = layout.count(); left > 0; --left, at.advance()) {
      execution.stop.check();
      const int64_t index = Run<const int64_t>(indices_, layout, at, kIndices)[0];
      reader.add(values_.bytes() + at.offset(kValues),
                 lines_.bytes() + at.offset(kLines) + line_.offsetOf(index) * bytesOf(lines_.dtype), shared);
    }
    reader.finish();
  }

  // The most pages of `lines` that the loop touches. Neighbours that share an index lie in one run.
  int64_t mostPages() const {
    int64_t run = bytesOf(lines_.dtype), runs = values_.count();
    const auto extends = [&](const Layout::Dimension& dim) {
      return dim.size > 1 && dim.steps[kIndices] == 0 && std::abs(dim.steps[kLines]) == run;
    };
    const auto dims = std::span(layout_.dims, static_cast<size_t>(layout_.rank));
    for (auto dim = dims.end(); (dim = std::ranges::find_if(dims, extends)) != dims.end();) {
      run *= dim->size;
      runs /= dim->size;
    }
    return std::min(values_.count(), runs * (run / static_cast<int64_t>(system::pageBytes()) + 2));
  }

 private:
  Layout picks() const {
    Layout layout = layout_;
    for (int dim = 0; dim < layout.rank; ++dim) {
      if (layout.dims[dim].steps[kIndices] == 0) layout.dims[dim].size = 1;
    }
    return layout;
  }

  struct Line {
    int64_t size, stride;
    // What is added to a negative index.
    int64_t wrap;

    int64_t positionOf(int64_t index) const {
      if (static_cast<uint64_t>(index) < static_cast<uint64_t>(size)) [[likely]]
        return index;
      require(index < 0 && index + wrap >= 0, "an index is out of range");
      return index + wrap;
    }
    int64_t offsetOf(int64_t index) const { return positionOf(index) * stride; }
  };

  const View& values_;
  const View& lines_;
  const View& indices_;
  Layout layout_;
  Line line_;
};

void gatherPlain(const Execution& execution, const View& values, const View& lines, const View& indices,
                 bool fromEnd) {
  const IndexedLoop loop(values, lines, indices, fromEnd);
  withElementSize(values.dtype, [&]<class T>(T) {
    parallelFor(execution, values.count(), 4, [&](int64_t begin, int64_t end) {
      loop.run<T>(begin, end, [](T& value, const T& element) { value = element; });
    });
  });
}

// A dimension along which the index stays the same, such as time for some pixels of a movie, is taken a few
// chunks at a time. Of each such piece, either the picks are read one by one, or all is decoded if that is
// quicker.
void gatherEncoded(const Execution& execution, const View& values, const View& lines, const View& given,
                   bool fromEnd) {
  // Finding one pick's chunk takes as long as decoding this many bytes.
  constexpr double kPickBytes = 256;
  constexpr double kLeastPieceBytes = 16 << 20;
  const auto picks = static_cast<double>(IndexedLoop(values, lines, given, fromEnd).pickCount());
  const View indices = given.broadcast({values.shape, static_cast<size_t>(values.rank)});
  const Extents spans = chunkSpans(lines);
  const auto isShared = [&](int dim) { return dim < values.rank && indices.strides[dim] == 0; };

  Extents sizes = spans;
  auto bytes = static_cast<double>(bytesOf(lines.dtype));
  for (int dim = 0; dim < lines.rank; ++dim) {
    if (!isShared(dim)) sizes[dim] = lines.shape[dim];
    if (lines.strides[dim] != 0) bytes *= static_cast<double>(sizes[dim]);
  }
  const bool readsPicks = picks * kPickBytes < bytes;
  // Picks that are read one by one take no room, but for their plan.
  double times = readsPicks ? (1 << 16) / picks : kLeastPieceBytes / bytes;
  for (const int dim : fastestFirst(lines)) {
    if (!isShared(dim)) continue;
    const double growth = std::clamp<double>(std::floor(times), 1, divideUp(lines.shape[dim], spans[dim]));
    sizes[dim] = std::min(spans[dim] * static_cast<int64_t>(growth), lines.shape[dim]);
    times /= growth;
  }
  forEachPiece(lines, sizes, [&](const Cell& cell) {
    const View someValues = partOf(values, cell), someLines = partOf(lines, cell),
               someIndices = partOf(indices, cell);
    if (readsPicks) return IndexedLoop(someValues, someLines, someIndices, fromEnd).decode(execution);
    gatherPlain(execution, someValues, decodedOperand(execution, someLines), someIndices, fromEnd);
  });
}

void gather(const Execution& execution, Out<Any> values, Stored<In<Any>> lines, In<int64_t> indices,
            bool fromEnd) {
  if (values.count() == 0) return;
  if (!lines->encoding() || lines.count() == 0)
    return gatherPlain(execution, values, lines, indices, fromEnd);
  require(lines.rank() == values.rank() + 1 &&
              std::equal(values->shape, values->shape + values.rank(), lines->shape),
          "the operands do not match");
  gatherEncoded(execution, values, lines, indices, fromEnd);
}

const Entry gatherEntry("gather", "values lines indices fromEnd", Device::Cpu, gather);

enum Combination : int64_t { kReplace, kAdd, kMultiply };
const Constants combinations{
    {"combination.replace", kReplace}, {"combination.add", kAdd}, {"combination.multiply", kMultiply}};

// One thread does it all, so that a repeated index has one outcome.
void scatter(Call& call, In<Any> values, SparseOut<Any> lines, In<int64_t> indices, int64_t combination) {
  const IndexedLoop loop(values, lines, indices);
  if (lines->isMapped()) call.prepareWrite(lines, loop.mostPages());
  const auto inOrder = [&]<class T>(T, const auto& pair) {
    parallelFor({call.execution.stop, 1}, values.count(), 4,
                [&](int64_t begin, int64_t end) { loop.run<T>(begin, end, pair); });
  };
  if (combination == kReplace) {
    withElementSize(values->dtype, [&]<class T>(T type) {
      inOrder(type, [](const T& value, T& element) { element = value; });
    });
  } else if (combination == kAdd) {
    withTypeOf(Numbers(), values,
               [&]<class T>(T type) { inOrder(type, [](T value, T& element) { element += value; }); });
  } else {
    withTypeOf(Numbers(), values,
               [&]<class T>(T type) { inOrder(type, [](T value, T& element) { element *= value; }); });
  }
}

const Entry scatterEntry("scatter", "values lines indices combination", Device::Cpu, scatter);

}  // namespace
}  // namespace kindling
