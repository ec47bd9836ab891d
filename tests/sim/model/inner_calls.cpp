// The driver call that a tool sees inside each runtime call. Launches announce their own.
#include <cstdint>
#include <string_view>

#include "model/callbacks.hpp"
#include "model/device.hpp"
#include "model/log.hpp"

namespace sim {
namespace {

// In these the driver's parameters are the runtime's. Any that the driver has besides are zero.
constexpr struct {
  std::string_view runtime;
  const char* driver;
} counterparts[] = {
    {"cudaMalloc", "cuMemAlloc_v2"},
    {"cudaFree", "cuMemFree_v2"},
    {"cudaMallocManaged", "cuMemAllocManaged"},
    {"cudaMallocHost", "cuMemHostAlloc"},
    {"cudaHostAlloc", "cuMemHostAlloc"},
    {"cudaFreeHost", "cuMemFreeHost"},
    {"cudaHostRegister", "cuMemHostRegister_v2"},
    {"cudaHostUnregister", "cuMemHostUnregister"},
    {"cudaMallocAsync", "cuMemAllocAsync"},
    {"cudaMallocFromPoolAsync", "cuMemAllocFromPoolAsync"},
    {"cudaFreeAsync", "cuMemFreeAsync"},
    {"cudaMemGetInfo", "cuMemGetInfo_v2"},
    {"cudaMemset", "cuMemsetD8_v2"},
    {"cudaMemsetAsync", "cuMemsetD8Async"},
    {"cudaDeviceSynchronize", CUDART_VERSION >= 13000 ? "cuCtxSynchronize_v2" : "cuCtxSynchronize"},
    {"cudaDeviceSetLimit", "cuCtxSetLimit"},
    {"cudaStreamCreate", "cuStreamCreate"},
    {"cudaStreamCreateWithFlags", "cuStreamCreate"},
    {"cudaStreamCreateWithPriority", "cuStreamCreateWithPriority"},
    {"cudaStreamDestroy", "cuStreamDestroy_v2"},
    {"cudaStreamSynchronize", "cuStreamSynchronize"},
    {"cudaStreamQuery", "cuStreamQuery"},
    {"cudaStreamWaitEvent", "cuStreamWaitEvent"},
    {"cudaStreamAddCallback", "cuStreamAddCallback"},
    {"cudaStreamAttachMemAsync", "cuStreamAttachMemAsync"},
    {"cudaLaunchHostFunc", "cuLaunchHostFunc"},
    {"cudaEventCreate", "cuEventCreate"},
    {"cudaEventCreateWithFlags", "cuEventCreate"},
    {"cudaEventDestroy", "cuEventDestroy_v2"},
    {"cudaEventRecord", "cuEventRecord"},
    {"cudaEventRecordWithFlags", "cuEventRecordWithFlags"},
    {"cudaEventQuery", "cuEventQuery"},
    {"cudaEventSynchronize", "cuEventSynchronize"},
    {"cudaStreamBeginCapture", "cuStreamBeginCapture_v2"},
    {"cudaStreamEndCapture", "cuStreamEndCapture"},
    {"cudaStreamIsCapturing", "cuStreamIsCapturing"},
    {"cudaGraphInstantiate", "cuGraphInstantiateWithFlags"},
    {"cudaGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags"},
    {"cudaGraphExecUpdate", "cuGraphExecUpdate_v2"},
    {"cudaGraphExecChildGraphNodeSetParams", "cuGraphExecChildGraphNodeSetParams"},
    {"cudaGraphLaunch", "cuGraphLaunch"},
    {"cudaGraphDestroy", "cuGraphDestroy"},
    {"cudaGraphExecDestroy", "cuGraphExecDestroy"},
};

constexpr std::uintptr_t zero = 0;

Argument argument(const Call& call, size_t index) {
  return index < call.arguments.size() ? call.arguments.begin()[index] : Argument(zero);
}

const char* copy_function(cudaMemcpyKind kind, bool is_async) {
  switch (kind) {
    case cudaMemcpyHostToDevice:
      return is_async ? "cuMemcpyHtoDAsync_v2" : "cuMemcpyHtoD_v2";
    case cudaMemcpyDeviceToHost:
      return is_async ? "cuMemcpyDtoHAsync_v2" : "cuMemcpyDtoH_v2";
    case cudaMemcpyDeviceToDevice:
      return is_async ? "cuMemcpyDtoDAsync_v2" : "cuMemcpyDtoD_v2";
    default:
      return is_async ? "cuMemcpyAsync" : "cuMemcpy";
  }
}

// Null if the call makes none.
const char* inner_function(const Call& call) {
  const std::string_view name = call.name;
  if (name == "cudaMemcpy" || name == "cudaMemcpyAsync") {
    return copy_function(*static_cast<const cudaMemcpyKind*>(argument(call, 3).value), name != "cudaMemcpy");
  }
  if (name == "cudaFree" && !*static_cast<void* const*>(argument(call, 0).value)) return nullptr;
  for (const auto& [runtime, driver] : counterparts) {
    if (runtime == name) return driver;
  }
  return nullptr;
}

Status announce_inner_call(const Call& call, Body body) {
  const char* driver = inner_function(call);
  if (!driver) return body();
  const size_t fourth = std::string_view(call.name).starts_with("cudaMemcpy") ? 4 : 3;
  return announce(Api::driver,
                  {driver, {argument(call, 0), argument(call, 1), argument(call, 2), argument(call, fourth)}}, body);
}

}  // namespace

Status returning_from_runtime(Status status, const Call& call) {
  const char* driver = inner_function(call);
  return driver ? returning(status, driver) : status;
}

Status announce_runtime_call(const Call& call, bool needs_context, Body body) {
  return announce(Api::runtime, call, [&] {
    if (needs_context) prepare(Needs::runtime_context);
    return announce_inner_call(call, body);
  });
}

}  // namespace sim
