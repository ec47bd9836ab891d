// Where it is in doubt what an operation writes, this assumes more, which can only hide a fault.
#include "core/dispatch/record_copies.hpp"

#include <bit>
#include <mutex>

#include "core/catalogue/operands.hpp"
#include "core/checks/wording/subjects.hpp"
#include "core/dispatch/unseen_writes.hpp"
#include "core/state/copies/copies.hpp"
#include "core/state/host/heap.hpp"
#include "core/state/memory.hpp"
#include "core/state/open_construct.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/timeline.hpp"
#include "core/state/twins/graphs.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/twins/run.hpp"

namespace cusleuth {
namespace {

Author author_of(const Operation& operation) {
  const Kernel* kernel = operation.launch != nullptr ? operation.launch->kernel : nullptr;
  return {operation.function, operation.stack_for_record(), kernel, operation.stream.value_or(legacy_stream),
          copies->next_turn()};
}

bool is_users_own(const Operation& operation) {
  const Caller caller = caller_of(operation.stack_for_record());
  return caller == Caller::user || is_offload(operation.function->library);
}

// Downloads in queues that their threads have not waited for.
class QueuedDownloads {
 public:
  void add(Word queue, const Run& host) {
    constexpr std::size_t most = 256;
    const Download download{key_of(per_thread_stream), queue, host};
    const std::lock_guard guard(lock_);
    if (std::ranges::count(downloads_, download) == 0 && downloads_.size() < most) downloads_.push_back(download);
  }

  // The legacy stream stands for every queue, unless `is_only_that`.
  void finish(Word queue, bool is_only_that = false) {
    std::vector<Run> arrived;
    const std::lock_guard guard(lock_);
    std::erase_if(downloads_, [&](const Download& each) {
      const bool is_over = each.thread == key_of(per_thread_stream) &&
                           (each.queue == queue || (queue == legacy_stream && !is_only_that));
      if (is_over) arrived.push_back(each.host);
      return is_over;
    });
    for (const Run& host : arrived) {
      if (std::ranges::none_of(downloads_, [&](const Download& other) { return other.host.meets(host); }))
        copies->arrive(host);
    }
  }

 private:
  struct Download {
    Word thread;  // each may have a device of its own, with queues of the same numbers
    Word queue;
    Run host;

    bool operator==(const Download&) const = default;
  };

  Lock lock_;
  std::vector<Download> downloads_;
};

constinit QueuedDownloads* queued_downloads = nullptr;

// An event comes before its copy, and a compute construct before all that it does.
void record_download(const Operation& operation, const Run& host, const Author& by) {
  copies->download(host, by);
  if (!operation.stream || operation.function->effect == Effect::computes) return;
  const bool is_over = operation.stream == legacy_stream && operation.channel != Channel::profiling_event;
  is_over ? copies->arrive(host) : queued_downloads->add(*operation.stream, host);
}

void record_change(const Operation& operation, const MappingChange& change, const Author& by) {
  using What = MappingChange::What;
  const auto& [what, clause, mapping] = change;
  if (mapping.kind != Kind::mapping) return;
  const bool is_event = operation.channel == Channel::profiling_event;
  if (what == What::made) {
    copies->map(mapping, !is_event && maps_fresh_memory(operation, clause), by, clause.copies_out);
    if (clause.copies_in && !is_event) copies->note_upload_at_start(mapping.start);
  } else if (what == What::copied) {
    clause.copies_in ? copies->upload(clause.run(), by) : record_download(operation, clause.run(), by);
  } else {
    // A routine of another runtime ends its mapping in an event.
    const bool is_in_copyout = is_event && operation.is_inner && this_thread.operation->function->behaviour.downloads;
    if (clause.copies_out && !is_event) copies->download(clause.run(), by);
    if (is_in_copyout || what == What::forgotten) copies->download(mapping.run(), by);
    copies->unmap(mapping.start, by);
  }
}

// An event may give the device's address later than the mapping. Only the runtime's own block is sure to be fresh.
void record_place(const Access& data) {
  const auto mapping = data.device_address == 0 ? std::nullopt : present_table.find_by_copy(data.device_address);
  const auto mirror = mapping ? copies->mirror_at(mapping->start) : std::nullopt;
  if (!mirror || mirror->mapping.twin != 0) return;
  copies->locate(mapping->start, mapping->twin);
  if (ledger.find(Table::views, mapping->twin)) copies->allocate(device_side(*mapping, mapping->run()));
}

void record_data_event(const Operation& event) {
  const DataEvent kind = event.directive->event;
  if (kind == DataEvent::transfers_ended && event.stream == legacy_stream)
    queued_downloads->finish(legacy_stream, true);
  if (kind == DataEvent::queue_ended) queued_downloads->finish(event.stream.value_or(legacy_stream));
  if (event.accesses.size() == 0 && event.changes.empty()) return;
  const Author by = author_of(event);
  for (MappingChange change : event.changes) {
    if (change.what == MappingChange::What::made) change.mapping.twin = 0;
    if (change.what == MappingChange::What::copied) record_place(change.clause);
    record_change(event, change, by);
  }
  for (const Access& data : event.accesses) {
    if (kind == DataEvent::created || kind == DataEvent::allocated) record_place(data);
    if (kind != DataEvent::copied || !data.copies_in || data.device_address == 0) continue;
    const Run device{data.device_address, data.device_address + data.bytes};
    copies->mend(device);
    const auto holder = data.attaches || data.host_is_pointer ? copies->mirror_behind(device.start) : std::nullopt;
    if (holder) copies->attach(host_side(holder->mapping, device).start);
  }
}

// A kernel whose accesses are not known may have written any array that its construct names.
void record_guesses(std::span<const Access> clauses, const Author& by) {
  for (const Access& clause : clauses) {
    const auto mirror = clause.is_clause() ? copies->mirror_at(clause.address) : std::nullopt;
    if (mirror) copies->may_write_on_device(clause.bytes != 0 ? clause.run() : mirror->mapping.run(), by);
  }
}

// Another runtime's routine tells of no change, but its mapping is in the present table by now.
void record_routines_mapping(const Operation& operation, const Access& clause, const Author& by) {
  const auto mapping = present_table.find(clause.address);
  if (!mapping || mapping->kind != Kind::mapping || copies->mirror_at(clause.address)) return;
  copies->map(*mapping, maps_fresh_memory(operation, clause), by);
  if (clause.copies_in) copies->note_upload_at_start(mapping->start);
}

// A compute construct has yet to make its waits.
void record_queues_waits(const Operation& operation) {
  if (operation.function->effect == Effect::computes) return;
  for (const Step& wait : operation.waits) {
    if (wait.verb == Verb::finishes_stream) queued_downloads->finish(wait.stream);
  }
  if (operation.step.verb == Verb::finishes_stream) queued_downloads->finish(operation.step.stream);
}

void record_directive(const Operation& operation) {
  const Effect effect = operation.function->effect;
  if (effect == Effect::shuts_down) copies->write_anywhere();
  const Author by = author_of(operation);
  for (const MappingChange& change : operation.changes) record_change(operation, change, by);
  for (const Access& clause : operation.clauses()) {
    if (clause.host_is_pointer || clause.attaches) copies->attach(clause.address);
    if (clause.use == Use::maps && !is_libgomps(*operation.function)) record_routines_mapping(operation, clause, by);
    if (effect != Effect::updates && !clause.is_always) continue;
    if (clause.copies_in) copies->upload(clause.run(), by);
    if (clause.copies_out && effect != Effect::opens_data) record_download(operation, clause.run(), by);
  }
  if (effect != Effect::computes || twins::has_modules()) return;
  copies->write_anywhere();
  record_guesses({operation.accesses.begin(), operation.accesses.end()}, by);
}

// Whether the accesses of the user's call tell all that the calls inside it write.
bool is_described(const Operation& operation) {
  const Behaviour& behaviour = operation.function->behaviour;
  if (operation.call == nullptr || operation.is_faulty) return false;
  if (is_offload(operation.function->library)) return true;
  return behaviour.work != Work::none && behaviour.work != Work::launch &&
         (behaviour.work != Work::kernels || behaviour.blocking != Blocking::for_everything);
}

// Its flaws end column by column, so that a matrix's padding stays unwritten.
void record_strided_write(const Footprint& footprint, const Author& by) {
  constexpr int most_runs = 1 << 14;
  copies->note_device_write(footprint.hull(), {by, Cover::ends});
  for (const Flaw::Cause cause : {Flaw::Cause::unwritten, Flaw::Cause::outdated}) {
    std::uintptr_t from = 0;
    for (int count = 0; const auto flawed = copies->first_flaw(cause, footprint, from); count++) {
      from = count < most_runs ? flawed->run.end : footprint.hull().end;
      copies->mend({flawed->run.start, from});
    }
  }
}

// A plain copy between the two sides of one mapping is a transfer, whoever makes it.
bool record_as_transfer(const Operation& operation, const Access& from, const Access& to, const Author& by) {
  const bool is_upload = to.placement == Placement::device;
  const Run host = (is_upload ? from : to).footprint.hull();
  const Run device = (is_upload ? to : from).footprint.hull();
  const auto mirror = copies->mirror_behind(device.start);
  if (!mirror || host_side(mirror->mapping, device) != host) return false;
  is_upload ? copies->upload(host, by) : copies->download(host, by);
  if (!is_upload && operation.step.is_wait()) copies->arrive(host);
  return true;
}

// False if that is not all that it does.
bool record_plain_copy(const Operation& operation, const Author& by) {
  if (operation.function->behaviour.work != Work::copy || std::ranges::distance(operation.footprints()) != 2)
    return false;
  const Access* to = &*operation.footprints().begin();
  const Access* from = &*std::next(operation.footprints().begin());
  if (!to->writes()) std::swap(to, from);
  if (!to->footprint.is_one_run() || !from->footprint.is_one_run() || !to->writes() || from->writes()) return false;
  if (to->placement != Placement::device || from->placement != Placement::device)
    return record_as_transfer(operation, *from, *to, by);
  copies->copy_on_device(from->footprint.hull(), to->footprint.start, by);
  return true;
}

void record_operand(const Operation& operation, const Access& access, const Author& by) {
  const Operand* operand = access.operand;
  if (operand != nullptr && operand->direction != Direction::reads) {
    // What a batch's entries or an unknown descriptor point to.
    const bool is_held = operation.function->parameters[operand->parameter].is_held();
    if (operand->entry_bytes != nullptr || (is_held && access.address == 0)) return copies->write_anywhere();
  }
  if (access.direction == Direction::reads || access.is_clause()) return;
  if (operation.mpi != nullptr) copies->note_host_filling(access.run());
  const bool is_exact = access.has_footprint() && !access.footprint.is_sampled && operation.mpi == nullptr &&
                        (operand == nullptr || operand->query == nullptr);
  if (is_exact && access.placement != Placement::device) return;
  if (is_exact && !access.footprint.is_one_run()) return record_strided_write(access.footprint, by);
  if (is_exact) return copies->write_on_device(access.footprint.hull(), {by});
  const auto region = Memory::find_recorded(access.start());
  if (!region || Memory::placement_of(region->kind) != Placement::device) return;
  const bool has_end = operation.mpi != nullptr && access.bytes != 0;
  copies->write_on_device({access.start(), has_end ? access.run().end : region->end()}, {by, Cover::guess});
}

void record_new_block(const Operation& operation) {
  const Function& function = *operation.function;
  const auto block = ledger.find(Table::blocks, address_made(*operation.call, operation.result));
  if (!block) return;
  const bool is_device = function.kind == Kind::device || function.kind == Kind::pooled ||
                         (function.kind == Kind::acc_block && is_libgomps(function));
  const bool is_fresh = is_device && block->origin == &function && !timeline->is_capturing() && is_users_own(operation);
  is_fresh ? copies->allocate(block->run(), function.kind != Kind::acc_block) : copies->mend(block->run());
}

void record_call_on_copies(const Operation& operation) {
  if (operation.released) copies->mend(operation.released->run());
  if (operation.function->effect == Effect::allocates) return record_new_block(operation);
  if (operation.function->behaviour.work == Work::none && operation.mpi == nullptr) return;
  // A runtime's own copy is told of by its directive or its event.
  if (operation.channel == Channel::driver_callback && operation.function->behaviour.work == Work::copy &&
      caller_of(operation.stack_for_record()) != Caller::user) {
    for (const Access& access : operation.accesses) {
      if (access.writes()) copies->mend(access.run());
    }
    return;
  }
  for (const Access& access : operation.accesses) {
    const bool is_source = operation.function->behaviour.work == Work::copy && access.direction == Direction::reads;
    if (is_source && access.placement != Placement::device) expose_uploaded_pointers(access.run());
  }
  const Author by = author_of(operation);
  if (record_plain_copy(operation, by)) return;
  for (const Access& access : operation.accesses) record_operand(operation, access, by);
}

void record_launch_on_copies(const Operation& operation) {
  const Launch& launch = *operation.launch;
  const Scrutiny& scrutiny = launch.scrutiny;
  if (!operation.has_succeeded()) copies->close_launch(scrutiny.turn);
  if (scrutiny.construct != nullptr) {
    for (const OwnArray& array : scrutiny.construct->own_arrays) copies->mend(array.view.run());
  }
  if (operation.is_inner && is_described(*this_thread.operation)) return;
  // A library or a directive's runtime has ways of its own to hand addresses over.
  const bool is_vendors = launch.kernel != nullptr && launch.kernel->from_vendor;
  const bool are_arguments_all = !is_vendors && scrutiny.construct == nullptr && expose_arguments(launch);
  if (!are_arguments_all && copies->has_hidden_flaws()) copies->expose(every_address);
  if (launch.is_checked || launch.is_captured) return;
  copies->write_where_exposed();
  if (is_vendors) return;
  Author by = author_of(operation);
  for (const ArgumentWord& word : launch.words()) {
    if (const auto mirror = copies->mirror_behind(word.value)) copies->may_write_on_device(mirror->mapping.run(), by);
  }
  if (scrutiny.construct == nullptr) return;
  by.function = scrutiny.construct->function;
  by.stack = scrutiny.construct->stack;
  record_guesses(scrutiny.construct->clauses, by);
}

Author author_of(const TwinRun& run) {
  return {run.construct != nullptr ? run.construct : run.function, run.users_stack, run.kernel, run.stream,
          run.scrutiny.turn};
}

// A snapshot for each launch would cost more than the kernel. What is copied out leaves nothing stale.
bool is_followed(const TwinRun& run, const OwnArray& array, const Operation& launch) {
  constexpr std::uint64_t first_launches = 4;
  const auto writes_it = [&](const Access& access) { return access.writes() && array.view.contains(access.start()); };
  return !array.copies_out && (run.number_in_history <= first_launches || std::has_single_bit(run.number_in_history)) &&
         std::ranges::any_of(launch.accesses, writes_it);
}

}  // namespace

void start_copies(bool follows_host) {
  copies = new Copies(follows_host);
  queued_downloads = new QueuedDownloads;
}

void locate_declared(const Operation& directive) {
  const Effect effect = directive.function->effect;
  if ((effect != Effect::computes && effect != Effect::updates) || !copies->has_unlocated()) return;
  if (directive.is_faulty || directive.directive->device == initial_device) return;
  const OffloadDevice device = device_of(directive);
  if (device.is_host()) return;
  for (const Mirror& mirror : copies->take_unlocated())
    copies->locate(mirror.mapping.start, device.address_of(mirror.mapping.start));
}

void prepare_launch(Operation& operation) {
  Scrutiny& scrutiny = operation.launch->scrutiny;
  scrutiny.begun = copies->next_turn();
  if (scrutiny.construct == nullptr) return;
  for (const OwnArray& array : scrutiny.construct->own_arrays)
    array.is_fresh ? copies->allocate(array.view.run()) : copies->mend(array.view.run());
}

void open_launch(Operation& operation) {
  Scrutiny& scrutiny = operation.launch->scrutiny;
  // What a graph's copies, memsets and unchecked kernels write is not known.
  const Launch& launch = *operation.launch;
  if (launch.graph != nullptr && (!launch.is_checked || !twins::has_only_kernels(operation.step.object)))
    copies->write_anywhere();
  if (scrutiny.twins != 0) copies->open_launch(scrutiny.turn = copies->next_turn(), scrutiny.clears_marks);
}

void record_copies(const Operation& operation) {
  if (operation.channel == Channel::profiling_event) return record_data_event(operation);
  if (operation.launch != nullptr) return record_launch_on_copies(operation);
  const Behaviour& behaviour = operation.function->behaviour;
  const Step& step = operation.step;
  if (!operation.has_succeeded() || operation.repeats_outer) return;
  if (is_offload(operation.function->library)) record_queues_waits(operation);
  if (step.verb == Verb::allocates && step.other != 0) copies->mend({step.made(), step.made() + step.other});
  const bool may_write =
      behaviour.work == Work::copy || behaviour.work == Work::fill || behaviour.work == Work::kernels;
  const bool is_unknown = may_write && !is_described(operation.is_inner ? *this_thread.operation : operation);
  if (is_unknown || behaviour.lets_others_write) copies->write_anywhere();
  if (operation.is_inner || operation.call == nullptr) return;
  if (!operation.directive) return record_call_on_copies(operation);
  // A faulty directive may still have ended mappings.
  if (operation.is_faulty) copies->write_anywhere();
  record_directive(operation);
}

void record_writes(const Operation& launch) {
  const TwinRun& run = *launch.run;
  const Author by = author_of(run);
  if (!run.has_ranges && !run.binding->twin->twin.roots.empty()) copies->write_anywhere();
  for (const OwnArray& array : run.own_arrays) {
    if (!is_followed(run, array, launch) || copies->mirror_at(array.view.twin)) continue;
    Region mapping = array.view;
    std::swap(mapping.start, mapping.twin);
    copies->map(mapping, false, {mapping.origin, mapping.stack, nullptr, run.stream, run.scrutiny.begun});
    watch_heap_block(mapping.start);
    if (array.copies_in) copies->note_upload_at_start(mapping.start);
  }
  for (const Access& access : launch.accesses) {
    const Cover cover = access.likelihood == Likelihood::certain ? Cover::ends : Cover::guess;
    if (access.writes()) copies->write_on_device(access.run(), {by, cover, run.scrutiny.clears_marks});
  }
}

bool record_own_arrays_end(const Operation& launch) {
  bool has_any = false;
  for (const OwnArray& array : launch.run->own_arrays) {
    const auto mirror = copies->mirror_at(array.view.twin);
    if (!mirror || mirror->made != launch.run->scrutiny.begun) continue;
    copies->unmap(array.view.twin, mirror->transfer);
    has_any = true;
  }
  return has_any;
}

}  // namespace cusleuth
