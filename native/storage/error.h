#pragma once

#include <stdexcept>
#include <string>

namespace kindling {

// What went wrong, as far as TypeScript needs to tell the cases apart.
// Budget is a lack of memory that was found before the call changed anything, so that it can be made again.
enum class Fault { Range, Type, Memory, Budget, File, Device, Stopped, StorageGone };

class Error : public std::runtime_error {
 public:
  Error(Fault kind, const std::string& message) : std::runtime_error(message), fault(kind) {}
  const Fault fault;
};

// Never inlined, so that a check in a hot loop costs one branch and no code.
[[noreturn, gnu::noinline]] inline void fail(const char* message) { throw Error(Fault::Range, message); }

inline void require(bool condition, const char* message) {
  if (!condition) [[unlikely]]
    fail(message);
}

}  // namespace kindling
