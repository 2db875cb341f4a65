// A device with memory of its own, such as a GPU. Its addresses mean nothing to the CPU.
#pragma once

#include <cstddef>
#include <string>

namespace kindling {

class View;
struct Execution;

enum class Contents { Any, Zeros };

// One is never destroyed, so a pointer to it stands for its device. Null stands for the CPU.
class Accelerator {
 public:
  // As in "cuda:0".
  virtual int index() const = 0;
  virtual std::byte* allocate(size_t bytes, Contents contents) = 0;
  // It may be called on any thread, and inside the garbage collector.
  virtual void release(std::byte* data, size_t bytes) noexcept = 0;
  virtual void copyBytes(std::byte* target, const std::byte* source, size_t bytes) = 0;
  // Broadcasts and converts. One view is on this device, and the other may be anywhere.
  virtual void copy(const Execution& execution, const View& output, const View& input) = 0;

 protected:
  ~Accelerator() = default;
};

std::string nameOf(const Accelerator* device);

[[noreturn]] void refuseMixedDevices(const Accelerator* first, const Accelerator* second);

}  // namespace kindling
