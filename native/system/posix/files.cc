#include "system/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#ifdef __linux__
#include <linux/magic.h>
#include <sys/vfs.h>
#endif

#include "storage/error.h"

namespace kindling::system {
namespace {

#ifdef __linux__
// A file's time moves in steps: the kernel's tick, or up to two seconds where only whole seconds are stored.
// A write within the same step as the last would leave it as it is.
void waitForLaterTime(int descriptor) {
  using namespace std::chrono;
  struct stat status = {};
  fstat(descriptor, &status);
  const duration<double> step(status.st_mtim.tv_nsec == 0 ? 2.02 : 0.02);
  const duration<double> written(static_cast<double>(status.st_mtim.tv_sec) +
                                 static_cast<double>(status.st_mtim.tv_nsec) / 1e9);
  const auto age = system_clock::now().time_since_epoch() - written;
  if (abs(age) < step) std::this_thread::sleep_for(step - age);
}
#endif

}  // namespace

void readFile(int descriptor, int64_t position, std::byte* target, size_t bytes) {
  // macOS refuses a read of 2 GiB.
  constexpr size_t kLongestRead = size_t{1} << 30;
  while (bytes > 0) {
    const ssize_t count = pread(descriptor, target, std::min(bytes, kLongestRead), position);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw Error(Fault::File, std::generic_category().message(errno));
    if (count == 0) throw Error(Fault::File, "the file became shorter while it was being read");
    position += count;
    target += count;
    bytes -= static_cast<size_t>(count);
  }
}

HeldFile::HeldFile(int descriptor) : descriptor_(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) {
  // Collecting unused tensors may free descriptors.
  if (descriptor_ < 0)
    throw Error(errno == EMFILE ? Fault::Memory : Fault::File, std::generic_category().message(errno));
  first_ = stamp();
}

HeldFile::~HeldFile() { close(descriptor_); }

HeldFile::Stamp HeldFile::stamp() const {
  struct stat status = {};
  fstat(descriptor_, &status);
#ifdef __APPLE__
  return {status.st_size, status.st_mtimespec.tv_sec, status.st_mtimespec.tv_nsec};
#else
  return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
#endif
}

bool isInMemory([[maybe_unused]] int descriptor) {
#ifdef __linux__
  struct statfs status = {};
  return fstatfs(descriptor, &status) == 0 && (status.f_type == TMPFS_MAGIC || status.f_type == RAMFS_MAGIC);
#else
  return false;
#endif
}

Extent findData(int descriptor, int64_t position, int64_t end) {
  const int64_t start = lseek(descriptor, position, SEEK_DATA);
  if (start < 0) return {errno == ENXIO ? end : position, end};
  const int64_t hole = lseek(descriptor, start, SEEK_HOLE);
  return {std::min(start, end), hole > start ? std::min(hole, end) : end};
}

void startWriteBack([[maybe_unused]] int descriptor, [[maybe_unused]] Extent extent) {
#ifdef __linux__
  sync_file_range(descriptor, extent.start, extent.end - extent.start, SYNC_FILE_RANGE_WRITE);
#endif
}

// Linux sets a file's time when a mapping first writes to a clean page, and not for later writes to that
// page. Writing a page back makes it clean again, in every process that maps it.
void finishWriteBack([[maybe_unused]] int descriptor) {
#ifdef __linux__
  waitForLaterTime(descriptor);
  // A file system that cannot be written, such as SquashFS, has no such call.
  if (fdatasync(descriptor) != 0 && errno != EINVAL && errno != EROFS)
    throw Error(Fault::File, std::generic_category().message(errno));
#endif
}

}  // namespace kindling::system
