#include "core/rewriter/twin_module.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/rewriter/function.hpp"
#include "core/rewriter/layout.hpp"
#include "core/rewriter/reach.hpp"
#include "core/rewriter/routines.hpp"
#include "core/rewriter/watch_routine.hpp"

namespace cusleuth::ptx {
namespace {

constexpr int least_version = 63;       // for activemask
constexpr int least_architecture = 35;  // for a maximum of 64 bits
constexpr int version_with_reductions = 70;
constexpr std::uint64_t most_plain_parameter_bytes = 4096;
constexpr int version_with_large_parameters = 81;
constexpr int architecture_with_large_parameters = 70;
constexpr std::uint64_t most_parameter_bytes = 32764;

bool is_drivers(std::string_view routine) {
  return is_among(routine, {"vprintf", "malloc", "free", "__assertfail", "cudaGraphSetConditional"});
}

std::uint64_t rounded_up(std::uint64_t value, std::uint64_t unit) { return (value + unit - 1) / unit * unit; }

std::uint64_t own_parameter_bytes(const Function& kernel) {
  return sizeof(TwinArguments) + kernel.plan.bounded_words.size() * sizeof(Bounds);
}

// Those of the twin, and last their end.
std::vector<std::uint64_t> parameter_offsets(const Function& kernel) {
  std::vector<std::uint64_t> offsets;
  std::uint64_t end = 0;
  for (const Declaration& parameter : kernel.body.parameters) {
    end = offsets.emplace_back(rounded_up(end, parameter.alignment)) + parameter.bytes;
  }
  end = offsets.emplace_back(rounded_up(end, alignof(TwinArguments)));
  offsets.push_back(end + own_parameter_bytes(kernel));
  return offsets;
}

std::string directives_for(const Item& kernel, const std::optional<Occupancy>& occupancy) {
  if (!occupancy) return std::string(kernel.directives);
  std::string text;
  bool is_kept = true;
  for (Lexer lexer(kernel.directives); !lexer.at_end();) {
    const std::string_view token = lexer.next();
    if (token.starts_with('.')) is_kept = !is_among(token, {".maxntid", ".minnctapersm", ".maxnctapersm", ".maxnreg"});
    if (is_kept) text += fmt::format("{} ", token);
  }
  if (!has_part(text, ".reqntid")) text += fmt::format(".maxntid {}, 1, 1 ", occupancy->threads);
  return text + fmt::format(".minnctapersm {}", std::max(occupancy->blocks, 1U));
}

std::string heading_of(const Item& routine) {
  const std::string results = trimmed(routine.results).empty() ? "" : fmt::format("({}) ", routine.results);
  return fmt::format("{}.func {}{}({}) {}\n", routine.is_defined ? "" : ".extern ", results, routine.unique_name,
                     routine.parameters, routine.directives);
}

void describe_probes(Twin& twin, const Function& function) {
  for (const OutletTest& test : function.values.outlets) twin.outlets[function.first_group + test.record] = test.outlet;
  twin.has_markers |= function.values.has_markers;
  twin.shares_untested |= function.values.shares_untested;
  for (const WatchTest& test : function.watches.tests) {
    Watch& watch = twin.watches[function.first_group + test.record] = test.watch;
    for (std::uint32_t& input : watch.inputs) input += function.first_group;
  }
}

class Assembler {
 public:
  Assembler(const Module& module, const Request& request) : module_(module), request_(request), reach_(module) {}

  Rewritten assemble(const std::vector<int>& kernels) {
    for (const int kernel : kernels) add_kernel(kernel);
    if (kernels_.empty()) return std::move(result_);
    number_groups();
    for (const Kernel& kernel : kernels_) result_.twins.push_back(describe(kernel));
    result_.variables.resize(slots_.size());
    for (const auto& [variable, slot] : slots_) result_.variables[slot] = module_.items[variable].name;
    write();
    return std::move(result_);
  }

 private:
  struct Kernel {
    int item = none;
    std::vector<int> reached;
    std::vector<const Function*> functions{};  // itself among them
    std::uint32_t roots = 0;
    std::uint32_t groups = 0;
  };

  void add_kernel(int item) {
    Kernel kernel{item, reach_.of(item)};
    std::set<int> copies;
    if (const std::string reason = prepare(kernel, copies); !reason.empty()) {
      result_.refusals.push_back({std::string(module_.items[item].name), reason});
      return;
    }
    copies_.merge(copies);
    used_.insert(kernel.reached.begin(), kernel.reached.end());
    kernels_.push_back(std::move(kernel));
  }

  // These give the reason for a refusal, or nothing.
  std::string prepare(Kernel& kernel, std::set<int>& copies) {
    for (const int index : kernel.reached) {
      const Item& item = module_.items[index];
      if (item.kind == Item::Kind::kernel && index != kernel.item) return "launches another kernel";
      if (item.kind == Item::Kind::function && !item.is_defined && !is_drivers(item.name)) {
        return fmt::format("calls {}, which has no PTX", item.name);
      }
      if (!is_lasting(item)) continue;
      if (may_be_shared_with_twin(item) && std::ranges::count(request_.missing_variables, item.name) == 0) {
        slots_.try_emplace(index, slots_.size());
      } else if (!add_copy(index, copies)) {
        return fmt::format("uses the variable {}, which the driver does not show", item.name);
      }
    }
    for (const int index : kernel.reached) {
      if (module_.items[index].kind == Item::Kind::variable || !module_.items[index].is_defined) continue;
      const Function& function = function_for(index);
      if (!function.lowered.refusal.empty()) return function.lowered.refusal;
      kernel.functions.push_back(&function);
    }
    // The driver cannot size such a kernel's stack, and checks make each frame larger.
    if (reach_.has_recursion(kernel.reached)) return "calls a recursive routine, whose stack the checks could overflow";
    const bool may_be_large =
        module_.object_of(module_.items[kernel.item]).architecture >= architecture_with_large_parameters;
    const std::uint64_t bytes = parameter_offsets(functions_.at(kernel.item)).back();
    if (bytes > (may_be_large ? most_parameter_bytes : most_plain_parameter_bytes))
      return "has no room for another parameter";
    has_large_parameters_ |= bytes > most_plain_parameter_bytes;
    return {};
  }

  // With those that its initialiser points to.
  bool add_copy(int variable, std::set<int>& copies) {
    for (std::vector<int> pending{variable}; !pending.empty();) {
      const int next = pending.back();
      pending.pop_back();
      if (!copies.insert(next).second) continue;
      if (!may_be_copied(module_, module_.items[next])) return false;
      const std::vector<int>& mentions = reach_.mentions_of(next);
      pending.insert(pending.end(), mentions.begin(), mentions.end());
    }
    return true;
  }

  const Function& function_for(int index) {
    const auto [entry, is_new] = functions_.try_emplace(index);
    Function& function = entry->second;
    if (!is_new) return function;
    const Item& item = module_.items[index];
    if (const auto error = read_body(module_, item, function.body)) {
      function.lowered.refusal = "has PTX that cannot be read: " + ptx::describe(*error, module_.object_of(item).text);
      return function;
    }
    function.lowered = lower(module_, slots_, function.body);
    if (!function.lowered.refusal.empty() || module_.object_of(item).is_runtime()) return function;
    function.provenance = provenance_of(module_, function.body);
    function.plan = plan_of(module_, function.body, function.provenance);
    const Probed probed{module_, function.body, function.provenance};
    if (request_.checks_values) function.values = value_plan_of(probed, function.plan);
    if (request_.watches_threads) function.watches = watch_plan_of(probed, function.plan);
    return function;
  }

  // A routine's numbers come after all that any of its kernels has so far.
  void number_groups() {
    std::map<int, std::vector<Kernel*>> callers;
    for (Kernel& kernel : kernels_) {
      for (const int index : kernel.reached) {
        if (functions_.contains(index)) callers[index].push_back(&kernel);
      }
    }
    std::vector<std::pair<int, std::vector<Kernel*>>> in_order(callers.begin(), callers.end());
    std::ranges::stable_sort(in_order, std::greater(), [](const auto& entry) { return entry.second.size(); });
    for (const auto& [index, kernels] : in_order) {
      Function& function = functions_.at(index);
      if (function.plan.groups.empty()) continue;
      for (const Kernel* kernel : kernels) {
        function.first_root = std::max(function.first_root, kernel->roots);
        function.first_group = std::max(function.first_group, kernel->groups);
      }
      for (Kernel* kernel : kernels) {
        kernel->roots = function.first_root + static_cast<std::uint32_t>(function.plan.roots.size());
        kernel->groups = function.first_group + static_cast<std::uint32_t>(function.plan.groups.size());
      }
    }
  }

  [[nodiscard]] Twin describe(const Kernel& kernel) const {
    const Function& own = functions_.at(kernel.item);
    Twin twin;
    twin.symbol = module_.items[kernel.item].name;
    for (const Declaration& parameter : own.body.parameters)
      twin.parameter_bytes.push_back(static_cast<std::uint32_t>(parameter.bytes));
    for (const std::uint64_t offset : parameter_offsets(own))
      twin.parameter_offsets.push_back(static_cast<std::uint32_t>(offset));
    twin.parameter_offsets.pop_back();
    twin.is_watching = request_.watches_threads;
    twin.bounded_words = own.plan.bounded_words;
    twin.roots.resize(kernel.roots);
    twin.groups.resize(kernel.groups);
    for (const Function* function : kernel.functions) {
      std::ranges::copy(function->plan.roots, twin.roots.begin() + function->first_root);
      std::ranges::transform(function->plan.groups, twin.groups.begin() + function->first_group,
                             [&](const Group& group) {
                               return Group{group.root + function->first_root, group.sites};
                             });
      describe_probes(twin, *function);
      twin.needs_table |= function->plan.needs_table;
      twin.may_wait |= function->lowered.may_wait;
      twin.has_unchecked |= function->lowered.has_unchecked;
    }
    for (const Group& group : twin.groups) {
      for (const Site& site : group.sites) {
        const bool is_global = twin.roots[group.root].source != Root::Source::shared;
        twin.writes_edges |= site.is_edge && site.act == Site::Act::writes && is_global;
      }
    }
    return twin;
  }

  [[nodiscard]] KernelDuties duties_of(const Kernel& kernel) const {
    KernelDuties duties;
    bool uses_reserved_part = false;
    for (const int index : kernel.reached) {
      const Item& item = module_.items[index];
      if (item.variable.space == Space::shared)
        duties.shared_variables.emplace_back(item.unique_name, item.variable.bytes);
    }
    for (const Function* function : kernel.functions) {
      duties.has_checked_routines |= !function->body.is_kernel() && function->has_checks();
      duties.needs_shared_bounds |= function->plan.holders.contains({Holder::Kind::block});
      uses_reserved_part |= has_part(function->body.item->body, "%reserved_smem");
      for (const Local& local : function->body.locals) {
        if (local.declaration.space == Space::shared)
          duties.shared_variables.emplace_back(local.name, local.declaration.bytes);
      }
    }
    if (uses_reserved_part) duties.shared_variables.clear();
    return duties;
  }

  // The newest that any part needs.
  void write_header() {
    int version = has_large_parameters_ ? version_with_large_parameters : least_version;
    std::string target = fmt::format("sm_{}", least_architecture);
    for (const int index : used_) {
      const Object& object = module_.object_of(module_.items[index]);
      version = std::max(version, object.version);
      if (std::pair(object.architecture, object.target.size()) <= std::pair(architecture_, target.size())) continue;
      architecture_ = object.architecture;
      target = object.target;
    }
    // Before this, a warp's threads run in step, and code may rely on that.
    constexpr int first_with_independent_threads = 70;
    if (architecture_ >= first_with_independent_threads && architecture_ < first_with_reductions &&
        request_.capability >= first_with_reductions) {
      version = std::max(version, version_with_reductions);
      architecture_ = first_with_reductions;
      target = fmt::format("sm_{}", architecture_);
    }
    result_.text = fmt::format(".version {}.{}\n.target {}\n.address_size 64\n", version / 10, version % 10, target);
  }

  // An initialiser may point only to what is declared before it.
  void write_copies() {
    for (std::set<int> left = copies_; !left.empty();) {
      const std::size_t written = std::erase_if(left, [&](int index) {
        const auto is_awaited = [&](int other) { return other != index && left.contains(other); };
        if (std::ranges::any_of(reach_.mentions_of(index), is_awaited)) return false;
        result_.text += copy_of(module_, module_.items[index]);
        return true;
      });
      if (written == 0) result_.text += copy_of(module_, module_.items[left.extract(left.begin()).value()]);
    }
  }

  void write_declarations() {
    std::string& text = result_.text;
    if (!slots_.empty())
      text += fmt::format(".visible .const .align 8 .u64 {}[{}];\n", variables_symbol, slots_.size());
    write_copies();
    for (const int index : used_) {
      const Item& item = module_.items[index];
      if (item.kind == Item::Kind::function) text += heading_of(item) + ";\n";
      if (item.name == broadcast_buffer) {
        text += fmt::format(".shared .align {} .u8 {}[{}];\n", std::max(item.variable.alignment, 8U), item.unique_name,
                            2 * broadcast_half(item.variable));
      } else if (item.kind == Item::Kind::variable && !is_lasting(item)) {
        text += fmt::format("{}{};\n", item.variable.bytes == 0 ? ".extern " : "",
                            item.variable.text(item.variable.space, item.unique_name));
      }
      const auto function = functions_.find(index);
      if (function == functions_.end()) continue;
      for (const Local& local : function->second.body.locals) {
        if (local.declaration.space == Space::shared) text += local.declaration.text(Space::shared, local.name) + ";\n";
      }
    }
  }

  void write() {
    write_header();
    write_declarations();
    const Surroundings surroundings{module_, slots_, architecture_, request_.checks_words, request_.watches_threads};
    std::string bodies;
    for (const int index : used_) {
      const Item& item = module_.items[index];
      if (item.kind != Item::Kind::function || !item.is_defined) continue;
      // The linker cannot hold routines to a kernel's share of registers.
      result_.is_better_linked |= functions_.at(index).lowered.calls_through_pointers && !request_.occupancy;
      bodies += heading_of(item) + checked_text(surroundings, functions_.at(index), {});
    }
    for (const Kernel& kernel : kernels_) {
      const Item& item = module_.items[kernel.item];
      const Function& function = functions_.at(kernel.item);
      bodies += fmt::format(".visible .entry {}({}{}.param .align {} .b8 {}[{}]) {}\n", item.name, item.parameters,
                            function.body.parameters.empty() ? "" : ", ", alignof(TwinArguments), arguments_name,
                            own_parameter_bytes(function), directives_for(item, request_.occupancy));
      bodies += checked_text(surroundings, function, duties_of(kernel));
    }
    // Its size leaves the alignment that programs have come to expect of their dynamic shared memory.
    if (has_part(bodies, routine_arguments_name))
      result_.text += fmt::format(".shared .align 16 .b8 {}[128];\n", routine_arguments_name);
    if (request_.watches_threads) result_.text += watch_state_declaration();
    constexpr int first_with_clusters = 90;
    result_.text += routines_for(bodies, architecture_ >= first_with_clusters);
    result_.text += bodies;
  }

  const Module& module_;
  const Request& request_;
  Reach reach_;
  std::map<int, Function> functions_;
  VariableSlots slots_;
  std::vector<Kernel> kernels_;  // these three are of those that get a twin
  std::set<int> used_;
  std::set<int> copies_;
  bool has_large_parameters_ = false;
  int architecture_ = least_architecture;
  Rewritten result_;
};

}  // namespace

Rewritten twin_module(const Module& module, const std::vector<int>& kernels, const Request& request) {
  return Assembler(module, request).assemble(kernels);
}

}  // namespace cusleuth::ptx
