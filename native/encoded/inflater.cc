#include "encoded/inflater.h"

namespace kindling {
namespace {

// ISA-L counts in 32 bits.
constexpr size_t kLongest = size_t{1} << 30;

uint8_t* pointerTo(const std::byte* bytes) {
  return reinterpret_cast<uint8_t*>(const_cast<std::byte*>(bytes));
}

}  // namespace

Inflater::Inflater(Wrapper wrapper) : wrapper_(wrapper), state_(new inflate_state) { start(); }

Inflater::Inflater(const Inflater& other)
    : wrapper_(other.wrapper_), position_(other.position_), state_(new inflate_state(*other.state_)) {}

void Inflater::start() {
  isal_inflate_init(state_.get());
  state_->crc_flag = wrapper_ == Wrapper::None   ? ISAL_GZIP_NO_HDR
                     : wrapper_ == Wrapper::Zlib ? ISAL_ZLIB
                                                 : ISAL_GZIP;
}

size_t Inflater::fill(std::span<std::byte> room, const Input& input) {
  size_t filled = 0;
  while (filled < room.size()) {
    const Bytes packed = input(position_);
    if (state_->block_state == ISAL_BLOCK_FINISH) {
      if (wrapper_ != Wrapper::Gzip || packed.empty() || packed[0] != std::byte{0x1f}) break;
      start();
    }
    const auto offered = state_->avail_in = static_cast<uint32_t>(std::min(packed.size(), kLongest));
    const auto free = state_->avail_out = static_cast<uint32_t>(std::min(room.size() - filled, kLongest));
    state_->next_in = pointerTo(packed.data());
    state_->next_out = pointerTo(room.data() + filled);
    const int status = isal_inflate(state_.get());
    require(status != ISAL_INCORRECT_CHECKSUM, "its checksum is wrong");
    require(status == ISAL_DECOMP_OK, "it is not valid deflate data");
    position_ += offered - state_->avail_in;
    filled += free - state_->avail_out;
    require(
        state_->avail_in < offered || state_->avail_out < free || state_->block_state == ISAL_BLOCK_FINISH,
        kCutShort);
  }
  return filled;
}

bool Inflater::hasMore(const Input& input) {
  std::byte next;
  return fill({&next, 1}, input) > 0;
}

}  // namespace kindling
