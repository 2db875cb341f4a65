// Compiles one kernel with NVRTC.
#pragma once

#include <span>
#include <string>

namespace kindling::cuda {

struct SourceFile {
  const char* name;
  const char* text;
};

// What a kernel may include. cuda.cmake lists them.
extern const std::span<const SourceFile> kDeviceSources;

struct Compiled {
  std::string image;
  std::string symbol;
};

// `source` comes after device/prelude.h, and `function` names a kernel in it, such as "softmax<float>".
// `capability` is 90 for compute capability 9.0.
Compiled compile(const std::string& source, const std::string& function, int capability);

}  // namespace kindling::cuda
