#include "cuda/compiler.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "cuda/api.h"
#include "storage/error.h"

namespace kindling::cuda {
namespace {

void checkNvrtc(int status) {
  if (status != 0) throw Error(Fault::Device, "NVRTC error " + std::to_string(status));
}

// The newest architecture that NVRTC knows and the card can run.
int architectureFor(int capability) {
  int count = 0;
  checkNvrtc(api().nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(static_cast<size_t>(count));
  checkNvrtc(api().nvrtcGetSupportedArchs(known.data()));
  std::erase_if(known, [capability](int architecture) { return architecture > capability; });
  if (known.empty()) throw Error(Fault::Device, "this GPU is too old for the NVRTC that was found");
  return std::ranges::max(known);
}

std::string textOf(Handle program, int (*measure)(Handle, size_t*), int (*read)(Handle, char*)) {
  size_t bytes = 0;
  checkNvrtc(measure(program, &bytes));
  std::string text(bytes, '\0');
  checkNvrtc(read(program, text.data()));
  return text;
}

}  // namespace

Compiled compile(const std::string& source, const std::string& function, int capability) {
  // For a card that is newer than NVRTC, the driver finishes the job from PTX.
  const int architecture = architectureFor(capability);
  const bool isNative = architecture == capability;
  const std::string target = (isNative ? "-arch=sm_" : "-arch=compute_") + std::to_string(architecture);
  // As on the CPU, no multiply and add is fused unless the code asks.
  const char* const options[] = {target.c_str(), "-std=c++20", "-default-device", "-fmad=false", "-w"};

  std::vector<const char*> names, texts;
  for (const SourceFile& file : kDeviceSources) names.push_back(file.name), texts.push_back(file.text);
  const std::string whole = "#include \"cuda/device/prelude.h\"\n" + source;
  const std::string expression = "kindling::cuda::" + function;
  Handle program = nullptr;
  checkNvrtc(api().nvrtcCreateProgram(&program, whole.c_str(), "kernel.cu", static_cast<int>(names.size()),
                                      texts.data(), names.data()));
  const std::unique_ptr<Handle, int (*)(Handle*)> owner(&program, api().nvrtcDestroyProgram);
  checkNvrtc(api().nvrtcAddNameExpression(program, expression.c_str()));
  if (api().nvrtcCompileProgram(program, std::size(options), options) != 0) {
    throw Error(Fault::Device, "a CUDA kernel did not compile:\n" +
                                   textOf(program, api().nvrtcGetProgramLogSize, api().nvrtcGetProgramLog));
  }
  const char* symbol = nullptr;
  checkNvrtc(api().nvrtcGetLoweredName(program, expression.c_str(), &symbol));
  return {isNative ? textOf(program, api().nvrtcGetCUBINSize, api().nvrtcGetCUBIN)
                   : textOf(program, api().nvrtcGetPTXSize, api().nvrtcGetPTX),
          symbol};
}

}  // namespace kindling::cuda
