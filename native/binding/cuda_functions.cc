// Finding GPUs, and their memory. Only `allocate` uses the word array.
#include "binding/context.h"
#include "cuda/gpu.h"

namespace kindling {
namespace {

using cuda::Gpu;

Gpu& gpuOf(const Napi::Value& index) {
  return Gpu::at(static_cast<int>(wholeNumberOf(index, 0, INT32_MAX, "expected the index of a device")));
}

// (folders, separated by line breaks) loads NVIDIA's libraries, and gives the number of devices.
Napi::Value load(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), cuda::loadApi(textOf(info[0])));
}

// (index)
Napi::Value properties(const Napi::CallbackInfo& info) {
  const cuda::Properties& found = gpuOf(info[0]).properties();
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("name", found.name);
  result.Set("major", found.major);
  result.Set("minor", found.minor);
  result.Set("totalMemory", static_cast<double>(found.totalMemory));
  result.Set("memoryBandwidth", found.memoryBandwidth);
  return result;
}

// (bytes, zeroed, index)
Napi::Value allocate(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call(info);
  const int64_t bytes = call.integer();
  const Contents contents = call.flag() ? Contents::Zeros : Contents::Any;
  return context.hold(info.Env(), std::make_shared<Storage>(bytes, contents, &Gpu::at(call.integer())));
}

// (index)
Napi::Value liveBytes(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), static_cast<double>(gpuOf(info[0]).liveBytes()));
}

// (index)
Napi::Value synchronize(const Napi::CallbackInfo& info) {
  gpuOf(info[0]).synchronize(Context::of(info.Env()).call().execution.stop);
  return {};
}

Napi::Value emptyCaches(const Napi::CallbackInfo&) {
  Gpu::emptyCaches();
  return {};
}

}  // namespace

void defineCudaFunctions(Napi::Object exports) {
  Napi::Object functions = Napi::Object::New(exports.Env());
  define<load>(functions, "load");
  define<properties>(functions, "properties");
  define<allocate>(functions, "allocate");
  define<liveBytes>(functions, "liveBytes");
  define<synchronize>(functions, "synchronize");
  define<emptyCaches>(functions, "emptyCaches");
  exports.Set("cuda", functions);
}

}  // namespace kindling
