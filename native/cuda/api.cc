#include "cuda/api.h"

#include <atomic>
#include <mutex>
#include <sstream>
#include <vector>

#include "storage/error.h"
#include "system/process.h"

namespace kindling::cuda {
namespace {

// The major versions of CUDA whose interface this is.
constexpr int kNewest = 13, kOldest = 12;
// Kernels need compute capability 7.0, and CUDA 13 knows no card below 7.5.
constexpr int kLeastCapability = 70, kLeastForNewest = 75;

// The driver's numbers for these.
enum Attribute { kMemoryClock = 36, kMemoryBus = 37, kMajor = 75, kMinor = 76, kHasPools = 115 };

Api functions;
std::atomic<bool> isLoaded{false};

[[noreturn]] void refuse(const std::string& cause) { throw Error(Fault::Device, cause); }

struct Library {
  void* handle = nullptr;
  // Its folder with a slash, or nothing where the system found it.
  std::string prefix;
};

// The first folder that has any of the names wins.
Library findLibrary(const std::string& folders, const std::vector<std::string>& names,
                    bool (*isUsable)(void*) = nullptr) {
  std::istringstream lines(folders + "\n");
  for (std::string folder; std::getline(lines, folder);) {
    const std::string prefix = folder.empty() ? "" : folder + "/";
    for (const std::string& name : names) {
      void* const handle = system::openLibrary(prefix + name);
      if (handle && (!isUsable || isUsable(handle))) return {handle, prefix};
    }
  }
  return {};
}

// Of a major version up to `newest`.
Library findVersioned(const std::string& folders, int newest, const std::string& title,
                      const std::string& stem, bool (*isUsable)(void*) = nullptr) {
  std::vector<std::string> names;
  for (int major = newest; major >= kOldest; --major) names.push_back(stem + ".so." + std::to_string(major));
  const Library library = findLibrary(folders, names, isUsable);
  if (library.handle) return library;
  refuse(title + " (" + names.front() +
         ") was not found. It comes with the CUDA Toolkit and with PyTorch; name its folder in "
         "KINDLING_CUDA_PATH");
}

// Version 12.0 crashes on the formulas.
bool isUsableNvrtc(void* nvrtc) {
  const auto version = reinterpret_cast<int (*)(int*, int*)>(system::findSymbol(nvrtc, "nvrtcVersion"));
  int major = 0, minor = 0;
  return version && version(&major, &minor) == 0 && (major > 12 || minor > 0);
}

template <class Function>
void bind(void* library, Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(system::findSymbol(library, name));
  if (!function) refuse(std::string("NVIDIA's libraries are too old: they lack ") + name);
}

#define KINDLING_BIND(library, name) bind(library, functions.name, #name)

// Gives the newest major version of CUDA that it can run.
int loadDriver(const std::string& folders) {
  void* const driver = findLibrary(folders, {"libcuda.so.1"}).handle;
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
  KINDLING_BIND(driver, cuStreamQuery);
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

int countCards() {
  int count = 0;
  check(functions.cuDeviceGetCount(&count));
  return count;
}

Properties describeCard(int index) {
  int device;
  check(functions.cuDeviceGet(&device, index));
  const auto attribute = [device](Attribute which) {
    int value = 0;
    check(functions.cuDeviceGetAttribute(&value, which, device));
    return value;
  };
  char name[256];
  size_t total;
  check(functions.cuDeviceGetName(name, sizeof name, device));
  check(functions.cuDeviceTotalMem_v2(&total, device));
  // The clock is in kHz, and each beat moves the bus's bits twice.
  Properties card{name,
                  attribute(kMajor),
                  attribute(kMinor),
                  total,
                  2e3 * attribute(kMemoryClock) * attribute(kMemoryBus) / 8,
                  ""};
  if (!attribute(kHasPools)) card.shortcoming = card.name + " has no memory pools";
  if (card.capability() < kLeastCapability)
    card.shortcoming = card.name + " is too old: its compute capability is below 7.0";
  return card;
}

// The newest major version of CUDA that knows every usable card. It throws if there is no such card.
int newestForCards() {
  std::string shortcoming = "the NVIDIA driver finds no GPU";
  int least = 0;
  for (int index = countCards(); index-- > 0;) {
    const Properties card = describeCard(index);
    if (!card.shortcoming.empty())
      shortcoming = card.shortcoming;
    else if (least == 0 || card.capability() < least)
      least = card.capability();
  }
  if (least == 0) refuse(shortcoming);
  return least < kLeastForNewest ? kOldest : kNewest;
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
    const int forDriver = loadDriver(folders), newest = std::min(forDriver, newestForCards());
    loadNvrtc(findVersioned(folders, newest, "NVRTC 12.1 or later", "libnvrtc", isUsableNvrtc));
    loadCublas(findVersioned(folders, newest, "cuBLAS", "libcublas").handle);
    isLoaded = true;
  }
  return countCards();
}

Properties propertiesOf(int64_t index) {
  require(isLoaded && index >= 0 && index < countCards(), "there is no such CUDA device");
  return describeCard(static_cast<int>(index));
}

const Api& api() {
  require(isLoaded, "CUDA has not been started");
  return functions;
}

void check(int status) {
  if (status == 0) return;
  const char* text = nullptr;
  functions.cuGetErrorString(status, &text);
  // After a kernel has faulted or timed out, every call in the process fails.
  const bool isLasting = status == 700 || status == 702 || (status >= 714 && status <= 719);
  throw Error(
      Fault::Device,
      "CUDA error " + std::to_string(status) + ": " + (text ? text : "unknown") +
          (isLasting ? ". The card's tensors are lost, and it cannot be used until Kindling is started again"
                     : ""));
}

}  // namespace kindling::cuda
