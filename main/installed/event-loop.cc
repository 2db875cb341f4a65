// Tells the installed command when its script is over. Electron's event loop never runs out, and JavaScript
// cannot see all that a loop waits for. It is apart from the addon, which never calls JavaScript.
#include <node_api.h>

#include <cstdlib>

// Node-API's headers leave libuv out. These are part of its stable ABI, and every handle is opaque here.
extern "C" {
enum uv_handle_type { UV_ASYNC = 1, UV_PREPARE = 9 };
size_t uv_handle_size(uv_handle_type type);
uv_handle_type uv_handle_get_type(const void* handle);
void uv_ref(void* handle);
void uv_unref(void* handle);
void uv_walk(uv_loop_s* loop, void (*visit)(void* handle, void* data), void* data);
int uv_loop_alive(const uv_loop_s* loop);
int uv_prepare_init(uv_loop_s* loop, void* handle);
int uv_prepare_start(void* handle, void (*callback)(void* handle));
int uv_tty_reset_mode();
}

namespace {

napi_env environment;
uv_loop_s* loop;
napi_ref on_idle;
napi_ref on_end;

// The watcher itself keeps the loop alive, since Electron would otherwise go on to start Chromium.
bool IsIdle(void* watcher) {
  uv_unref(watcher);
  const bool is_idle = !uv_loop_alive(loop);
  uv_ref(watcher);
  return is_idle;
}

// Also runs the ticks and microtasks that the function queues.
void Call(napi_ref reference) {
  napi_handle_scope scope;
  napi_value function, global, error;
  napi_open_handle_scope(environment, &scope);
  napi_get_reference_value(environment, reference, &function);
  napi_get_global(environment, &global);
  if (napi_make_callback(environment, nullptr, global, function, 0, nullptr, nullptr) ==
      napi_pending_exception) {
    napi_get_and_clear_last_exception(environment, &error);
    napi_fatal_exception(environment, error);
  }
  napi_close_handle_scope(environment, scope);
}

void BeforeWaiting(void* watcher) {
  if (IsIdle(watcher)) Call(on_idle);
  while (IsIdle(watcher)) Call(on_end);
}

napi_value Watch(napi_env env, napi_callback_info info) {
  size_t count = 2;
  napi_value functions[2];
  environment = env;
  napi_get_cb_info(env, info, &count, functions, nullptr, nullptr);
  napi_create_reference(env, functions[0], 1, &on_idle);
  napi_create_reference(env, functions[1], 1, &on_end);
  napi_get_uv_event_loop(env, &loop);

  // No script has run yet, so these are the handles by which Electron wakes the loop.
  uv_walk(
      loop,
      [](void* handle, void*) {
        if (uv_handle_get_type(handle) == UV_ASYNC) uv_unref(handle);
      },
      nullptr);
  void* watcher = std::malloc(uv_handle_size(UV_PREPARE));
  uv_prepare_init(loop, watcher);
  uv_prepare_start(watcher, BeforeWaiting);
  // As under Node, a terminal that a script has made raw is put back.
  std::atexit([] { uv_tty_reset_mode(); });
  return nullptr;
}

}  // namespace

NAPI_MODULE_INIT() {
  napi_value watch;
  napi_create_function(env, "watch", NAPI_AUTO_LENGTH, Watch, nullptr, &watch);
  napi_set_named_property(env, exports, "watch", watch);
  return exports;
}
