#include "encoded/ggml.h"

#include "encoded/blocks.h"

namespace kindling::ggml {
namespace {

Type typeWith(int64_t id) {
  for (const auto types : {linearTypes(), codebookTypes()}) {
    for (const Type& type : types) {
      if (type.id == id) return type;
    }
  }
  fail("expected a quantised type of ggml");
}

// `swapped` gives the places in a block of the float16 scales that are big-endian.
void encodeGgml(Call& call, int64_t target, Wholes shape, Stored<In<uint8_t>> packed, int64_t id,
                Wholes swapped) {
  const Type type = typeWith(id);
  const std::vector<int64_t> places(swapped.begin(), swapped.end());
  for (const int64_t place : places)
    require(place >= 0 && place < type.bytes - 1, "expected a place within a block");
  const auto decode = [type, places](const uint8_t* blocks, int64_t count, std::byte* elements) {
    std::vector<uint8_t> copy;
    if (!places.empty()) {
      copy.assign(blocks, blocks + count * type.bytes);
      blocks = copy.data();
    }
    for (const int64_t place : places) {
      for (auto at = static_cast<size_t>(place); at < copy.size(); at += static_cast<size_t>(type.bytes))
        std::swap(copy[at], copy[at + 1]);
    }
    type.decode(blocks, count, reinterpret_cast<float*>(elements));
  };
  install(call, target, encodeBlocks(shape, DType::Float32, packed, {type.bytes, type.elements, decode}));
}

const Entry ggmlEntry("encodeGgml", "target shape packed type swapped", Device::Cpu, encodeGgml);

}  // namespace
}  // namespace kindling::ggml
