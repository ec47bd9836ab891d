// Start-up, and the exports that are no CUDA functions.
#include "preload/startup.hpp"

#include <pthread.h>

#include <atomic>

#include "core/base/dlerror_guard.hpp"
#include "core/base/errno_guard.hpp"
#include "core/base/libraries.hpp"
#include "core/base/options/current.hpp"
#include "core/base/thread_sanitizer.hpp"
#include "core/dispatch/session.hpp"
#include "core/report/guard.hpp"
#include "core/sources/host_accesses.hpp"
#include "core/sources/listener.hpp"
#include "core/sources/page_faults.hpp"
#include "core/sources/requests.hpp"
#include "core/state/host/extents.hpp"
#include "core/state/host/recording.hpp"
#include "core/state/host/statics.hpp"
#include "core/state/vendor/lookup.hpp"
#include "core/state/vendor/openacc.hpp"
#include "preload/driver_start.hpp"
#include "preload/hook.hpp"
#include "preload/lookups.hpp"
#include "preload/tracer.hpp"

namespace cusleuth {

[[gnu::constructor]] void start_up() {
  static constinit std::atomic<bool> done{false};
  if (done.exchange(true)) return;
  const ErrnoGuard errno_guard;
  start_answering_lookups();
  DlerrorGuard::prepare();
  prepare_session(watch_for_host_access);
  prepare_host_accesses();
  watch_for_forks();
  pthread_atfork(nullptr, nullptr, check_loader_after_fork);
  decide_on_recording(options().host_heap != Toggle::off);
  faults_may_be_mended = program_may_mend_faults;
  invite_tracer();
  guarded(watch_driver_start);
}

// Other code may come to the addresses that this frees, so what we remember by address must be checked.
int close_library(void* handle) {
  const int result = next_dlclose(handle);
  const ErrnoGuard errno_guard;
  const HiddenFromThreadSanitizer hidden;
  Hook::note_dlclose();
  forget_unloaded_code();
  forget_unloaded_statics();
  openacc::forget_unloaded_runtime();
  return result;
}

}  // namespace cusleuth

#pragma GCC visibility push(default)
extern "C" {

int dlclose(void* handle) { return cusleuth::close_library(handle); }

// GCC's shared AddressSanitizer otherwise exits when a preloaded library comes before it.
const char* __asan_default_options() { return "verify_asan_link_order=0"; }  // NOLINT(bugprone-reserved-identifier)

cusleuth::Listener* cusleuth_listener() {
  cusleuth::start_up();
  return &cusleuth::callback_listener();
}

// The entry that the public header and the Fortran module look for.
void cusleuth_request(int kind, const void* address, std::size_t count, const char* text) {
  cusleuth::start_up();
  const void* caller = __builtin_return_address(0);
  cusleuth::guarded(
      [&] { cusleuth::serve_request(kind, reinterpret_cast<std::uintptr_t>(address), count, text, caller); });
}
}
#pragma GCC visibility pop
