#include "system/paths.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <system_error>
#include <thread>

#include "storage/error.h"

namespace kindling::system {
namespace {

[[noreturn]] void failWithErrno() { throw Error(Fault::File, std::generic_category().message(errno)); }

int64_t nanosecondsOf(const timespec& time) { return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec; }

int64_t timeBy(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return nanosecondsOf(time);
}

Status converted(const struct stat& status) {
  using enum Status::Kind;
  const mode_t mode = status.st_mode;
#ifdef __APPLE__
  const timespec written = status.st_mtimespec, changed = status.st_ctimespec;
#else
  const timespec written = status.st_mtim, changed = status.st_ctim;
#endif
  Status result{Other,
                static_cast<uint64_t>(status.st_dev),
                status.st_ino,
                status.st_size,
                nanosecondsOf(written),
                nanosecondsOf(changed)};
  if (S_ISREG(mode)) result.kind = File;
  if (S_ISDIR(mode)) result.kind = Folder;
  if (S_ISLNK(mode)) result.kind = Link;
  return result;
}

}  // namespace

Status statusOf(const std::string& path) {
  struct stat status = {};
  if (lstat(path.c_str(), &status) == 0) return converted(status);
  if (errno != ENOENT && errno != ENOTDIR) failWithErrno();
  return {};
}

std::optional<std::string> realPathOf(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  if (real) return real.get();
  if (errno != ENOENT && errno != ENOTDIR && errno != ELOOP) failWithErrno();
  return std::nullopt;
}

OpenFile::OpenFile(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC)) {
  if (descriptor_ < 0) failWithErrno();
}

OpenFile::~OpenFile() { close(descriptor_); }

Status statusOf(int descriptor) {
  struct stat status = {};
  if (fstat(descriptor, &status) != 0) failWithErrno();
  return converted(status);
}

int64_t timeNow() { return timeBy(CLOCK_REALTIME); }

int64_t markTime() {
  const int64_t mark = timeNow();
#ifdef CLOCK_REALTIME_COARSE
  // A tick takes at most 10 ms. The count ends the wait if the clock is set back.
  for (int turn = 0; turn < 100 && timeBy(CLOCK_REALTIME_COARSE) <= mark; ++turn)
    std::this_thread::sleep_for(std::chrono::microseconds(250));
#endif
  return mark;
}

bool exchangePaths([[maybe_unused]] const std::string& first, [[maybe_unused]] const std::string& second) {
#if defined(RENAME_EXCHANGE)
  return renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0;
#elif defined(RENAME_SWAP)
  return renamex_np(first.c_str(), second.c_str(), RENAME_SWAP) == 0;
#else
  return false;
#endif
}

}  // namespace kindling::system
