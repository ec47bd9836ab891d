#include "core/sources/mpi_waits.hpp"

#include <algorithm>

#include "core/base/options/current.hpp"
#include "core/dispatch/session.hpp"
#include "core/report/guard.hpp"
#include "core/state/vendor/mpi_implementation.hpp"
#include "core/state/waits/waiter.hpp"

namespace cusleuth::mpi {
namespace {

// MPI has its own way to complain of a bad address.
int integer_at(Word address, int otherwise) {
  int value = otherwise;
  guarded([&] { value = is_readable(address) ? *reinterpret_cast<const int*>(address) : otherwise; });
  return value;
}

}  // namespace

std::optional<MpiCall> note_wait(const WaitingRoutine& routine, bool is_fortran, const void* caller, Word first,
                                 Word second) {
  if (options().mpi == Toggle::off || !has_made_calls()) return std::nullopt;
  if (this_thread.waiter == nullptr) guarded(add_waiter);
  const std::array words{first, second};
  const auto integer = [&](int index) {
    return is_fortran ? integer_at(words[index], 0) : static_cast<int>(words[index]);
  };
  MpiCall call{.function = &routine.function,
               .caller = caller,
               .began = coarse_now(),
               .ends_requests = routine.completes_all,
               .is_fortran = is_fortran};
  if (routine.probes) call.partners[0] = {Partner::Role::source, integer(0), integer(1)};
  if (routine.use == RequestUse::completes) {
    call.requests = words[routine.takes_list ? 1 : 0];
    call.request_count = routine.takes_list ? std::max(integer(0), 0) : 1;
  }
  if (!routine.is_query()) note_mpi_call(call);
  return call;
}

bool says_not_yet(const WaitingRoutine& routine, const WaitWords& words) {
  return routine.is_query() && integer_at(words[routine.answer], 1) == 0;
}

}  // namespace cusleuth::mpi
