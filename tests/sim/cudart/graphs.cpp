// Stream capture, and the graphs that replay it.
#include "cudart/call.hpp"

using namespace sim;

namespace {

template <Kind which>
struct CapturedWork : Object {
  static constexpr Kind kind = which;
  explicit CapturedWork(std::vector<Work> captured) : work(std::move(captured)) {}
  std::vector<Work> work;
};

using Graph = CapturedWork<Kind::graph>;
using ExecutableGraph = CapturedWork<Kind::executable_graph>;

Status begin_capture(const char* function, cudaStream_t handle, cudaStreamCaptureMode mode) {
  return stream_call(function, handle, [&](Stream& stream) {
    SIM_TRY(require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed));
    SIM_TRY(require(handle != cudaStreamLegacy, cudaErrorStreamCaptureUnsupported));
    SIM_TRY(require(!stream.capturing(), cudaErrorIllegalState));
    stream.capture = std::make_shared<Capture>();
    return cudaSuccess;
  });
}

Status instantiate(cudaGraphExec_t* result, cudaGraph_t handle) {
  Graph* graph;
  SIM_TRY(require(find(graph, handle, library_major) == cudaSuccess));
  return create(result, std::make_unique<ExecutableGraph>(graph->work), library_major);
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return begin_capture(__func__, handle ? handle : cudaStreamLegacy, mode);
}

extern "C" cudaError_t cudaStreamBeginCapture_ptsz(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return begin_capture(__func__, handle ? handle : cudaStreamPerThread, mode);
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* result) {
  return stream_call(__func__, handle, [&](Stream& stream) {
    SIM_TRY(require(stream.capturing(), cudaErrorIllegalState));
    const bool valid = stream.capture->state.exchange(cudaStreamCaptureStatusNone) == cudaStreamCaptureStatusActive;
    auto graph = std::make_unique<Graph>(std::move(stream.capture->work));
    stream.capture = nullptr;
    SIM_TRY(store(result, nullptr));
    return valid ? create(result, std::move(graph), library_major) : cudaErrorStreamCaptureInvalidated;
  });
}
SIM_SPELLING(cudaStreamEndCapture, _ptsz);

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus* state) {
  return stream_call(__func__, handle, [&](Stream& stream) { return store(state, stream.capture_state()); });
}
SIM_SPELLING(cudaStreamIsCapturing, _ptsz);

#if CUDART_VERSION >= 12000
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long) {
#else
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, cudaGraphNode_t*, char*, size_t) {
#endif
  return runtime_call(__func__, [&] { return instantiate(result, graph); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long) {
  return runtime_call(__func__, [&] { return instantiate(result, graph); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t handle) {
  return stream_call(__func__, handle, [&](Stream& stream) {
    ExecutableGraph* graph;
    SIM_TRY(require(find(graph, executable, library_major) == cudaSuccess));
    for (const Work& work : graph->work) SIM_TRY(submit(stream, work));
    return cudaSuccess;
  });
}
SIM_SPELLING(cudaGraphLaunch, _ptsz);

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return runtime_call(__func__,
                      [&] { return require(remove_handle(graph, Graph::kind, library_major) == cudaSuccess); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) {
  return runtime_call(
      __func__, [&] { return require(remove_handle(graph, ExecutableGraph::kind, library_major) == cudaSuccess); });
}
