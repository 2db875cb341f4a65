#pragma once

#include <span>
#include <vector>

#include "loops/constants.h"
#include "loops/parallel.h"
#include "storage/handles.h"
#include "storage/view.h"

namespace kindling {

// One request from TypeScript: a list of numbers, read in order and trusted in nothing.
// app/torch/native/call.ts writes the list, and describes it.
class Call {
 public:
  // What may stand in the place of a storage's handle.
  enum Source : int64_t { kNumber = -1, kInteger = -2, kAttachment = -3, kAbsent = -4 };

  Call(std::span<double> words, const Handles& handles, std::span<std::byte> attachment, Execution how)
      : execution(how), words_(words), handles_(handles), attachment_(attachment) {}
  // Counts a new version of every output, even after a failure, which may have left part of it written.
  ~Call();

  double number();
  int64_t integer();
  // A count, and then that many numbers.
  std::span<const double> numbers();
  // An open file.
  int descriptor();
  bool flag() { return number() != 0; }
  // All 64 bits, sent as two halves.
  uint64_t bits();
  DType dtype();
  Storage& storage() { return handles_[integer()]; }
  Storage& storage(int64_t handle) const { return handles_[handle]; }
  // A storage that is named by its id, whichever thread made it.
  std::shared_ptr<Storage> publishedStorage();

  View input();
  // One that may be encoded.
  View storedInput() { return view(false); }
  View output();
  // An output of which only some elements are written, so the caller must call `prepareWrite` itself.
  View sparseOutput() { return view(true); }
  // Throws unless there is memory for writing that many of an output's elements. It comes before any write.
  void prepareWrite(const View& output, int64_t elements);
  // Whether the next argument is a tensor that was left out. If so, it has now been read.
  bool skipAbsent();
  // A view of a storage that is named by its id. It is read where it lies, so it may not be aligned.
  View published();

  // Throws if a mapped file has changed under any view of this call.
  void checkIntact() const;

  // Results replace the start of the list, so read every argument first.
  void reply(size_t position, double value) { words_[position] = value; }

  const Execution execution;

 private:
  static constexpr size_t kMostViews = 8;

  View view(bool written);
  // Reads a view's type, sizes and strides, and gives its offset.
  int64_t describe(View& result);

  std::span<double> words_;
  size_t position_ = 0;
  const Handles& handles_;
  std::span<std::byte> attachment_;
  uint64_t immediates_[kMostViews];
  size_t immediateCount_ = 0;
  Storage* outputs_[kMostViews];
  size_t outputCount_ = 0;
  size_t copying_ = 0;
  std::vector<std::shared_ptr<const Buffer>> mapped_;
};

}  // namespace kindling
