#pragma once

#include <cstdint>

#include "core/operation/function.hpp"

// The calls that name, start and complete MPI's requests, for --deep=races.
namespace cusleuth::mpi {

// For a call that has returned, with its last two words and its result.
void note_handle(Word request, std::uintptr_t variable, std::uintptr_t fortran_status, Word result);

// What a routine does to the requests that it is given.
enum class RequestUse : std::uint8_t { none, completes, looks, frees, starts, ends_all };

struct RequestCall {
  const Function* function;
  RequestUse use;
  bool takes_list;  // after its length
  bool is_fortran;
  const void* caller;
  Word first, second;  // its arguments
};

struct GivenRequests;

// These surround the call. The first gives null if the call's end is of no interest.
GivenRequests* begin_request_call(const RequestCall& call);
void end_request_call(GivenRequests* given);

}  // namespace cusleuth::mpi
