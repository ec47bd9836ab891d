#pragma once

#include <span>

#include "core/state/twins/context.hpp"
#include "core/state/vendor/graph_calls.hpp"

// Gets a twin ready to be launched. The caller holds the context's launch lock, and the context is current.
namespace cusleuth::twins {

struct Armament {
  std::shared_ptr<const Binding> binding;
  std::shared_ptr<Slot> slot;
  std::optional<ptx::ExactArguments> exact{};
  Sample sample{};
};

// What a twin is launched with.
struct TwinCall {
  std::vector<void*> values;
  std::vector<std::uint64_t> own_parameter;

  [[nodiscard]] ptx::TwinArguments& arguments() { return *reinterpret_cast<ptx::TwinArguments*>(own_parameter.data()); }
};

// Its choice suits the launch's shape.
Caller& caller_for(Context& context, const Kernel& kernel, const driver::NodeLaunch& launch, bool is_cooperative,
                   StackId stack);

// `held` is what the launch before this one had, or is empty. It stays as it is only if its slot may be shared, and
// nothing has changed. False for want of the device's memory.
bool arm(Context& context, const Caller& caller, const KernelArguments& arguments,
         const std::shared_ptr<const ArrayMap>& map, Armament& held);

// False where the program has left an argument out.
bool has_arguments(const ptx::Twin& twin, const KernelArguments& arguments);
void fill_call(TwinCall& call, const Armament& armament, const KernelArguments& arguments);

// Whether every launch is to show what it reads and writes.
bool are_ranges_wanted();

}  // namespace cusleuth::twins
