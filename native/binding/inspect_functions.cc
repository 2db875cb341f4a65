// Reads for the inspector. Each runs off the JavaScript thread, and holds its buffers until it ends.
#include <algorithm>

#include "binding/context.h"
#include "inspect/scheduler.h"
#include "inspect/walk.h"

namespace kindling {
namespace {

constexpr int64_t kMostTileElements = 1 << 20;
const Constants limits{{"mostTileElements", kMostTileElements}};

// Rejects with the error that a synchronous call would have thrown.
void rejectWith(const Napi::Promise::Deferred& deferred, std::exception_ptr failure) {
  const Napi::Env env = deferred.Env();
  try {
    std::rethrow_exception(failure);
  } catch (...) {
    throwToJavaScript(env);
    if (env.IsExceptionPending()) deferred.Reject(env.GetAndClearPendingException().Value());
  }
}

// Runs on Node's pool, where no scan does. JavaScript first sees the buffer when it is full, and so cannot
// detach it meanwhile.
class TileJob : public Napi::AsyncWorker {
 public:
  TileJob(Napi::Env env, Call& call) : AsyncWorker(env), operand_(call), deferred_(env) {
    const View& source = operand_.first();
    require(source.count() <= kMostTileElements, "the view has too many elements for a tile");
    output_.dtype = call.dtype();
    output_.rank = source.rank;
    int64_t stride = 1;
    for (int dim = source.rank - 1; dim >= 0; stride *= source.shape[dim--]) {
      output_.shape[dim] = source.shape[dim];
      output_.strides[dim] = stride;
    }
    const int64_t bytes = source.count() * bytesOf(output_.dtype);
    auto buffer = Napi::ArrayBuffer::New(env, static_cast<size_t>(bytes));
    output_.attach({nullptr, static_cast<std::byte*>(buffer.Data()), bytes}, 0);
    buffer_ = Napi::Persistent(buffer);
  }

  Napi::Promise promise() const { return deferred_.Promise(); }

 private:
  void Execute() override {
    try {
      copyTile(operand_, output_);
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  void OnOK() override {
    if (failure_) return rejectWith(deferred_, failure_);
    deferred_.Resolve(buffer_.Value());
  }

  const Operand operand_;
  View output_;
  std::exception_ptr failure_;
  Napi::Reference<Napi::ArrayBuffer> buffer_;
  Napi::Promise::Deferred deferred_;
};

// Gives a promise of an ArrayBuffer.
Napi::Value readTile(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  auto* job = new TileJob(info.Env(), call);
  job->Queue();
  return job->promise();
}

Napi::Value describe(Napi::Env env, double value) { return Napi::Number::New(env, value); }
Napi::Value describe(Napi::Env env, std::integral auto value) { return Napi::BigInt::New(env, value); }

template <class T>
Napi::Value describe(Napi::Env env, const std::vector<T>& values) {
  auto array = Napi::TypedArrayOf<T>::New(env, values.size());
  std::ranges::copy(values, array.Data());
  return array;
}

// Takes a scan's outcome from the scheduler's thread to a promise. The JavaScript thread may end first.
class Delivery {
 public:
  static std::shared_ptr<Delivery> open(Napi::Env env) {
    auto delivery = std::make_shared<Delivery>(env);
    delivery->channel_ =
        Channel::New(env, "scan", 0, 1, delivery.get(), [delivery](Napi::Env, void*, Delivery*) {
          const std::lock_guard lock(delivery->mutex_);
          delivery->isOpen_ = false;
        });
    return delivery;
  }

  explicit Delivery(Napi::Env env) : deferred_(env) {}
  Napi::Promise promise() const { return deferred_.Promise(); }

  void send(scheduler::Outcome outcome) {
    const std::lock_guard lock(mutex_);
    outcome_ = std::move(outcome);
    if (isOpen_ && channel_.NonBlockingCall() == napi_ok) channel_.Release();
  }

 private:
  static void settle(Napi::Env env, Napi::Function, Delivery* delivery, void*) {
    if (env == nullptr) return;
    try {
      if (delivery->outcome_.failure) std::rethrow_exception(delivery->outcome_.failure);
      Napi::Object found = Napi::Object::New(env);
      for (const auto& [name, finding] : delivery->outcome_.findings)
        found.Set(name, std::visit([env](const auto& value) { return describe(env, value); }, finding));
      delivery->deferred_.Resolve(found);
    } catch (...) {
      rejectWith(delivery->deferred_, std::current_exception());
    }
  }
  using Channel = Napi::TypedThreadSafeFunction<Delivery, void, settle>;

  Napi::Promise::Deferred deferred_;
  Channel channel_;
  std::mutex mutex_;
  bool isOpen_ = true;
  scheduler::Outcome outcome_;
};

// Starts a scan, replies with its id, and gives a promise of its findings.
Napi::Value startScan(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  std::unique_ptr<Scan> scan = static_cast<const ScanKind*>(info.Data())->make(call);
  const auto delivery = Delivery::open(info.Env());
  const auto send = [delivery](scheduler::Outcome outcome) { delivery->send(std::move(outcome)); };
  try {
    call.reply(0, static_cast<double>(scheduler::start(std::move(scan), call.execution.threads, send)));
  } catch (...) {
    call.reply(0, 0);
    send({{}, std::current_exception()});
  }
  return delivery->promise();
}

Napi::Value cancelScan(const Napi::CallbackInfo& info) {
  scheduler::cancel(Context::of(info.Env()).call(info).integer());
  return {};
}

Napi::Value scanProgress(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), scheduler::progress(Context::of(info.Env()).call(info).integer()));
}

}  // namespace

void defineInspectFunctions(Napi::Object exports) {
  Napi::Object scans = Napi::Object::New(exports.Env());
  for (const ScanKind* kind : ScanKind::all()) define<startScan>(scans, kind->name, kind->signature, kind);
  exports.Set("scans", scans);
  define<cancelScan>(exports, "cancelScan", "int id");
  define<scanProgress>(exports, "scanProgress", "int id");
  define<readTile>(exports, "readTile", "Operand operand, ScalarType dtype");
}

}  // namespace kindling
