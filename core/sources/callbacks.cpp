// The listener. It makes an operation of each runtime or driver call that the tracer tells of.
#include <pthread.h>

#include <array>
#include <memory>

#include "core/base/options/current.hpp"
#include "core/catalogue/catalogue.hpp"
#include "core/checks/arguments/inspect.hpp"
#include "core/checks/kernels/check.hpp"
#include "core/dispatch/completion.hpp"
#include "core/dispatch/dispatch.hpp"
#include "core/dispatch/session.hpp"
#include "core/report/cold_path.hpp"
#include "core/sources/calls.hpp"
#include "core/sources/device_code.hpp"
#include "core/sources/launches.hpp"
#include "core/sources/listener.hpp"
#include "core/state/kernels.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/vendor/own_kernel.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth {
namespace {

// One call, between its two callbacks.
struct OpenCall {
  std::optional<Operation> operation;
  Call call;
  Launch launch;
  CodeChange code;
};

// A runtime's call holds the driver's, which may hold another. Deeper ones go unheard.
constexpr int most_open_calls = 4;
using OpenCalls = std::array<OpenCall, most_open_calls>;

// They lie on the heap, since thread-local storage is taken from each thread's stack.
constinit thread_local OpenCalls* open_calls = nullptr;
constinit thread_local bool is_in_callback = false;

void make_open_calls() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* /*calls*/) { delete std::exchange(open_calls, nullptr); });
    return made;
  }();
  pthread_setspecific(key, open_calls = new OpenCalls);
}

struct Known {
  CalledBack called;
  bool is_always_heard;  // even inside another call, and without a check that follows the order
  bool is_only_named;    // unless it fails, it only lends its name to the calls inside it, as a runtime's launch does
};

bool is_only_named(const Function& function) {
  const Behaviour& behaviour = function.behaviour;
  return function.library == Library::runtime && !function.is_catalogued() && behaviour.step.verb == Verb::none &&
         behaviour.work != Work::copy && behaviour.makes == Kind::none;
}

[[gnu::noinline]] const Known* learn(const Callback& callback) {
  const Known* known = nullptr;
  guarded([&] {
    const CalledBack called = function_called_back(callback.library, callback.name);
    const Behaviour& behaviour = called.function->behaviour;
    const Step step{behaviour.step.verb};
    const bool is_about_work = step.bears_on_proof() || step.concerns_graphs() || behaviour.launch != LaunchForm::none;
    const bool is_always_heard = behaviour.makes != Kind::none || behaviour.code != CodeUse::none ||
                                 behaviour.sets_core_dumps || step.verb == Verb::finishes_context ||
                                 (callback.library == Library::driver && is_about_work);
    known = new Known{called, is_always_heard, is_only_named(*called.function) && !wants_detail.load()};
  });
  return known;
}

// Null for want of memory.
const Known* identify(const Callback& callback) {
  constexpr std::size_t most_callbacks = 4096;
  static constinit std::array<std::atomic<const Known*>, 2 * most_callbacks> by_number{};
  auto& slot = by_number[callback.id % most_callbacks * 2 + (callback.library == Library::driver ? 1 : 0)];
  const Known* known = slot.load(std::memory_order_acquire);
  if (known == nullptr) slot.store(known = learn(callback), std::memory_order_release);
  return known;
}

bool is_worth_hearing_inside(const Known& known) {
  if (known.is_always_heard) return true;
  return known.called.function->behaviour.step.verb != Verb::none &&
         (wants_detail.load(std::memory_order_relaxed) ||
          attached_tracer.load(std::memory_order_relaxed)->heap != nullptr);
}

// The runtime's calls are made of the driver's, and must not count twice.
bool covers_inner_calls(const Function& outer) {
  return (outer.library == Library::runtime || outer.library == Library::driver) &&
         (outer.behaviour.step.verb != Verb::none || outer.effect == Effect::allocates);
}

void begin(const Callback& callback, const Known& known, int depth, bool is_inner) {
  // Such a call is cusleuth's own.
  if ((is_inner && this_thread.operation == nullptr) || depth >= most_open_calls) return;
  if (open_calls == nullptr && !guarded(make_open_calls)) return;
  OpenCall* open = &(*open_calls)[depth];
  this_thread.heard_callbacks |= 1U << depth;
  const CalledBack& called = known.called;
  const Function& function = *called.function;
  Operation& operation = open->operation.emplace(
      function, callback.library == Library::driver ? Channel::driver_callback : Channel::runtime_callback);
  operation.context = callback.context;
  operation.is_inner = is_inner;
  operation.repeats_outer = is_inner && covers_inner_calls(*this_thread.operation->function);
  if (known.is_only_named) return begin_quietly(operation);
  if (!is_inner && function.is_catalogued() && (callback.arguments != nullptr || function.arguments.empty())) {
    Call& call = open->call;
    call.function = &function;
    call.caller = call.real = nullptr;
    call.per_thread_stream = called.per_thread_stream;
    unpack(call, callback.arguments);
    begin_call(operation, call);
    return;
  }
  begin_operation(operation, [&] {
    operation.step = function.behaviour.step.read(callback.arguments, called.per_thread_stream);
    if (function.behaviour.launch == LaunchForm::none) return translate_code(operation, open->code, callback);
    translate_launch(operation, open->launch, callback, called.per_thread_stream);
    this_thread.launch_stack = operation.stack_for_record();
    if (this_thread.waiter != nullptr) this_thread.waiter->launch.store(operation.launch, std::memory_order_release);
  });
  if (operation.launch != nullptr && operation.launch->substitute.function != 0) substitute_launch(operation, callback);
  if (operation.code != nullptr && operation.code->substitute != 0) substitute_graph(*operation.code, callback);
}

// CUDA has started by now, and the driver counts a tool as present even after it has left.
void note_core_dump_setting(const Callback& callback) {
  struct Arguments {
    std::uint32_t setting;
    const bool* value;
  };
  constexpr std::uint32_t on_exception = 1;  // headers before 12.1 lack these
  constexpr std::uint32_t on_trigger = 4;
  static constinit std::atomic<bool> has_told{false};
  const auto [setting, value] = *static_cast<const Arguments*>(callback.arguments);
  if ((setting != on_exception && setting != on_trigger) || value == nullptr || !*value || has_told.exchange(true))
    return;
  run_cold([] {
    tell(
        "note: the program asks for GPU core dumps, which the driver does not write beside the tracer. To get one, run "
        "with --tracer=off");
  });
}

void end(const Callback& callback, const Known& known, int status, int depth) {
  if ((this_thread.heard_callbacks >> depth & 1) == 0) return;
  this_thread.heard_callbacks &= ~(1U << depth);
  std::optional<Operation>& operation = (*open_calls)[depth].operation;
  if (!operation) return;
  if (known.is_only_named && status == 0) return end_quietly(*operation);
  const Behaviour& behaviour = operation->function->behaviour;
  if (status == 0 && callback.arguments != nullptr) {
    if (behaviour.makes != Kind::none)
      operation->made = **static_cast<const std::uintptr_t* const*>(callback.arguments);
    if (operation->code != nullptr) translate_made_code(*operation, callback);
    if (behaviour.sets_core_dumps) note_core_dump_setting(callback);
  }
  if (behaviour.launch != LaunchForm::none) this_thread.launch_stack = StackId::none;
  if (operation->call != nullptr) return end_call(*operation, status);
  end_operation(*operation, [&] { operation->result = operation->status = status; });
}

void open(const Callback& callback) {
  note_call(callback.library == Library::driver ? Channel::driver_callback : Channel::runtime_callback);
  const unsigned epoch = tracer_epoch.load(std::memory_order_relaxed);
  if (this_thread.epoch != epoch) this_thread.forget_callbacks(epoch);
  ++this_thread.callbacks;
}

void enter_call(const Callback& callback) {
  const Known* known = is_tracing.load(std::memory_order_acquire) ? identify(callback) : nullptr;
  if (known == nullptr || known->called.function->behaviour.is_lookup) return;
  open(callback);
  if (Waiter* waiter = this_thread.waiter; waiter != nullptr && callback.library == Library::driver) {
    waiter->drivers_call_began = coarse_now();
    waiter->drivers_call.store(known->called.function, std::memory_order_release);
  }
  const bool is_inner = this_thread.depth() > 1;
  if (!is_inner || is_worth_hearing_inside(*known)) begin(callback, *known, this_thread.callbacks - 1, is_inner);
}

void leave_call(const Callback& callback, int status) {
  const Known* known = attached_tracer.load(std::memory_order_acquire) != nullptr ? identify(callback) : nullptr;
  if (known == nullptr) return;
  const Behaviour& behaviour = known->called.function->behaviour;
  if (behaviour.reply == Reply::nothing) status = 0;
  if (behaviour.is_lookup && status == 0) return;
  if (behaviour.is_lookup) open(callback);
  // The call in which the tracer started has had no first callback.
  const int depth = this_thread.open_callbacks() - 1;
  if (depth < 0) return;
  // Any call may be the one that meets a kernel's fault.
  const bool is_heard = (this_thread.heard_callbacks >> depth & 1) != 0;
  if (status != 0 && !is_heard) begin(callback, *known, depth, this_thread.depth() > 1);
  end(callback, *known, status, depth);
  this_thread.callbacks = depth;
  if (this_thread.waiter != nullptr) this_thread.waiter->drivers_call.store(nullptr, std::memory_order_relaxed);
}

template <typename Job>
void if_attached(Job job) {
  const RecursionGuard recursion_guard;
  if (attached_tracer.load() != nullptr) guarded(job);
}

// The driver calls that a check makes in a callback raise callbacks too, which are dropped.
template <typename Job>
[[gnu::always_inline]] inline void unless_nested(Job job) {
  if (is_in_callback) return;
  const SignalSafeSection section;
  is_in_callback = true;
  job();
  is_in_callback = false;
}

class CallbackListener final : public Listener {
  TracerChoice tracer_wanted() noexcept override { return options().tracer; }

  void attach(const Tracer& tracer) noexcept override {
    guarded([&] {
      kernels = std::make_unique<Kernels>().release();
      attached_tracer.store(std::make_unique<Tracer>(tracer).release());
      is_tracing.store(true);
    });
  }

  void enter(const Callback& callback) noexcept override {
    unless_nested([&] { enter_call(callback); });
  }

  void leave(const Callback& callback, int status) noexcept override {
    unless_nested([&] { leave_call(callback, status); });
  }

  std::shared_ptr<const Cubin> module_loaded(Word module, std::span<const std::byte> image) noexcept override {
    std::shared_ptr<const Cubin> code;
    if_attached([&] { kernels->add_module(module, code = std::make_shared<const Cubin>(image)); });
    return code;
  }

  void module_unloading(Word module) noexcept override {
    if_attached([&] {
      report_heap_failures();
      kernels->remove_module(module);
    });
  }

  void context_ending(Word context) noexcept override {
    if_attached([&] {
      report_heap_failures();
      if (options().deep.kernels) complete_context(context);
      OwnKernel::end_context(context);
      timeline->end_context(context);
      kernels->forget_functions();
      forget_context(context);
    });
  }

  StackId launch_stack() noexcept override {
    return this_thread.launch_stack != StackId::none ? this_thread.launch_stack
                                                     : capture_stack(nullptr, Purpose::record);
  }

  void make_way_for_profiler() noexcept override {
    const Tracer* tracer = attached_tracer.load();
    if (tracer == nullptr || tracer->give_way == nullptr || !is_tracing.exchange(false)) return;
    stop_trusting_traced_handles();
    tracer->give_way();
    ++tracer_epoch;
  }

  void tell(std::string_view note) noexcept override {
    run_cold([&] { cusleuth::tell(note); });
  }

  void out_of_memory() noexcept override { stop_for_want_of_memory(); }
};

constinit CallbackListener listener;

}  // namespace

Listener& callback_listener() { return listener; }

}  // namespace cusleuth
