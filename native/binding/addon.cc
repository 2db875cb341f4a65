// What the addon exports. app/torch/native/addon.ts has the types.
#include <cblas.h>

#include "binding/context.h"
#include "loops/block.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"

namespace kindling {
namespace {

// OpenMP ends the process when it cannot start a thread.
constexpr int kMostThreads = 1024;

const Constants limits{
    {"mostDimensions", kMaxRank}, {"mostInputs", kMaxInputs}, {"sampleGroup", kSampleGroup}};

Napi::Array listOf(Napi::Env env, const std::vector<std::string>& names) {
  Napi::Array list = Napi::Array::New(env, names.size());
  for (uint32_t index = 0; index < names.size(); ++index) list.Set(index, names[index]);
  return list;
}

Napi::Object constantsOf(Napi::Env env) {
  Napi::Object constants = Napi::Object::New(env);
  const auto add = [&](const std::string& name, auto value) {
    constants.Set(name, static_cast<double>(value));
  };
  for (const auto& [name, value] : Constants::all()) add(name, value);
  for (size_t code = 0; code < kDTypeCount; ++code) {
    add(std::string("dtype.") + kDTypes[code].name, code);
    add(std::string("elementBytes.") + kDTypes[code].name, kDTypes[code].bytes);
  }
  return constants;
}

Napi::Value runEntry(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  call.execution.stop.check();
  static_cast<const signature::Overloads*>(info.Data())->run(call);
  call.checkIntact();
  return {};
}

Napi::Value watchStopFlag(const Napi::CallbackInfo& info) {
  Context::of(info.Env()).watchStopFlag(info[0]);
  return {};
}

Napi::Value getThreads(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), Context::of(info.Env()).threads());
}

Napi::Value setThreads(const Napi::CallbackInfo& info) {
  const int64_t count = wholeNumberOf(info[0], 1, kMostThreads, "expected from 1 to 1024 threads");
  Context::of(info.Env()).setThreads(static_cast<int>(count));
  return {};
}

Napi::Value getInstructionSet(const Napi::CallbackInfo& info) {
  return Napi::String::New(info.Env(), KernelSet::current().instructionSet);
}

Napi::Value setInstructionSet(const Napi::CallbackInfo& info) {
  KernelSet::select(textOf(info[0]));
  return {};
}

Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  auto* context = new Context(env);
  env.SetInstanceData(context);
  exports.Set("words", context->wordArray());

  Napi::Object routines = Napi::Object::New(env);
  for (const auto* entry : signature::Overloads::all())
    define<runEntry>(routines, entry->name.c_str(), entry->text().c_str(), entry);
  exports.Set("routines", routines);
  exports.Set("constants", constantsOf(env));

  const KernelSet& kernels = KernelSet::current();
  exports.Set("elementwiseKernels", listOf(env, kernels.elementwise.names()));
  exports.Set("reductionKernels", listOf(env, kernels.reductions.names()));
  exports.Set("samplingKernels", listOf(env, kernels.samplers.names()));
  exports.Set("instructionSets", listOf(env, KernelSet::instructionSets()));
  exports.Set("blasKernel", openblas_get_corename());

  define<watchStopFlag>(exports, "watchStopFlag");
  define<getThreads>(exports, "getThreads");
  define<setThreads>(exports, "setThreads");
  define<getInstructionSet>(exports, "getInstructionSet");
  define<setInstructionSet>(exports, "setInstructionSet");
  defineStorageFunctions(exports);
  defineInspectFunctions(exports);
  defineSmallFunctions(exports);
  defineHeapFunctions(exports);
  defineMemoryFunctions(exports);
  defineCudaFunctions(exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(kindling, initialize)

}  // namespace kindling
