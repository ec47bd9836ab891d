#include "core/state/kernels.hpp"

#include <algorithm>
#include <limits>
#include <mutex>
#include <utility>

#include "core/state/vendor/graph_calls.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

// A thread's latest answers, which spare each launch the lock. They hold until a module comes or goes.
struct Recalled {
  Word function = 0;
  std::uint64_t changes = 0;
  const Launchable* launchable = nullptr;
};
constinit thread_local std::array<Recalled, 3> recent{};
constinit std::atomic<std::uint64_t> changes{0};

bool is_launched_by_vendor(StackId stack) {
  for (const std::uintptr_t address : return_addresses(stack)) {
    const Owner owner = owner_at(address);
    if (owner == Owner::cusleuth || is_cuda_itself(owner) || passes_arguments_on(owner)) continue;
    return owner == Owner::math || owner == Owner::gpu_library;
  }
  return false;
}

void lay_out(Launchable& launchable, std::optional<std::vector<ParameterSlot>> slots) {
  const std::vector<SignatureParameter>& signature = launchable.kernel->signature;
  if (!slots) {
    // Without the driver's word, only the pointers' sizes are known.
    for (const SignatureParameter& parameter : signature) {
      launchable.slots.push_back({0, parameter.is_pointer ? sizeof(void*) : 0});
    }
    launchable.signature_fits = true;
    return;
  }
  launchable.offsets_known = true;
  launchable.slots = std::move(*slots);
  launchable.signature_fits = std::ranges::equal(signature, launchable.slots,
                                                 [](const SignatureParameter& parameter, const ParameterSlot& slot) {
                                                   return !parameter.is_pointer || slot.bytes == sizeof(void*);
                                                 });
}

}  // namespace

void Kernels::add_module(Word module, std::shared_ptr<const Cubin> code) {
  const std::lock_guard guard(lock_);
  modules_.emplace(module, std::move(code));
  loads_++;
  changes++;
}

void Kernels::remove_module(Word module) {
  const std::lock_guard guard(lock_);
  // CUPTI has one number for a module's copies in all contexts.
  if (const auto found = modules_.find(module); found != modules_.end()) modules_.erase(found);
  by_handle_.clear();
  changes++;
}

void Kernels::forget_functions() {
  const std::lock_guard guard(lock_);
  by_handle_.clear();
  changes++;
}

const Launchable* Kernels::known(Word function) {
  Recalled& recalled = recent[function / alignof(std::max_align_t) % recent.size()];
  if (recalled.function == function && recalled.changes == changes.load(std::memory_order_acquire)) {
    return recalled.launchable;
  }
  const std::lock_guard guard(lock_);
  const auto found = by_handle_.find(function);
  if (found == by_handle_.end() || loads_ >= found->second.stale_at) return nullptr;
  recalled = {function, changes.load(), found->second.launchable};
  return recalled.launchable;
}

const Launchable& Kernels::learn(Word function, const Kernel& kernel, StackId stack) {
  Launchable learnt;
  learnt.kernel = &kernel;
  if (!kernel.from_vendor && is_launched_by_vendor(stack)) kernel.from_vendor = true;
  lay_out(learnt, driver::parameters_of(function));
  const std::optional<KernelTraits> traits = loaded_traits(kernel);
  learnt.traits = traits.value_or(KernelTraits{});

  const std::lock_guard guard(lock_);
  const auto [first, last] = distinct_launchables_.equal_range(&kernel);
  auto kept = std::find_if(first, last, [&](const auto& entry) { return entry.second == learnt; });
  if (kept == last) kept = distinct_launchables_.emplace(&kernel, std::move(learnt));
  // An older driver loads the module only in the launch.
  const bool module_may_follow = !traits && !by_handle_.contains(function);
  by_handle_[function] = {&kept->second, module_may_follow ? loads_ + 1 : std::numeric_limits<std::uint64_t>::max()};
  return kept->second;
}

const Kernel& Kernels::named(std::string_view symbol) {
  const std::lock_guard guard(lock_);
  if (const auto found = by_symbol_.find(symbol); found != by_symbol_.end()) return *found->second;
  auto kernel = std::make_unique<Kernel>();
  kernel->symbol = symbol;
  kernel->signature = kernel_signature(symbol).value_or(std::vector<SignatureParameter>{});
  // A statically linked vendor library shows only in its types.
  for (const std::string_view vendor : {"cublas", "cusolver", "cusparse", "cudnn"}) {
    if (symbol.find(vendor) != symbol.npos) kernel->from_vendor = true;
  }
  const std::string_view key = kernel->symbol;
  return *by_symbol_.emplace(key, std::move(kernel)).first->second;
}

std::vector<std::shared_ptr<const Cubin>> Kernels::modules() {
  std::vector<std::shared_ptr<const Cubin>> all;
  const std::lock_guard guard(lock_);
  all.reserve(modules_.size());
  for (const auto& [handle, code] : modules_) all.push_back(code);
  return all;
}

// CUPTI does not say which module a launch comes from. Where several have the name, an accusation needs them all and
// a suspicion only one.
std::optional<KernelTraits> Kernels::loaded_traits(const Kernel& kernel) {
  std::optional<KernelTraits> merged;
  for (const auto& code : modules()) {
    const std::optional<KernelTraits> traits = code->traits_of(kernel.symbol);
    if (!traits) continue;
    if (!merged) merged = traits;
    merged->uses_heap |= traits->uses_heap;
    merged->recurses |= traits->recurses;
    merged->lacks_device_runtime &= traits->lacks_device_runtime;
    merged->cannot_assert &= traits->cannot_assert;
  }
  return merged;
}

KernelTraits Kernels::traits_of(const Kernel& kernel) { return loaded_traits(kernel).value_or(KernelTraits{}); }

std::optional<DeviceLine> Kernels::sole_heap_call(const Kernel& kernel) {
  std::optional<DeviceLine> sole;
  for (const auto& code : modules()) {
    if (!code->traits_of(kernel.symbol)) continue;
    const std::optional<DeviceLine> line = code->sole_heap_call(kernel.symbol);
    if (!line || (sole && sole != line)) return std::nullopt;
    sole = line;
  }
  return sole;
}

void Kernels::set_graph(Word executable, Word graph) {
  Graph content;
  for (const std::string& symbol : driver::kernels_in(graph)) content.kernels.push_back(&named(symbol));
  std::ranges::sort(content.kernels, {}, &Kernel::symbol);
  content.kernels.erase(std::unique(content.kernels.begin(), content.kernels.end()), content.kernels.end());
  {
    const std::lock_guard guard(lock_);
    if (const auto found = distinct_graphs_.find(content); found != distinct_graphs_.end()) {
      graphs_[executable] = &*found;
      return;
    }
  }
  for (const Kernel* kernel : content.kernels) {
    const KernelTraits traits = traits_of(*kernel);
    content.traits.uses_heap |= traits.uses_heap;
    content.traits.recurses |= traits.recurses;
    content.traits.lacks_device_runtime |= traits.lacks_device_runtime;
  }
  const std::lock_guard guard(lock_);
  graphs_[executable] = &*distinct_graphs_.insert(std::move(content)).first;
}

void Kernels::remove_graph(Word executable) {
  const std::lock_guard guard(lock_);
  graphs_.erase(executable);
}

const Graph& Kernels::graph(Word executable) {
  const std::lock_guard guard(lock_);
  const auto found = graphs_.find(executable);
  return found == graphs_.end() ? unknown_graph_ : *found->second;
}

}  // namespace cusleuth
