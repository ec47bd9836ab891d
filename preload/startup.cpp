// Start-up, and the exports that are no CUDA functions.
#include "preload/startup.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string_view>

#include "core/crash/host_access.hpp"
#include "core/host/allocator.hpp"
#include "core/host/extents.hpp"
#include "core/host/statics.hpp"
#include "core/observe/session.hpp"
#include "core/options/current.hpp"
#include "core/stack/paths.hpp"
#include "core/support/dlerror_keeper.hpp"
#include "core/support/errno_keeper.hpp"
#include "core/support/own_files.hpp"
#include "core/trace/library_host.hpp"
#include "core/vendor/lookup.hpp"
#include "core/vendor/openacc.hpp"
#include "preload/hook.hpp"
#include "preload/providers.hpp"

namespace cusleuth {
namespace {

// The driver loads the library that this variable names when CUDA starts.
void invite_tracer() {
  constexpr const char* variable = "CUDA_INJECTION64_PATH";
  const char* set = std::getenv(variable);
  const std::string_view named = set == nullptr ? "" : set;
  const bool is_ours = base_name(named) == tracer_file;
  if (options().tracer == TracerChoice::off) {
    if (is_ours) unsetenv(variable);
    return;
  }
  if (!named.empty() && !is_ours) {
    return tell_when_cuda_is_used(
        "note: CUDA_INJECTION64_PATH names another tool, so the tracer steps aside; the hooks go on");
  }
  const std::string plug_in = private_file(tracer_file);
  if (access(plug_in.c_str(), R_OK) != 0) {
    return tell_when_cuda_is_used("note: the tracer plug-in is missing from lib/cusleuth; the hooks go on");
  }
  if (named != plug_in) setenv(variable, plug_in.c_str(), 1);
}

template <typename... Arguments>
int subscribe_in_our_place(const char* symbol, const void* caller, Arguments... arguments) {
  constexpr int cupti_not_initialized = 15;
  void* real = nullptr;
  {
    const ErrnoKeeper keeper;
    const Providers providers = providers_for(symbol, caller);
    if (providers.functions.empty()) return cupti_not_initialized;
    real = providers.functions.front();
    make_way_for_profiler();
  }
  return reinterpret_cast<int (*)(Arguments...)>(real)(arguments...);
}

}  // namespace

[[gnu::constructor]] void start_up() {
  static constinit std::atomic<bool> done{false};
  if (done.exchange(true)) return;
  const ErrnoKeeper keeper;
  DlerrorKeeper::prepare();
  prepare_session();
  watch_for_forks();
  pthread_atfork(nullptr, nullptr, check_loader_after_fork);
  if (options().host_heap == Toggle::off) allocator.stand_down();
  faults_may_be_mended = program_may_mend_faults;
  invite_tracer();
}

}  // namespace cusleuth

#pragma GCC visibility push(default)
extern "C" {

// Other code may come to the addresses that this frees, so what we remember by address must be checked.
int dlclose(void* handle) {
  const int result = cusleuth::next_dlclose(handle);
  const cusleuth::ErrnoKeeper keeper;
  cusleuth::Hook::note_dlclose();
  cusleuth::forget_unloaded_code();
  cusleuth::forget_unloaded_statics();
  cusleuth::openacc::forget_unloaded_runtime();
  return result;
}

int cuptiSubscribe(void* subscriber, void* callback, void* data) {
  return cusleuth::subscribe_in_our_place(__func__, __builtin_return_address(0), subscriber, callback, data);
}

int cuptiSubscribe_v2(void* subscriber, void* callback, void* data, void* parameters) {
  return cusleuth::subscribe_in_our_place(__func__, __builtin_return_address(0), subscriber, callback, data,
                                          parameters);
}

// GCC's shared AddressSanitizer otherwise exits when a preloaded library comes before it.
const char* __asan_default_options() { return "verify_asan_link_order=0"; }  // NOLINT(bugprone-reserved-identifier)

// A program's ThreadSanitizer sees our calls of the C library, but not the atomics that order them.
const char* __tsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
#ifdef __SANITIZE_THREAD__
  return "";
#else
  return "race:libcusleuth\nrace:cslunwind\nrace:csldw\nrace:cslelf\n";
#endif
}

cusleuth::TracerHost* cusleuth_tracer_host() {
  cusleuth::start_up();
  return &cusleuth::tracer_host();
}
}
#pragma GCC visibility pop
