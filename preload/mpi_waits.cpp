// MPI's routines outside the catalogue that start or complete requests, or wait for other ranks. Each is a jump, unless
// --hang times it or
// --deep=races follows a request.
#include "core/sources/mpi_waits.hpp"
#include "core/checks/waits/watchdog.hpp"
#include "core/sources/mpi_requests.hpp"
#include "core/state/timeline/requests.hpp"
#include "preload/look_ahead.hpp"
#include "preload/real_function.hpp"

namespace cusleuth {
namespace {

[[gnu::noinline]] const void* follow(const void* real, const mpi::WaitingRoutine& routine, bool is_fortran,
                                     const SavedCall& saved) {
  mpi::WaitWords words{};
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = saved.word(static_cast<int>(i));
  mpi::GivenRequests* given = nullptr;
  if (routine.use != mpi::RequestUse::none && mpi::requests::owner.load() != nullptr) {
    given = mpi::begin_request_call(
        {&routine.function, routine.use, routine.takes_list, is_fortran, saved.caller, words[0], words[1]});
  }
  const std::optional<MpiCall> call = mpi::note_wait(routine, is_fortran, saved.caller, words[0], words[1]);
  const bool is_timed = call && waits::are_timed;
  if (is_timed) waits::begin_timing(*call, routine.is_query());
  asm volatile(".cfi_personality 0x1b, cusleuth_call_is_unwound");
  const Word result = call_with_words(real, words.data(), words.size());
  if (is_timed) waits::end_timing(*call, mpi::says_not_yet(routine, words));
  if (given != nullptr) mpi::end_request_call(given);
  return jump_that_returns(result);
}

// Gives the function to jump to.
[[gnu::noinline]] const void* look_at_wait(Hook& hook, const mpi::WaitingRoutine& routine, bool is_fortran,
                                           const SavedCall& saved) {
  const void* real = real_function_for(hook, saved.caller);
  const bool follows_requests =
      routine.use != mpi::RequestUse::none && mpi::requests::owner.load(std::memory_order_relaxed) != nullptr;
  if (waits::are_timed || follows_requests) return follow(real, routine, is_fortran, saved);
  if (!routine.is_query()) mpi::note_wait(routine, is_fortran, saved.caller, saved.word(0), saved.word(1));
  return real;
}

}  // namespace

#define CUSLEUTH_WAIT_ENTRY(symbol, routine, is_fortran)                                   \
  extern "C" [[gnu::used]] const void* cusleuth_look_at_##symbol(const SavedCall* saved) { \
    static constinit Hook hook((routine).function, #symbol, false);                        \
    return look_at_wait(hook, routine, is_fortran, *saved);                                \
  }                                                                                        \
  CUSLEUTH_SAVE_AND_JUMP(CUSLEUTH_HOOK_SECTION, symbol, cusleuth_look_at_##symbol, 0);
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
CUSLEUTH_WAIT_HOOKS(MPI_Cart_create, mpi_cart_create, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Mrecv, mpi_mrecv, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Alltoallw, mpi_alltoallw, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Neighbor_alltoall, mpi_neighbor_alltoall, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Neighbor_alltoallv, mpi_neighbor_alltoallv, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_create, mpi_win_create, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_allocate, mpi_win_allocate, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_free, mpi_win_free, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_lock, mpi_win_lock, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_unlock, mpi_win_unlock, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_Win_flush, mpi_win_flush, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_open, mpi_file_open, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_close, mpi_file_close, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_set_view, mpi_file_set_view, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_read_all, mpi_file_read_all, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_write_all, mpi_file_write_all, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_read_at_all, mpi_file_read_at_all, .use = none)
CUSLEUTH_WAIT_HOOKS(MPI_File_write_at_all, mpi_file_write_at_all, .use = none)

}  // namespace cusleuth
