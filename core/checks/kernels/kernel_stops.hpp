#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/checks/kernels/kernel_fault.hpp"

namespace cusleuth {

// Whether a sticky error is a kernel's own doing, by an assert, a stop or the like, and which statement that was.
class KernelStops {
 public:
  explicit KernelStops(const StickyError& error);

  [[nodiscard]] bool is_proved() const { return is_proved_; }

  // Whether the launch's code cannot have given the status, while another's can.
  [[nodiscard]] bool rules_out(const Launch& launch) const { return is_proved_ && has_suspect_ && !can_stop(launch); }

  // Whether a null pointer from the device heap may be what the statement has met.
  [[nodiscard]] bool heap_can_explain() const;

  // What the kernel did: "stopped at error stop 'dry', which gives ...", or "faulted with ...".
  [[nodiscard]] std::string deed() const;

  // Adds the statement or its candidates, and the advice, to a finding that has its launch.
  void state(Finding& finding) const;

 private:
  struct Statement {
    ptx::Stop stop;
    StackId stack;
  };

  void examine(const Launch& launch);
  [[nodiscard]] bool fits(const ptx::Stop& stop) const;
  [[nodiscard]] bool can_stop(const Launch& launch) const;
  [[nodiscard]] bool is_sole() const { return statements_.size() == 1 && is_complete_; }
  void list_statements(Finding& finding) const;
  void hint_at_stop(Finding& finding) const;
  [[nodiscard]] std::string advice() const;

  const StickyError& error_;
  std::map<const Kernel*, std::optional<ptx::Stops>> code_;  // nothing for a kernel without PTX
  std::vector<Statement> statements_;                        // that may have given the status
  const Kernel* unread_ = nullptr;                           // one of the user's without PTX
  bool is_complete_ = true;                                  // nothing else can have, but a runtime library
  bool runtime_may_trap_ = false;
  bool has_suspect_ = false;
  bool is_proved_ = false;
};

}  // namespace cusleuth
