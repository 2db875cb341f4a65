// An array that is put together from other tensors, each at a place of its own.
#include "encoded/decode.h"
#include "loops/elementwise.h"

namespace kindling {
namespace {

struct Part {
  View elements;
  Extents start;
};

class Joined : public Encoding {
 public:
  Joined(Wholes shape, DType dtype, std::vector<Part> parts, const View& fill)
      : Encoding({dtype, shape, chunksFollowing(parts.at(0).elements)}),
        parts_(std::move(parts)),
        fill_(View::allocate(dtype, {}, nullptr)) {
    copyElements({}, fill_, fill);
  }

  Decoded decode(const Request& request) const override {
    const Cell& wanted = request.wanted;
    Decoded result = request.allocate(wanted);
    bool isFilled = false;
    for (const Part& part : parts_) {
      Cell from, to;
      int dim = 0;
      for (; dim < grid.rank; ++dim) {
        const int64_t start = std::max(wanted.start[dim], part.start[dim]);
        const int64_t end =
            std::min(wanted.start[dim] + wanted.size[dim], part.start[dim] + part.elements.shape[dim]);
        if (start >= end) break;
        from.start[dim] = start - part.start[dim];
        to.start[dim] = start - wanted.start[dim];
        from.size[dim] = to.size[dim] = end - start;
      }
      if (dim < grid.rank) continue;
      if (!std::exchange(isFilled, true) && grid.bytesIn(to.size) < grid.bytesIn(wanted.size))
        copyElements(request.execution, result.elements, fill_);
      decodeInto(request.execution, partOf(result.elements, to), partOf(part.elements, from),
                 request.mayBeRepeated);
    }
    if (!isFilled) copyElements(request.execution, result.elements, fill_);
    return result;
  }

 private:
  const std::vector<Part> parts_;
  const View fill_;
};

// A call has no room for thousands of views, so each is a row of a table: its storage's handle, its offset,
// and for each dimension its start, size and stride.
void encodeJoined(Call& call, int64_t target, Wholes shape, DType dtype, In<int64_t> table, In<Any> fill) {
  const int rank = static_cast<int>(shape.size());
  require(rank <= kMaxRank && table.rank() == 2 && table.size(0) > 0 && table.size(1) == 2 + 3 * rank,
          "expected a row for each part");
  const int64_t* row = table.array();
  std::vector<Part> parts(static_cast<size_t>(table.size(0)));
  for (Part& part : parts) {
    View& view = part.elements;
    view.dtype = dtype;
    view.rank = rank;
    for (int dim = 0; dim < rank; ++dim) {
      part.start[dim] = row[2 + 3 * dim];
      view.shape[dim] = row[3 + 3 * dim];
      view.strides[dim] = row[4 + 3 * dim];
      require(part.start[dim] >= 0 && view.shape[dim] > 0 && view.shape[dim] <= shape[dim] &&
                  part.start[dim] <= shape[dim] - view.shape[dim],
              "a part lies outside the array");
    }
    view.attach(call.storage(row[0]).region(), row[1]);
    view = kept(view);
    row += table.size(1);
  }
  install(call, target, std::make_shared<Joined>(shape, dtype, std::move(parts), fill));
}

const Entry entry("encodeJoined", "target shape dtype table fill", Device::Cpu, encodeJoined);

}  // namespace
}  // namespace kindling
