// The commonest small calls. Their work takes less time than describing a view does, so their operands are
// plain runs of elements: a handle, and a position in bytes. app/torch/native/small.ts writes the arguments.
#include "binding/context.h"
#include "encoded/decode.h"
#include "loops/block.h"
#include "loops/kernel_set.h"

namespace kindling {
namespace {

// More could be worth sharing among threads.
constexpr int64_t kMostElements = 8 * kBlockElements;
const Constants limits{{"mostSmallElements", kMostElements}};

// Elements that are known to lie inside memory which this keeps alive.
class Elements {
 public:
  Elements() = default;
  Elements(const Execution& execution, const Storage& storage, int64_t start, DType dtype, int64_t count)
      : region_(storage.region()) {
    const int64_t size = bytesOf(dtype);
    require(!region_.buffer->device(), "the operands do not suit a small call");
    require(start >= 0 && start <= region_.bytes - count * size,
            "the view reaches outside its storage, which a resize may have made smaller");
    data = region_.data + start;
    if (region_.buffer->encoding()) [[unlikely]]
      decode(execution, start, dtype, count);
    require((reinterpret_cast<uintptr_t>(data) & static_cast<uintptr_t>(size - 1)) == 0,
            "the view is not aligned for its type");
  }

  // After the elements are used, since a mapped file may change while they are.
  void checkIntact() const {
    if (data && region_.buffer->isMapped()) region_.buffer->checkIntact();
  }

  std::byte* data = nullptr;
  // If so, `data` is a copy.
  bool wasEncoded = false;

 private:
  [[gnu::noinline]] void decode(const Execution& execution, int64_t start, DType dtype, int64_t count) {
    const View stored =
        View::of(region_).restrided(std::array{count * bytesOf(dtype)}, std::array{int64_t{1}}, start);
    const auto copy = std::make_shared<Buffer>(static_cast<size_t>(stored.count()), Contents::Any);
    decodeInto(execution, View::over(copy, DType::UInt8, {stored.shape, 1}), stored, true);
    wasEncoded = true;
    region_ = {copy, data = copy->data(), stored.count()};
  }

  Region region_;
};

DType floatingType(Call& call) { return call.flag() ? DType::Float64 : DType::Float32; }

// Replies with the element.
Napi::Value readFloating(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call();
  const DType dtype = floatingType(call);
  const Storage& storage = call.storage();
  const Elements element(call.execution, storage, call.integer(), dtype, 1);
  call.reply(0, dtype == DType::Float64 ? *reinterpret_cast<double*>(element.data)
                                        : *reinterpret_cast<float*>(element.data));
  element.checkIntact();
  return {};
}

// A `Run` is a handle and a start. For an input it may be Call::kNumber and a number instead.
Napi::Value runSmallKernel(const Napi::CallbackInfo& info) {
  Context& context = Context::of(info.Env());
  Call call = context.call();
  const DType dtype = floatingType(call);
  const ElementwiseKernel& kernel =
      KernelSet::current().elementwise.at(static_cast<size_t>(call.integer()), dtype);
  const int64_t count = call.integer();
  require(count > 0 && count <= kMostElements && kernel.output == dtype,
          "the operands do not suit a small call");
  Storage& written = call.storage();
  const Elements output(call.execution, written, call.integer(), dtype, count);
  require(!output.wasEncoded, "the operands do not suit a small call");
  Elements inputs[kMaxInputs];
  Block numbers[kMaxInputs];
  const void* sources[kMaxInputs];
  for (int place = 0; place < kernel.arity; ++place) {
    require(kernel.inputs[place] == dtype, "the operands do not suit a small call");
    const int64_t handle = call.integer();
    if (handle != Call::kNumber) {
      inputs[place] = {call.execution, context.storage(handle), call.integer(), dtype, count};
      continue;
    }
    const double number = call.number();
    if (dtype == DType::Float64) {
      std::fill_n(numbers[place].as<double>(), std::min(count, kBlockElements), number);
    } else {
      std::fill_n(numbers[place].as<float>(), std::min(count, kBlockElements), static_cast<float>(number));
    }
    sources[place] = numbers[place].bytes;
  }
  for (int64_t done = 0; done < count; done += kBlockElements) {
    for (int place = 0; place < kernel.arity; ++place) {
      if (inputs[place].data) sources[place] = inputs[place].data + done * bytesOf(dtype);
    }
    kernel.run(output.data + done * bytesOf(dtype), sources,
               static_cast<size_t>(std::min(count - done, kBlockElements)));
  }
  written.markWritten();
  for (const Elements& input : inputs) input.checkIntact();
  return {};
}

}  // namespace

void defineSmallFunctions(Napi::Object exports) {
  define<readFloating>(exports, "readFloating", "bool isFloat64, int handle, int start");
  define<runSmallKernel>(exports, "runSmallKernel",
                         "bool isFloat64, int kernel, int count, Run output, Run... inputs");
}

}  // namespace kindling
