// The files of one Zarr array, in a folder or in a zip archive. Each holds a chunk or a shard.
#pragma once

#include "encoded/encoding.h"

namespace kindling::zarr {

class File {
 public:
  virtual ~File() = default;
  virtual int64_t size() const = 0;
  // A uint8 vector, which may be encoded. The range lies within the file.
  virtual View bytes(int64_t position, int64_t length) const = 0;
};

struct Key {
  // Such as "c/2/0".
  std::string text;
  // Its place among the array's keys, in row-major order.
  int64_t number;
};

class Files {
 public:
  virtual ~Files() = default;
  // Null for a file that was never written. One of more than `mostBytes` is damaged. It is called on many
  // threads at once.
  virtual std::shared_ptr<const File> open(const Key& key, int64_t mostBytes) const = 0;
};

inline constexpr const char* kFarTooLong = "it is far longer than its shape has need of";

struct FolderSettings {
  // The array's real path.
  std::string path;
  // Those that a link may lead into, each ending in a separator.
  std::vector<std::string> allowed;
  // From system::markTime.
  int64_t loadedAt;
  // Of the array, for errors.
  std::string name;
  // Whether chunks are stored as they are, so that a part of one can be read alone.
  bool isRaw;
};

std::unique_ptr<const Files> filesInFolder(FolderSettings settings);

// A row of `table` has a key's number, and its entry's header position, packed size, size, method and CRC-32.
// Rows are in order.
std::unique_ptr<const Files> filesInArchive(const View& archive, const View& table, bool areShards);

}  // namespace kindling::zarr
