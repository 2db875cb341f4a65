#include "cuda/api.h"

#include <atomic>
#include <mutex>
#include <sstream>

#include "storage/error.h"
#include "system/libraries.h"

namespace kindling::cuda {
namespace {

// The major versions whose interface this is, with the newest first. NVRTC has C++20 from 12 on.
constexpr int kNewest = 13, kOldest = 12;

Api functions;
std::atomic<bool> isLoaded{false};

[[noreturn]] void refuse(const std::string& cause) { throw Error(Fault::Device, cause); }

struct Library {
  void* handle = nullptr;
  // Its folder with a slash, or nothing where the system found it.
  std::string prefix;
};

Library findLibrary(const std::string& folders, const std::string& name) {
  std::istringstream lines(folders + "\n");
  for (std::string folder; std::getline(lines, folder);) {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    if (void* handle = system::openLibrary(prefix + name)) return {handle, prefix};
  }
  return {};
}

// What a newer one compiles, the driver cannot run.
Library findForDriver(const std::string& folders, int newest, const std::string& title,
                      const std::string& name) {
  for (int major = newest; major >= kOldest; --major) {
    const Library library = findLibrary(folders, name + ".so." + std::to_string(major));
    if (library.handle) return library;
  }
  refuse(title + " (" + name + ".so." + std::to_string(newest) +
         ") was not found. It comes with the CUDA Toolkit and with PyTorch; name its folder in "
         "KINDLING_CUDA_PATH");
}

template <class Function>
void bind(void* library, Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(system::findSymbol(library, name));
  if (!function) refuse(std::string("NVIDIA's libraries are too old: they lack ") + name);
}

#define KINDLING_BIND(library, name) bind(library, functions.name, #name)

// Gives the newest major version of CUDA that it can run.
int loadDriver(const std::string& folders) {
  void* const driver = findLibrary(folders, "libcuda.so.1").handle;
  if (!driver) refuse("no NVIDIA driver (libcuda.so.1) was found");
  KINDLING_BIND(driver, cuInit);
  KINDLING_BIND(driver, cuDriverGetVersion);
  KINDLING_BIND(driver, cuGetErrorString);
  KINDLING_BIND(driver, cuDeviceGetCount);
  KINDLING_BIND(driver, cuDeviceGet);
  KINDLING_BIND(driver, cuDeviceGetName);
  KINDLING_BIND(driver, cuDeviceGetAttribute);
  KINDLING_BIND(driver, cuDeviceTotalMem_v2);
  KINDLING_BIND(driver, cuDevicePrimaryCtxRetain);
  KINDLING_BIND(driver, cuCtxSetCurrent);
  KINDLING_BIND(driver, cuCtxSynchronize);
  KINDLING_BIND(driver, cuDeviceGetDefaultMemPool);
  KINDLING_BIND(driver, cuMemPoolSetAttribute);
  KINDLING_BIND(driver, cuMemPoolTrimTo);
  KINDLING_BIND(driver, cuMemGetInfo_v2);
  KINDLING_BIND(driver, cuMemAllocAsync);
  KINDLING_BIND(driver, cuMemFreeAsync);
  KINDLING_BIND(driver, cuMemsetD8Async);
  KINDLING_BIND(driver, cuMemcpyHtoD_v2);
  KINDLING_BIND(driver, cuMemcpyDtoH_v2);
  KINDLING_BIND(driver, cuMemcpyDtoDAsync_v2);
  KINDLING_BIND(driver, cuEventCreate);
  KINDLING_BIND(driver, cuEventRecord);
  KINDLING_BIND(driver, cuEventQuery);
  KINDLING_BIND(driver, cuEventDestroy_v2);
  KINDLING_BIND(driver, cuModuleLoadData);
  KINDLING_BIND(driver, cuModuleGetFunction);
  KINDLING_BIND(driver, cuModuleGetGlobal_v2);
  KINDLING_BIND(driver, cuLaunchKernel);

  const int status = functions.cuInit(0);
  if (status == kNoDevice) refuse("the NVIDIA driver finds no GPU");
  check(status);
  int version = 0;
  check(functions.cuDriverGetVersion(&version));
  if (version < 1000 * kOldest) refuse("the NVIDIA driver is too old: it must be one for CUDA 12 or later");
  return std::min(version / 1000, kNewest);
}

void loadNvrtc(const Library& library) {
  void* const nvrtc = library.handle;
  KINDLING_BIND(nvrtc, nvrtcVersion);
  KINDLING_BIND(nvrtc, nvrtcGetNumSupportedArchs);
  KINDLING_BIND(nvrtc, nvrtcGetSupportedArchs);
  KINDLING_BIND(nvrtc, nvrtcCreateProgram);
  KINDLING_BIND(nvrtc, nvrtcAddNameExpression);
  KINDLING_BIND(nvrtc, nvrtcCompileProgram);
  KINDLING_BIND(nvrtc, nvrtcGetProgramLogSize);
  KINDLING_BIND(nvrtc, nvrtcGetProgramLog);
  KINDLING_BIND(nvrtc, nvrtcGetLoweredName);
  KINDLING_BIND(nvrtc, nvrtcGetCUBINSize);
  KINDLING_BIND(nvrtc, nvrtcGetCUBIN);
  KINDLING_BIND(nvrtc, nvrtcGetPTXSize);
  KINDLING_BIND(nvrtc, nvrtcGetPTX);
  KINDLING_BIND(nvrtc, nvrtcDestroyProgram);
  // NVRTC asks for this by its bare name, which in PyTorch's wheels finds it only once it is loaded.
  int major = 0, minor = 0;
  functions.nvrtcVersion(&major, &minor);
  system::openLibrary(library.prefix + "libnvrtc-builtins.so." + std::to_string(major) + "." +
                      std::to_string(minor));
}

void loadCublas(void* cublas) {
  KINDLING_BIND(cublas, cublasCreate_v2);
  KINDLING_BIND(cublas, cublasSetMathMode);
  KINDLING_BIND(cublas, cublasGemmStridedBatchedEx);
}

}  // namespace

int loadApi(const std::string& folders) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (!isLoaded) {
    const int newest = loadDriver(folders);
    loadNvrtc(findForDriver(folders, newest, "NVRTC", "libnvrtc"));
    loadCublas(findForDriver(folders, newest, "cuBLAS", "libcublas").handle);
    isLoaded = true;
  }
  int count = 0;
  check(functions.cuDeviceGetCount(&count));
  return count;
}

const Api& api() {
  require(isLoaded, "CUDA has not been started");
  return functions;
}

void check(int status) {
  if (status == 0) return;
  const char* text = nullptr;
  functions.cuGetErrorString(status, &text);
  throw Error(Fault::Device, "CUDA error " + std::to_string(status) + ": " + (text ? text : "unknown"));
}

}  // namespace kindling::cuda
