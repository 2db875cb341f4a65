#include "storage/buffer.h"

#include <algorithm>
#include <new>
#include <string>

#include "storage/error.h"
#include "system/files.h"
#include "system/pages.h"

namespace kindling {
namespace {

constexpr int64_t kPieceBytes = int64_t{32} << 20;

size_t bytesIn(system::Extent extent) { return static_cast<size_t>(extent.end - extent.start); }

// Passes over holes, so that a sparse file of any size is quick.
void forEachPiece(int descriptor, size_t bytes, const std::function<void(system::Extent)>& visit) {
  const auto end = static_cast<int64_t>(bytes);
  for (int64_t position = 0; position < end;) {
    const system::Extent data = system::findData(descriptor, position, end);
    for (int64_t start = data.start; start < data.end; start += kPieceBytes)
      visit({start, std::min(start + kPieceBytes, data.end)});
    position = data.end;
  }
}

void copyFromFile(const Buffer& buffer, int descriptor, const std::function<void()>& checkStop) {
  size_t total = 0;
  forEachPiece(descriptor, buffer.bytes(), [&](system::Extent piece) { total += bytesIn(piece); });
  try {
    Buffer::claimMemory(total);
  } catch (const Error& error) {
    throw Error(error.fault,
                std::string(error.what()) +
                    ". A file in a tmpfs, such as /dev/shm, is copied; on a disk it would be mapped");
  }
  if (!system::replaceWithZeros(buffer.data(), buffer.bytes())) throw std::bad_alloc();
  forEachPiece(descriptor, buffer.bytes(), [&](system::Extent piece) {
    checkStop();
    system::readFile(descriptor, piece.start, buffer.data() + piece.start, bytesIn(piece));
  });
}

}  // namespace

void guardAgainstMappedWrites(const Buffer& buffer, int descriptor, const std::function<void()>& checkStop) {
  // A file that lives in memory, as on a tmpfs, is never written back, so a write through a mapping leaves
  // its time as it was. Its data is copied instead.
  if (system::isInMemory(descriptor)) return copyFromFile(buffer, descriptor, checkStop);
  // The last call cannot be stopped, so most of the writing is started in pieces before it.
  const auto end = static_cast<int64_t>(buffer.bytes());
  for (int64_t start = 0; start < end; start += kPieceBytes) {
    checkStop();
    system::startWriteBack(descriptor, {start, std::min(start + kPieceBytes, end)});
  }
  system::finishWriteBack(descriptor);
}

}  // namespace kindling
