#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/checks/nans/allowance.hpp"
#include "core/operation/operation.hpp"
#include "core/state/vendor/own_kernel.hpp"

// A library's kernels have no twins, so its operands are scanned: the inputs before the call, and the results after.
namespace cusleuth::nans {

// The first NaN or infinity in an operand.
struct BadElement {
  int argument = no_parameter;
  std::uintptr_t operand = 0;
  std::uintptr_t address = 0;
  std::uint32_t element_bytes = 0;
  std::uint32_t real_bytes = 0;
  bool is_nan = false;
  bool is_on_host = false;
};

// A call that has left one in a result.
struct SpoiltCall {
  const Function* function = nullptr;
  StackId stack = StackId::none;
  std::uint64_t number = 0;  // among the calls from there, from 1
  std::uint64_t first_number =
      0;  // or 0; otherwise it is one of the calls from this number on, none of which was scanned
  BadElement result{};
  std::vector<BadElement> inputs{};  // that had one already
  bool computes = false;             // with one of those
};

// The caller holds a lock.
class CallScans {
 public:
  void before(const Operation& call);
  void after(const Operation& call);

  // Of the calls that the device has finished, and that came before the work of that serial number.
  std::vector<SpoiltCall> take_spoilt(std::uint64_t serial);

  // The latest that has written to one of the arrays with no scan, at a place where all was finite until then.
  [[nodiscard]] std::optional<SpoiltCall> unscanned_writer_of(std::span<const Run> arrays) const;

 private:
  // Some operands, in one launch of the kernel. Those on the host are done at once.
  struct Scan {
    std::vector<BadElement> found{};
    std::vector<BadElement> awaited{};
    std::shared_ptr<const OwnKernel::Room> room{};
    std::uint32_t blocks = 0;

    bool has_arrived();
  };

  struct Scanned {
    SpoiltCall call;
    std::shared_ptr<OwnKernel> kernel;
    std::uint64_t mark = 0;     // of the timeline
    ParameterSet computed = 0;  // the inputs whose values enter a computation
    Scan inputs{};
    Scan results{};
  };

  struct Place {
    SpoiltCall last;
    Run written{};  // by that call
    std::uint64_t turn = 0;
    std::uint64_t last_clean = 0;  // these two are calls' numbers
    std::uint64_t last_unscanned = 0;
  };

  static Scan start(OwnKernel& kernel, const Operation& call, bool of_results);
  void drop_clean();

  std::map<StackId, Place> places_;
  std::map<const Operation*, Scanned> open_;  // between `before` and `after`
  std::deque<Scanned> queued_;
  std::uint64_t turn_ = 0;
  Allowance allowance_;
};

}  // namespace cusleuth::nans
