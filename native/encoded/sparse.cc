// A matrix that is zero but for some of its rows. For most sparse tensors a row is one element.
#include <cstring>

#include "encoded/decode.h"
#include "encoded/encoding.h"

namespace kindling {
namespace {

constexpr int64_t kChunkElements = 1 << 16;

Grid gridOf(Wholes shape, DType dtype) {
  require(shape.size() == 2 && shape[1] > 0, "expected a matrix");
  const int64_t chunk[] = {divideUp(kChunkElements, shape[1]), std::min(shape[1], kChunkElements)};
  return {dtype, shape, chunk};
}

class Sparse : public Encoding {
 public:
  Sparse(Wholes shape, const View& rows, const View& values)
      : Encoding(gridOf(shape, values.dtype)), rows_(kept(rows)), values_(kept(values)) {
    require(
        rows.rank == 1 && values.rank == 2 && values.shape[0] == rows.count() && values.shape[1] == shape[1],
        "expected a row of values for each position");
    rows.requireContiguous();
  }

  Decoded decode(const Request& request) const override {
    const auto& [start, size] = request.wanted;
    const int64_t *rows = rows_.data<const int64_t>(), *end = rows + rows_.count();
    const int64_t* first = std::lower_bound(rows, end, start[0]);
    const int64_t count = std::lower_bound(first, end, start[0] + size[0]) - first;
    Decoded result = request.allocate(request.wanted);
    const auto width = static_cast<size_t>(size[1] * bytesOf(grid.dtype));
    std::memset(result.elements.bytes(), 0, static_cast<size_t>(size[0]) * width);
    if (count == 0) return result;
    const int64_t shape[] = {count, size[1]};
    const View values = View::allocate(grid.dtype, shape, nullptr);
    decodeInto(request.execution, values, partOf(values_, {{first - rows, start[1]}, {count, size[1]}}),
               request.mayBeRepeated);
    for (size_t place = 0; place < static_cast<size_t>(count); ++place) {
      const auto row = static_cast<size_t>(first[place] - start[0]);
      require(row < static_cast<size_t>(size[0]), "a sparse tensor's positions are not in order");
      std::memcpy(result.elements.bytes() + row * width, values.bytes() + place * width, width);
    }
    rows_.checkIntact();
    return result;
  }

 private:
  const View rows_, values_;
};

// `rows` rises strictly.
void encodeSparse(Call& call, int64_t target, Wholes shape, In<int64_t> rows, Stored<In<Any>> values) {
  install(call, target, std::make_shared<Sparse>(shape, rows, values));
}

const Entry entry("encodeSparse", "target shape rows values", Device::Cpu, encodeSparse);

}  // namespace
}  // namespace kindling
