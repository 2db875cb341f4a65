#include "system/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "storage/error.h"

namespace kindling::system {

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

}  // namespace kindling::system
