// Reads for the inspector. Each runs off the JavaScript thread, and holds its buffers until it ends.
#include <algorithm>

#include "binding/context.h"
#include "inspect/scheduler.h"
#include "inspect/tile.h"

namespace kindling {
namespace {

// Runs on Node's pool, where no scan does.
class TileJob : public Napi::AsyncWorker {
 public:
  TileJob(const Napi::CallbackInfo& info, Call& call)
      : AsyncWorker(info.Env()),
        operand_(call),
        output_(call.output()),
        array_(Napi::Persistent(info[0].As<Napi::Object>())),
        deferred_(info.Env()) {}

  Napi::Promise promise() const { return deferred_.Promise(); }

 private:
  void Execute() override { copyTile(operand_, output_); }
  void OnOK() override { deferred_.Resolve(Env().Undefined()); }
  void OnError(const Napi::Error& error) override { deferred_.Reject(error.Value()); }

  const Operand operand_;
  const View output_;
  Napi::ObjectReference array_;
  Napi::Promise::Deferred deferred_;
};

// (operand, output), with the output in the attachment.
Napi::Value readTile(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  auto* job = new TileJob(info, call);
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
      throwToJavaScript(env);
      if (env.IsExceptionPending()) delivery->deferred_.Reject(env.GetAndClearPendingException().Value());
    }
  }
  using Channel = Napi::TypedThreadSafeFunction<Delivery, void, settle>;

  Napi::Promise::Deferred deferred_;
  Channel channel_;
  std::mutex mutex_;
  bool isOpen_ = true;
  scheduler::Outcome outcome_;
};

// Takes what its kind of scan does, replies with the scan's id, and gives a promise of the findings.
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

// (id)
Napi::Value cancelScan(const Napi::CallbackInfo& info) {
  scheduler::cancel(Context::of(info.Env()).call(info).integer());
  return {};
}

// (id)
Napi::Value scanProgress(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), scheduler::progress(Context::of(info.Env()).call(info).integer()));
}

}  // namespace

void defineInspectFunctions(Napi::Object exports) {
  Napi::Object scans = Napi::Object::New(exports.Env());
  for (const ScanKind* kind : ScanKind::all()) define<startScan>(scans, kind->name, kind);
  exports.Set("scans", scans);
  define<cancelScan>(exports, "cancelScan");
  define<scanProgress>(exports, "scanProgress");
  define<readTile>(exports, "readTile");
}

}  // namespace kindling
