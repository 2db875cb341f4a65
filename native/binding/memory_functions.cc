// What JavaScript needs to know of the memory that is left. None of these uses the word array.
#include "binding/context.h"
#include "storage/budget.h"
#include "storage/sanitizer.h"
#include "system/memory_limits.h"

namespace kindling {
namespace {

// Throws unless the given number of bytes can be written now.
Napi::Value claimMemory(const Napi::CallbackInfo& info) {
  Buffer::claimMemory(
      static_cast<size_t>(wholeNumberOf(info[0], 0, int64_t{1} << 53, "expected a number of bytes")));
  return {};
}

Napi::Value lastSeenHeadroom(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), static_cast<double>(budget::lastSeen()));
}

// Blocks that are kept for reuse go before anything is said to be short.
Napi::Value measurePressure(const Napi::CallbackInfo& info) {
  budget::Pressure pressure = budget::measurePressure();
  if (pressure.margin < 0) {
    Buffer::emptyCaches();
    pressure = budget::measurePressure();
  }
  Napi::Object result = Napi::Object::New(info.Env());
  result.Set("margin", static_cast<double>(pressure.margin));
  result.Set("limit", pressure.limit);
  result.Set("privateBytes", static_cast<double>(system::readPrivateBytes()));
  return result;
}

Napi::Value readMemoryLimits(const Napi::CallbackInfo& info) {
  Napi::Array list = Napi::Array::New(info.Env());
  for (const system::MemoryLimit& limit : system::readMemoryLimits(textOf(info[0]))) {
    Napi::Object item = Napi::Object::New(info.Env());
    item.Set("source", limit.source);
    item.Set("bytes", static_cast<double>(limit.bytes));
    item.Set("used", static_cast<double>(limit.used));
    list.Set(list.Length(), item);
  }
  return list;
}

}  // namespace

void defineMemoryFunctions(Napi::Object exports) {
  exports.Set("isSanitized", sanitizer::kIsOn);
  define<claimMemory>(exports, "claimMemory");
  define<lastSeenHeadroom>(exports, "lastSeenHeadroom");
  define<measurePressure>(exports, "measurePressure");
  define<readMemoryLimits>(exports, "readMemoryLimits");
}

}  // namespace kindling
