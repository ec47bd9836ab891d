#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string_view>

#include "core/checks/start/misfit.hpp"
#include "core/checks/start/no_gpu.hpp"
#include "core/operation/operation.hpp"

// What keeps a program from starting on a GPU: there is none to use, or the program holds no code for it. Each is told
// once in a process. Only failures, and an offload runtime's first directives, come here.
namespace cusleuth::starting {

// For any call with a status other than success. One that is explained here is marked as faulty.
void check_failure(Operation& operation);

// A call that no hook and no tracer has seen, since the driver has not started. The name is empty if it is unknown.
struct UnseenCall {
  std::string_view name;
  Library library = Library::runtime;
  StackId stack = StackId::none;
  const void* runtime = nullptr;  // an address in the object that holds it, for a static one
  bool has_surely_failed = true;  // otherwise the driver must not be started to learn why
};

// Says why the call has failed. False if no cause is found.
bool check_unseen_call(const UnseenCall& call);

// For the cold path, and a call whose pointers or handles are no good: marks it as faulty if the lack of a GPU is why,
// and gives the error for that once there is one.
std::optional<Reported> lack_of_gpu_behind(Operation& operation);

// For the end of the process. A program that has only asked or tried for a GPU gets its finding now: an error if it
// has tried and then failed, and else a note.
void settle_absence(bool has_program_failed);
bool is_absence_unsettled();

// For OpenACC and OpenMP: whether it is still open where their regions run.
inline constinit std::array<std::atomic<bool>, 2> is_offload_open{true, true};

inline std::atomic<bool>& openness_of(Library library) { return is_offload_open[library == Library::openmp ? 1 : 0]; }

void check_offload(Operation& operation);

// For a region that LLVM's runtime has handed back to the host.
void check_refused_region(const char* api, const void* caller, bool names_device);

// The rest is for this folder, and for the cold path.
std::optional<Reported> explain_misfit(const Operation& operation);
std::optional<Reported> explain_absence(Operation& operation);
bool may_be_misfit(Status status);
bool may_be_absence(Status status);

// Completes and reports the finding, if no GPU can run the offload code of the object that holds `code`.
std::optional<Reported> report_offload_misfit(Finding finding, const void* code, Toolchain toolchain);

// Opens the driver and starts it. It is for a process that has tried the same.
DriverStart start_driver();

}  // namespace cusleuth::starting
