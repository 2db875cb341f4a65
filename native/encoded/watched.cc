// Bytes of a file that another program is writing. A few places are looked at again after each read, and
// stand for the rest: if one has changed, the writer has deleted what was there or has started afresh.
#include <cstring>

#include "encoded/decode.h"

namespace kindling {
namespace {

constexpr int64_t kChunkBytes[] = {1 << 22};

class Watched : public Encoding {
 public:
  Watched(Wholes shape, const View& bytes, Wholes positions, const View& expected, std::string name)
      : Encoding({DType::UInt8, shape, kChunkBytes}),
        bytes_(kept(bytes)),
        positions_(positions.begin(), positions.end()),
        width_(expected.shape[1]),
        expected_(expected.bytes(), expected.bytes() + expected.count()),
        name_(std::move(name)) {}

  Decoded decode(const Request& request) const override {
    Decoded result = request.allocate(request.wanted);
    decodeInto(request.execution, result.elements, partOf(bytes_, request.wanted), request.mayBeRepeated);
    const std::byte* expected = expected_.data();
    for (const int64_t position : positions_) {
      const View found = decoded(request.execution, partOf(bytes_, {{position}, {width_}}), false);
      if (!std::equal(expected, expected + width_, found.bytes()))
        throw Error(Fault::File, name_ + " has since been overwritten; load it again");
      expected += width_;
    }
    return result;
  }

 private:
  const View bytes_;
  const std::vector<int64_t> positions_;
  const int64_t width_;
  const std::vector<std::byte> expected_;
  const std::string name_;
};

// `expected` has a row of bytes for each position.
void encodeWatched(Call& call, int64_t target, Wholes shape, Stored<In<uint8_t>> bytes, Wholes positions,
                   In<uint8_t> expected, In<uint8_t> name) {
  require(shape.size() == 1 && bytes->rank == 1 && bytes->isContiguous() && bytes->shape[0] == shape[0] &&
              expected.rank() == 2 && expected->isContiguous() && expected.size(0) == std::ssize(positions) &&
              expected.count() > 0,
          "expected a run of bytes, and a row for each position");
  for (const int64_t position : positions)
    require(position >= 0 && position <= shape[0] - expected.size(1), "a position lies outside the bytes");
  install(call, target, std::make_shared<Watched>(shape, bytes, positions, expected, textOf(name)));
}

const Entry entry("encodeWatched", "target shape bytes positions expected name", Device::Cpu, encodeWatched);

}  // namespace
}  // namespace kindling
