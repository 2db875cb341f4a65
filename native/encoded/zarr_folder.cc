// Nothing lists an array's chunks, so times tell what has happened since the load. A file that was rewritten
// has a later one. A file that is missing was never written, unless its nearest folder has a later one.
#include "encoded/zarr_files.h"
#include "system/files.h"
#include "system/paths.h"

namespace kindling::zarr {
namespace {

using system::Status;
using Kind = Status::Kind;

constexpr int64_t kPieceBytes[] = {1 << 20};
constexpr const char* kRewritten = "it has been written or changed since the store was loaded; load it again";

[[noreturn]] void refuse(const std::string& cause) { throw Error(Fault::File, cause); }

template <class Body>
auto naming(const std::string& subject, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    if (error.fault != Fault::File) throw;
    refuse(subject + " cannot be read: " + error.what());
  }
}

class DiskFile : public File, public std::enable_shared_from_this<DiskFile> {
 public:
  DiskFile(const std::string& path, const Status& status, std::string subject, bool isRaw)
      : file_(path), status_(status), subject_(std::move(subject)), isRaw_(isRaw) {}

  int64_t size() const override { return status_.size; }

  View bytes(int64_t position, int64_t length) const override {
    const int64_t shape[] = {length};
    if (isRaw_ && length >= kPieceBytes[0]) {
      const auto part = std::make_shared<Part>(shared_from_this(), position, shape);
      return View::over(std::make_shared<Buffer>(part, static_cast<size_t>(length)), DType::UInt8, shape);
    }
    const View result = View::allocate(DType::UInt8, shape, nullptr);
    read(position, result);
    return result;
  }

 private:
  struct Part : Encoding {
    Part(std::shared_ptr<const DiskFile> whole, int64_t position, Wholes shape)
        : Encoding({DType::UInt8, shape, kPieceBytes}), file(std::move(whole)), start(position) {}

    Decoded decode(const Request& request) const override {
      Decoded result = request.allocate(request.wanted);
      file->read(start + request.wanted.start[0], result.elements);
      return result;
    }

    const std::shared_ptr<const DiskFile> file;
    const int64_t start;
  };

  void read(int64_t position, const View& target) const {
    naming(subject_, [&] {
      system::readFile(file_.descriptor(), position, target.bytes(), static_cast<size_t>(target.count()));
      const Status now = file_.status();
      if (now.inode != status_.inode || now.changed != status_.changed || now.size != status_.size)
        refuse(kRewritten);
    });
  }

  const system::OpenFile file_;
  const Status status_;
  const std::string subject_;
  const bool isRaw_;
};

class Folder : public Files {
 public:
  explicit Folder(FolderSettings settings)
      : settings_(std::move(settings)), first_(system::statusOf(settings_.path)) {}

  std::shared_ptr<const File> open(const Key& key, int64_t mostBytes) const override {
    const std::string subject = "chunk \"" + key.text + "\" of " + settings_.name;
    return naming(subject, [&]() -> std::shared_ptr<const File> {
      std::string path = settings_.path;
      const Status status = walk(path, key.text);
      if (status.kind == Kind::Missing) return nullptr;
      if (status.kind != Kind::File) refuse("it is not a file");
      if (isLater(status.changed)) refuse(kRewritten);
      require(status.size <= mostBytes, kFarTooLong);
      return std::make_shared<DiskFile>(path, status, subject, settings_.isRaw);
    });
  }

 private:
  // A time that is still to come is from another machine's clock.
  bool isLater(int64_t time) const { return time > settings_.loadedAt && time <= system::timeNow(); }

  // Takes `path` from the array's folder to the key's real path, a name at a time.
  Status walk(std::string& path, const std::string& key) const {
    Status status = system::statusOf(path);
    if (status.kind != Kind::Folder || status.device != first_.device || status.inode != first_.inode)
      refuse("the store has been deleted, moved or replaced since it was loaded; load it again");
    for (size_t start = 0, end; start < key.size(); start = end + 1) {
      if (status.kind != Kind::Folder) refuse("a file stands in the place of its folder");
      // A folder that has changed with no write to it was moved here.
      if (start > 0 && isLater(status.changed) && !isLater(status.written)) refuse(kRewritten);
      end = std::min(key.find('/', start), key.size());
      path.append("/").append(key, start, end - start);
      const Status parent = std::exchange(status, system::statusOf(path));
      if (status.kind == Kind::Link) status = follow(path, status);
      if (status.kind != Kind::Missing) continue;
      if (isLater(parent.changed))
        refuse("it is missing, and its folder has changed since the store was loaded; load it again");
      break;
    }
    return status;
  }

  Status follow(std::string& path, const Status& link) const {
    if (isLater(link.changed)) refuse(kRewritten);
    const std::optional<std::string> real = system::realPathOf(path);
    const Status status = real ? system::statusOf(*real) : Status();
    if (status.kind == Kind::Missing) refuse("it is a link that leads nowhere");
    if (std::ranges::none_of(settings_.allowed, [&](auto& folder) { return real->starts_with(folder); }))
      refuse("it is a link that leads out of the store; put the file itself there");
    path = *real;
    return status;
  }

  const FolderSettings settings_;
  const Status first_;
};

void markTime(const Execution&, Out<uint64_t> output) {
  require(output.count() == 1, "expected room for one time");
  *output.data() = static_cast<uint64_t>(system::markTime());
}

const Entry entry("markFileTime", "output", Device::Cpu, markTime);

}  // namespace

std::unique_ptr<const Files> filesInFolder(FolderSettings settings) {
  return std::make_unique<Folder>(std::move(settings));
}

}  // namespace kindling::zarr
