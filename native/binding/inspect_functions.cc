// Reads for the tile service. Each runs on one of Node's pool threads, and holds its buffer until it ends.
#include "binding/context.h"
#include "inspect/value_range.h"
#include "loops/elementwise.h"

namespace kindling {
namespace {

// Runs `work` off the thread, then resolves a promise with what `describe` makes of its result.
template <class Work, class Describe>
class Job : public Napi::AsyncWorker {
 public:
  // `work` uses the memory of the typed array that is the first argument.
  static Napi::Value start(const Napi::CallbackInfo& info, Work work, Describe describe) {
    auto* job = new Job(info, std::move(work), describe);
    job->Queue();
    return job->deferred_.Promise();
  }

 private:
  Job(const Napi::CallbackInfo& info, Work work, Describe describe)
      : AsyncWorker(info.Env()),
        deferred_(info.Env()),
        array_(Napi::Persistent(info[0].As<Napi::Object>())),
        work_(std::move(work)),
        describe_(describe) {}

  void Execute() override { result_ = work_(); }
  void OnOK() override { deferred_.Resolve(describe_(Env(), result_)); }
  void OnError(const Napi::Error& error) override { deferred_.Reject(error.Value()); }

  Napi::Promise::Deferred deferred_;
  Napi::ObjectReference array_;
  Work work_;
  Describe describe_;
  std::invoke_result_t<Work> result_{};
};

template <class Work, class Describe>
Napi::Value startJob(const Napi::CallbackInfo& info, Work work, Describe describe) {
  return Job<Work, Describe>::start(info, std::move(work), describe);
}

// A scalar lives in its call, which will be over before the job runs.
View lastingInput(Call& call) {
  View view = call.input();
  require(view.holdsBuffer(), "expected a view of a storage");
  return view;
}

// (input, output), with the output in the attachment.
Napi::Value readTile(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  const View input = lastingInput(call);
  const View output = call.output();
  const auto work = [input, output] {
    copyElements({}, output, input);
    input.checkIntact();
    return true;
  };
  return startJob(info, work, [](Napi::Env env, bool) { return env.Undefined(); });
}

Napi::Value describeRange(Napi::Env env, const ValueRange& range) {
  const auto describeValue = [env]<class T>(T value) -> Napi::Value {
    if constexpr (std::is_integral_v<T>) {
      return Napi::BigInt::New(env, value);
    } else {
      return Napi::Number::New(env, value);
    }
  };
  Napi::Object result = Napi::Object::New(env);
  result.Set("min", range.extremes ? std::visit(describeValue, range.extremes->first) : env.Null());
  result.Set("max", range.extremes ? std::visit(describeValue, range.extremes->second) : env.Null());
  result.Set("nanCount", static_cast<double>(range.nanCount));
  result.Set("infinityCount", static_cast<double>(range.infinityCount));
  return result;
}

// (input), with a stop flag as the attachment.
Napi::Value readRange(const Napi::CallbackInfo& info) {
  Call call = Context::of(info.Env()).call(info);
  return startJob(
      info,
      [input = lastingInput(call), stop = stopFlagIn(info[0])] {
        const ValueRange range = scanRange(input, stop);
        input.checkIntact();
        return range;
      },
      describeRange);
}

}  // namespace

void defineInspectFunctions(Napi::Object exports) {
  define<readTile>(exports, "readTile");
  define<readRange>(exports, "readRange");
}

}  // namespace kindling
