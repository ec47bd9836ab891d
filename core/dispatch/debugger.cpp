#include "core/dispatch/debugger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/addresses.hpp"
#include "core/base/arch/instructions.hpp"
#include "core/base/errno_guard.hpp"
#include "core/base/host_memory.hpp"
#include "core/base/text.hpp"
#include "core/operation/operation.hpp"
#include "core/report/cold_path.hpp"
#include "core/report/frames.hpp"
#include "core/state/thread_state.hpp"
#include "core/symbols/stack/code_location.hpp"
#include "core/symbols/stack/regular_file.hpp"
#include "core/symbols/variables/live_frames.hpp"

namespace cusleuth::debugger {
namespace {

bool is_traced() {
  constexpr std::string_view label = "TracerPid:";
  const std::string status = RegularFile("/proc/thread-self/status").read(4096).value_or("");
  return std::ranges::any_of(split(status, '\n'), [&](std::string_view line) {
    return line.starts_with(label) && trimmed(line.substr(label.size())) != "0";
  });
}

// The frame that the debugger is to show first.
struct Anchor {
  RegisterFile registers;
  int steps_to_user = 0;     // by `up`, from there
  bool is_over_hook = true;  // only cusleuth's own frames lie beneath it
  bool is_at_call = false;   // the registers are those before its call
};

// A debugger shows each inlined call as a frame.
int inlined_beneath(const Frame& site, StackId stack) {
  const std::vector<Frame> frames = frames_of(stack);
  const auto first = std::ranges::find_if(frames, [&](const Frame& frame) {
    return frame.object_offset == site.object_offset && frame.object == site.object;
  });
  const auto own = std::find_if(first, frames.end(), [&](const Frame& frame) {
    return frame.function == site.function && frame.line == site.line;
  });
  return static_cast<int>(own - first);
}

// Where a signal has interrupted the user's code, only the signal's frame has all its registers.
[[gnu::noinline]] std::optional<Anchor> anchor_for(const Frame& site) {
  constexpr int most_frames = 256;
  Anchor anchor{preserved_registers_here()};
  RegisterFile callee;
  bool is_first = true;
  bool interrupted = true;
  for (int count = 0; count < most_frames; ++count) {
    const CodeLocation* location = locations.at(anchor.registers.values[RegisterFile::pc].value_or(0), interrupted);
    if (location == nullptr) break;
    if (location->object != nullptr && location->owner() == site.owner &&
        location->instruction - location->object->bias == site.object_offset) {
      return interrupted && !is_first ? Anchor{callee, 1, false} : anchor;
    }
    const std::optional<RegisterFile> callers = callers_registers(*location, anchor.registers);
    if (!callers) break;
    anchor.is_over_hook &= location->is_ours();
    is_first = false;
    interrupted = location->rule.kind == UnwindRule::Kind::signal;
    callee = std::exchange(anchor.registers, *callers);
  }
  return std::nullopt;
}

// The call instruction that has led straight to our hook, or zero. After a wrapper's jump, the wrapper would run twice.
std::uintptr_t call_of_hook(std::uintptr_t return_address) {
  const std::uintptr_t slot = slot_used_before(return_address);
  if (slot == 0 || owner_at(read_host<std::uintptr_t>(slot).value_or(0)) != Owner::cusleuth) return 0;
  return start_of_call_before(return_address);
}

// Puts the anchor back before its call, if the user's variables would all be right there.
void rewind(Anchor& anchor) {
  const Operation* operation = this_thread.users_operation();
  const std::uintptr_t return_address = anchor.registers.values[RegisterFile::pc].value_or(0);
  if (!anchor.is_over_hook || anchor.steps_to_user != 0 || operation == nullptr || operation->call == nullptr ||
      number(operation->caller) != return_address || current_stop != nullptr) {
    return;
  }
  const std::uintptr_t instruction = call_of_hook(return_address);
  if (instruction == 0) return;
  RegisterFile registers;
  for (const int each : RegisterFile::preserved) registers.values.at(each) = anchor.registers.values.at(each);
  registers.values[RegisterFile::pc] = instruction;
  const auto words = std::ranges::count_if(operation->function->arguments, [](const Argument& argument) {
    return argument.passing != Passing::floating && argument.passing != Passing::struct_value;
  });
  for (int i = 0; i < std::min<int>(static_cast<int>(words), argument_registers); ++i)
    registers.values.at(RegisterFile::arguments.at(i)) = operation->call->words.at(i);
  if (!variables::suffice_for_variables(registers)) return;
  anchor.registers = registers;
  anchor.is_at_call = true;
}

// The user's line on the host, or null.
const Frame* users_frame(StackId stack) {
  const UserStack& user = user_stack(stack);
  const Frame* frame = user.host_site < user.frames.size() ? &user.frames[user.host_site] : nullptr;
  return frame != nullptr && is_users(frame->owner) && !frame->is_on_device ? frame : nullptr;
}

void tell_way_to_finding(const Frame* site, StackId finding) {
  const Frame* found = users_frame(finding);
  if (found == nullptr || found->file.empty() || (site != nullptr && where(*site) == where(*found))) return;
  tell(fmt::format("the finding is about an earlier moment. To stop there, type `break {}` and run again",
                   position_of(*found)));
}

std::optional<Anchor> plan_stop(StackId here, StackId finding, std::uintptr_t stack_pointer) {
  const Frame* site = users_frame(here);
  std::optional<Anchor> anchor = site != nullptr ? anchor_for(*site) : std::nullopt;
  if (anchor) {
    anchor->steps_to_user += inlined_beneath(*site, here);
    if (can_suspend_call(stack_pointer, anchor->registers)) rewind(*anchor);
    const std::string steps = anchor->steps_to_user == 0 ? "" : fmt::format(" {}", anchor->steps_to_user + 1);
    tell(anchor->is_at_call ? fmt::format("the debugger stops in your frame, at {}", where(*site))
                            : fmt::format("in the debugger, type `up{}` for your frame, at {}", steps, where(*site)));
  }
  tell_way_to_finding(site, finding);
  return anchor;
}

}  // namespace

bool stop(StackId finding) {
  const ErrnoGuard errno_guard;
  const StackId here = capture_stack(nullptr);
  const std::uintptr_t stack_pointer = registers_here().sp;
  std::optional<Anchor> anchor;
  run_cold([&] {
    if (is_traced()) anchor = plan_stop(here, finding, stack_pointer);
  });
  if (!anchor) return false;
  if (!anchor->is_at_call) {
    trap_beneath(anchor->registers);
    return true;
  }
  const auto stopped = std::make_unique<Stop>(Stop{.call = {}, .caller = this_thread.operation->caller});
  current_stop = stopped.get();
  trap_before_call(anchor->registers, stopped->call);
  current_stop = nullptr;
  return true;
}

// A function that the user calls from the debugger may reach the same line, though further down the stack.
void resume_if_same_call(const void* caller) {
  const Stop& stopped = *current_stop;
  if (caller == stopped.caller && word_at(stopped.call.end - return_address_offset) == number(caller))
    resume_call(stopped.call);
}

}  // namespace cusleuth::debugger
