#include "model/streams.hpp"

#include <algorithm>
#include <utility>

#include "model/callbacks.hpp"
#include "model/lock.hpp"

namespace sim {
namespace {

constexpr int highest_priority = -5;

// Made in place and never destroyed, since exit handlers run after thread-local destructors.
struct DefaultStreams {
  Stream legacy;
  Stream per_thread;
};

DefaultStreams& default_streams() {
  alignas(DefaultStreams) thread_local char storage[sizeof(DefaultStreams)];
  thread_local auto* streams = new (storage) DefaultStreams;
  return *streams;
}

constinit std::atomic<Status> pending_fault;
constinit std::atomic<unsigned> claimed_faults;
constinit std::atomic<bool> is_claimed;
constinit std::atomic<bool> legacy_stream_covers_fault;

bool covers_fault(const Stream& stream) {
  if (!has_pending_fault() || !is_claimed) return false;
  return stream.claimed_fault == claimed_faults || (&stream == &default_streams().legacy && legacy_stream_covers_fault);
}

}  // namespace

Status create_stream(cudaStream_t* result, unsigned flags, int priority, int owner) {
  SIM_TRY(require(flags <= cudaStreamNonBlocking));
  auto stream = std::make_unique<Stream>();
  stream->flags = flags;
  stream->context = current_context();
  stream->priority = std::clamp(priority, highest_priority, 0);
  return create(result, std::move(stream), owner);
}

Status create_event(cudaEvent_t* result, unsigned flags, int owner) {
  SIM_TRY(require(flags <= (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)));
  auto event = std::make_unique<Event>();
  event->flags = flags;
  return create(result, std::move(event), owner);
}

Status record_event(cudaEvent_t handle, Stream& stream, int owner) {
  SIM_TRY(catch_up(stream));
  const Lock lock(Access::write);
  Event* event;
  SIM_TRY(find(event, handle, owner));
  event->recorded_at = std::chrono::steady_clock::now();
  event->capture = stream.capturing() ? stream.capture : nullptr;
  event->follows_fault = covers_fault(stream);
  return cudaSuccess;
}

Status await_event(Stream& stream, cudaEvent_t handle, int owner) {
  const Lock lock(Access::write);
  Event* event;
  SIM_TRY(find(event, handle, owner));
  // Waiting for a captured event draws this stream into that capture.
  if (event->capture && !stream.capturing()) stream.capture = event->capture;
  return cudaSuccess;
}

Status find_stream(Stream*& result, Queue queue) {
  auto& [legacy, per_thread] = default_streams();
  if (queue.handle == cudaStreamPerThread || (!queue.handle && DefaultStream::is_per_thread())) {
    result = &per_thread;
  } else if (queue.handle == cudaStreamLegacy || !queue.handle) {
    result = &legacy;
  } else {
    return find(result, queue.handle, queue.owner);
  }
  return cudaSuccess;
}

Status wait_for(Stream& stream) {
  if (stream.capturing()) {
    stream.capture->state = cudaStreamCaptureStatusInvalidated;
    return cudaErrorStreamCaptureUnsupported;
  }
  SIM_TRY(catch_up(stream));
  claim_fault(stream);
  return finish_work(stream);
}

Status wait_for_event(cudaEvent_t handle, int owner) {
  const Lock lock(Access::read);
  Event* event;
  SIM_TRY(find(event, handle, owner));
  return event->follows_fault ? finish_all_work() : cudaSuccess;
}

void defer_fault(Status status) { pending_fault = status; }

void claim_fault(Stream& stream) {
  if (!has_pending_fault() || is_claimed.exchange(true)) return;
  stream.claimed_fault = ++claimed_faults;
  legacy_stream_covers_fault = !(stream.flags & cudaStreamNonBlocking);
}

bool has_pending_fault() { return pending_fault != cudaSuccess; }

Status finish_work(const Stream& stream) { return covers_fault(stream) ? finish_all_work() : cudaSuccess; }

Status finish_all_work() {
  SIM_TRY(catch_up(default_streams().legacy));
  if (!has_pending_fault()) return cudaSuccess;
  is_claimed = false;
  if (const Status fault = pending_fault.exchange(cudaSuccess)) raise_sticky_error(fault);
  return sticky_error();
}

Status add_to_capture(Stream& stream, Work work) {
  SIM_TRY(require(stream.capture_state() == cudaStreamCaptureStatusActive, cudaErrorStreamCaptureInvalidated));
  const Lock lock(Access::write);
  stream.capture->work.push_back(std::move(work));
  return cudaSuccess;
}

Status submit_late(Stream& stream, Work work) {
  if (stream.capturing()) return add_to_capture(stream, std::move(work));
  SIM_TRY(catch_up(stream));
  stream.late_work = std::move(work);
  return cudaSuccess;
}

Status catch_up(Stream& stream) { return stream.late_work ? std::exchange(stream.late_work, nullptr)() : cudaSuccess; }

}  // namespace sim
