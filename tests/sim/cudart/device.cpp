// Devices, peer access, versions and errors.
#include <utility>

#include "cudart/call.hpp"
#include "model/settings.hpp"

using namespace sim;

cudaError_t cudaGetDeviceCount(int* count) {
  if (count) *count = 0;
  return runtime_call(__func__, Needs::runtime, [&] { return store(count, settings().devices); });
}

cudaError_t cudaGetDevice(int* device) {
  return runtime_call(__func__, Needs::runtime, [&] { return store(device, current_device()); });
}

cudaError_t cudaSetDevice(int device) {
  return runtime_call(__func__, Needs::runtime, [&] {
    SIM_TRY(check_device(device));
    bind_device(device);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return runtime_call(__func__, Needs::runtime, [&] { return device_attribute(value, attribute, device); });
}

cudaError_t cudaDeviceSynchronize() {
  return runtime_call(__func__, [] { return cudaSuccess; });
}

cudaError_t cudaDeviceReset() {
  return runtime_call(__func__, Needs::nothing, [] {
    last_error = cudaSuccess;
    return reset_device();
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return runtime_call(__func__, Needs::runtime, [&] {
    SIM_TRY(check_device(device));
    SIM_TRY(check_device(peer));
    return store(can_access, device != peer);
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return runtime_call(__func__, [&] { return flags ? cudaErrorInvalidValue : set_peer_access(peer, true); });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return runtime_call(__func__, [&] { return set_peer_access(peer, false); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  const bool matches_headers = library_major == CUDART_VERSION / 1000;
  return runtime_call(__func__, Needs::nothing,
                      [&] { return store(version, matches_headers ? CUDART_VERSION : library_major * 1000); });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return runtime_call(__func__, Needs::nothing, [&] { return store(version, CUDART_VERSION); });
}

cudaError_t cudaPeekAtLastError() {
  SIM_TRY(enter(__func__, Needs::nothing));
  SIM_TRY(sticky_error());
  return last_error;
}

cudaError_t cudaGetLastError() {
  SIM_TRY(enter(__func__, Needs::nothing));
  SIM_TRY(sticky_error());
  return std::exchange(last_error, cudaSuccess);
}

namespace {

const char* describe(cudaError_t error, bool as_text) {
  const StatusWords* words = words_for(error);
  if (!words || !words->runtime_name) return "unrecognized error code";
  return as_text && words->text ? words->text : words->runtime_name;
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return describe(error, false); }

const char* cudaGetErrorString(cudaError_t error) { return describe(error, true); }
