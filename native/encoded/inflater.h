// A place in a deflate stream. A copy goes on from the same place. ISA-L is quicker than zlib, and its state
// is one plain struct.
#pragma once

#include <isa-l/igzip_lib.h>

#include <functional>

#include "encoded/codec.h"

namespace kindling {

class Inflater {
 public:
  // Zlib's and gzip's checksums are checked as they are reached. Several gzip members count as one stream.
  enum class Wrapper { None, Zlib, Gzip };
  // Some of the packed bytes from a position on, and none only at their end. They last until the next call.
  using Input = std::function<Bytes(int64_t position)>;

  static constexpr const char* kCutShort = "it is cut short";

  explicit Inflater(Wrapper wrapper);
  Inflater(const Inflater& other);

  // Gives the number of bytes, which is less than `room` holds only if the stream has ended.
  size_t fill(std::span<std::byte> room, const Input& input);
  // Whether another byte follows. That byte is lost.
  bool hasMore(const Input& input);
  // Of all that a stream with no wrapper has given.
  uint32_t crc32() const { return state_->crc; }

 private:
  void start();

  Wrapper wrapper_;
  int64_t position_ = 0;
  std::unique_ptr<inflate_state> state_;
};

}  // namespace kindling
