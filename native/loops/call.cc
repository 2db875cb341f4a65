#include "loops/call.h"

#include <bit>
#include <climits>
#include <cmath>

#include "encoded/decode.h"
#include "storage/budget.h"

namespace kindling {
namespace {

const Constants sources{{"source.number", Call::kNumber},
                        {"source.integer", Call::kInteger},
                        {"source.attachment", Call::kAttachment},
                        {"source.absent", Call::kAbsent}};

}  // namespace

Call::~Call() {
  for (size_t index = 0; index < outputCount_; ++index) outputs_[index]->markWritten();
  if (copying_ > 0) budget::endCopies(copying_);
}

double Call::number() {
  require(position_ < words_.size(), "the call has too few arguments");
  return words_[position_++];
}

int64_t Call::integer() {
  const double value = number();
  require(std::abs(value) <= 0x1p53, "expected a whole number that is at most 2^53");
  const auto whole = static_cast<int64_t>(value);
  require(static_cast<double>(whole) == value, "expected a whole number");
  return whole;
}

std::span<const double> Call::numbers() {
  const auto count = static_cast<size_t>(integer());
  require(count <= words_.size() - position_, "the call has too few arguments");
  position_ += count;
  return words_.subspan(position_ - count, count);
}

int Call::descriptor() {
  const int64_t value = integer();
  require(value >= 0 && value <= INT_MAX, "there is no such file");
  return static_cast<int>(value);
}

uint64_t Call::bits() {
  const auto high = static_cast<uint64_t>(integer());
  return high << 32 | static_cast<uint32_t>(integer());
}

DType Call::dtype() {
  const auto code = static_cast<size_t>(integer());
  require(code < kDTypeCount, "there is no such element type");
  return static_cast<DType>(code);
}

View Call::view(bool written) {
  View result;
  const int64_t source = integer();
  if (source == kNumber || source == kInteger) {
    require(!written && immediateCount_ < kMostViews, "a scalar cannot stand here");
    uint64_t& slot = immediates_[immediateCount_++];
    slot = source == kNumber ? std::bit_cast<uint64_t>(number()) : bits();
    result.dtype = source == kNumber ? DType::Float64 : DType::Int64;
    result.attach({nullptr, reinterpret_cast<std::byte*>(&slot), sizeof slot}, 0);
    return result;
  }

  Region region;
  if (source == kAttachment) {
    region = {nullptr, attachment_.data(), static_cast<int64_t>(attachment_.size())};
  } else {
    Storage& owner = handles_[source];
    region = owner.region();
    if (written) {
      if (region.buffer->encoding()) [[unlikely]] {
        decodeStorage(execution, owner);
        region = owner.region();
      }
      require(outputCount_ < kMostViews, "the call has too many outputs");
      outputs_[outputCount_++] = &owner;
    }
  }

  if (region.buffer && region.buffer->isMapped()) {
    region.buffer->checkIntact();
    mapped_.push_back(region.buffer);
  }

  result.attach(std::move(region), describe(result));
  return result;
}

View Call::input() { return decodedOperand(execution, view(false)); }

View Call::output() {
  View result = view(true);
  if (result.isMapped() || static_cast<size_t>(result.count() * bytesOf(result.dtype)) >= budget::kLargeWrite)
    prepareWrite(result, result.count());
  return result;
}

void Call::prepareWrite(const View& output, int64_t elements) {
  try {
    copying_ += output.prepareWrite(elements);
  } catch (const Error& error) {
    throw Error(Fault::Budget, error.what());
  }
}

bool Call::skipAbsent() {
  const bool isAbsent = position_ < words_.size() && words_[position_] == static_cast<double>(kAbsent);
  position_ += isAbsent;
  return isAbsent;
}

std::shared_ptr<Storage> Call::publishedStorage() {
  auto storage = Storage::find(integer());
  if (!storage) throw Error(Fault::StorageGone, "the tensor's storage is gone");
  return storage;
}

View Call::published() {
  const auto storage = publishedStorage();
  View result;
  result.attachUnaligned(storage->regionInPlace(), describe(result));
  result.checkIntact();
  return result;
}

int64_t Call::describe(View& result) {
  result.dtype = dtype();
  const int64_t offset = integer();
  const int64_t rank = integer();
  require(rank >= 0 && rank <= kMaxRank, "the view has too many dimensions");
  result.rank = static_cast<int>(rank);
  for (int dim = 0; dim < result.rank; ++dim) {
    result.shape[dim] = integer();
    result.strides[dim] = integer();
  }
  return offset;
}

void Call::checkIntact() const {
  for (const auto& buffer : mapped_) buffer->checkIntact();
}

}  // namespace kindling
