#include "encoded/blocks.h"

#include <cstring>

#include "encoded/decode.h"
#include "encoded/swap.h"
#include "loops/block.h"

namespace kindling {
namespace {

// Small enough to stay in a core's cache. Blocks are too quick to decode to be worth keeping.
constexpr int64_t kChunkElements = 1 << 16;

Grid gridOf(Wholes shape, DType dtype, const View& packed, const BlockType& type) {
  require(shape.size() == 2 && shape[1] > 0 && packed.rank == 2 && packed.shape[0] == shape[0] &&
              packed.shape[1] == divideUp(shape[1], type.elements) * type.bytes &&
              packed.dtype == DType::UInt8,
          "expected a row of whole blocks for each row of elements");
  const int64_t columns = std::min(shape[1], divideUp(kChunkElements, type.elements) * type.elements);
  const int64_t chunk[] = {divideUp(kChunkElements, columns), columns};
  return {dtype, shape, chunk};
}

class Blocks : public Encoding {
 public:
  Blocks(Wholes shape, DType dtype, const View& packed, BlockType type)
      : Encoding(gridOf(shape, dtype, packed, type)), packed_(kept(packed)), type_(std::move(type)) {}

  Decoded decode(const Request& request) const override {
    const auto& [start, size] = request.wanted;
    const int64_t first = start[1] / type_.elements,
                  count = divideUp(start[1] + size[1], type_.elements) - first;
    View blocks = partOf(packed_, {{start[0], first * type_.bytes}, {size[0], count * type_.bytes}});
    if (blocks.encoding() || !blocks.isContiguous()) {
      const View copy = View::allocate(DType::UInt8, {blocks.shape, 2}, nullptr);
      decodeInto(request.execution, copy, blocks, request.mayBeRepeated);
      blocks = copy;
    }
    Decoded result =
        request.allocate({{start[0], first * type_.elements}, {size[0], count * type_.elements}});
    type_.decode(blocks.array<const uint8_t>(), size[0] * count, result.elements.bytes());
    blocks.checkIntact();
    return result;
  }

 private:
  const View packed_;
  const BlockType type_;
};

// Codes of 1, 2, 4 or 8 bits, each of which picks an element of a table.
void encodeCodes(Call& call, int64_t target, Wholes shape, Stored<In<uint8_t>> packed, In<Any> table,
                 bool highBitsFirst) {
  const int bits = std::countr_zero(static_cast<uint64_t>(table.count()));
  require(bits > 0 && bits <= 8 && 8 % bits == 0 && table.count() == 1 << bits && table->isContiguous(),
          "expected a table of 2, 4, 16 or 256 elements");
  const int64_t perByte = 8 / bits, width = bytesOf(table->dtype), run = perByte * width;
  std::vector<std::byte> runs(static_cast<size_t>(256 * run));
  for (int64_t byte = 0; byte < 256; ++byte) {
    for (int64_t place = 0; place < perByte; ++place) {
      const int64_t code = byte >> (highBitsFirst ? perByte - 1 - place : place) * bits & (table.count() - 1);
      std::copy_n(table->bytes() + code * width, width, runs.data() + byte * run + place * width);
    }
  }
  const auto decode = [runs = std::move(runs), run](const uint8_t* codes, int64_t count,
                                                    std::byte* elements) {
    const auto copyEach = [&](auto bytes) {
      for (int64_t index = 0; index < count; ++index)
        std::memcpy(elements + index * bytes, runs.data() + codes[index] * bytes, static_cast<size_t>(bytes));
    };
    if (run == 2) return copyEach(std::integral_constant<int64_t, 2>());
    if (run == 4) return copyEach(std::integral_constant<int64_t, 4>());
    if (run == 8) return copyEach(std::integral_constant<int64_t, 8>());
    copyEach(run);
  };
  install(call, target, encodeBlocks(shape, table->dtype, packed, {1, perByte, decode}));
}

// Elements that may be big-endian, and need no alignment. Each row of `packed` is the bytes of one row.
void encodeBytes(Call& call, int64_t target, Wholes shape, DType dtype, Stored<In<uint8_t>> packed,
                 bool bigEndian) {
  const int64_t width = bytesOf(dtype), parts = isComplex(dtype) ? 2 : 1;
  const auto decode = [=](const uint8_t* bytes, int64_t count, std::byte* elements) {
    std::memcpy(elements, bytes, static_cast<size_t>(count * width));
    if (bigEndian) reverseEach(elements, count * parts, width / parts);
  };
  install(call, target, encodeBlocks(shape, dtype, packed, {width, 1, decode}));
}

const Entry codesEntry("encodeCodes", "target shape packed table highBitsFirst", Device::Cpu, encodeCodes);
const Entry bytesEntry("encodeBytes", "target shape dtype packed bigEndian", Device::Cpu, encodeBytes);

}  // namespace

std::shared_ptr<const Encoding> encodeBlocks(Wholes shape, DType dtype, const View& packed, BlockType type) {
  return std::make_shared<Blocks>(shape, dtype, packed, std::move(type));
}

}  // namespace kindling
