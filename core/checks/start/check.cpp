#include "core/checks/start/check.hpp"

#include "core/checks/check.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/reporter.hpp"
#include "core/state/thread_state.hpp"

namespace cusleuth::starting {

void check_failure(Operation& operation) {
  const Status status{operation.function->library, operation.status};
  if (this_thread.is_in_own_work || is_offload(status.library) || !operation.has_failed()) return;
  // An offload runtime ends the program when it cannot load its code, so the user's call around that never returns.
  const bool is_misfit = may_be_misfit(status) && (!operation.is_inner || operation.code != nullptr);
  const bool is_absence = !operation.is_inner && may_be_absence(status);
  if (operation.is_faulty || (!is_misfit && !is_absence)) return;
  static_cast<void>(operation.stack());  // the cold path has a stack of its own
  std::optional<Reported> reported;
  run_cold([&] {
    const RecursionGuard recursion_guard;
    if (is_absence) reported = explain_absence(operation);
    if (is_misfit && !operation.is_faulty) reported = explain_misfit(operation);
  });
  if (!reported) return;
  add_finding(operation, reported);
  // Even a note accounts for the failure, and has told its status.
  operation.is_faulty = true;
  operation.finding->is_new = false;
}

}  // namespace cusleuth::starting
