#include "system/crash_record.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string_view>

namespace kindling::system {
namespace {

// SIGTERM, SIGINT and SIGHUP are left out, since the app quits in good order on those.
constexpr int kFatalSignals[] = {SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,  SIGTRAP, SIGABRT,
                                 SIGSYS,  SIGQUIT, SIGXCPU, SIGALRM, SIGUSR2};
constexpr int kMostFrames = 24;

// Never freed, since a signal may come while the process exits.
std::atomic<const char*> recordPath{nullptr};
struct sigaction earlierActions[NSIG];

// WebAssembly finds an access that is out of bounds by the fault, which V8 turns into a RuntimeError if it is
// asked to. Node asks. Electron's main process does not, and would die.
bool (*handleWebAssemblyTrap)(int, siginfo_t*, void*) = nullptr;

int openRecord() {
  const char* path = recordPath;
  return path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
}

void writeLine(int record, std::string_view key, std::string_view value) {
  for (std::string_view part : {key, std::string_view(" "), value, std::string_view("\n")}) {
    if (write(record, part.data(), part.size()) < 0) return;
  }
}

void writeLine(int record, std::string_view key, int value) {
  char digits[16];
  writeLine(record, key, {digits, std::to_chars(digits, digits + sizeof digits, value).ptr});
}

// Whether the process will live on.
bool passOn(int signal, siginfo_t* info, void* context) {
  const struct sigaction& earlier = earlierActions[signal];
  if (earlier.sa_handler == SIG_DFL || (earlier.sa_flags & SA_RESETHAND)) ::signal(signal, SIG_DFL);
  if (earlier.sa_handler == SIG_DFL) {
    raise(signal);
    return false;
  }
  if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(signal, info, context);
  } else {
    earlier.sa_handler(signal);
  }
  // A handler that gives up leaves the default action in place. Chromium's installs itself again if it does
  // not.
  struct sigaction present = {};
  sigaction(signal, nullptr, &present);
  return present.sa_handler != SIG_DFL;
}

void install(int signal);

void onFatalSignal(int signal, siginfo_t* info, void* context) {
  if (handleWebAssemblyTrap && handleWebAssemblyTrap(signal, info, context)) return;
  const int interruptedError = errno;
  if (const int record = openRecord(); record >= 0) {
    writeLine(record, "signal", signal);
    if (info->si_code == SI_USER && info->si_pid != getpid()) writeLine(record, "sender", info->si_pid);
    void* frames[kMostFrames];
    // Less the first, which is this function.
    const int count = backtrace(frames, kMostFrames);
    if (count > 1) backtrace_symbols_fd(frames + 1, count - 1, record);
    close(record);
  }
  if (passOn(signal, info, context)) {
    if (recordPath) unlink(recordPath);
    install(signal);
  }
  errno = interruptedError;
}

void install(int signal) {
  struct sigaction action = {};
  action.sa_sigaction = onFatalSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void recordCrashes(const std::string& path) {
  static std::once_flag installed;
  std::call_once(installed, [&] {
    if (!path.empty()) recordPath = strdup(path.c_str());
    handleWebAssemblyTrap = reinterpret_cast<decltype(handleWebAssemblyTrap)>(
        dlsym(RTLD_DEFAULT, "_ZN2v829TryHandleWebAssemblyTrapPosixEiP9siginfo_tPv"));
    // Its first call loads a library, which a signal handler must not do.
    void* frame;
    backtrace(&frame, 1);
    for (int signal : kFatalSignals) {
      sigaction(signal, nullptr, &earlierActions[signal]);
      if (earlierActions[signal].sa_handler != SIG_IGN) install(signal);
    }
  });
}

void abortForMemory(const char* location) {
  if (!location) location = "an allocation";
  std::fprintf(stderr, "kindling: JavaScript ran out of memory (%s)\n", location);
  if (const int record = openRecord(); record >= 0) {
    writeLine(record, "memory", location);
    close(record);
  }
  std::abort();
}

}  // namespace kindling::system
