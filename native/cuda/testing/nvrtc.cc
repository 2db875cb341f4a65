#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <vector>

#include "stand_in.h"

namespace stand_in {
namespace {

namespace fs = std::filesystem;

constexpr int kDidNotCompile = 6;

struct Program {
  std::string source, expression, log, library;
  std::vector<const char*> headers, headerNames;
};

template <class... Argument>
int callReal(const char* name, Argument... arguments) {
  static void* const library = dlopen(REAL_NVRTC, RTLD_NOW);
  return library ? reinterpret_cast<int (*)(Argument...)>(dlsym(library, name))(arguments...)
                 : kDidNotCompile;
}

bool compilesForGpu(Program& program, std::vector<const char*> options) {
  void* real = nullptr;
  program.log = "the real NVRTC was not found";
  if (callReal("nvrtcCreateProgram", &real, program.source.c_str(), "kernel.cu",
               static_cast<int>(program.headers.size()), program.headers.data(),
               program.headerNames.data()) != 0)
    return false;
  callReal("nvrtcAddNameExpression", real, program.expression.c_str());
  // Its cache would start the machine's own driver.
  options.push_back("-no-cache");
  const int status = callReal("nvrtcCompileProgram", real, static_cast<int>(options.size()), options.data());
  size_t bytes = 0;
  callReal("nvrtcGetProgramLogSize", real, &bytes);
  program.log.resize(bytes);
  callReal("nvrtcGetProgramLog", real, program.log.data());
  callReal("nvrtcDestroyProgram", &real);
  return status == 0;
}

void write(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

std::string quoted(const std::string& word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

// Both compilers run at once. A misaligned load or store, which a card would refuse, traps.
bool compile(Program& program, const std::vector<const char*>& options) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const fs::path folder = program.library + "." + std::to_string(getpid());
  for (size_t place = 0; place < program.headers.size(); ++place)
    write(folder / program.headerNames[place], program.headers[place]);
  write(folder / "kernel.cc", program.source +
                                  "extern \"C\" __device__ void run(void** arguments) { callKernel(" +
                                  program.expression + ", arguments); }\n");
  const std::string command = "cd " + stand_in::quoted(folder) + " && " + stand_in::quoted(HOST_COMPILER) +
                              " -std=c++20 -w -O0 -shared -fPIC -pipe -fvisibility=hidden -fwrapv "
                              "-ffp-contract=off -fno-exceptions -nodefaultlibs"
                              " -fsanitize=alignment -fsanitize-undefined-trap-on-error -I. -include " +
                              stand_in::quoted(HOST_HEADER) + " kernel.cc -o kernel.so 2>&1";
  FILE* const host = popen(command.c_str(), "r");
  bool works = compilesForGpu(program, options);
  if (works) program.log.clear();
  for (int letter; (letter = std::fgetc(host)) != EOF;) program.log += static_cast<char>(letter);
  works &= pclose(host) == 0;
  if (works) fs::rename(folder / "kernel.so", program.library);
  fs::remove_all(folder);
  return works;
}

int sizeOf(const std::string& text, size_t* bytes) { return *bytes = text.size() + 1, 0; }

}  // namespace

extern "C" {

int nvrtcVersion(int* major, int* minor) {
  return *major = static_cast<int>(setting("CUDA_STAND_IN_NVRTC", 13)), *minor = 0, 0;
}
int nvrtcGetNumSupportedArchs(int* count) { return *count = 1, 0; }
int nvrtcGetSupportedArchs(int* architectures) { return *architectures = 80, 0; }

int nvrtcCreateProgram(Program** program, const char* source, const char*, int count,
                       const char* const* headers, const char* const* names) {
  return *program = new Program{source, "", "", "", {headers, headers + count}, {names, names + count}}, 0;
}

int nvrtcAddNameExpression(Program* program, const char* expression) {
  return program->expression = expression, 0;
}

int nvrtcCompileProgram(Program* program, int count, const char* const* options) {
  std::string whole = program->source + program->expression;
  for (const char* header : program->headers) whole += header;
  for (int place = 0; place < count; ++place) whole += options[place];
  program->library =
      std::string(KERNEL_CACHE) + "/" + std::to_string(std::hash<std::string>()(whole)) + ".so";
  return fs::exists(program->library) || compile(*program, {options, options + count}) ? 0 : kDidNotCompile;
}

int nvrtcGetProgramLogSize(Program* program, size_t* bytes) { return sizeOf(program->log, bytes); }
int nvrtcGetProgramLog(Program* program, char* log) { return program->log.copy(log, program->log.size()), 0; }
int nvrtcGetLoweredName(Program*, const char*, const char** name) { return *name = "run", 0; }
int nvrtcGetCUBINSize(Program* program, size_t* bytes) { return sizeOf(program->library, bytes); }
int nvrtcGetCUBIN(Program* program, char* image) { return std::strcpy(image, program->library.c_str()), 0; }
int nvrtcGetPTXSize(Program* program, size_t* bytes) { return nvrtcGetCUBINSize(program, bytes); }
int nvrtcGetPTX(Program* program, char* image) { return nvrtcGetCUBIN(program, image); }
int nvrtcDestroyProgram(Program** program) { return delete *program, 0; }
}

}  // namespace stand_in
