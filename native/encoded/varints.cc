// Protobuf's integers, of seven bits to a byte. The first read finds where each chunk starts.
#include <cstring>
#include <mutex>

#include "encoded/decode.h"

namespace kindling {
namespace {

constexpr int64_t kChunk[] = {1 << 16};
constexpr int64_t kWindowBytes = 1 << 20;
constexpr int64_t kLongestVarint = 10;

class Varints : public Encoding {
 public:
  Varints(Wholes shape, DType dtype, View packed, std::string name)
      : Encoding({dtype, shape, kChunk}), packed_(std::move(packed)), name_(std::move(name)) {}

  Decoded decode(const Request& request) const override {
    const auto [start, end] = placeOf(request.execution, request.chunk);
    const Cell cell = grid.cellOf(request.chunk);
    const View window = decoded({request.execution.stop}, partOf(packed_, {{start}, {end - start}}), false);
    const uint8_t *next = window.array<const uint8_t>(), *last = next + window.count();
    const Decoded result = {View::allocate(grid.dtype, {cell.size.data(), 1}, nullptr), cell.start};
    const auto width = static_cast<size_t>(bytesOf(grid.dtype));
    for (size_t index = 0; index < static_cast<size_t>(cell.size[0]); ++index) {
      uint64_t value = 0;
      for (int shift = 0;; shift += 7) {
        if (next == last || shift >= 7 * kLongestVarint) refuse("a number is too long");
        const uint8_t byte = *next++;
        value |= uint64_t{byte & 127u} << shift;
        if (byte < 128) break;
      }
      std::memcpy(result.elements.bytes() + index * width, &value, width);
    }
    packed_.checkIntact();
    return result;
  }

 private:
  std::pair<int64_t, int64_t> placeOf(const Execution& execution, int64_t chunk) const {
    const std::lock_guard lock(mutex_);
    if (starts_.empty()) starts_ = findStarts(execution);
    return {starts_[static_cast<size_t>(chunk)], starts_[static_cast<size_t>(chunk + 1)]};
  }

  std::vector<int64_t> findStarts(const Execution& execution) const {
    std::vector<int64_t> starts = {0};
    int64_t count = 0, end = 0;
    for (int64_t position = 0; position < packed_.count(); position += kWindowBytes) {
      execution.stop.check();
      const int64_t length = std::min(kWindowBytes, packed_.count() - position);
      const View window = decoded({execution.stop}, partOf(packed_, {{position}, {length}}), false);
      const uint8_t* bytes = window.array<const uint8_t>();
      for (int64_t index = 0; index < length; ++index) {
        const bool isLast = bytes[index] < 128;
        count += isLast;
        end = isLast ? position + index + 1 : end;
        if (count == std::ssize(starts) * kChunk[0]) starts.push_back(end);
      }
    }
    if (count != grid.shape[0] || end != packed_.count())
      refuse("it has " + std::to_string(count) + " whole numbers for " + std::to_string(grid.shape[0]) +
             " elements");
    starts.push_back(end);
    return starts;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    packed_.checkIntact();
    throw Error(Fault::File, name_ + " is damaged: " + cause);
  }

  const View packed_;
  const std::string name_;
  mutable std::mutex mutex_;
  mutable std::vector<int64_t> starts_;
};

// An element is the low bytes of its number.
void encodeVarints(Call& call, int64_t target, Wholes shape, DType dtype, Stored<In<uint8_t>> packed,
                   In<uint8_t> name) {
  require(shape.size() == 1 && packed.rank() == 1 && packed->isContiguous() && bytesOf(dtype) <= 8,
          "expected a run of varints");
  install(call, target, std::make_shared<Varints>(shape, dtype, kept(packed), textOf(name)));
}

const Entry entry("encodeVarints", "target shape dtype packed name", Device::Cpu, encodeVarints);

}  // namespace
}  // namespace kindling
