// The driver's launches, and what it tells of functions and kernels.
#include "model/kernels.hpp"

#include "driver/call.hpp"
#include "spelling.hpp"

using namespace sim;

namespace {

[[maybe_unused]] Status describe_parameter(const StandInKernel* kernel, size_t index, size_t* offset, size_t* bytes) {
  SIM_TRY(resolve(kernel));
  load_kernel(*kernel);
  const std::vector<Parameter> parameters = parameters_of(*kernel);
  SIM_TRY(require(index < parameters.size()));
  SIM_TRY(store(offset, parameters[index].offset));
  return store(bytes, parameters[index].bytes);
}

[[maybe_unused]] Status check_kernel(const void* kernel) {
  return require(library_of(as_kernel(kernel)), cudaErrorInvalidResourceHandle);
}

}  // namespace

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared, CUstream stream, void** values,
                        void** extra) {
  const dim3 grid(grid_x, grid_y, grid_z), block(block_x, block_y, block_z);
  return static_cast<CUresult>(
      launch_kernel({as_kernel(function), grid, block, shared, {stream, any_owner}, values, extra}));
}
SIM_SPELLING(cuLaunchKernel, _ptsz);

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return driver_call(SIM_CALL(value, limit), [&] { return get_limit(value, limit); });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return driver_call(SIM_CALL(value, attribute, function), [&] {
    SIM_TRY(check_function(function));
    switch (attribute) {
      case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
        return store(value, thread_limit(*as_kernel(function)));
      case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
        return store(value, dynamic_shared_limit(*as_kernel(function)));
      case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
        return store(value, module_of(as_kernel(function)) ? static_shared(*as_kernel(function)) : 0);
      case CU_FUNC_ATTRIBUTE_NUM_REGS:
        return store(value, 8);
      default:
        return store(value, 0);
    }
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return driver_call(SIM_CALL(function, attribute, value),
                     [&] { return set_attribute(as_kernel(function), attribute, value); });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int threads, size_t shared) {
  return driver_call(SIM_CALL(blocks, function, threads, shared),
                     [&] { return store(blocks, blocks_in_a_multiprocessor(threads)); });
}

#if CUDA_VERSION >= 12040
CUresult cuFuncGetName(const char** name, CUfunction function) {
  return driver_call(SIM_CALL(name, function), [&] {
    return check_function(function) ? cudaErrorInvalidValue : store(name, as_kernel(function)->symbol);
  });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* bytes) {
  return driver_call(SIM_CALL(function, index, offset, bytes), [&] {
    SIM_TRY(check_function(function));
    return describe_parameter(as_kernel(function), index, offset, bytes);
  });
}

CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t* offset, size_t* bytes) {
  return driver_call(SIM_CALL(kernel, index, offset, bytes), [&] {
    SIM_TRY(check_kernel(kernel));
    return describe_parameter(as_kernel(kernel), index, offset, bytes);
  });
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return driver_call(SIM_CALL(name, kernel), [&] {
    SIM_TRY(check_kernel(kernel));
    return store(name, as_kernel(kernel)->symbol);
  });
}

CUresult cuKernelGetFunction(CUfunction* result, CUkernel kernel) {
  return driver_call(SIM_CALL(result, kernel), [&] {
    SIM_TRY(check_kernel(kernel));
    const StandInKernel* function = as_kernel(kernel);
    SIM_TRY(resolve(function));
    return store(result, handle_of(function));
  });
}

CUresult cuLibraryGetKernel(CUkernel* result, CUlibrary library, const char* name) {
  return driver_call(SIM_CALL(result, library, name), Needs::started_driver, [&] {
    const StandInKernel* kernel;
    SIM_TRY(require(library && name));
    SIM_TRY(find_kernel(kernel, *reinterpret_cast<Library*>(library), name));
    return store(result, reinterpret_cast<CUkernel>(handle_of(kernel)));
  });
}

extern "C" CUresult cuKernelGetLibrary(CUlibrary* result, CUkernel kernel) {
  return driver_call(SIM_CALL(result, kernel), [&] {
    SIM_TRY(check_kernel(kernel));
    return store(result, reinterpret_cast<CUlibrary>(library_of(as_kernel(kernel))));
  });
}

CUresult cuCoredumpSetAttributeGlobal(CUcoredumpSettings setting, void* value, size_t* bytes) {
  return driver_call(SIM_CALL(setting, value, bytes), Needs::started_driver, [&] { return require(value && bytes); });
}
#endif
