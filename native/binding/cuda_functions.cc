// Finding GPUs, and their memory. Only `allocate` uses the word array.
#include "binding/context.h"
#include "cuda/gpu.h"

namespace kindling {
namespace {

using cuda::Gpu;

int64_t indexIn(const Napi::Value& value) {
  return wholeNumberOf(value, 0, INT32_MAX, "expected the index of a device");
}

// The open card whose index is the first argument, or all open cards if there is no argument. Opening a card
// takes some of its memory, so none is opened to answer a question.
std::vector<Gpu*> openCards(const Napi::CallbackInfo& info) {
  std::vector<Gpu*> cards = Gpu::opened();
  if (!info[0].IsUndefined())
    std::erase_if(cards, [index = indexIn(info[0])](const Gpu* gpu) { return gpu->index() != index; });
  return cards;
}

// Loads NVIDIA's libraries from the given folders, one to a line, and gives the number of devices.
Napi::Value load(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), cuda::loadApi(textOf(info[0])));
}

Napi::Value properties(const Napi::CallbackInfo& info) {
  const cuda::Properties found = cuda::propertiesOf(indexIn(info[0]));
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("name", found.name);
  result.Set("major", found.major);
  result.Set("minor", found.minor);
  result.Set("totalMemory", static_cast<double>(found.totalMemory));
  result.Set("memoryBandwidth", found.memoryBandwidth);
  return result;
}

Napi::Value allocate(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call(info);
  const int64_t bytes = call.integer();
  const Contents contents = call.flag() ? Contents::Zeros : Contents::Any;
  return context.hold(info.Env(), std::make_shared<Storage>(bytes, contents, &Gpu::at(call.integer())));
}

Napi::Value liveBytes(const Napi::CallbackInfo& info) {
  size_t bytes = 0;
  for (const Gpu* gpu : openCards(info)) bytes += gpu->liveBytes();
  return Napi::Number::New(info.Env(), static_cast<double>(bytes));
}

Napi::Value synchronize(const Napi::CallbackInfo& info) {
  for (Gpu* gpu : openCards(info)) gpu->synchronize(Context::of(info.Env()).call().execution.stop);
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
  define<allocate>(functions, "allocate", "int bytes, bool zeroed, int index");
  define<liveBytes>(functions, "liveBytes");
  define<synchronize>(functions, "synchronize");
  define<emptyCaches>(functions, "emptyCaches");
  exports.Set("cuda", functions);
}

}  // namespace kindling
