// MPI's routines that move no data, but start, complete or wait for others. Each is a jump, unless --hang times it or
// --deep=races follows a request.
#include "core/sources/mpi_waits.hpp"
#include "core/checks/waits/watchdog.hpp"
#include "core/sources/mpi_requests.hpp"
#include "core/state/timeline/requests.hpp"
#include "preload/lookups.hpp"
#include "preload/real_function.hpp"

namespace cusleuth {
namespace {

// None takes more than six words, with Fortran's status.
using WaitRoutine = int (*)(Word, Word, Word, Word, Word, Word);

[[gnu::noinline]] int follow(WaitRoutine real, const mpi::WaitingRoutine& routine, bool is_fortran, const void* caller,
                             const mpi::WaitWords& words) {
  const bool follows_requests = routine.use != mpi::RequestUse::none && mpi::requests::owner.load() != nullptr;
  mpi::GivenRequests* given = nullptr;
  if (follows_requests)
    given = mpi::begin_request_call(
        {&routine.function, routine.use, routine.takes_list, is_fortran, caller, words[0], words[1]});
  const std::optional<MpiCall> call = mpi::note_wait(routine, is_fortran, caller, words);
  const bool is_timed = call && waits::are_timed;
  if (is_timed) waits::begin_timing(*call, routine.is_query());
  asm volatile(".cfi_personality 0x1b, cusleuth_call_is_unwound");
  const int result = real(words[0], words[1], words[2], words[3], words[4], words[5]);
  if (is_timed) waits::end_timing(*call, mpi::says_not_yet(routine, words));
  if (given != nullptr) mpi::end_request_call(given);
  return result;
}

// It stands apart, so that the hook has no variable whose address would keep it from ending in a jump.
[[gnu::noinline]] void note(const mpi::WaitingRoutine& routine, bool is_fortran, const void* caller, Word a, Word b) {
  mpi::note_wait(routine, is_fortran, caller, {a, b});
}

}  // namespace

#define CUSLEUTH_WAIT_ENTRY(symbol, routine, is_fortran)                                                              \
  extern "C" [[gnu::visibility("default"), gnu::section(CUSLEUTH_HOOK_SECTION)]] int symbol(Word a, Word b, Word c,   \
                                                                                            Word d, Word e, Word f) { \
    static constinit Hook hook((routine).function, #symbol, false);                                                   \
    const void* caller = __builtin_return_address(0);                                                                 \
    const auto real = reinterpret_cast<WaitRoutine>(real_function_for(hook, caller));                                 \
    if (waits::are_timed || mpi::requests::owner.load(std::memory_order_relaxed) != nullptr)                          \
      return follow(real, routine, is_fortran, caller, {a, b, c, d, e, f});                                           \
    if (!(routine).is_query()) note(routine, is_fortran, caller, a, b);                                               \
    return real(a, b, c, d, e, f);                                                                                    \
  }
#define CUSLEUTH_WAIT_HOOKS(in_c, in_fortran, ...)                                                                   \
  static constexpr mpi::WaitingRoutine routine_##in_c{.function = function_named(#in_c, Library::mpi), __VA_ARGS__}; \
  CUSLEUTH_WAIT_ENTRY(in_c, routine_##in_c, false)                                                                   \
  CUSLEUTH_WAIT_ENTRY(in_fortran##_, routine_##in_c, true)                                                           \
  CUSLEUTH_WAIT_ENTRY(in_fortran##_f08_, routine_##in_c, true)

using enum mpi::RequestUse;

CUSLEUTH_WAIT_HOOKS(MPI_Wait, mpi_wait, .use = completes, .completes_all = true)
CUSLEUTH_WAIT_HOOKS(MPI_Waitall, mpi_waitall, .use = completes, .takes_list = true, .completes_all = true)
CUSLEUTH_WAIT_HOOKS(MPI_Waitany, mpi_waitany, .use = completes, .takes_list = true)
CUSLEUTH_WAIT_HOOKS(MPI_Waitsome, mpi_waitsome, .use = completes, .takes_list = true)
CUSLEUTH_WAIT_HOOKS(MPI_Test, mpi_test, .use = completes, .answer = 1)
CUSLEUTH_WAIT_HOOKS(MPI_Testall, mpi_testall, .use = completes, .takes_list = true, .answer = 2)
CUSLEUTH_WAIT_HOOKS(MPI_Testany, mpi_testany, .use = completes, .takes_list = true, .answer = 3)
CUSLEUTH_WAIT_HOOKS(MPI_Testsome, mpi_testsome, .use = completes, .takes_list = true, .answer = 2)
CUSLEUTH_WAIT_HOOKS(MPI_Request_get_status, mpi_request_get_status, .use = looks, .answer = 1)
CUSLEUTH_WAIT_HOOKS(MPI_Request_free, mpi_request_free, .use = frees)
CUSLEUTH_WAIT_HOOKS(MPI_Start, mpi_start, .use = starts)
CUSLEUTH_WAIT_HOOKS(MPI_Startall, mpi_startall, .use = starts, .takes_list = true)
CUSLEUTH_WAIT_HOOKS(MPI_Finalize, mpi_finalize, .use = ends_all)
CUSLEUTH_WAIT_HOOKS(MPI_Probe, mpi_probe, .probes = true)
CUSLEUTH_WAIT_HOOKS(MPI_Mprobe, mpi_mprobe, .probes = true)
CUSLEUTH_WAIT_HOOKS(MPI_Iprobe, mpi_iprobe, .probes = true, .answer = 3)
CUSLEUTH_WAIT_HOOKS(MPI_Barrier, mpi_barrier, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Comm_create, mpi_comm_create, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Comm_dup, mpi_comm_dup, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Comm_split, mpi_comm_split, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Comm_split_type, mpi_comm_split_type, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_fence, mpi_win_fence, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_wait, mpi_win_wait, .use = none)

}  // namespace cusleuth
