// A file's bytes, read when they are wanted. Unlike a mapping, it holds no pages and needs no write-back
// first, so other encodings take their packed bytes from this.
#include <climits>

#include "encoded/encoding.h"
#include "system/files.h"
#include "system/paths.h"

namespace kindling {
namespace {

constexpr int64_t kChunkBytes[] = {1 << 20};

[[noreturn]] void refuseChanged(const std::string& name) {
  throw Error(Fault::File, "this tensor is read from " + name +
                               ", which has since been rewritten or cut short; load it again");
}

// Checks afterwards, also if the read fails, since a change is then the likelier cause.
template <class Check>
Decoded readChecked(const Request& request, int descriptor, const std::string& name, Check checkUnchanged) {
  Decoded bytes = request.allocate(request.wanted);
  try {
    system::readFile(descriptor, request.wanted.start[0], bytes.elements.bytes(),
                     static_cast<size_t>(request.wanted.size[0]));
  } catch (const Error& error) {
    checkUnchanged();
    throw Error(Fault::File, "this tensor is read from " + name + ": " + error.what());
  }
  checkUnchanged();
  return bytes;
}

class File : public Encoding {
 public:
  File(Wholes shape, int descriptor, bool mayGrow, std::string name)
      : Encoding({DType::UInt8, shape, kChunkBytes}),
        file_(descriptor),
        mayGrow_(mayGrow),
        name_(std::move(name)) {}

  Decoded decode(const Request& request) const override {
    return readChecked(request, file_.descriptor(), name_, [this] {
      if (mayGrow_ ? file_.hasShrunk() : file_.hasChanged()) refuseChanged(name_);
    });
  }

 private:
  const system::HeldFile file_;
  const bool mayGrow_;
  const std::string name_;
};

// One of a folder that has too many files to hold open. It is opened for each read.
class ClosedFile : public Encoding {
 public:
  ClosedFile(Wholes shape, int descriptor, const std::string& path)
      : Encoding({DType::UInt8, shape, kChunkBytes}),
        first_(system::statusOf(descriptor)),
        path_(system::realPathOf(path).value_or(path)) {}

  Decoded decode(const Request& request) const override {
    check(system::statusOf(path_));
    const system::OpenFile file(path_);
    return readChecked(request, file.descriptor(), path_, [&] { check(file.status()); });
  }

 private:
  void check(const system::Status& now) const {
    if (now.device != first_.device || now.inode != first_.inode || now.size != first_.size ||
        now.written != first_.written)
      refuseChanged(path_);
  }

  const system::Status first_;
  const std::string path_;
};

void encodeClosedFile(Call& call, int64_t target, Wholes shape, int64_t descriptor, In<uint8_t> path) {
  require(descriptor >= 0 && descriptor <= INT_MAX, "there is no such file");
  install(call, target, std::make_shared<ClosedFile>(shape, static_cast<int>(descriptor), textOf(path)));
}

void encodeFile(Call& call, int64_t target, Wholes shape, int64_t descriptor, bool mayGrow,
                In<uint8_t> name) {
  require(descriptor >= 0 && descriptor <= INT_MAX, "there is no such file");
  install(call, target, std::make_shared<File>(shape, static_cast<int>(descriptor), mayGrow, textOf(name)));
}

const Entry entry("encodeFile", "target shape descriptor mayGrow name", Device::Cpu, encodeFile);
const Entry closedEntry("encodeClosedFile", "target shape descriptor path", Device::Cpu, encodeClosedFile);

}  // namespace
}  // namespace kindling
