// The driver's modules and its linker.
#include "model/modules.hpp"

#include <cstdlib>
#include <cstring>
#include <string>

#include "driver/call.hpp"
#include "model/kernels.hpp"
#include "spelling.hpp"

using namespace sim;

// The image so far.
struct CUlinkState_st : std::string {
  CUlinkState_st() : std::string(linked_mark, sizeof linked_mark) {}
};

namespace {

Status load_image(CUmodule* result, const void* image) {
  SIM_TRY(require(result && image));
  // No machine code suits this device.
  for (const char* magic : {"\177ELF", "\x50\xed\x55\xba"})
    SIM_TRY(require(std::strncmp(static_cast<const char*>(image), magic, 4) != 0, cudaErrorNoKernelImageForDevice));
  if (ptx_in(image).empty()) {
    load_module(*static_cast<const StandInModule*>(image));
    return store(result, static_cast<CUmodule>(const_cast<void*>(image)));
  }
  Module* module;
  SIM_TRY(load_ptx(module, ptx_in(image)));
  return store(result, reinterpret_cast<CUmodule>(module));
}

CUresult complete_link(CUlinkState link, void** image, size_t* bytes) {
  return driver_call({"cuLinkComplete", {link, image, bytes}}, [&] {
    store(bytes, link->size() + 1);
    return store(image, link->data());
  });
}

}  // namespace

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return driver_call(SIM_CALL(module, image), [&] { return load_image(module, image); });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count, CUjit_option* options, void** values) {
  return driver_call(SIM_CALL(module, image, count, options, values), [&] { return load_image(module, image); });
}

// No file is a module.
CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return driver_call(SIM_CALL(module, path), [] { return cudaErrorFileNotFound; });
}

CUresult cuModuleUnload(CUmodule module) {
  return driver_call(SIM_CALL(module), [&] {
    return unload_ptx(module) ? cudaSuccess : unload_module(reinterpret_cast<const StandInModule*>(module));
  });
}

CUresult cuModuleGetFunction(CUfunction* result, CUmodule module, const char* name) {
  return driver_call(SIM_CALL(result, module, name), [&] {
    const StandInKernel* function;
    SIM_TRY(find_function(function, module, name));
    return store(result, handle_of(function));
  });
}

CUresult cuModuleGetGlobal(CUdeviceptr* start, size_t* bytes, CUmodule module, const char* name) {
  return driver_call(SIM_CALL(start, bytes, module, name), [&] {
    Block variable;
    SIM_TRY(find_variable(variable, module, name));
    store(start, reinterpret_cast<CUdeviceptr>(variable.start));
    store(bytes, variable.size);
    return cudaSuccess;
  });
}

CUresult cuFuncGetModule(CUmodule* result, CUfunction function) {
  return driver_call(SIM_CALL(result, function), [&] {
    SIM_TRY(check_function(function));
    Module* module = module_of(as_kernel(function));
    // A kernel that is written in C and has no cubin is its own module.
    const void* other = as_kernel(function)->module ? as_kernel(function)->module : static_cast<const void*>(function);
    return store(result, static_cast<CUmodule>(module ? module : const_cast<void*>(other)));
  });
}

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* result) {
  return driver_call(SIM_CALL(count, options, values, result),
                     [&] { return result ? store(result, new CUlinkState_st) : cudaErrorInvalidValue; });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes, const char* name,
                       unsigned count, CUjit_option* options, void** values) {
  return driver_call(SIM_CALL(link, type, data, bytes, name, count, options, values), [&] {
    SIM_TRY(require(link && data && type == CU_JIT_INPUT_PTX));
    const std::string_view text(static_cast<const char*>(data), bytes);
    SIM_TRY(check_target(text));
    link->append(text.substr(0, text.find('\0'))).push_back(object_separator);
    return cudaSuccess;
  });
}

// GCC's own plug-in takes any driver that has all its functions, and tests of libgomp's host device must find none.
extern "C" [[gnu::visibility("hidden")]] decltype(&cuLinkComplete) choose_linker() {
  return std::getenv("SIM_LINKER") ? complete_link : nullptr;
}
[[gnu::ifunc("choose_linker")]] CUresult cuLinkComplete(CUlinkState link, void** image, size_t* bytes);

CUresult cuLinkDestroy(CUlinkState link) {
  return driver_call(SIM_CALL(link), [&] {
    delete link;
    return cudaSuccess;
  });
}

#undef cuLinkCreate
#undef cuLinkAddData
SIM_ALIAS(cuLinkCreate_v2, cuLinkCreate);
SIM_ALIAS(cuLinkAddData_v2, cuLinkAddData);
