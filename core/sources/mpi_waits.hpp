#pragma once

#include "core/sources/mpi_requests.hpp"
#include "core/state/waits/wait.hpp"

// MPI's routines outside the catalogue, as calls in which a thread may be waiting.
namespace cusleuth::mpi {

struct WaitingRoutine {
  Function function;
  RequestUse use = RequestUse::none;
  bool takes_list = false;  // of requests, after its length
  bool completes_all = false;
  bool probes = false;        // it starts with a source and a tag
  int answer = no_parameter;  // a query's argument that gets 0 for "not yet"

  [[nodiscard]] constexpr bool is_query() const { return answer != no_parameter; }
};

// None takes more, with Fortran's status and the length of a string.
using WaitWords = std::array<Word, 10>;

// For a call that is about to be made, with its first two words. Nothing if MPI is left alone. A query is not kept
// among the thread's latest calls, since a loop of them would push out the requests.
std::optional<MpiCall> note_wait(const WaitingRoutine& routine, bool is_fortran, const void* caller, Word first,
                                 Word second);

// For one that has returned.
bool says_not_yet(const WaitingRoutine& routine, const WaitWords& words);

}  // namespace cusleuth::mpi
