// The Sanitizer API, as far as patches of the device heap need it. Its device memory is the host's, and its patches are
// host functions of this library: see patches.cpp.
#include <dlfcn.h>
#include <sanitizer.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>

#include "model/lock.hpp"
#include "tools/callback_ids.hpp"

using namespace sim;

namespace {

constexpr CallbackId runtime_ids[] = {
#include "sanitizer_runtime_ids.inc"
};
constexpr CallbackId driver_ids[] = {
#include "sanitizer_driver_ids.inc"
};

struct Patches {
  SanitizerCallbackDeviceSideMalloc after_malloc = nullptr;
  SanitizerCallbackDeviceSideFree before_free = nullptr;
};

struct PlannedPatches : std::map<const void*, Patches> {};
struct AppliedPatches : std::map<const void*, Patches> {};

// Of the kernel that this thread runs.
thread_local Patches running;
thread_local void* launch_data = nullptr;

CUmodule handle_of(const StandInModule* module) {
  return reinterpret_cast<CUmodule>(const_cast<StandInModule*>(module));
}

class Subscriber final : public Tool {
 public:
  Subscriber(Sanitizer_CallbackFunc function, void* data) : function_(function), data_(data) {}

  CallbackIds* ids_of(Sanitizer_CallbackDomain domain) {
    if (domain == SANITIZER_CB_DOMAIN_DRIVER_API) return &driver_;
    return domain == SANITIZER_CB_DOMAIN_RUNTIME_API ? &runtime_ : nullptr;
  }

  void call(const Callback& callback) override {
    if (!has_started_.exchange(true))
      tell(SANITIZER_CB_DOMAIN_RESOURCE, SANITIZER_CBID_RESOURCE_INIT_FINISHED, nullptr);
    const auto domain = callback.api == Api::driver ? SANITIZER_CB_DOMAIN_DRIVER_API : SANITIZER_CB_DOMAIN_RUNTIME_API;
    const CallbackId* id = ids_of(domain)->wanted(callback);
    if (!id) return;
    Sanitizer_CallbackData data{};
    data.callbackSite = callback.result ? SANITIZER_API_EXIT : SANITIZER_API_ENTER;
    data.functionName = id->name;
    data.functionParams = callback.parameters;
    data.functionReturnValue = callback.result;
    // The real one has arbitrary bytes there.
    const bool is_garbled = callback.symbol && std::string_view(data.functionName).starts_with("cuLaunchKernelEx");
    data.symbolName = is_garbled ? "h" : callback.symbol;
    data.context = static_cast<CUcontext>(callback.context);
    function_(data_, domain, id->number, &data);
  }

  void context_created(void* context) override { tell(SANITIZER_CBID_RESOURCE_CONTEXT_CREATION_FINISHED, context); }
  void context_ending(void* context) override { tell(SANITIZER_CBID_RESOURCE_CONTEXT_DESTROY_STARTING, context); }

  void module_loaded(void* context, const StandInModule& module) override {
    tell(SANITIZER_CBID_RESOURCE_MODULE_LOADED, context, module);
  }

  void module_unloading(void* context, const StandInModule& module) override {
    tell(SANITIZER_CBID_RESOURCE_MODULE_UNLOAD_STARTING, context, module);
    const Lock lock(Access::write);
    lasting<AppliedPatches>().erase(&module);
  }

  void kernel_begins(void* context, const StandInKernel& kernel, bool in_graph) override {
    {
      const Lock lock(Access::write);
      running = lasting<AppliedPatches>()[kernel.module];
    }
    launch_data = nullptr;
    Sanitizer_GraphNodeLaunchData node{};
    node.nodeType = CU_GRAPH_NODE_TYPE_KERNEL;
    Sanitizer_LaunchData& launch = node.launchData;
    launch.context = static_cast<CUcontext>(context);
    launch.module = handle_of(kernel.module);
    launch.function = reinterpret_cast<CUfunction>(const_cast<StandInKernel*>(&kernel));
    launch.functionName = kernel.symbol;
    if (in_graph) return tell(SANITIZER_CB_DOMAIN_GRAPHS, SANITIZER_CBID_GRAPHS_NODE_LAUNCH_BEGIN, &node);
    tell(SANITIZER_CB_DOMAIN_LAUNCH, SANITIZER_CBID_LAUNCH_BEGIN, &launch);
  }

  void device_allocated(void* block, size_t bytes) override {
    if (running.after_malloc) running.after_malloc(launch_data, 0, block, bytes);
  }

  void device_releasing(void* block) override {
    if (running.before_free) running.before_free(launch_data, 0, block);
  }

  std::uint64_t wanted[SANITIZER_CB_DOMAIN_SIZE] = {};  // in the other domains, a bit for each callback

 private:
  void tell(Sanitizer_CallbackDomain domain, Sanitizer_CallbackId id, const void* data) {
    const DefaultStream for_the_tools_calls(false);
    if (wanted[domain] >> id & 1) function_(data_, domain, id, data);
  }

  void tell(Sanitizer_CallbackId id, void* context) {
    Sanitizer_ResourceContextData data{};
    data.context = static_cast<CUcontext>(context);
    tell(SANITIZER_CB_DOMAIN_RESOURCE, id, &data);
  }

  void tell(Sanitizer_CallbackId id, void* context, const StandInModule& module) {
    Sanitizer_ResourceModuleData data{};
    data.context = static_cast<CUcontext>(context);
    data.module = handle_of(&module);
    data.cubinSize = module.end - module.start;
    data.pCubin = module.start;
    tell(SANITIZER_CB_DOMAIN_RESOURCE, id, &data);
  }

  Sanitizer_CallbackFunc function_;
  void* data_;
  std::atomic<bool> has_started_ = false;
  CallbackIds runtime_{runtime_ids};
  CallbackIds driver_{driver_ids};
};

Subscriber& subscriber_of(Sanitizer_SubscriberHandle handle) { return *reinterpret_cast<Subscriber*>(handle); }

SanitizerResult allocate(void** result, size_t bytes) {
  *result = std::malloc(bytes);
  return *result ? SANITIZER_SUCCESS : SANITIZER_ERROR_OUT_OF_MEMORY;
}

}  // namespace

// Like the real library, it accepts a second client and then never calls it.
SanitizerResult sanitizerSubscribe(Sanitizer_SubscriberHandle* handle, Sanitizer_CallbackFunc function, void* data) {
  auto* subscriber = new Subscriber(function, data);
  attach(*subscriber);
  *handle = reinterpret_cast<Sanitizer_SubscriberHandle>(subscriber);
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerUnsubscribe(Sanitizer_SubscriberHandle handle) {
  if (attached_tool() == &subscriber_of(handle)) detach();
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerEnableDomain(uint32_t enable, Sanitizer_SubscriberHandle handle,
                                      Sanitizer_CallbackDomain domain) {
  if (domain >= SANITIZER_CB_DOMAIN_SIZE) return SANITIZER_ERROR_INVALID_PARAMETER;
  if (CallbackIds* ids = subscriber_of(handle).ids_of(domain)) ids->enable_all(enable);
  subscriber_of(handle).wanted[domain] = enable ? ~std::uint64_t{0} : 0;
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerEnableCallback(uint32_t enable, Sanitizer_SubscriberHandle handle,
                                        Sanitizer_CallbackDomain domain, Sanitizer_CallbackId id) {
  if (CallbackIds* ids = subscriber_of(handle).ids_of(domain)) {
    return ids->enable(id, enable) ? SANITIZER_SUCCESS : SANITIZER_ERROR_INVALID_PARAMETER;
  }
  if (domain >= SANITIZER_CB_DOMAIN_SIZE || id >= 64) return SANITIZER_ERROR_INVALID_PARAMETER;
  std::uint64_t& wanted = subscriber_of(handle).wanted[domain];
  wanted = enable ? wanted | std::uint64_t{1} << id : wanted & ~(std::uint64_t{1} << id);
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerAlloc(CUcontext, void** result, size_t bytes) { return allocate(result, bytes); }

SanitizerResult sanitizerAllocHost(CUcontext, void** result, size_t bytes) { return allocate(result, bytes); }

SanitizerResult sanitizerGetStreamHandle(CUcontext, CUstream, Sanitizer_StreamHandle* handle) {
  *handle = nullptr;
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerMemset(void* to, int value, size_t bytes, Sanitizer_StreamHandle) {
  std::memset(to, value, bytes);
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerMemcpyHostToDeviceAsync(void* to, void* from, size_t bytes, Sanitizer_StreamHandle) {
  std::memcpy(to, from, bytes);
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerStreamSynchronize(Sanitizer_StreamHandle) { return SANITIZER_SUCCESS; }

SanitizerResult sanitizerAddPatches(const void* image, CUcontext) {
  return image ? SANITIZER_SUCCESS : SANITIZER_ERROR_INVALID_PARAMETER;
}

SanitizerResult sanitizerPatchInstructions(Sanitizer_InstructionId instruction, CUmodule module, const char* name) {
  void* patch = dlsym(dlopen("libsanitizer-public.so", RTLD_NOW | RTLD_NOLOAD), name);
  if (!patch) return SANITIZER_ERROR_INVALID_PARAMETER;
  const Lock lock(Access::write);
  Patches& planned = lasting<PlannedPatches>()[module];
  if (instruction == SANITIZER_INSTRUCTION_DEVICE_SIDE_MALLOC) {
    planned.after_malloc = reinterpret_cast<SanitizerCallbackDeviceSideMalloc>(patch);
  } else if (instruction == SANITIZER_INSTRUCTION_DEVICE_SIDE_FREE) {
    planned.before_free = reinterpret_cast<SanitizerCallbackDeviceSideFree>(patch);
  }
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerPatchModule(CUmodule module) {
  const Lock lock(Access::write);
  lasting<AppliedPatches>()[module] = lasting<PlannedPatches>()[module];
  return SANITIZER_SUCCESS;
}

SanitizerResult sanitizerSetLaunchCallbackData(Sanitizer_LaunchHandle, CUfunction, Sanitizer_StreamHandle,
                                               const void* data) {
  launch_data = const_cast<void*>(data);
  return SANITIZER_SUCCESS;
}

// No instruction has an address here.
SanitizerResult sanitizerGetFunctionPcAndSize(CUmodule, const char*, uint64_t*, uint64_t*) {
  return SANITIZER_ERROR_NOT_SUPPORTED;
}
