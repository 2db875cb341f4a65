// The one way in which Node's headers are included.
#pragma once

// Basic finalizers run during garbage collection. Ordinary ones wait for the event loop, so a synchronous
// loop would keep every tensor it ever made. Node gives them to addons that declare its experimental version.
#define NAPI_VERSION 2147483647
#define NODE_API_EXPERIMENTAL_HAS_POST_FINALIZER
#define NODE_ADDON_API_CPP_EXCEPTIONS
// Without this, ending a worker during a native call aborts the process.
#define NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS

#include <node_api.h>

// node-api-headers leaves the experimental functions out.
extern "C" napi_status node_api_post_finalizer(node_api_basic_env env, napi_finalize finalize, void* data,
                                               void* hint);

#include <napi.h>
