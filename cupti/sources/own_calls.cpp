#include "cupti/sources/own_calls.hpp"

#include <pthread.h>

namespace cusleuth::tracing {
namespace {

[[gnu::tls_model("global-dynamic")]] constinit thread_local int depth = 0;
bool forked = false;

}  // namespace

OwnCalls::OwnCalls() { depth++; }
OwnCalls::~OwnCalls() { depth--; }
bool OwnCalls::in_progress() { return depth > 0; }

void stop_tracing_in_forked_children() {
  pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

bool in_forked_child() { return forked; }

}  // namespace cusleuth::tracing
