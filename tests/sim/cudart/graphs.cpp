// Stream capture, and the graphs that replay it.
#include <algorithm>

#include "cudart/call.hpp"
#include "model/kernels.hpp"

using namespace sim;

namespace {

Status instantiate(cudaGraphExec_t* result, cudaGraph_t handle) {
  Graph* graph;
  SIM_TRY(require(find(graph, handle, library_major) == cudaSuccess));
  auto executable = std::make_unique<ExecutableGraph>();
  executable->work = graph->work;
  executable->source = handle;
  return create(result, std::move(executable), library_major);
}

void* clone(const Graph& graph) {
  auto copy = std::make_unique<Graph>(graph);
  for (GraphNode& node : copy->nodes) {
    Graph* child;
    if (node.child && find(child, node.child, any_owner) == cudaSuccess) node.child = clone(*child);
  }
  return add_handle(std::move(copy), Graph::kind, library_major);
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return stream_call(SIM_CALL(handle, mode), handle, [&](Stream& stream) {
    SIM_TRY(require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed));
    const bool is_legacy = handle == cudaStreamLegacy || (!handle && !DefaultStream::is_per_thread());
    SIM_TRY(require(!is_legacy, cudaErrorStreamCaptureUnsupported));
    SIM_TRY(require(!stream.capturing(), cudaErrorIllegalState));
    stream.capture = std::make_shared<Capture>();
    return cudaSuccess;
  });
}
SIM_SPELLING(cudaStreamBeginCapture, _ptsz);

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* result) {
  return stream_call(SIM_CALL(handle, result), handle, [&](Stream& stream) {
    SIM_TRY(require(stream.capturing(), cudaErrorIllegalState));
    const bool valid = stream.capture->state.exchange(cudaStreamCaptureStatusNone) == cudaStreamCaptureStatusActive;
    auto graph = std::make_unique<Graph>();
    graph->work = std::move(stream.capture->work);
    graph->nodes = std::move(stream.capture->nodes);
    stream.capture = nullptr;
    SIM_TRY(store(result, nullptr));
    return valid ? create(result, std::move(graph), library_major)
                 : because(cudaErrorStreamCaptureInvalidated, "Capture was invalidated by a prior API call");
  });
}
SIM_SPELLING(cudaStreamEndCapture, _ptsz);

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus* state) {
  return stream_call(SIM_CALL(handle, state), handle,
                     [&](Stream& stream) { return store(state, stream.capture_state()); });
}
SIM_SPELLING(cudaStreamIsCapturing, _ptsz);

#if CUDART_VERSION >= 12000
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags) {
#else
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* result, cudaGraph_t graph, cudaGraphNode_t*, char*, size_t) {
  const unsigned long long flags = 0;
#endif
  return runtime_call(SIM_CALL(result, graph, flags), [&] { return instantiate(result, graph); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* result, cudaGraph_t graph, unsigned long long flags) {
  return runtime_call(SIM_CALL(result, graph, flags), [&] { return instantiate(result, graph); });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t handle) {
  return stream_call(SIM_CALL(executable, handle), handle, [&](Stream& stream) {
    ExecutableGraph* graph;
    SIM_TRY(require(find(graph, executable, library_major) == cudaSuccess));
    return launch_graph(*graph, stream);
  });
}
SIM_SPELLING(cudaGraphLaunch, _ptsz);

#if CUDART_VERSION >= 12000
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t source, cudaGraphExecUpdateResultInfo* result) {
  return runtime_call(SIM_CALL(handle, source, result), [&] {
    ExecutableGraph* executable;
    Graph* graph;
    SIM_TRY(require(!find(executable, handle, library_major) && !find(graph, source, library_major)));
    SIM_TRY(require(graph->work.size() == executable->work.size(), cudaErrorGraphExecUpdateFailure));
    executable->work = graph->work;
    return store(result, {});
  });
}
#endif

// The node follows all others, whatever it is said to depend on.
cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* result, cudaGraph_t handle, const cudaGraphNode_t* earlier,
                                       size_t count, cudaGraph_t child_handle) {
  return runtime_call(SIM_CALL(result, handle, earlier, count, child_handle), [&] {
    Graph *graph, *child;
    SIM_TRY(
        require(!find(graph, handle, library_major) && !find(child, child_handle, library_major) && graph != child));
    graph->nodes.push_back({graph->work.size(), nullptr, clone(*child)});
    graph->work.insert(graph->work.end(), child->work.begin(), child->work.end());
    return store(result, reinterpret_cast<cudaGraphNode_t>(&graph->nodes.back()));
  });
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t handle, cudaGraphNode_t node, cudaGraph_t source) {
  return runtime_call(SIM_CALL(handle, node, source), [&] {
    ExecutableGraph* executable;
    Graph *given, *own;
    SIM_TRY(require(!find(executable, handle, library_major) && !find(given, source, library_major)));
    const std::optional<size_t> position = position_in(executable->source, node);
    SIM_TRY(require(position && !find(own, reinterpret_cast<GraphNode*>(node)->child, any_owner)));
    SIM_TRY(require(given->work.size() == own->work.size()));
    std::ranges::copy(given->work, &executable->work[*position]);
    return cudaSuccess;
  });
}

// The graph stays as it is.
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const cudaMemsetParams* memset) {
  return runtime_call(SIM_CALL(executable, node, memset), [&] {
    ExecutableGraph* graph;
    return require(memset && find(graph, executable, library_major) == cudaSuccess);
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return runtime_call(SIM_CALL(graph),
                      [&] { return require(remove_handle(graph, Graph::kind, library_major) == cudaSuccess); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) {
  return runtime_call(SIM_CALL(graph), [&] {
    return require(remove_handle(graph, ExecutableGraph::kind, library_major) == cudaSuccess);
  });
}
