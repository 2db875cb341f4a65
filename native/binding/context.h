#pragma once

#include <memory>
#include <span>

#include "binding/node.h"
#include "loops/call.h"

namespace kindling {

// What the addon keeps for each JavaScript thread.
class Context {
 public:
  explicit Context(Napi::Env env);
  static Context& of(Napi::Env env) { return *env.GetInstanceData<Context>(); }

  // The typed array that carries arguments and replies, which is far cheaper than passing JavaScript values.
  Napi::Float64Array wordArray() const { return wordArray_.Value(); }

  // Starts reading a call, whose attachment, if it has one, is the first JavaScript argument.
  Call call(const Napi::CallbackInfo& info) const;

  // Starts reading a call that has no attachment.
  Call call() const { return {words_, holdings_->handles, {}, execution_}; }
  Storage& storage(int64_t handle) const { return holdings_->handles[handle]; }

  // Gives this thread a handle on the storage, as the first reply. It lasts as long as the returned object.
  Napi::Value hold(Napi::Env env, std::shared_ptr<Storage> storage);

  void watchStopFlag(const Napi::Value& flags);
  // Holds the two words for as long as the thread lives. V8 ends the process if it is given a second pair.
  int32_t* keepHeapFlags(const Napi::Value& flags);
  int threads() const { return execution_.threads; }
  void setThreads(int count);

 private:
  // At a thread's end, finalizers run in no fixed order, so each of them keeps this alive.
  struct Holdings {
    Handles handles;
    ~Holdings();
  };

  Napi::Reference<Napi::Float64Array> wordArray_;
  std::span<double> words_;
  std::shared_ptr<Holdings> holdings_ = std::make_shared<Holdings>();
  Napi::ObjectReference stopArray_, heapArray_;
  Execution execution_;
};

// The bytes of a typed array, which stay where they are for as long as it lives.
std::span<std::byte> bytesOf(const Napi::Value& typedArray);

int64_t wholeNumberOf(const Napi::Value& value, int64_t least, int64_t most, const char* refusal);
std::string textOf(const Napi::Value& value);

// Throws the exception in flight as a JavaScript error whose `code` is its kind.
void throwToJavaScript(Napi::Env env) noexcept;

// Exports a function, which may never run JavaScript: if Stop ends that code from V8's inspector, the process
// aborts. One that reads its arguments from the word array gives their `signature`, in the notation of
// app/torch/native/entry.ts.
template <Napi::Value (*kFunction)(const Napi::CallbackInfo&)>
void define(Napi::Object exports, const char* name, const char* signature = nullptr,
            const void* data = nullptr) {
  constexpr auto guarded = [](napi_env env, napi_callback_info info) noexcept -> napi_value {
    try {
      return kFunction(Napi::CallbackInfo(env, info));
    } catch (...) {
      throwToJavaScript(env);
      return nullptr;
    }
  };
  napi_value function;
  if (napi_create_function(exports.Env(), name, NAPI_AUTO_LENGTH, guarded, const_cast<void*>(data),
                           &function) != napi_ok) {
    throw Napi::Error::New(exports.Env());
  }
  if (signature) Napi::Object(exports.Env(), function).Set("signature", signature);
  exports.Set(name, function);
}

void defineStorageFunctions(Napi::Object exports);
void defineInspectFunctions(Napi::Object exports);
void defineSmallFunctions(Napi::Object exports);
void defineHeapFunctions(Napi::Object exports);
void defineMemoryFunctions(Napi::Object exports);
void defineCudaFunctions(Napi::Object exports);

}  // namespace kindling
