#include "core/state/twins/loader.hpp"

#include <algorithm>
#include <atomic>

#include "core/base/options/current.hpp"
#include "core/rewriter/layout.hpp"
#include "core/state/twins/exact.hpp"
#include "core/state/twins/live_arrays.hpp"
#include "core/state/twins/module_sources.hpp"
#include "core/state/vendor/device_bytes.hpp"

namespace cusleuth::twins {
namespace {

using Clock = std::chrono::steady_clock;
using Variables = std::map<std::string, Run>;

constinit std::atomic<Clock::rep> loading_time{0};
constinit std::atomic<bool> has_markers{false};

Choice refusal(std::string reason, bool is_lasting = true) {
  return {nullptr, Choice::Obstacle::refused, std::move(reason), is_lasting};
}

// Gives the twins the addresses of the original's variables.
bool share_variables(Word module, const std::vector<std::string>& names, Variables& variables) {
  std::vector<std::uint64_t> addresses;
  addresses.reserve(names.size());
  for (const std::string& name : names) addresses.push_back(variables[name].start);
  const auto table = names.empty() ? std::nullopt : driver::variable_in(module, ptx::variables_symbol);
  if (!table) return names.empty();
  const Run run{table->start, table->start + addresses.size() * sizeof addresses[0]};
  return run.end <= table->end && write_now({&run, 1}, reinterpret_cast<const std::byte*>(addresses.data()));
}

// A mistake in finding the PTX would otherwise run another kernel.
bool has_parameters_of(Word function, const ptx::Twin& twin) {
  const auto slots = driver::parameters_of(function);
  return !slots || std::ranges::equal(*slots, twin.parameter_bytes, {}, &ParameterSlot::bytes);
}

}  // namespace

// False if the compiler has rejected the text.
bool Loader::load(Word original, Module& module, const ptx::Request& wanted) {
  ptx::Request request = wanted;
  request.capability = driver::compute_capability();
  request.checks_words = are_words_wanted();
  request.checks_values = options().deep.nans;
  Variables variables;
  for (const std::string& name : module.program->variables_of(request.kernels)) {
    const auto variable = driver::variable_in(original, name);
    if (!variable) request.missing_variables.push_back(name);
    if (!variable || variable->bytes() == 0) continue;
    variables[name] = *variable;
    add_unrecorded({{.start = variable->start, .bytes = variable->bytes(), .kind = Kind::device}});
  }
  ptx::Rewritten rewritten = module.program->rewrite(request);
  const ptx::Occupancy occupancy = request.occupancy.value_or(ptx::Occupancy{});
  const auto choice_for = [&](const std::string& symbol) -> Choice& {
    return module.choices[{symbol, occupancy.threads, occupancy.blocks, request.watches_threads}];
  };
  for (const ptx::Refusal& refused : rewritten.refusals) choice_for(refused.symbol) = refusal(refused.reason);
  if (rewritten.twins.empty()) return true;

  std::string complaint;
  Word loaded = rewritten.is_better_linked ? driver::link_ptx(rewritten.text) : 0;
  if (loaded == 0) loaded = driver::load_ptx(rewritten.text, complaint);
  if (loaded == 0 && rewritten.twins.size() > 1) return false;
  // The compiler may run out of predicates for a whole program, which it can save at the calls of a linked one.
  if (loaded == 0 && !rewritten.is_better_linked) loaded = driver::link_ptx(rewritten.text);
  if (loaded != 0) module.loaded.push_back(loaded);
  const bool is_ready = loaded != 0 && share_variables(loaded, rewritten.variables, variables);
  for (ptx::Twin& twin : rewritten.twins) {
    Choice& choice = choice_for(twin.symbol);
    const Word function = is_ready ? driver::function_in(loaded, twin.symbol) : 0;
    if (function == 0) {
      choice = refusal("could not be loaded with its checks" + (complaint.empty() ? "" : " (" + complaint + ")"));
      continue;
    }
    LoadedTwin made{std::move(twin), function, module.program->has_lines(), {}};
    for (const ptx::Root& root : made.twin.roots) {
      const std::uintptr_t start = variables.contains(root.variable) ? variables[root.variable].start : 0;
      made.variables.push_back({start, start + root.variable_bytes});
    }
    choice = {std::make_shared<const LoadedTwin>(std::move(made))};
  }
  return true;
}

Choice Loader::twin_of(const driver::Origin& origin, const Kernel& kernel, const ptx::Occupancy& occupancy,
                       bool is_watched) {
  Module& module = modules_[origin.module];
  const std::tuple key{kernel.symbol, occupancy.threads, occupancy.blocks, is_watched};
  if (const auto known = module.choices.find(key); known != module.choices.end()) return known->second;

  module.library = origin.library;
  if (!is_users_code(origin)) return module.choices[key] = {nullptr, Choice::Obstacle::not_users};
  const auto program = program_of(origin, kernel.symbol);
  if (!program) return module.choices[key] = {nullptr, Choice::Obstacle::no_ptx};
  if (!program->error().empty())
    return module.choices[key] = refusal("has PTX that cannot be read: " + program->error());
  if (!may_load_(context_))
    return refusal("was first launched while another kernel may have been waiting for it", false);

  module.program = program;
  const Clock::time_point start = Clock::now();
  const auto load_some = [&](std::vector<std::string> kernels) {
    return load(origin.module, module,
                {.kernels = std::move(kernels),
                 .missing_variables = {},
                 .occupancy = occupancy.threads != 0 ? std::optional(occupancy) : std::nullopt,
                 .watches_threads = is_watched});
  };
  if (occupancy.threads != 0 || !load_some(program->batch_of(kernel.symbol))) load_some({kernel.symbol});
  loading_time += (Clock::now() - start).count();
  return module.choices.try_emplace(key, refusal("could not be rewritten")).first->second;
}

Choice Loader::choose(Word function, const Kernel& kernel, LaunchShape shape) {
  Choice choice = choose_as_asked(function, kernel, shape);
  if (choice.obstacle != Choice::Obstacle::refused || !choice.is_lasting || !std::exchange(shape.is_watched, false))
    return choice;
  return choose_as_asked(function, kernel, shape);
}

Choice Loader::choose_as_asked(Word function, const Kernel& kernel, const LaunchShape& shape) {
  const driver::Origin origin = origin_of(function, kernel.symbol);
  const auto limits = driver::launch_limits(function);
  if (!limits || shape.blocks == 0 || shape.threads == 0 || shape.threads > limits->kernel_threads ||
      shape.shared_bytes > limits->dynamic_shared) {
    return {nullptr, Choice::Obstacle::launch_will_fail};
  }
  if (origin.module == 0 || origin.is_in_doubt) return refusal("comes from a module that the driver would not name");
  Choice choice = twin_of(origin, kernel, {}, shape.is_watched);
  if (!choice.twin) return choice;
  if (choice.twin->twin.has_markers) has_markers.store(true);
  if (!has_parameters_of(function, choice.twin->twin)) return refusal("has other parameters than its PTX says");

  // Blocks that the device holds all at once may wait for each other.
  const bool may_meet = shape.is_cooperative || choice.twin->twin.may_wait;
  const bool all_meet =
      may_meet && shape.blocks <= driver::resident_blocks(function, shape.threads, shape.shared_bytes);
  if (shape.is_cooperative && !all_meet) return {nullptr, Choice::Obstacle::launch_will_fail};
  const std::uint64_t wanted = all_meet ? shape.blocks : 1;
  const auto fits = [&](const LoadedTwin& twin) {
    const auto own =
        driver::copy_attributes(function, twin.function) ? driver::launch_limits(twin.function) : std::nullopt;
    return own && shape.threads <= own->kernel_threads &&
           driver::resident_blocks(twin.function, shape.threads, shape.shared_bytes) >= wanted;
  };
  if (fits(*choice.twin)) return choice;
  const std::uint32_t processors = std::max(driver::multiprocessors(), 1U);
  choice = twin_of(origin, kernel, {shape.threads, static_cast<std::uint32_t>((wanted + processors - 1) / processors)},
                   shape.is_watched);
  return !choice.twin || fits(*choice.twin) ? choice : refusal("leaves no registers or shared memory for the checks");
}

void Loader::unload(Word handle) {
  std::erase_if(modules_, [&](const auto& entry) {
    const auto& [original, module] = entry;
    if (original != handle && module.library != handle) return false;
    for (const Word loaded : module.loaded) driver::unload(loaded, context_);
    // Its variables' memory may be put to another use.
    if (!module.loaded.empty()) forget_unrecorded();
    return true;
  });
}

Clock::duration Loader::time_spent() { return Clock::duration(loading_time.load()); }

bool Loader::has_met_markers() { return has_markers.load(); }

}  // namespace cusleuth::twins
