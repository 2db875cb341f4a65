#pragma once

namespace kindling::system {

// Lets other threads go first when the cores are all wanted. It does nothing where a thread has no priority
// of its own.
void lowerThreadPriority();

// V8's own functions, as the program that loaded the addon exports them. Each is null if it does not.
struct EngineFunctions {
  // v8::Isolate::GetCurrent
  void* currentIsolate;
  // v8::Isolate::AddNearHeapLimitCallback
  void* addNearHeapLimitCallback;
};
EngineFunctions findEngineFunctions();

}  // namespace kindling::system
