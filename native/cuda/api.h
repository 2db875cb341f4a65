// What is called of NVIDIA's driver, NVRTC and cuBLAS. They are loaded when first wanted, so their headers
// are not needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace kindling::cuda {

// Any of the libraries' opaque pointers.
using Handle = void*;

// Each function gives a status, which is 0 for success.
struct Api {
  int (*cuInit)(unsigned flags);
  int (*cuDriverGetVersion)(int* version);
  int (*cuGetErrorString)(int status, const char** text);
  int (*cuDeviceGetCount)(int* count);
  int (*cuDeviceGet)(int* device, int index);
  int (*cuDeviceGetName)(char* name, int length, int device);
  int (*cuDeviceGetAttribute)(int* value, int attribute, int device);
  int (*cuDeviceTotalMem_v2)(size_t* bytes, int device);
  int (*cuDevicePrimaryCtxRetain)(Handle* context, int device);
  int (*cuCtxSetCurrent)(Handle context);
  int (*cuCtxSynchronize)();
  int (*cuStreamQuery)(Handle stream);
  int (*cuDeviceGetDefaultMemPool)(Handle* pool, int device);
  int (*cuMemPoolSetAttribute)(Handle pool, int attribute, void* value);
  int (*cuMemPoolTrimTo)(Handle pool, size_t kept);
  int (*cuMemGetInfo_v2)(size_t* free, size_t* total);
  int (*cuMemAllocAsync)(std::byte** data, size_t bytes, Handle stream);
  int (*cuMemFreeAsync)(std::byte* data, Handle stream);
  int (*cuMemsetD8Async)(std::byte* data, unsigned char value, size_t bytes, Handle stream);
  int (*cuMemcpyHtoD_v2)(std::byte* target, const void* source, size_t bytes);
  int (*cuMemcpyDtoH_v2)(void* target, const std::byte* source, size_t bytes);
  int (*cuMemcpyDtoDAsync_v2)(std::byte* target, const std::byte* source, size_t bytes, Handle stream);
  int (*cuEventCreate)(Handle* event, unsigned flags);
  int (*cuEventRecord)(Handle event, Handle stream);
  int (*cuEventQuery)(Handle event);
  int (*cuEventDestroy_v2)(Handle event);
  int (*cuModuleLoadData)(Handle* module, const void* image);
  int (*cuModuleGetFunction)(Handle* function, Handle module, const char* name);
  int (*cuModuleGetGlobal_v2)(std::byte** data, size_t* bytes, Handle module, const char* name);
  int (*cuLaunchKernel)(Handle function, unsigned blocksX, unsigned blocksY, unsigned blocksZ,
                        unsigned threadsX, unsigned threadsY, unsigned threadsZ, unsigned sharedBytes,
                        Handle stream, void** arguments, void** extra);

  int (*nvrtcVersion)(int* major, int* minor);
  int (*nvrtcGetNumSupportedArchs)(int* count);
  int (*nvrtcGetSupportedArchs)(int* architectures);
  int (*nvrtcCreateProgram)(Handle* program, const char* source, const char* name, int headerCount,
                            const char* const* headers, const char* const* headerNames);
  int (*nvrtcAddNameExpression)(Handle program, const char* expression);
  int (*nvrtcCompileProgram)(Handle program, int optionCount, const char* const* options);
  int (*nvrtcGetProgramLogSize)(Handle program, size_t* bytes);
  int (*nvrtcGetProgramLog)(Handle program, char* log);
  int (*nvrtcGetLoweredName)(Handle program, const char* expression, const char** name);
  int (*nvrtcGetCUBINSize)(Handle program, size_t* bytes);
  int (*nvrtcGetCUBIN)(Handle program, char* image);
  int (*nvrtcGetPTXSize)(Handle program, size_t* bytes);
  int (*nvrtcGetPTX)(Handle program, char* image);
  int (*nvrtcDestroyProgram)(Handle* program);

  int (*cublasCreate_v2)(Handle* blas);
  int (*cublasSetMathMode)(Handle blas, int mode);
  int (*cublasGemmStridedBatchedEx)(Handle blas, int transposesA, int transposesB, int m, int n, int k,
                                    const void* alpha, const void* a, int aType, int lda, long long aStride,
                                    const void* b, int bType, int ldb, long long bStride, const void* beta,
                                    void* c, int cType, int ldc, long long cStride, int batch,
                                    int computeType, int algorithm);
};

// The driver's statuses that are told apart.
inline constexpr int kOutOfMemory = 2, kNoDevice = 100, kNotReady = 600;

// Loads the libraries, unless that is done, and gives the number of devices. Each is looked for in the
// folders, one to a line, where an empty line stands for the system's own search. The error says what is
// missing.
int loadApi(const std::string& folders);

// It throws until `loadApi` has worked.
const Api& api();

struct Properties {
  std::string name;
  int major, minor;
  size_t totalMemory;
  // In bytes a second, from the memory's clock and bus.
  double memoryBandwidth;
  // Why Kindling cannot use the card, or nothing.
  std::string shortcoming;

  int capability() const { return 10 * major + minor; }
};

// This takes none of the card's memory.
Properties propertiesOf(int64_t index);

// Throws for a status of the driver's that is not success.
void check(int status);

}  // namespace kindling::cuda
