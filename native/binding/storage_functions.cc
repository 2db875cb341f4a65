// Making, sharing and resizing storage. A handle is this thread's, and an id the whole process's.
#include "binding/context.h"
#include "encoded/decode.h"
#include "storage/buffer.h"

namespace kindling {
namespace {

Napi::Value number(const Napi::CallbackInfo& info, auto value) {
  return Napi::Number::New(info.Env(), static_cast<double>(value));
}

Napi::Value allocate(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call(info);
  const int64_t bytes = call.integer();
  return context.hold(info.Env(),
                      std::make_shared<Storage>(bytes, call.flag() ? Contents::Zeros : Contents::Any));
}

Napi::Value mapFile(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call(info);
  const int descriptor = call.descriptor();
  const int64_t bytes = call.integer();
  require(bytes >= 0, "a storage cannot have a negative size");
  const bool shared = call.flag();
  const View name = call.input();
  auto buffer =
      std::make_shared<Buffer>(descriptor, static_cast<size_t>(bytes), shared, textOf(In<uint8_t>(name)));
  if (!shared) guardAgainstMappedWrites(*buffer, descriptor, [&] { call.execution.stop.check(); });
  return context.hold(info.Env(), std::make_shared<Storage>(std::move(buffer)));
}

// Makes a part of a storage a storage of its own.
Napi::Value separate(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call(info);
  const Storage& whole = call.storage();
  const int64_t start = call.integer();
  const int64_t bytes = call.integer();
  return context.hold(info.Env(), std::make_shared<Storage>(whole, start, bytes, call.integer()));
}

Napi::Value open(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  return context.hold(info.Env(), context.call(info).publishedStorage());
}

Napi::Value version(const Napi::CallbackInfo& info) {
  const auto storage = Storage::find(Context::of(info.Env()).call(info).integer());
  return storage ? number(info, storage->version()) : info.Env().Undefined();
}

Napi::Value heldVersion(const Napi::CallbackInfo& info) {
  return number(info, Context::of(info.Env()).call(info).storage().version());
}

Napi::Value publishedBytes(const Napi::CallbackInfo& info) {
  const auto storage = Storage::find(Context::of(info.Env()).call(info).integer());
  return storage ? number(info, storage->bytes()) : info.Env().Undefined();
}

Napi::Value publish(const Napi::CallbackInfo& info) {
  return number(info, Context::of(info.Env()).call(info).storage().publish());
}

Napi::Value byteLength(const Napi::CallbackInfo& info) {
  return number(info, Context::of(info.Env()).call(info).storage().bytes());
}

Napi::Value address(const Napi::CallbackInfo& info) {
  return number(info,
                reinterpret_cast<uintptr_t>(Context::of(info.Env()).call(info).storage().region().data));
}

// Gives the index of a GPU, or -1.
Napi::Value deviceIndex(const Napi::CallbackInfo& info) {
  const Accelerator* device = Context::of(info.Env()).call(info).storage().regionInPlace().buffer->device();
  return number(info, device ? device->index() : -1);
}

Napi::Value isEncoded(const Napi::CallbackInfo& info) {
  return Napi::Boolean::New(info.Env(),
                            Context::of(info.Env()).call(info).storage().regionInPlace().buffer->encoding());
}

Napi::Value resize(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  Storage& storage = call.storage();
  decodeStorage(call.execution, storage);
  storage.resize(call.integer());
  return {};
}

Napi::Value liveBytes(const Napi::CallbackInfo& info) { return number(info, Buffer::liveBytes()); }

}  // namespace

void defineStorageFunctions(Napi::Object exports) {
  define<allocate>(exports, "allocate", "int bytes, bool zeroed");
  define<mapFile>(exports, "mapFile", "int descriptor, int bytes, bool shared, Tensor name");
  define<address>(exports, "address", "int handle");
  define<deviceIndex>(exports, "deviceIndex", "int handle");
  define<isEncoded>(exports, "isEncoded", "int handle");
  define<separate>(exports, "separate", "int handle, int start, int bytes, int alignment");
  define<open>(exports, "open", "int id");
  define<version>(exports, "version", "int id");
  define<heldVersion>(exports, "heldVersion", "int handle");
  define<publishedBytes>(exports, "publishedBytes", "int id");
  define<publish>(exports, "publish", "int handle");
  define<byteLength>(exports, "byteLength", "int handle");
  define<resize>(exports, "resize", "int handle, int bytes");
  define<liveBytes>(exports, "liveBytes");
}

}  // namespace kindling
