// What tracing costs before any check: the callbacks that the tracer never mutes, with nothing done in them.
#include <cupti.h>

#include <cstdlib>

#include "cupti/launches/decode.hpp"
#include "cupti/sources/library_search.hpp"
#include "cupti/sources/shared_library.hpp"

using namespace cusleuth::tracing;

namespace {

bool enable(const SharedLibrary& library, CUpti_SubscriberHandle subscriber, cusleuth::Library source) {
  CUSLEUTH_IMPORT(cuptiEnableDomain);
  CUSLEUTH_IMPORT(cuptiEnableCallback);
  CUSLEUTH_IMPORT(cuptiGetCallbackName);
  const auto domain = source == cusleuth::Library::driver ? CUPTI_CB_DOMAIN_DRIVER_API : CUPTI_CB_DOMAIN_RUNTIME_API;
  if (cuptiEnableDomain(1, subscriber, domain) != CUPTI_SUCCESS) return false;
  for (CUpti_CallbackId id = 1; id < most_callback_ids; ++id) {
    const char* name = nullptr;
    if (cuptiGetCallbackName(domain, id, &name) != CUPTI_SUCCESS || name == nullptr) continue;
    const Role role = meaning_of(source, name).role;
    if (role == Role::lookup || role == Role::last_error) cuptiEnableCallback(0, subscriber, domain, id);
  }
  return true;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int InitializeInjection() {
  for (const std::string& path : cupti_candidates(Surroundings::of_this_process(CUDA_VERSION / 1000))) {
    const SharedLibrary library(path);
    if (!library) continue;
    CUSLEUTH_IMPORT(cuptiSubscribe);
    CUpti_SubscriberHandle subscriber = nullptr;
    const auto nothing = [](void*, CUpti_CallbackDomain, CUpti_CallbackId, const void*) {};
    if (cuptiSubscribe(&subscriber, nothing, nullptr) == CUPTI_SUCCESS &&
        enable(library, subscriber, cusleuth::Library::driver) &&
        enable(library, subscriber, cusleuth::Library::runtime)) {
      return 1;
    }
  }
  // Carrying on would pass the native time off as CUPTI's.
  std::abort();
}
