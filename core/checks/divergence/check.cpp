// --record and --against: tells the course which operations have results, and what else writes device memory.
#include "core/checks/divergence/check.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cfenv>
#include <mutex>

#include "core/base/other_stack.hpp"
#include "core/catalogue/work.hpp"
#include "core/checks/check.hpp"
#include "core/checks/divergence/course.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/report/cold_path.hpp"
#include "core/state/records/files.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/tracer.hpp"
#include "core/state/vendor/device_bytes.hpp"
#include "core/state/vendor/lookup.hpp"

namespace cusleuth {
namespace divergence {
namespace {

// Our sums must neither trap, nor raise the program's flags, nor follow its rounding.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&programs_); }

 private:
  std::fenv_t programs_{};
};

constinit thread_local bool is_followed_thread = false;
constinit thread_local bool has_open_operation = false;
constinit thread_local bool has_region_on_host = false;

bool is_in_parallel_region() {
  static auto* const ask = reinterpret_cast<int (*)()>(quiet_lookup(RTLD_DEFAULT, "omp_in_parallel"));
  return ask != nullptr && ask() != 0;
}

bool is_compute_construct(const Operation& operation) { return operation.function->effect == Effect::computes; }

bool is_library_work(const Operation& operation) {
  return !operation.is_inner && is_math(operation.function->library) &&
         operation.function->behaviour.work == Work::kernels;
}

bool is_captured(const std::optional<Word>& stream) {
  return timeline->is_capturing() && stream && !takes_work_now(*stream);
}

class DivergenceCheck final : public Check {
 public:
  const pid_t first_process = getpid();  // not a forked child

  void before(Operation& operation) override {
    if (operation.launch != nullptr) {
      with_state([&] { before_launch(operation); });
    } else if (is_compute_construct(operation) && operation.directive) {
      with_state([&] { before_construct(operation); });
    } else if (is_library_work(operation)) {
      with_state([&] { before_call(operation); });
    } else if (operation.directive && !operation.clauses().empty()) {
      with_state([&] { forget_unmapped(operation); });
    }
  }

  void after(Operation& operation) override {
    with_state([&] {
      const bool is_it =
          operation.launch != nullptr ? !is_math(outermost(operation).function->library) : is_library_work(operation);
      if (is_it && std::exchange(has_open_operation, false)) {
        course_.end();
        if (operation.launch != nullptr && operation.launch->graph != nullptr) course_.arrays().note_unknown_write();
      } else if (operation.has_succeeded() && operation.launch == nullptr) {
        note_other_work(operation);
      }
      course_.harvest();
    });
  }

  void waited(const Operation& wait) override {
    with_state([&] {
      if (is_followed_thread && course_.is_wanted() && wait.step.verb != Verb::frees) course_.note_wait();
      course_.harvest();
    });
  }

  void locate_declared_arrays(const Operation& construct) {
    const OffloadDevice device = device_of(construct);
    bool is_done = true;
    with_state([&] { is_done = device.is_host() || reaches_.has_located_declared(device.number()); });
    if (is_done) return;
    std::map<std::uintptr_t, std::uintptr_t> copies;
    for (const Region& variable : declared_variables()) {
      if (const std::uintptr_t copy = device.address_of(variable.start)) copies[variable.start] = copy;
    }
    with_state([&] { reaches_.note_declared(device.number(), std::move(copies)); });
  }

  void end_region_on_host() {
    with_state([&] {
      course_.end();
      course_.harvest();
    });
  }

  void finish() {
    with_state([&] {
      is_finished_ = true;
      if (planned_ && !is_tracing.load()) course_.note_unseen_kernels();
      if (owner_ != 0) return course_.finish();
      run_cold([&] {
        tell(fmt::format("note: --{}: this process had no compute construct, kernel or library call to follow{}",
                         options().against.empty() ? "record" : "against",
                         options().tracer == TracerChoice::off ? "; kernels need the tracer" : ""));
      });
    });
  }

 private:
  // A compute construct between its hook and its launch.
  struct Planned {
    Site* site;
    Reach reach;
  };

  // A forked child has its parent's state, and perhaps a lock that is held.
  void with_state(const auto& work) {
    if (const pid_t owner = owner_.load(std::memory_order_relaxed); owner != 0 && owner != getpid()) return;
    std::optional<Reported> finding;
    {
      const DefaultArithmetic arithmetic;
      const std::lock_guard guard(lock_);
      if (!is_finished_) work();
      finding = course_.take_finding();
    }
    if (finding) stop_if_asked(*finding);
  }

  // Only the first thread's operations have an order that the other run shares. Null for any other.
  Site* follow(const Operation& operation, bool is_task = false) {
    const bool has_fixed_order = !is_task && !is_in_parallel_region();
    if (owner_.exchange(getpid()) == 0) {
      is_followed_thread = has_fixed_order;
      course_.open_files(!has_fixed_order || gettid() == getpid());
    }
    if (!has_followed_thread_ && has_fixed_order && gettid() == getpid()) is_followed_thread = true;
    has_followed_thread_ |= is_followed_thread;
    if (!course_.is_wanted()) return nullptr;
    if (!is_followed_thread || !has_fixed_order) {
      course_.note_other_thread();
      return nullptr;
    }
    Site* site = sites_.of(operation);
    if (site == nullptr) course_.tell_once(fmt::format("places after the first {} are left out", records::most_places));
    return site;
  }

  void before_construct(const Operation& construct) {
    const bool is_on_host = construct.directive->device == initial_device;
    Site* site = follow(construct, !construct.stream);
    if (site == nullptr) return;
    if (planned_ && !is_tracing.load()) course_.note_unseen_kernels();
    planned_.reset();
    const OffloadDevice device = is_on_host ? OffloadDevice() : device_of(construct);
    Reach reach = reaches_.of_construct(construct, *site, device);
    if (!device.is_host()) {
      planned_ = {site, std::move(reach)};
      return;
    }
    course_.begin(*site, construct.stack_for_record(), *construct.function, reach, std::nullopt);
    has_region_on_host = true;
  }

  void before_launch(const Operation& operation) {
    const Launch& launch = *operation.launch;
    if (is_math(outermost(operation).function->library) || is_captured(operation.stream)) return;
    if (const OpenConstruct* construct = launch.scrutiny.construct;
        construct != nullptr && is_followed_thread && planned_) {
      Planned planned = *std::exchange(planned_, std::nullopt);
      reaches_.move_to_device(planned.reach, *construct);
      course_.begin(*planned.site, construct->stack, *construct->function, planned.reach, operation.stream);
      has_open_operation = true;
      return;
    }
    const bool is_users = launch.scrutiny.construct == nullptr &&
                          (launch.kernel == nullptr || !launch.kernel->from_vendor) &&
                          caller_of(launch.stack) != Caller::libgomp;
    if (Site* site = is_users ? follow(operation) : nullptr) {
      course_.begin(*site, launch.stack, *outermost(operation).function, reaches_.of_launch(operation, *site),
                    operation.stream);
      has_open_operation = true;
    } else if (course_.is_wanted()) {
      course_.arrays().note_unknown_write();
      for (const Pointer& pointer : reaches_.pointers_of(operation)) {
        if (const auto array = array_around(pointer.value)) course_.note_write(array->run(), operation.stream);
      }
    }
  }

  void before_call(const Operation& call) {
    const bool has_results =
        call.call != nullptr && call.stream && std::ranges::any_of(call.footprints(), &Access::writes);
    if (!has_results || is_captured(call.stream) || caller_of(call.stack_for_record()) == Caller::vendor) return;
    Site* site = follow(call);
    if (site == nullptr) return;
    if (!is_tracing.load()) course_.note_unseen_kernels();
    course_.begin(*site, call.stack_for_record(), *call.function, reaches_.of_call(call, *site), call.stream);
    has_open_operation = true;
  }

  // On the host nothing else shows that an array at an old address is a new one.
  void forget_unmapped(const Operation& directive) {
    for (const Access& clause : directive.clauses()) {
      if (clause.use == Use::maps && clause.bytes != 0 && !present_table.find(clause.address, clause.bytes))
        course_.arrays().forget(clause.run());
    }
  }

  void note_other_work(const Operation& operation) {
    const Step& step = operation.step;
    if (step.verb == Verb::instantiates && step.object != 0) reaches_.note_instance(step.made(), step.other);
    if (step.verb == Verb::updates_graph) reaches_.note_instance(step.object, step.other);
    if (step.verb == Verb::destroys_graph) reaches_.forget_instance(step.object);
    if (operation.is_inner || is_compute_construct(operation) || !course_.is_wanted()) return;
    const Behaviour& behaviour = operation.function->behaviour;
    const bool may_write =
        behaviour.work == Work::copy || behaviour.work == Work::fill || behaviour.work == Work::kernels;
    if ((may_write && operation.call == nullptr) || behaviour.work == Work::kernels || behaviour.lets_others_write)
      course_.arrays().note_unknown_write();
    std::optional<std::optional<Word>> known_stream;
    const auto note_write = [&](const Run& run) {
      if (!known_stream)
        known_stream = operation.stream ? std::optional(drivers_stream(*operation.stream)) : std::nullopt;
      if (is_captured(*known_stream)) return;
      const bool is_open = operation.mpi != nullptr && operation.function->mpi->mode != mpi::Mode::blocking;
      is_open ? course_.note_open_write(run) : course_.note_write(run, *known_stream);
    };
    if (operation.released) course_.note_release(operation.released->run());
    for (const MappingChange& change : operation.changes) {
      if (change.mapping.twin == 0 || change.mapping.kind != Kind::mapping) continue;
      const Run copy = device_side(change.mapping, change.mapping.run());
      course_.arrays().forget(copy);
      if (change.what == MappingChange::What::made && change.clause.copies_in) note_write(copy);
    }
    for (const Access& access : operation.accesses) {
      if (access.is_clause()) {
        const bool uploads = access.copies_in && (access.is_always || operation.function->effect == Effect::updates);
        const auto mapping = uploads ? gpu_mapping_of(access.run()) : std::nullopt;
        if (mapping && mapping->twin != 0) note_write(device_side(*mapping, access.run()));
        if (mapping && mapping->twin == 0) course_.arrays().note_unknown_write();
      } else if (access.writes() && (access.operand != nullptr || operation.mpi != nullptr) &&
                 array_around(access.start())) {
        note_write(access.bytes != 0 ? access.run() : array_around(access.start())->run());
      }
    }
  }

  Lock lock_;
  std::atomic<pid_t> owner_{0};  // from the first operation on
  bool is_finished_ = false;
  bool has_followed_thread_ = false;
  Sites sites_;
  Reaches reaches_{sites_};
  Course course_{sites_};
  std::optional<Planned> planned_;
};

constinit DivergenceCheck* divergence_check = nullptr;

}  // namespace

void locate_declared_arrays(const Operation& construct) {
  if (!construct.is_faulty && construct.directive->device != initial_device)
    divergence_check->locate_declared_arrays(construct);
}

bool awaits_region_on_host() { return std::exchange(has_region_on_host, false); }

void end_region_on_host() {
  const RecursionGuard recursion_guard;
  make_room_for([] { divergence_check->end_region_on_host(); });
}

void finish() {
  if (divergence_check != nullptr) make_room_for([] { divergence_check->finish(); });
}

void finish_without_calls() {
  if (divergence_check == nullptr || options().against.empty() || divergence_check->first_process != getpid()) return;
  bool is_recorded_program = false;
  run_cold([&] {
    is_recorded_program =
        records::open_record(records::path_for(options().against))->heading().program == own_heading().program;
  });
  if (is_recorded_program) finish();
}

}  // namespace divergence

Check* new_divergence_check() { return divergence::divergence_check = new divergence::DivergenceCheck; }

}  // namespace cusleuth
