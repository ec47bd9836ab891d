// The driver's start-up, devices, contexts and error strings.
#include <cstdio>

#include "driver/call.hpp"
#include "model/memory.hpp"
#include "model/settings.hpp"

using namespace sim;

namespace {

Status describe(CUresult error, const char** result, bool as_text) {
  const StatusWords* words = words_for(error);
  const char* name = words ? words->driver_name : nullptr;
  SIM_TRY(store(result, as_text && name && words->text ? words->text : name));
  return require(name);
}

}  // namespace

CUresult cuInit(unsigned flags) {
  return driver_call(SIM_CALL(flags), Needs::nothing, [&] { return flags ? cudaErrorInvalidValue : start_driver(); });
}

CUresult cuDriverGetVersion(int* version) {
  return driver_call(SIM_CALL(version), Needs::nothing, [&] { return store(version, settings().driver_version); });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return driver_call(SIM_CALL(device, ordinal), Needs::started_driver, [&] {
    SIM_TRY(check_device(ordinal));
    return store(device, ordinal);
  });
}

CUresult cuDeviceGetCount(int* count) {
  return driver_call(SIM_CALL(count), Needs::started_driver, [&] { return store(count, settings().devices); });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return driver_call(SIM_CALL(value, attribute, device), Needs::started_driver,
                     [&] { return device_attribute(value, attribute, device); });
}

CUresult cuDeviceGetName(char* name, int room, CUdevice device) {
  return driver_call(SIM_CALL(name, room, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return require(name && room > 0 && std::snprintf(name, room, "stand-in") > 0);
  });
}

// The headers of CUDA 12 keep the plain name for the older function.
extern "C" CUresult cuDeviceGetUuid_v2(CUuuid* uuid, CUdevice device) {
  return driver_call(SIM_CALL(uuid, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    const auto [number, instance] = settings().gpus[device];
    return store(uuid, CUuuid{{static_cast<char>(0xa0 + number), static_cast<char>(instance)}});
  });
}

CUresult cuDeviceGetPCIBusId(char* id, int room, CUdevice device) {
  return driver_call(SIM_CALL(id, room, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return require(id && room > 0 && std::snprintf(id, room, "0000:%02X:00.0", settings().gpus[device].number + 1) > 0);
  });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return driver_call(SIM_CALL(bytes, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return store(bytes, device_capacity);
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return driver_call(SIM_CALL(context, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return store(context, static_cast<CUcontext>(context_of(device)));
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return driver_call(SIM_CALL(device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    const int callers_device = bound_device();
    bind_device(device);
    const Status status = reset_device();
    bind_device(callers_device);
    return status;
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* is_active) {
  return driver_call(SIM_CALL(device, flags, is_active), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    SIM_TRY(store(flags, 0));
    return store(is_active, is_primary_context_active(device));
  });
}

// Every release has this spelling, though the headers no longer declare it.
extern "C" CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device) {
  return driver_call(SIM_CALL(context, flags, device), Needs::started_driver, [&] {
    SIM_TRY(check_device(device));
    return store(context, static_cast<CUcontext>(create_context(device)));
  });
}

// Its memory and modules stay.
CUresult cuCtxDestroy(CUcontext context) {
  return driver_call(SIM_CALL(context), Needs::started_driver, [&] {
    if (Tool* tool = attached_tool()) tool->context_ending(context);
    return context == current_context() ? bind_context(nullptr) : cudaSuccess;
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driver_call(SIM_CALL(context), Needs::started_driver, [&] { return bind_context(context); });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return driver_call(SIM_CALL(context), Needs::started_driver,
                     [&] { return store(context, static_cast<CUcontext>(current_context())); });
}

CUresult cuCtxGetDevice(CUdevice* device) {
  return driver_call(SIM_CALL(device), Needs::started_driver, [&] {
    return bound_device() == no_device ? cudaErrorDeviceUninitialized : store(device, bound_device());
  });
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  return driver_call(SIM_CALL(error, name), Needs::nothing, [&] { return describe(error, name, false); });
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  return driver_call(SIM_CALL(error, text), Needs::nothing, [&] { return describe(error, text, true); });
}
