#include "model/kernels.hpp"

#include <cuda.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "model/callbacks.hpp"
#include "model/lock.hpp"
#include "model/log.hpp"
#include "model/memory.hpp"
#include "model/settings.hpp"
#include "model/sizes.hpp"
#include "model/transfer.hpp"

namespace sim {
namespace {

// All devices share it.
struct Code {
  std::set<const StandInKernel*> kernels;
  std::map<void*, size_t> heap_blocks;
  size_t heap_bytes = 0;
  size_t heap_limit = 8 << 20;
  size_t stack_limit = 1024;
};

struct Modules : std::set<const StandInModule*> {
  bool has_context = false;
};

// Tools are called under it, so it is not the stand-ins' own lock.
constinit std::mutex module_lock;
thread_local bool in_graph = false;

void write_bytes(void* address, size_t bytes) {
  char* target;
  if (bytes > 0 && locate(target, {address, true}, {bytes}) == cudaSuccess) std::memset(target, 7, bytes);
}

void* take_from_heap(size_t bytes) {
  const Lock lock(Access::write);
  Code& code = lasting<Code>();
  void* block = nullptr;
  if (bytes > code.heap_limit - code.heap_bytes || allocate(&block, bytes, Space::heap)) return nullptr;
  code.heap_bytes += code.heap_blocks[block] = bytes;
  return block;
}

void* device_malloc(size_t bytes) {
  void* block = take_from_heap(bytes);
  if (Tool* tool = attached_tool()) tool->device_allocated(block, bytes);
  return block;
}

void device_free(void* block) {
  if (Tool* tool = attached_tool()) tool->device_releasing(block);
  const Lock lock(Access::write);
  if (const auto held = lasting<Code>().heap_blocks.extract(block)) lasting<Code>().heap_bytes -= held.mapped();
  release(block, {Space::heap});
}

constexpr StandInDevice device_interface{write_bytes, device_malloc, device_free};

size_t volume(dim3 extent) { return size_t{extent.x} * extent.y * extent.z; }

Status check_shape(const Launch& launch) {
  const auto &grid = launch.grid, &block = launch.block;
  if (std::max(block.x, block.y) > most_threads || block.z > most_threads_deep) {
    const std::string given = std::to_string(block.x) + "," + std::to_string(block.y) + "," + std::to_string(block.z);
    return because(cudaErrorInvalidValue, "One or more of block dimensions of (" + given +
                                              ") exceeds correspsonding maximum value of (1024,1024,64)");
  }
  SIM_TRY(require(volume(block) > 0 && volume(block) <= static_cast<size_t>(thread_limit(*launch.kernel))));
  SIM_TRY(require(volume(grid) > 0 && grid.x <= INT_MAX && std::max(grid.y, grid.z) <= most_blocks_high));
  SIM_TRY(require(launch.shared <= static_cast<unsigned>(dynamic_shared_limit(*launch.kernel))));
  const size_t resident = size_t{multiprocessors} * blocks_in_a_multiprocessor(static_cast<int>(volume(block)));
  return require(!launch.is_cooperative || volume(grid) <= resident, cudaErrorCooperativeLaunchTooLarge);
}

Status copy_arguments(PackedLaunch& result, const Launch& launch) {
  const std::vector<Parameter> parameters = parameters_of(*launch.kernel);
  if (parameters.empty()) return cudaSuccess;
  std::vector<char>& packed = result.bytes;
  packed.resize(parameters.back().offset + parameters.back().bytes);
  for (const Parameter& parameter : parameters) result.values.push_back(&packed[parameter.offset]);
  result.launch.values = result.values.data();
  if (launch.values) {
    SIM_TRY(require(!launch.extra));
    for (size_t i = 0; i < parameters.size(); ++i) std::memcpy(result.values[i], launch.values[i], parameters[i].bytes);
    return cudaSuccess;
  }
  const void* buffer = nullptr;
  size_t bytes = 0;
  for (void** extra = launch.extra; extra && *extra != CU_LAUNCH_PARAM_END; extra += 2) {
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER) buffer = extra[1];
    if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE) bytes = *static_cast<const size_t*>(extra[1]);
  }
  SIM_TRY(require(buffer && bytes >= packed.size()));
  std::memcpy(packed.data(), buffer, packed.size());
  return cudaSuccess;
}

Status pack(std::shared_ptr<PackedLaunch>& result, Launch launch) {
  SIM_TRY(resolve(launch.kernel));
  SIM_TRY(check_shape(launch));
  load_kernel(*launch.kernel);
  result = std::make_shared<PackedLaunch>(PackedLaunch{launch, {}, {}});
  return copy_arguments(*result, launch);
}

Status run_body(const PackedLaunch& packed) {
  if (has_pending_fault()) return cudaSuccess;
  const StandInKernel& kernel = *packed.launch.kernel;
  if (Tool* tool = attached_tool()) tool->kernel_begins(current_context(), kernel, in_graph);
  int fault = 0;
  if (module_of(&kernel)) {
    fault = interpret(packed.launch, packed.bytes, device_interface);
  } else if (kernel.body) {
    fault = kernel.body(&kernel, packed.launch.values, &device_interface);
  }
  if (fault) defer_fault(static_cast<Status>(fault));
  return cudaSuccess;
}

Status after_launch(Stream& stream) {
  claim_fault(stream);
  return settings().launches_block && !stream.capturing() ? wait_for(stream) : cudaSuccess;
}

Status enqueue(const Launch& launch, Work work) {
  SIM_TRY(sticky_error());
  SIM_TRY(require(launch.kernel, cudaErrorInvalidResourceHandle));
  Stream* stream;
  SIM_TRY(find_stream(stream, launch.queue));
  std::shared_ptr<PackedLaunch> packed;
  SIM_TRY(pack(packed, launch));
  if (!work) work = [packed] { return run_body(*packed); };
  const Work earlier =
      launch.kernel->is_queued && !stream->capturing() ? std::exchange(stream->late_work, nullptr) : nullptr;
  if (earlier) {
    work = [earlier, work] {
      SIM_TRY(earlier());
      return work();
    };
  }
  SIM_TRY(launch.kernel->is_slow || launch.kernel->is_queued ? submit_late(*stream, work) : submit(*stream, work));
  if (stream->capturing()) {
    const Lock lock(Access::write);
    stream->capture->nodes.push_back({stream->capture->work.size() - 1, packed});
  }
  return after_launch(*stream);
}

Status announce_launch(const char* name, std::initializer_list<Argument> arguments, const Launch& launch,
                       const Work& work) {
  if (launch.kernel && launch.kernel->module) load_module(*launch.kernel->module);
  const auto body = [&] {
    SIM_TRY(enter(name, Needs::current_context));
    return returning(enqueue(launch, work), name);
  };
  if (!settings().has_tools) return body();
  return announce(Api::driver, {name, arguments, launch.kernel ? launch.kernel->symbol : nullptr}, body);
}

}  // namespace

Status launch_kernel(Launch it, const Work& work) {
  if (it.is_cooperative) {
    return announce_launch("cuLaunchCooperativeKernel",
                           {it.kernel, it.grid, it.block, it.shared, it.queue.handle, it.values}, it, work);
  }
  return announce_launch("cuLaunchKernel",
                         {it.kernel, it.grid, it.block, it.shared, it.queue.handle, it.values, it.extra}, it, work);
}

Status launch_with_config(const void* config, Launch it) {
  return announce_launch("cuLaunchKernelEx", {config, it.kernel, it.values, it.extra}, it, nullptr);
}

Status launch_graph(const ExecutableGraph& graph, Stream& stream) {
  Status status = cudaSuccess;
  in_graph = true;
  for (const Work& work : graph.work) status = status ? status : submit(stream, work);
  in_graph = false;
  claim_fault(stream);
  return status;
}

Status set_node(ExecutableGraph& executable, const void* node, const Launch& launch) {
  const std::optional<size_t> position = position_in(executable.source, node);
  SIM_TRY(require(launch.kernel && position && static_cast<const GraphNode*>(node)->launch));
  std::shared_ptr<PackedLaunch> packed;
  Launch changed = launch;
  changed.is_cooperative = static_cast<const GraphNode*>(node)->launch->launch.is_cooperative;
  SIM_TRY(pack(packed, changed));
  executable.work[*position] = [packed] { return run_body(*packed); };
  return cudaSuccess;
}

std::optional<size_t> position_in(const void* handle, const void* node) {
  Graph* graph;
  if (find(graph, handle, any_owner)) return std::nullopt;
  for (const GraphNode& each : graph->nodes) {
    if (&each == node) return each.position;
    const auto inner = each.child && settings().sets_inner_nodes ? position_in(each.child, node) : std::nullopt;
    if (inner) return each.position + *inner;
  }
  return std::nullopt;
}

void load_kernel(const StandInKernel& kernel) {
  if (kernel.code_bytes == 0) return;
  const Lock lock(Access::write);
  void* code;
  if (lasting<Code>().kernels.insert(&kernel).second) allocate(&code, kernel.code_bytes, Space::symbol);
}

void load_module(const StandInModule& module) {
  const std::lock_guard guard(module_lock);
  Modules& modules = lasting<Modules>();
  Tool* tool = attached_tool();
  if (!std::exchange(modules.has_context, true) && tool) tool->context_created(current_context());
  if (modules.insert(&module).second && tool) tool->module_loaded(current_context(), module);
}

Status unload_module(const StandInModule* module) {
  const std::lock_guard guard(module_lock);
  SIM_TRY(require(lasting<Modules>().erase(module) == 1, cudaErrorInvalidResourceHandle));
  if (Tool* tool = attached_tool()) tool->module_unloading(current_context(), *module);
  return cudaSuccess;
}

void end_context_code(void* context) {
  if (Tool* tool = attached_tool()) {
    const std::lock_guard guard(module_lock);
    for (const StandInModule* module : std::exchange(lasting<Modules>(), {})) tool->module_unloading(context, *module);
    tool->context_ending(context);
  }
  const Lock lock(Access::write);
  lasting<Code>() = {};
  end_context_modules(current_device());
}

int thread_limit(const StandInKernel& kernel) { return kernel.most_threads ? kernel.most_threads : most_threads; }

int dynamic_shared_limit(const StandInKernel& kernel) {
  return kernel.most_dynamic_shared ? kernel.most_dynamic_shared : default_shared;
}

int blocks_in_a_multiprocessor(int threads) { return std::min(32, 2048 / std::max(threads, 1)); }

std::vector<Parameter> parameters_of(const StandInKernel& kernel) {
  if (module_of(&kernel)) return declared_parameters(kernel);
  std::vector<Parameter> parameters;
  size_t end = 0;
  for (const size_t bytes : kernel.parameter_bytes) {
    if (bytes == 0) break;
    parameters.push_back({round_up(end, size_t{1} << std::min(std::countr_zero(bytes), 3)), bytes});
    end = parameters.back().offset + bytes;
  }
  return parameters;
}

Status set_attribute(const StandInKernel* kernel, int attribute, int value) {
  SIM_TRY(require(kernel && attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value <= most_shared));
  SIM_TRY(resolve(kernel));
  return store(&const_cast<StandInKernel*>(kernel)->most_dynamic_shared, value);
}

Status get_limit(size_t* value, int limit) {
  SIM_TRY(require(limit == cudaLimitStackSize || limit == cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit));
  const Lock lock(Access::write);
  return store(value, limit == cudaLimitStackSize ? lasting<Code>().stack_limit : lasting<Code>().heap_limit);
}

Status set_limit(int limit, size_t value) {
  SIM_TRY(require(limit == cudaLimitStackSize || limit == cudaLimitMallocHeapSize, cudaErrorUnsupportedLimit));
  const Lock lock(Access::write);
  Code& code = lasting<Code>();
  SIM_TRY(require(limit == cudaLimitStackSize || code.heap_blocks.empty()));
  (limit == cudaLimitStackSize ? code.stack_limit : code.heap_limit) = value;
  return cudaSuccess;
}

}  // namespace sim
