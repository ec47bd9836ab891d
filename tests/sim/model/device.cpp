#include "model/device.hpp"

#include <algorithm>
#include <atomic>
#include <bitset>
#include <climits>

#include "model/callbacks.hpp"
#include "model/handles.hpp"
#include "model/kernels.hpp"
#include "model/lock.hpp"
#include "model/log.hpp"
#include "model/memory.hpp"
#include "model/settings.hpp"

namespace sim {
namespace {

struct Context {
  std::bitset<max_devices> peers;
  std::atomic<bool> is_reset;
};

constinit Context contexts[max_devices];
constinit std::atomic<bool> started;
constinit std::atomic<Status> sticky;
constinit Context created_contexts[max_devices];
thread_local int bound = no_device;
thread_local bool has_created_context = false;

bool is_sticky(Status status) {
  return status == cudaErrorECCUncorrectable || status == cudaErrorIllegalAddress || status == cudaErrorLaunchTimeout ||
         status == cudaErrorAssert || (status >= cudaErrorHardwareStackError && status <= cudaErrorLaunchFailure);
}

}  // namespace

Status enter(const char* function, Needs needs) {
  SIM_TRY(prepare(needs));
  const auto injected = static_cast<Status>(injected_status(function));
  if (is_sticky(injected)) raise_sticky_error(injected);
  for (std::string_view rest = injected ? settings().causes : ""; !rest.empty();) {
    const size_t end = std::min(rest.find('|'), rest.size());
    because(injected, rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return injected;
}

Status prepare(Needs needs) {
  if (needs == Needs::nothing) return cudaSuccess;
  if (needs == Needs::runtime || needs == Needs::runtime_context) SIM_TRY(start_driver());
  SIM_TRY(require(started, cudaErrorInitializationError));
  if (needs == Needs::started_driver) return cudaSuccess;
  if (needs == Needs::runtime_context) {
    bound = current_device();
    if (contexts[bound].is_reset) contexts[bound].is_reset = false;
  }
  if (needs == Needs::current_context) SIM_TRY(require(bound != no_device, cudaErrorDeviceUninitialized));
  return sticky;
}

Status start_driver() {
  if (settings().has_tools && settings().devices > 0) load_injected_library();
  if (!started && settings().devices > 0) started = true;
  return require(started, cudaErrorNoDevice);
}

void raise_sticky_error(Status status) { sticky = status; }

Status sticky_error() { return sticky; }

Status check_device(int device) { return require(device >= 0 && device < settings().devices, cudaErrorInvalidDevice); }

int bound_device() { return bound; }

void bind_device(int device) {
  bound = device;
  has_created_context = false;
}

int current_device() { return std::max(bound, 0); }

void* context_of(int device) { return device == no_device ? nullptr : &contexts[device]; }

bool is_primary_context_active(int device) { return !contexts[device].is_reset; }

void* create_context(int device) {
  bound = device;
  has_created_context = true;
  return current_context();
}

void* current_context() { return has_created_context ? &created_contexts[bound] : context_of(bound); }

Status bind_context(const void* context) {
  for (int device = no_device; device < settings().devices; ++device) {
    const bool is_created = device != no_device && context == &created_contexts[device];
    if (!is_created && context != context_of(device)) continue;
    bound = device;
    has_created_context = is_created;
    return cudaSuccess;
  }
  return cudaErrorDeviceUninitialized;
}

Status device_attribute(int* value, int attribute, int device) {
  SIM_TRY(check_device(device));
  switch (attribute) {
    case cudaDevAttrPageableMemoryAccess:
      return store(value, settings().pageable_access);
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrMemoryPoolsSupported:
    case cudaDevAttrUnifiedAddressing:
      return store(value, 1);
    case cudaDevAttrComputeCapabilityMajor:
      return store(value, settings().capability / 10);
    case cudaDevAttrComputeCapabilityMinor:
      return store(value, settings().capability % 10);
    case cudaDevAttrMaxThreadsPerBlock:
    case cudaDevAttrMaxBlockDimX:
    case cudaDevAttrMaxBlockDimY:
      return store(value, most_threads);
    case cudaDevAttrMaxBlockDimZ:
      return store(value, most_threads_deep);
    case cudaDevAttrMaxGridDimX:
      return store(value, INT_MAX);
    case cudaDevAttrMaxGridDimY:
    case cudaDevAttrMaxGridDimZ:
      return store(value, most_blocks_high);
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
      return store(value, most_shared);
    case cudaDevAttrMultiProcessorCount:
      return store(value, multiprocessors);
    case cudaDevAttrWarpSize:
      return store(value, 32);
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return store(value, 2048);
    case cudaDevAttrMaxRegistersPerBlock:
    case cudaDevAttrMaxRegistersPerMultiprocessor:
      return store(value, 65536);
    default:
      return attribute > 0 && attribute < cudaDevAttrMax ? store(value, 0) : cudaErrorInvalidValue;
  }
}

bool has_peer_access(int peer) {
  const Lock lock(Access::read);
  return peer == current_device() || contexts[current_device()].peers[peer];
}

Status set_peer_access(int peer, bool enabled) {
  SIM_TRY(check_device(peer));
  SIM_TRY(require(peer != current_device(), cudaErrorInvalidDevice));
  const Lock lock(Access::write);
  auto& peers = contexts[current_device()].peers;
  if (peers[peer] == enabled) return enabled ? cudaErrorPeerAccessAlreadyEnabled : cudaErrorPeerAccessNotEnabled;
  peers[peer] = enabled;
  return cudaSuccess;
}

Status reset_device() {
  SIM_TRY(start_driver());
  if (has_created_context) return cudaSuccess;
  const int device = current_device();
  end_context_code(context_of(device));
  finish_all_work();
  const Lock lock(Access::write);
  contexts[device].is_reset = true;
  release_context_memory(device);
  end_context_handles(device);
  contexts[device].peers.reset();
  for (Context& other : contexts) other.peers[device] = false;
  sticky = cudaSuccess;
  return cudaSuccess;
}

}  // namespace sim
