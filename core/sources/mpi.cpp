#include "core/sources/mpi.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include <utility>
#include "core/base/options/current.hpp"
#include "core/dispatch/dispatch.hpp"
#include "core/dispatch/session.hpp"
#include "core/operation/exact.hpp"
#include "core/state/ledger.hpp"
#include "core/state/vendor/mpi_implementation.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth::mpi {
namespace {

// Lists what this process reads, and then what it writes. What MPI will reject or ignore is left out.
class Lister {
 public:
  explicit Lister(Operation& operation)
      : call_(*operation.call),
        routine_(*operation.function->mpi),
        route_(*operation.mpi),
        implementation_(*route_.implementation),
        accesses_(operation.accesses) {}

  void run() {
    if (routine_.is_collective() && !find_own_role()) return;
    const Buffer& sent = routine_.sent;
    const Buffer& received = routine_.received;
    const bool sends = counts_here(sent);
    const bool receives = counts_here(received);
    const bool sends_in_place = sends && is_in_place(sent);
    const bool receives_in_place = receives && is_in_place(received);
    in_place_ = sends_in_place || receives_in_place;
    // A process that is alone has nothing to move then, and any MPI can do that.
    const bool is_alone = routine_.is_collective() && !group_.is_inter && group_.members == 1;
    if (is_alone && (in_place_ || sent.address == received.address || received.who == Who::all_but_first)) return;
    if (sends && !sends_in_place) list(sent, sent.address, false);
    if (sends_in_place && received.in_place == InPlace::holds_input) list(sent, received.address, false);
    if (receives && !receives_in_place) list(received, received.address, true);
  }

 private:
  [[nodiscard]] int integer(int parameter) const { return static_cast<int>(call_.values[parameter]); }

  [[nodiscard]] std::span<const int> integers(int parameter, int length) const {
    const Word address = call_.words[parameter];
    if (length <= 0 || !is_readable(address) || !is_readable(address + length * sizeof(int) - 1)) return {};
    return {reinterpret_cast<const int*>(address), static_cast<std::size_t>(length)};
  }

  [[nodiscard]] bool is_in_place(const Buffer& buffer) const {
    const Word address = call_.words[buffer.address];
    if (!route_.is_fortran) return address == implementation_.in_place();
    return address != 0 && std::ranges::count(route_.sentinels.in_place, address) != 0;
  }

  bool find_own_role() {
    const std::optional<Group> group = implementation_.group_of(call_.values[routine_.comm], route_.is_fortran);
    if (!group) return false;
    group_ = *group;
    if (routine_.root == no_parameter) return true;
    const int root = integer(routine_.root);
    is_root_ = root == (group_.is_inter ? implementation_.root_here() : group_.rank);
    is_leaf_ = root >= 0 && root < group_.peers;
    return true;
  }

  [[nodiscard]] bool counts_here(const Buffer& buffer) const {
    if (buffer.address == no_parameter) return false;
    switch (buffer.who) {
      case Who::root:
        return is_root_;
      case Who::leaves:
        return is_leaf_;
      case Who::all_but_root:
        return is_leaf_ && !is_root_;
      case Who::all_but_first:
        return group_.rank != 0;
      default:
        return buffer.partner == no_parameter || integer(buffer.partner) != implementation_.proc_null();
    }
  }

  void list(const Buffer& buffer, int argument, bool writes) {
    std::uintptr_t address = call_.words[argument];
    if (std::ranges::count(route_.sentinels.bottom, address) != 0) address = 0;
    buffer_ = &buffer;
    argument_ = argument;
    address_ = address;
    type_.reset();
    switch (buffer.amount) {
      case Amount::count:
      case Amount::up_to_count:
        return add(0, integer(buffer.count), writes);
      case Amount::count_per_member:
        return add(0, std::int64_t{integer(buffer.count)} * group_.members, writes);
      case Amount::count_per_peer:
        return list_equal_parts(integer(buffer.count), writes);
      case Amount::displaced:
        return list_displaced_parts(writes);
      case Amount::sum_of_counts:
      case Amount::own_count:
        return list_by_counts(integers(buffer.count, group_.members), writes);
    }
  }

  [[nodiscard]] bool own_part_differs() const { return in_place_ && buffer_->in_place != InPlace::changes_nothing; }

  void add_own_part(std::int64_t first, std::int64_t elements, int peer = no_parameter) {
    if (buffer_->in_place == InPlace::own_part_is_read) add(first, elements, false, peer);
  }

  void list_equal_parts(std::int64_t count, bool writes) {
    if (!own_part_differs()) return add(0, count * group_.peers, writes);
    add(0, count * group_.rank, writes);
    add_own_part(count * group_.rank, count);
    add(count * (group_.rank + 1), count * (group_.peers - group_.rank - 1), writes);
  }

  void list_displaced_parts(bool writes) {
    const std::span<const int> counts = integers(buffer_->count, group_.peers);
    const std::span<const int> displacements = integers(buffer_->displacements, group_.peers);
    for (int peer = 0; peer < std::min(std::ssize(counts), std::ssize(displacements)); ++peer) {
      if (peer == group_.rank && own_part_differs()) {
        add_own_part(displacements[peer], counts[peer], peer);
      } else {
        add(displacements[peer], counts[peer], writes, peer);
      }
    }
  }

  void list_by_counts(std::span<const int> counts, bool writes) {
    if (counts.empty()) return;
    std::int64_t sum = 0;
    bool may_be_wide = route_.is_fortran;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      sum += counts[i];
      may_be_wide &= i % 2 == 0 || counts[i] == 0;
    }
    if (buffer_->amount == Amount::sum_of_counts) return add(0, sum, writes);
    // Where Fortran's INTEGER has 8 bytes, this would be another rank's count. Elsewhere that only hides parts.
    if (!may_be_wide || group_.rank == 0) add(0, counts[group_.rank], writes);
  }

  void add(std::int64_t first, std::int64_t elements, bool writes, int peer = no_parameter) {
    // A type that goes with no element is never looked at, and may be anything.
    if (elements <= 0) return;
    if (!type_) type_ = implementation_.shape_of(call_.values[buffer_->type], route_.is_fortran).value_or(TypeShape{});
    if (type_->size <= 0) return;
    Access& access = accesses_.add();
    access.address = address_ + type_->first_byte;
    access.offset = (Exact(first) * type_->extent).value();
    // Elements with a negative extent lie before the first.
    access.bytes = (Exact(elements - 1) * std::max<std::int64_t>(type_->extent, 0) + type_->span).value();
    access.label = call_.function->parameters[argument_].name;
    access.argument = argument_;
    access.direction = writes ? Direction::writes : Direction::reads;
    if (buffer_->amount == Amount::up_to_count) access.likelihood = Likelihood::at_most;
    access.has_gaps = !type_->is_contiguous(elements);
    // In place, a reduction's result replaces its input.
    if (writes && in_place_ && buffer_->in_place == InPlace::changes_nothing) access.reading = Reading::all;
    access.buffer = buffer_;
    access.type = *type_;
    access.elements = elements;
    access.peer = peer;
  }

  const Call& call_;
  const Routine& routine_;
  const Route& route_;
  const Implementation& implementation_;
  Accesses& accesses_;
  Group group_;
  bool is_root_ = false;
  bool is_leaf_ = false;
  bool in_place_ = false;

  // The buffer that is being listed.
  const Buffer* buffer_ = nullptr;
  int argument_ = no_parameter;  // its own, unless that is MPI_IN_PLACE
  std::uintptr_t address_ = 0;
  std::optional<TypeShape> type_;
};

// Fortran passes the address of each number and handle. False if one cannot be read.
bool decode(Call& call, bool is_fortran) {
  const Routine& routine = *call.function->mpi;
  for (int i = 0; i < call.function->parameter_count(); ++i) {
    const Parameter& parameter = call.function->parameters[i];
    const bool is_handle = i == routine.comm || i == routine.sent.type || i == routine.received.type;
    Word word = call.words[i];
    if (is_fortran && (is_handle || parameter.role == Role::plain)) {
      if (!is_readable(word)) return false;
      word = *reinterpret_cast<const int*>(word);
    }
    call.values[i] = narrowed(word, parameter.width);
  }
  return true;
}

// The latest call that a Fortran entry has heard of. MPICH's go on to the C entry.
struct Heard {
  const Function* function = nullptr;
  Word sent = 0;
  Word received = 0;
};

constinit thread_local Heard heard_in_fortran;

// The Fortran layer translates MPI_IN_PLACE and MPI_BOTTOM, so one buffer may differ.
bool was_heard_in_fortran(const Call& call, const Route& route) {
  const auto address = [&](const Buffer& buffer) { return call.words[std::max<int>(buffer.address, 0)]; };
  const Heard now{call.function, address(call.function->mpi->sent), address(call.function->mpi->received)};
  const Heard before = std::exchange(heard_in_fortran, route.is_fortran ? now : Heard{});
  return route.serves_fortran_layer && before.function == now.function &&
         (before.sent == now.sent || before.received == now.received || now.sent == 0);
}

// A tag follows its rank in each routine.
MpiCall summary_of(const Call& call, const Route& route) {
  const Routine& routine = *call.function->mpi;
  MpiCall summary{
      .function = call.function, .caller = call.caller, .began = coarse_now(), .is_fortran = route.is_fortran};
  const auto partner_at = [&](int parameter, Partner::Role role) -> Partner {
    if (parameter == no_parameter || call.values[parameter] == route.implementation->proc_null()) return {};
    return {role, static_cast<int>(call.values[parameter]), static_cast<int>(call.values[parameter + 1])};
  };
  summary.partners = {partner_at(routine.sent.partner, Partner::Role::destination),
                      partner_at(routine.received.partner, Partner::Role::source)};
  if (routine.root != no_parameter && call.values[routine.root] >= 0)
    summary.partners[0] = {Partner::Role::root, static_cast<int>(call.values[routine.root])};
  if (routine.mode == Mode::blocking) return summary;
  summary.makes_request = true;
  summary.requests = call.words[call.function->parameter_count() - 1];
  summary.request_count = 1;
  summary.request_bytes = route.implementation->request_bytes(route.is_fortran);
  return summary;
}

}  // namespace

bool is_wanted() {
  return options().mpi != Toggle::off &&
         (has_made_calls() || ledger.has_held_memory() || options().stats || !options().trace.empty());
}

bool look_at(Call& call, const Route& route) {
  if (was_heard_in_fortran(call, route) || !decode(call, route.is_fortran)) return true;
  note_call(Channel::hook);
  note_mpi_call(summary_of(call, route));
  Operation operation(*call.function, Channel::hook);
  operation.caller = call.caller;
  operation.is_forwarded_later = true;
  operation.call = &call;
  operation.mpi = &route;
  const bool may_go_on = begin_operation(operation, [&] {
    if (route.implementation->is_running()) Lister(operation).run();
  });
  if (may_go_on) end_operation(operation, [] {});
  return may_go_on;
}

}  // namespace cusleuth::mpi
