// The stack of contexts, a thread's capture mode, and the driver's ways to follow a stream.
#include <array>
#include <utility>

#include "driver/call.hpp"
#include "model/lock.hpp"
#include "model/settings.hpp"
#include "model/transfer.hpp"
#include "spelling.hpp"

using namespace sim;

namespace {

thread_local std::array<void*, 16> covered_contexts;
thread_local size_t covered = 0;
thread_local CUstreamCaptureMode capture_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

}  // namespace

CUresult cuCtxPushCurrent(CUcontext context) {
  return driver_call(SIM_CALL(context), Needs::started_driver, [&] {
    SIM_TRY(require(context && covered < covered_contexts.size()));
    covered_contexts[covered] = current_context();
    SIM_TRY(bind_context(context));
    ++covered;
    return cudaSuccess;
  });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return driver_call(SIM_CALL(context), Needs::started_driver, [&] {
    SIM_TRY(require(bound_device() != no_device, cudaErrorDeviceUninitialized));
    store(context, static_cast<CUcontext>(current_context()));
    return bind_context(covered > 0 ? covered_contexts[--covered] : nullptr);
  });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return driver_call(SIM_CALL(mode), Needs::started_driver, [&] {
    SIM_TRY(require(mode && static_cast<unsigned>(*mode) <= CU_STREAM_CAPTURE_MODE_RELAXED));
    std::swap(*mode, capture_mode);
    return cudaSuccess;
  });
}

CUresult cuStreamGetCtx(CUstream handle, CUcontext* context) {
  return driver_stream_call(SIM_CALL(handle, context), handle, [&](Stream& stream) {
    return store(context, static_cast<CUcontext>(stream.context ? stream.context : current_context()));
  });
}
SIM_SPELLING(cuStreamGetCtx, _ptsz);

CUresult cuEventRecord(CUevent handle, CUstream queue) {
  return driver_stream_call(SIM_CALL(handle, queue), queue,
                            [&](Stream& stream) { return record_event(handle, stream, any_owner); });
}
SIM_SPELLING(cuEventRecord, _ptsz);

CUresult cuStreamAddCallback(CUstream handle, CUstreamCallback callback, void* data, unsigned flags) {
  return driver_stream_call(SIM_CALL(handle, callback, data, flags), handle, [&](Stream& stream) {
    SIM_TRY(require(callback && flags == 0));
    const Status status = wait_for(stream);
    is_in_stream_callback = true;
    callback(handle, static_cast<CUresult>(status), data);
    is_in_stream_callback = false;
    return cudaSuccess;
  });
}
SIM_SPELLING(cuStreamAddCallback, _ptsz);

CUresult cuEventQuery(CUevent handle) {
  return driver_call(SIM_CALL(handle), [&] {
    SIM_TRY(wait_for_event(handle, any_owner));
    return require(!settings().busy, cudaErrorNotReady);
  });
}

CUresult cuEventSynchronize(CUevent handle) {
  return driver_call(SIM_CALL(handle), [&] { return wait_for_event(handle, any_owner); });
}

// GCC's plug-in wants it, under its first name, but never calls it.
#undef cuEventElapsedTime
extern "C" CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return driver_call(SIM_CALL(milliseconds, start, end), [] { return cudaErrorNotSupported; });
}

CUresult cuStreamQuery(CUstream handle) {
  return driver_stream_call(SIM_CALL(handle), handle, [](Stream& stream) {
    SIM_TRY(wait_for(stream));
    return require(!settings().busy, cudaErrorNotReady);
  });
}
SIM_SPELLING(cuStreamQuery, _ptsz);

CUresult cuStreamWaitEvent(CUstream handle, CUevent event, unsigned flags) {
  return driver_stream_call(SIM_CALL(handle, event, flags), handle,
                            [&](Stream& stream) { return await_event(stream, event, any_owner); });
}
SIM_SPELLING(cuStreamWaitEvent, _ptsz);

// It does not wait.
CUresult cuStreamWaitValue32(CUstream handle, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  return driver_stream_call(SIM_CALL(handle, address, value, flags), handle,
                            [&](Stream&) { return require(address != 0); });
}

// A stream that has met a fault does no more work.
CUresult cuStreamWriteValue32_v2(CUstream handle, CUdeviceptr address, cuuint32_t value, unsigned flags) {
  return driver_stream_call(SIM_CALL(handle, address, value, flags), handle, [&](Stream& stream) {
    char* target;
    SIM_TRY(require(address % sizeof value == 0));
    SIM_TRY(locate(target, {pointer(address), true}, {sizeof value}));
    // It does not hurry a slow kernel.
    const Work earlier = stream.capturing() ? nullptr : std::exchange(stream.late_work, nullptr);
    const Work write = [earlier, target, value] {
      if (earlier) SIM_TRY(earlier());
      if (!has_pending_fault()) __atomic_store_n(reinterpret_cast<cuuint32_t*>(target), value, __ATOMIC_RELEASE);
      return cudaSuccess;
    };
    return earlier ? submit_late(stream, write) : submit(stream, write);
  });
}
SIM_SPELLING(cuStreamWriteValue32_v2, _ptsz);
#undef cuStreamWriteValue32
SIM_ALIAS(cuStreamWriteValue32_v2, cuStreamWriteValue32);
SIM_SPELLING(cuStreamWriteValue32, _ptsz);

CUresult cuCtxSynchronize() { return driver_call(SIM_CALL(), finish_all_work); }

#if CUDA_VERSION >= 12050
CUresult cuCtxRecordEvent(CUcontext context, CUevent handle) {
  return driver_call(SIM_CALL(context, handle), [&] {
    const Lock lock(Access::write);
    Event* event;
    SIM_TRY(find(event, handle, any_owner));
    return store(&event->follows_fault, has_pending_fault());
  });
}
#endif
