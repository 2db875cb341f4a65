// A file's bytes, read when they are wanted. Unlike a mapping, it holds no pages and needs no write-back
// first, so other encodings take their packed bytes from this.
#include <climits>

#include "encoded/encoding.h"
#include "system/files.h"

namespace kindling {
namespace {

constexpr int64_t kChunkBytes[] = {1 << 20};

class File : public Encoding {
 public:
  File(Wholes shape, int descriptor, bool mayGrow, std::string name)
      : Encoding({DType::UInt8, shape, kChunkBytes}),
        file_(descriptor),
        mayGrow_(mayGrow),
        name_(std::move(name)) {}

  Decoded decode(const Request& request) const override {
    Decoded bytes = request.allocate(request.wanted);
    try {
      system::readFile(file_.descriptor(), request.wanted.start[0], bytes.elements.bytes(),
                       static_cast<size_t>(request.wanted.size[0]));
    } catch (const Error& error) {
      checkUnchanged();
      throw Error(Fault::File, "this tensor is read from " + name_ + ": " + error.what());
    }
    checkUnchanged();
    return bytes;
  }

 private:
  void checkUnchanged() const {
    if (mayGrow_ ? !file_.hasShrunk() : !file_.hasChanged()) return;
    throw Error(Fault::File, "this tensor is read from " + name_ +
                                 ", which has since been rewritten or cut short; load it again");
  }

  const system::HeldFile file_;
  const bool mayGrow_;
  const std::string name_;
};

void encodeFile(Call& call, int64_t target, Wholes shape, int64_t descriptor, bool mayGrow,
                In<uint8_t> name) {
  require(descriptor >= 0 && descriptor <= INT_MAX, "there is no such file");
  install(call, target, std::make_shared<File>(shape, static_cast<int>(descriptor), mayGrow, textOf(name)));
}

const Entry entry("encodeFile", "target shape descriptor mayGrow name", Device::Cpu, encodeFile);

}  // namespace
}  // namespace kindling
