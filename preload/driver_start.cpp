// Hears of a start on the GPU that fails where no hook can. A few imports of the user's own objects are redirected for
// that. Those that are called often are given back once the outcome is known, so later calls cost nothing.
//
// The runtime opens and starts the driver under a pthread_once, which each of its later calls passes too. So the once
// in which it calls dlopen stands for all its functions, and the stack tells which.
#include "preload/driver_start.hpp"

#include <pthread.h>

#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include "core/base/addresses.hpp"
#include "core/base/arch/save_and_jump.hpp"
#include "core/base/errno_guard.hpp"
#include "core/base/text.hpp"
#include "core/operation/step.hpp"
#include "core/sources/failed_start.hpp"
#include "core/state/vendor/lookup.hpp"
#include "core/symbols/stack/imports.hpp"
#include "core/symbols/stack/loaded_object.hpp"
#include "preload/next_definition.hpp"
#include "preload/startup.hpp"

namespace cusleuth {

// dlopen searches by its caller's run path, so the entry jumps to it.
CUSLEUTH_SAVE_AND_JUMP(".text", cusleuth_watched_dlopen, cusleuth_look_at_dlopen, 0);
extern "C" [[gnu::visibility("hidden")]] void cusleuth_watched_dlopen();

namespace {

struct StaticRuntime {
  const LoadedObject* object = nullptr;
  std::array<Import, 3> imports{};
  std::array<void*, 3> originals{};
  std::atomic<bool> has_closed_driver{false};
  std::atomic<const pthread_once_t*> start{nullptr};  // once it has failed
};

// Further ones go unwatched.
constinit std::array<StaticRuntime, 16> static_runtimes{};
constinit std::size_t static_runtime_count = 0;

// The one that has opened the driver within the pthread_once that this thread is in.
constinit thread_local StaticRuntime* opener = nullptr;

constinit NextDefinition real_dlopen("dlopen");
constinit NextDefinition real_once("pthread_once");
constinit NextDefinition real_init("cuInit");

StaticRuntime* runtime_at(const void* caller) {
  for (StaticRuntime& runtime : std::span(static_runtimes).first(static_runtime_count)) {
    if (runtime.object->holds(number(caller))) return &runtime;
  }
  return nullptr;
}

int watched_once(pthread_once_t* control, void (*routine)()) {
  const void* caller = __builtin_return_address(0);
  StaticRuntime* const outer = std::exchange(opener, nullptr);
  const int result = real_once.as<decltype(pthread_once)>()(control, routine);
  StaticRuntime* runtime = std::exchange(opener, outer);
  if (runtime != nullptr) runtime->start.store(control);
  if (runtime == nullptr) runtime = runtime_at(caller);
  if (runtime == nullptr || runtime->start.load() != control) return result;
  const StartOutcome outcome = hear_static_runtime(caller, runtime->has_closed_driver.load());
  if (outcome != StartOutcome::failed) runtime->start.store(nullptr);
  if (outcome != StartOutcome::started) return result;
  const ErrnoGuard errno_guard;
  for (std::size_t i = 0; i < runtime->imports.size(); ++i) runtime->imports[i].redirect(runtime->originals[i]);
  return result;
}

int watched_dlclose(void* handle) {
  if (opener != nullptr) opener->has_closed_driver.store(true);
  return close_library(handle);
}

void watch_static_runtime(const LoadedObject& object, const std::vector<Import>& imports) {
  const std::array<std::pair<std::string_view, void*>, 3> watchers = {
      {{"dlopen", reinterpret_cast<void*>(cusleuth_watched_dlopen)},
       {"dlclose", reinterpret_cast<void*>(watched_dlclose)},
       {"pthread_once", reinterpret_cast<void*>(watched_once)}}};
  if (static_runtime_count == static_runtimes.size()) return;
  StaticRuntime& runtime = static_runtimes[static_runtime_count];
  for (std::size_t i = 0; i < watchers.size(); ++i) {
    const auto import = std::ranges::find(imports, watchers[i].first, &Import::name);
    if (import == imports.end()) return;
    runtime.imports[i] = *import;
  }
  real_dlopen.find();
  real_once.find();
  runtime.object = &object;
  ++static_runtime_count;
  for (std::size_t i = 0; i < watchers.size(); ++i)
    runtime.originals[i] = runtime.imports[i].redirect(watchers[i].second);
}

// Nothing else that needs a GPU can be done without a context. None of these has more than five arguments.
constexpr std::array context_makers = {"cuDevicePrimaryCtxRetain", "cuCtxCreate_v2", "cuCtxCreate_v3",
                                       "cuCtxCreate_v4"};

template <std::size_t Index>
int watched_context_maker(Word first, Word second, Word third, Word fourth, Word fifth) {
  static constinit NextDefinition real(context_makers[Index]);
  const int status = real.as<int(Word, Word, Word, Word, Word)>()(first, second, third, fourth, fifth);
  if (status != 0) hear_driver_failure(Index == 0 ? context_makers[0] : "cuCtxCreate", __builtin_return_address(0));
  return status;
}

void watch_context_makers() {
  constexpr std::array watchers = {watched_context_maker<0>, watched_context_maker<1>, watched_context_maker<2>,
                                   watched_context_maker<3>};
  for (const LoadedObject* object : loaded_objects()) {
    if (!is_users(object->library.owner)) continue;
    for (const Import& import : imports_of(link_map_at(reinterpret_cast<const void*>(object->start)))) {
      const auto* maker = std::ranges::find(context_makers, std::string_view(import.name));
      if (maker != context_makers.end() && quiet_lookup(RTLD_NEXT, *maker) != nullptr)
        import.redirect(reinterpret_cast<void*>(watchers[maker - context_makers.begin()]));
    }
  }
}

int watched_init(unsigned flags) {
  const int status = real_init.as<int(unsigned)>()(flags);
  if (status != 0 && flags == 0) hear_driver_failure("cuInit", __builtin_return_address(0), watch_context_makers);
  return status;
}

void watch_init(const std::vector<Import>& imports) {
  if (quiet_lookup(RTLD_NEXT, "cuInit") == nullptr) return;
  for (const Import& import : imports) {
    if (std::string_view(import.name) == "cuInit") import.redirect(reinterpret_cast<void*>(watched_init));
  }
}

// LLVM's runtime answers a region that it cannot offload with a status, and the caller then runs it itself. The second
// argument of each entry is the device, and none has more than twelve.
constexpr std::array region_entries = {"__tgt_target_kernel", "__tgt_target_mapper", "__tgt_target_teams_mapper"};

struct RegionImport {
  Import import{};
  void* original = nullptr;
};

// Further ones go unwatched.
constinit std::array<RegionImport, 16> region_imports{};
constinit std::size_t region_import_count = 0;

template <std::size_t Index, typename... Words>
int watched_region(Word place, Word device, Words... rest) {
  static constinit NextDefinition real(region_entries[Index]);
  const int status = real.as<int(Word, Word, Words...)>()(place, device, rest...);
  if (status != 0)
    hear_refused_region(region_entries[Index], __builtin_return_address(0), static_cast<std::int64_t>(device));
  const ErrnoGuard errno_guard;
  for (const auto& [import, original] : std::span(region_imports).first(region_import_count)) import.redirect(original);
  return status;
}

template <std::size_t Index>
constexpr auto region_watcher = watched_region<Index, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word>;

void watch_regions(const std::vector<Import>& imports) {
  constexpr std::array watchers = {region_watcher<0>, region_watcher<1>, region_watcher<2>};
  for (const Import& import : imports) {
    const auto* entry = std::ranges::find(region_entries, std::string_view(import.name));
    if (entry == region_entries.end() || region_import_count == region_imports.size()) continue;
    if (quiet_lookup(RTLD_NEXT, *entry) == nullptr) continue;
    void* original = import.redirect(reinterpret_cast<void*>(watchers[entry - region_entries.begin()]));
    region_imports[region_import_count++] = {import, original};
  }
}

}  // namespace

extern "C" [[gnu::used]] const void* cusleuth_look_at_dlopen(const SavedCall* saved, int /*number*/) {
  const auto* name = reinterpret_cast<const char*>(saved->word(0));
  if (name != nullptr && std::strcmp(name, "libcuda.so.1") == 0) opener = runtime_at(saved->caller);
  return real_dlopen.as<void>();
}

// Every process comes here, so one pass over the imports picks the few objects that are worth a closer look. Reading
// a program's constants would tell a static runtime for certain, but takes too long.
void watch_driver_start() {
  for (const link_map* map = _r_debug.r_map; map != nullptr; map = map->l_next) {
    if (map->l_ld == nullptr) continue;
    const DynamicSection section(*map);
    int signs_of_runtime = 0;
    bool calls_init = false;
    bool has_regions = false;
    for (const Elf64_Sym& symbol : section.imported_symbols()) {
      if (symbol.st_shndx != SHN_UNDEF) continue;
      const std::string_view name = section.name_of(symbol);
      calls_init |= name == "cuInit";
      has_regions |= name.starts_with("__tgt_target_");
      signs_of_runtime += is_among(name, {"mkfifo", "shmget", "sem_timedwait"}) ? 1 : 0;
    }
    const bool has_runtime = signs_of_runtime == 3;
    const LoadedObject* object = calls_init || has_regions || has_runtime ? object_at(number(map->l_ld)) : nullptr;
    if (object == nullptr || !is_users(object->library.owner)) continue;
    const std::vector<Import> imports = imports_of(map);
    if (has_runtime) watch_static_runtime(*object, imports);
    if (calls_init) watch_init(imports);
    if (has_regions) watch_regions(imports);
  }
}

}  // namespace cusleuth
