// The runtime's launches and their limits.
#include "model/kernels.hpp"

#include "cudart/call.hpp"
#include "cudart/registry.hpp"

using namespace sim;

namespace {

// What stands between <<< and >>>.
struct Configuration {
  dim3 grid, block;
  size_t shared = 0;
  cudaStream_t stream = nullptr;
};

thread_local Configuration pushed;

}  // namespace

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** values, size_t shared,
                             cudaStream_t stream) {
  return runtime_call(SIM_CALL(function, grid, block, values, shared, stream), [&] {
    SIM_TRY(find_registered_kernel(function));
    return launch_kernel({as_kernel(function), grid, block, static_cast<unsigned>(shared), queue(stream), values});
  });
}
SIM_SPELLING(cudaLaunchKernel, _ptsz);

// What nvcc makes of <<< >>>.
extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  pushed = {grid, block, shared, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, cudaStream_t* stream) {
  std::tie(*grid, *block, *shared, *stream) = std::tie(pushed.grid, pushed.block, pushed.shared, pushed.stream);
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) { return store(kernel, function); }

}  // extern "C"
SIM_ALIAS(cudaLaunchKernel, __cudaLaunchKernel);

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** values, size_t shared,
                                        cudaStream_t stream) {
  return runtime_call(SIM_CALL(function, grid, block, values, shared, stream), [&] {
    SIM_TRY(find_registered_kernel(function));
    return launch_kernel(
        {as_kernel(function), grid, block, static_cast<unsigned>(shared), queue(stream), values, nullptr, true});
  });
}
SIM_SPELLING(cudaLaunchCooperativeKernel, _ptsz);

#if CUDART_VERSION >= 11080
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* function, void** values) {
  return runtime_call(SIM_CALL(config, function, values), [&] {
    SIM_TRY(require(config));
    SIM_TRY(find_registered_kernel(function));
    Launch launch{as_kernel(function),   config->gridDim,
                  config->blockDim,      static_cast<unsigned>(config->dynamicSmemBytes),
                  queue(config->stream), values};
    for (unsigned i = 0; i < config->numAttrs; ++i) {
      const cudaLaunchAttribute& attribute = config->attrs[i];
      launch.is_cooperative |= attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative;
    }
    // The driver's CUlaunchConfig.
    const struct {
      dim3 grid, block;
      unsigned shared;
      cudaStream_t stream;
      const cudaLaunchAttribute* attributes;
      unsigned attribute_count;
    } for_driver{launch.grid, launch.block, launch.shared, config->stream, config->attrs, config->numAttrs};
    return launch_with_config(&for_driver, launch);
  });
}
SIM_SPELLING(cudaLaunchKernelExC, _ptsz);
#endif

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return runtime_call(SIM_CALL(attributes, function), [&] {
    SIM_TRY(find_registered_kernel(function));
    return store(attributes, cudaFuncAttributes{});
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return runtime_call(SIM_CALL(function, attribute, value), [&] {
    SIM_TRY(find_registered_kernel(function));
    return set_attribute(as_kernel(function), attribute, value);
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return runtime_call(SIM_CALL(limit, value), [&] { return set_limit(limit, value); });
}
