#include "binding/context.h"

#include <omp.h>

#include <cmath>

#include "cuda/gpu.h"

namespace kindling {
namespace {

constexpr size_t kWordCount = 1024;

const char* codeOf(Fault fault) {
  // In the order of Fault.
  static constexpr const char* kCodes[] = {"range", "type",   "memory",  "budget",
                                           "file",  "device", "stopped", "STORAGE_GONE"};
  static_assert(std::size(kCodes) == static_cast<size_t>(Fault::StorageGone) + 1);
  return kCodes[static_cast<size_t>(fault)];
}

// The buffer must be shared, since any other could be detached while its address is kept.
int32_t* sharedWordsOf(const Napi::Value& typedArray, size_t least) {
  napi_typedarray_type type;
  size_t length;
  void* data;
  napi_value buffer;
  const napi_status status =
      napi_get_typedarray_info(typedArray.Env(), typedArray, &type, &length, &data, &buffer, nullptr);
  require(status == napi_ok && type == napi_int32_array && length >= least &&
              !Napi::Value(typedArray.Env(), buffer).IsArrayBuffer(),
          "expected an Int32Array of enough words on a SharedArrayBuffer");
  return static_cast<int32_t*>(data);
}

}  // namespace

Context::Context(Napi::Env env) : wordArray_(Napi::Persistent(Napi::Float64Array::New(env, kWordCount))) {
  words_ = {wordArray_.Value().Data(), kWordCount};
  execution_.threads = omp_get_max_threads();
  limitIdleSpinning();
}

Context::Holdings::~Holdings() {
  Buffer::emptyCaches();
  cuda::Gpu::emptyCaches();
}

Call Context::call(const Napi::CallbackInfo& info) const {
  const bool attached = info.Length() > 0 && !info[0].IsUndefined();
  return {words_, holdings_->handles, attached ? bytesOf(info[0]) : std::span<std::byte>(), execution_};
}

Napi::Value Context::hold(Napi::Env env, std::shared_ptr<Storage> storage) {
  struct Owner {
    std::shared_ptr<Holdings> holdings;
    int64_t handle;
    ~Owner() { holdings->handles.remove(handle); }
  };
  std::unique_ptr<Owner> owner(new Owner{holdings_, holdings_->handles.add(std::move(storage))});
  words_[0] = static_cast<double>(owner->handle);
  const auto external =
      Napi::External<Owner>::New(env, owner.get(), [](Napi::BasicEnv, Owner* dead) { delete dead; });
  owner.release();
  return external;
}

void Context::watchStopFlag(const Napi::Value& flags) {
  execution_.stop = StopFlag(sharedWordsOf(flags, 1));
  stopArray_ = Napi::Persistent(flags.As<Napi::Object>());
}

int32_t* Context::keepHeapFlags(const Napi::Value& flags) {
  int32_t* words = sharedWordsOf(flags, 2);
  require(heapArray_.IsEmpty(), "this thread's heap is watched already");
  heapArray_ = Napi::Persistent(flags.As<Napi::Object>());
  return words;
}

void Context::setThreads(int count) {
  // OpenBLAS asks OpenMP, whose setting belongs to the calling thread.
  omp_set_num_threads(count);
  execution_.threads = count;
}

std::span<std::byte> bytesOf(const Napi::Value& typedArray) {
  void* data = nullptr;
  const napi_status status =
      napi_get_typedarray_info(typedArray.Env(), typedArray, nullptr, nullptr, &data, nullptr, nullptr);
  require(status == napi_ok, "expected a typed array");
  return {static_cast<std::byte*>(data), typedArray.As<Napi::TypedArray>().ByteLength()};
}

int64_t wholeNumberOf(const Napi::Value& value, int64_t least, int64_t most, const char* refusal) {
  if (!value.IsNumber()) throw Error(Fault::Type, refusal);
  const double number = value.As<Napi::Number>();
  require(number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
              std::trunc(number) == number,
          refusal);
  return static_cast<int64_t>(number);
}

std::string textOf(const Napi::Value& value) {
  if (!value.IsString()) throw Error(Fault::Type, "expected a string");
  return value.As<Napi::String>();
}

// Throwing fails when the thread is being ended, and then there is nobody to tell.
void throwToJavaScript(Napi::Env env) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    const bool isPlain =
        error.fault == Fault::File || error.fault == Fault::Device || error.fault == Fault::Stopped;
    const auto raise = error.fault == Fault::Type ? napi_throw_type_error
                       : isPlain                  ? napi_throw_error
                                                  : napi_throw_range_error;
    raise(env, codeOf(error.fault), error.what());
  } catch (const std::bad_alloc&) {
    napi_throw_range_error(env, codeOf(Fault::Memory), "out of memory");
  } catch (const std::exception& error) {
    napi_throw_error(env, nullptr, error.what());
  }
}

}  // namespace kindling
