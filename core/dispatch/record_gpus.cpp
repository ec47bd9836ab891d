#include "core/dispatch/record_gpus.hpp"

#include <array>
#include <bit>
#include <ctime>

#include "core/base/other_stack.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/formats.hpp"
#include "core/report/totals.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/driver.hpp"
#include "core/state/vendor/gpu_identity.hpp"
#include "core/state/vendor/offload_device.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

// A program may allocate on the first GPU before it chooses its own, so memory says less than work.
enum class GpuUse : std::uint8_t { memory, work };

constexpr int most_recorded_gpus = 64;
constinit std::array<std::atomic<std::uint64_t>, 2> recorded_gpus{};  // by use, a bit for each GPU

// Not every change of device passes a hook, so the device must be asked for. A thread asks at its first calls, among
// which a program chooses its GPU, and later so rarely that it costs nothing.
bool is_time_to_ask(GpuUse use) {
  constexpr std::uint32_t first_calls = 1024;
  constexpr std::uint32_t period = 1021;  // a prime, so that it meets each call of a loop
  static constinit thread_local std::array<std::uint32_t, 2> calls{};
  std::uint32_t& count = calls[static_cast<int>(use)];
  if (++count <= first_calls) return true;
  if (count < first_calls + period) return false;
  count = first_calls;
  return true;
}

// MPI's transports use the current GPU for themselves, also in a rank that has no use for one.
bool is_made_by_mpi(const Operation& operation) {
  for (const std::uintptr_t address : return_addresses(operation.stack_for_record())) {
    const LoadedObject* object = object_at(address);
    if (object == nullptr || object->library.owner == Owner::user) return false;
    if (object->library.owner == Owner::mpi) return true;
  }
  return false;
}

// Empty for the driver, which may be called by any runtime.
std::string_view interface_of(const Operation& operation) {
  const Operation* outer = operation.is_inner ? this_thread.operation : nullptr;
  const Library library = (outer != nullptr ? outer : &operation)->function->library;
  if (is_offload(library)) return library == Library::openacc ? "openacc" : "openmp";
  return library == Library::driver ? "" : "cuda";
}

std::string gpu_json(const driver::GpuIdentity& gpu) {
  return JsonObject()
      .text_or_null("uuid", gpu.uuid)
      .text_or_null("name", gpu.name)
      .text_or_null("bus_id", gpu.bus_id)
      .number("memory", gpu.memory)
      .json();
}

void write_gpu_record(const Operation& operation, GpuUse use, int number) {
  if (is_made_by_mpi(operation)) return;
  const RecursionGuard recursion_guard;
  // The driver is asked outside the cold path, for which another thread may be waiting inside the driver.
  const std::vector<driver::GpuIdentity> gpus = driver::visible_gpus();
  // An offload runtime may have another vendor's devices too.
  if (static_cast<std::size_t>(number) >= gpus.size()) return;
  const std::uint64_t bit = std::uint64_t{1} << number;
  const std::uint64_t earlier = recorded_gpus[static_cast<int>(use)].fetch_or(bit);
  if ((earlier & bit) != 0) return;
  if (use == GpuUse::work && static_cast<std::size_t>(std::countr_one(earlier | bit)) >= gpus.size())
    wants_gpus_recorded.store(false);
  run_cold([&] {
    write_totals_quietly("gpu", JsonObject()
                                    .number("number", number)
                                    .text("use", use == GpuUse::work ? "work" : "memory")
                                    .text_or_null("interface", interface_of(operation))
                                    .raw("time", json_time_now())
                                    .raw("visible", json_array(gpus, gpu_json)));
  });
}

bool is_offload_hook(const Operation& operation) { return operation.channel == Channel::hook && operation.directive; }

[[gnu::noinline]] void ask_for_gpu(const Operation& operation, GpuUse use) {
  if (this_thread.is_in_own_work) return;
  // A directive has not yet made its device's context the current one.
  const int number = is_offload_hook(operation) ? device_of(operation).number() : driver::current_device();
  if (number < 0 || number >= most_recorded_gpus) return;
  const std::uint64_t known = recorded_gpus[static_cast<int>(use)] | recorded_gpus[static_cast<int>(GpuUse::work)];
  if ((known >> number & 1) == 0) make_room_for([&] { write_gpu_record(operation, use, number); });
}

std::optional<GpuUse> use_by_directive(const Operation& operation) {
  const Directive& directive = *operation.directive;
  if (directive.event == DataEvent::copied) return GpuUse::work;
  if (directive.event == DataEvent::allocated) return GpuUse::memory;
  // The question starts the device, so it is only for a directive that is about to do the same.
  if (!is_offload_hook(operation) || directive.device == initial_device) return std::nullopt;
  if (directive.construct == Construct::compute) return GpuUse::work;
  const bool maps = directive.construct == Construct::data || directive.construct == Construct::enter_data ||
                    operation.function->effect == Effect::maps;
  return maps && !operation.clauses().empty() ? std::optional(GpuUse::memory) : std::nullopt;
}

bool is_work_on_current_gpu(const Operation& operation) {
  // An offload routine may name any device.
  if (is_offload(operation.function->library)) return false;
  const Work work = operation.function->behaviour.work;
  if (work != Work::none) return work != Work::allocation;
  // Without the tracer, a wait is the only sign of a launch.
  const Verb verb = operation.step.verb;
  return verb >= Verb::finishes_stream && verb <= Verb::finishes_context && !is_tracing.load(std::memory_order_relaxed);
}

}  // namespace

void record_gpu_before(const Operation& operation) {
  std::optional<GpuUse> use;
  if (operation.directive) {
    use = use_by_directive(operation);
  } else if (is_work_on_current_gpu(operation)) {
    use = GpuUse::work;
  }
  if (use && is_time_to_ask(*use)) ask_for_gpu(operation, *use);
}

void record_gpu_after(const Operation& operation) {
  const Function& function = *operation.function;
  const bool is_on_device =
      function.kind == Kind::device || function.kind == Kind::pooled || function.kind == Kind::managed;
  // One that fails counts too, since the GPU may be full of other ranks.
  if (function.effect == Effect::allocates && is_on_device && is_time_to_ask(GpuUse::memory))
    ask_for_gpu(operation, GpuUse::memory);
}

}  // namespace cusleuth
