#include "preload/look_ahead.hpp"

#include "core/base/host_memory.hpp"
#include "core/checks/divergence/check.hpp"
#include "core/checks/waits/watchdog.hpp"
#include "core/dispatch/debugger.hpp"
#include "core/dispatch/session.hpp"
#include "core/report/guard.hpp"
#include "core/sources/calls.hpp"
#include "core/sources/declared.hpp"
#include "core/sources/libgomp.hpp"
#include "core/sources/mpi.hpp"
#include "core/sources/mpi_requests.hpp"
#include "core/state/thread_state.hpp"
#include "core/state/timeline/requests.hpp"
#include "core/state/vendor/mpi_implementation.hpp"
#include "core/state/waits/waiter.hpp"
#include "preload/mpi_routes.hpp"

namespace cusleuth {
namespace {

// MPI_ERR_BUFFER, in every ABI. A compute construct has no result.
constexpr int bad_buffer = 1;

int refuse() { return bad_buffer; }

constinit thread_local Word result_of_call = 0;

Word give_result() { return result_of_call; }

// The call is made from here where its end matters: for --hang, and for the handle of a request, unless that is 0.
[[gnu::noinline]] const void* call_mpi(const Call& call, const SavedCall& saved, Word request) {
  const int count = call.function->parameter_count();
  std::array<Word, max_words> words{};
  // Fortran's status is one more.
  for (int i = 0; i <= count; ++i) words[i] = saved.word(i);
  const MpiCall* latest = latest_mpi_call();
  const bool is_timed = waits::are_timed && latest != nullptr && latest->caller == call.caller;
  const std::optional<MpiCall> timed = is_timed ? std::optional(*latest) : std::nullopt;
  if (timed) waits::begin_timing(*timed, false);
  asm volatile(".cfi_personality 0x1b, cusleuth_call_is_unwound");
  const Word result = call_with_words(call.real, words.data(), std::max(count + 1, argument_registers));
  if (timed) waits::end_timing(*timed, false);
  if (request != 0) mpi::note_handle(request, words[count - 1], words[count], result);
  return jump_that_returns(result);
}

// Nothing else shows the end of a region that runs on the host.
[[gnu::noinline]] const void* call_for_results(const Call& call, const SavedCall& saved) {
  const int count = words_of_construct(call);
  auto* words = static_cast<Word*>(__builtin_alloca(count * sizeof(Word)));
  for (int i = 0; i < count; ++i) words[i] = saved.word(i);
  call_with_words(call.real, words, count);
  guarded(divergence::end_region_on_host);
  return jump_that_returns(0);
}

void copy_words(Call& call, const SavedCall& saved) {
  for (int i = 0; i < call.function->parameter_count(); ++i) call.words[i] = saved.word(i);
}

// These two give false when --on-error=refuse forbids the call.
[[gnu::noinline]] bool look_at_construct(Call& call, const SavedCall& saved) {
  note_call(Channel::hook);
  const RecursionGuard recursion_guard;
  copy_words(call, saved);
  call.words[rest_slot] = reinterpret_cast<Word>(&saved.word(call.function->parameter_count()));
  Operation operation(*call.function, Channel::hook);
  operation.is_forwarded_later = true;
  if (!begin_call(operation, call)) return false;
  end_call(operation, 0);
  return true;
}

[[gnu::noinline]] bool look_at_mpi(const Hook& hook, Call& call, const SavedCall& saved) {
  const RecursionGuard recursion_guard;
  copy_words(call, saved);
  bool may_go_on = true;
  guarded([&] {
    const mpi::Route* route = mpi::route_of(hook, call);
    may_go_on = route == nullptr || mpi::look_at(call, *route);
    if (may_go_on) return;
    const int count = call.function->parameter_count();
    if (call.function->mpi->mode != mpi::Mode::blocking)
      route->implementation->store_null_request(call.words[count - 1], route->is_fortran);
    // Fortran's status is one more argument, which mpi_f08 lets the caller leave out.
    const Word status = route->is_fortran ? saved.word(count) : 0;
    if (status != 0 && host_can_write(status)) *reinterpret_cast<int*>(status) = bad_buffer;
  });
  return may_go_on;
}

[[gnu::noinline]] void look_at_variables(const Call& call, const SavedCall& saved) {
  guarded([&] { follow_declared_variables(*call.function, saved.word(call.function->subject)); });
}

}  // namespace

const void* jump_that_returns(Word result) {
  result_of_call = result;
  return reinterpret_cast<const void*>(give_result);
}

// Gives the function to jump to. The program's exceptions may pass this frame, so it has no landing pad.
extern "C" [[gnu::used]] const void* cusleuth_look_ahead(const SavedCall* saved, int number) {
  debugger::resume_if_stopped(saved->caller);
  Hook& hook = look_ahead_hooks[number];
  Call call;
  hook.address(call, saved->caller);
  if (call.real == nullptr) end_for_want_of(hook.symbol());
  bool may_go_on = true;
  if (call.function->mpi != nullptr) {
    if (this_thread.depth() == 0 && mpi::is_wanted()) may_go_on = look_at_mpi(hook, call, *saved);
    const Word request = mpi::requests::take_unnamed();
    if (request != 0 || (may_go_on && waits::are_timed)) return call_mpi(call, *saved, request);
  } else if (call.function->effect != Effect::computes) {
    look_at_variables(call, *saved);
  } else if (this_thread.depth() == 0) {
    may_go_on = look_at_construct(call, *saved);
    if (divergence::awaits_region_on_host() && may_go_on) return call_for_results(call, *saved);
  }
  return may_go_on ? call.real : reinterpret_cast<const void*>(refuse);
}

}  // namespace cusleuth
