#include "core/state/twins/module_sources.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "core/base/addresses.hpp"
#include "core/base/lock.hpp"
#include "core/state/vendor/launch_queries.hpp"
#include "core/symbols/device/deadline.hpp"
#include "core/symbols/device/module_ptx.hpp"
#include "core/symbols/stack/loaded_object.hpp"
#include "core/symbols/stack/regular_file.hpp"

namespace cusleuth::twins {
namespace {

struct ModuleSource {
  binary::ModulePtx ptx;
  std::map<int, std::shared_ptr<const ptx::Program>> programs;  // by compute capability
  bool is_users = true;
  bool is_library = false;
};

struct Link {
  binary::ModulePtx ptx;
  const void* image = nullptr;  // once it is complete. It lasts until the link ends
};

struct ModuleSources {
  Lock lock;
  std::unordered_map<Word, ModuleSource> modules;
  std::unordered_map<Word, Link> links;
};

ModuleSources& module_sources() {
  static ModuleSources& all = *new ModuleSources;
  return all;
}

ModuleSource* source_of(const driver::Origin& origin) {
  const auto found = module_sources().modules.find(origin.library != 0 ? origin.library : origin.module);
  return found == module_sources().modules.end() ? nullptr : &found->second;
}

void add_file(binary::ModulePtx& ptx, const char* path) {
  if (const auto bytes = RegularFile(path).read(ptx::Program::most_bytes)) ptx.add_bytes(*bytes);
}

binary::ModulePtx ptx_behind(const void* image) {
  for (const auto& [handle, link] : module_sources().links) {
    if (link.image == image) return link.ptx;
  }
  binary::ModulePtx ptx;
  ptx.add_image(image);
  return ptx;
}

std::shared_ptr<const ptx::Program> read_program(ModuleSource& source, int capability) {
  const auto [entry, is_new] = source.programs.try_emplace(capability);
  if (!is_new) return entry->second;
  std::vector<std::string> objects = source.ptx.objects_for(capability);
  if (!objects.empty()) entry->second = std::make_shared<const ptx::Program>(std::move(objects));
  return entry->second;
}

}  // namespace

void record_source(CodeUse use, const CodeChange& change) {
  const bool is_users_image = use == CodeUse::loads_data && is_users(owner_at(number(change.data)));
  ModuleSources& all = module_sources();
  const std::lock_guard guard(all.lock);
  switch (use) {
    case CodeUse::loads_data:
      all.modules[change.handle] = {
          is_users_image ? ptx_behind(change.data) : binary::ModulePtx(), {}, is_users_image, change.is_library};
      return;
    case CodeUse::loads_file:
      return add_file((all.modules[change.handle] = {{}, {}, true, change.is_library}).ptx, change.path);
    case CodeUse::links_data:
      return all.links[change.handle].ptx.add_bytes({static_cast<const char*>(change.data), change.bytes});
    case CodeUse::links_file:
      return add_file(all.links[change.handle].ptx, change.path);
    case CodeUse::completes_link:
      all.links[change.handle].image = change.data;
      return;
    case CodeUse::ends_link:
      all.links.erase(change.handle);
      return;
    case CodeUse::unloads:
      all.modules.erase(change.handle);
      return;
    default:
      return;
  }
}

void note_source(CodeUse use, const CodeChange& change) {
  ModuleSources& all = module_sources();
  if (use == CodeUse::links_data) {
    const std::lock_guard guard(all.lock);
    return all.links[change.handle].ptx.add_constants(change.data, change.bytes);
  }
  if (use == CodeUse::loads_data && object_at(number(change.data)) == nullptr) {
    const std::lock_guard guard(all.lock);
    if (std::ranges::none_of(all.links, [&](const auto& each) { return each.second.image == change.data; })) return;
  }
  if (use != CodeUse::loads_file && use != CodeUse::links_file) record_source(use, change);
}

std::optional<ptx::Stops> stops_of(std::string_view symbol) {
  const int capability = driver::compute_capability();
  // What has been read is kept for the next question.
  const binary::Deadline deadline(std::chrono::seconds(10));
  std::optional<ptx::Stops> all;
  bool has_skipped = false;
  const std::lock_guard guard(module_sources().lock);
  for (auto& [handle, source] : module_sources().modules) {
    const bool is_skipped = !source.programs.contains(capability) && deadline.has_passed();
    has_skipped |= is_skipped;
    const auto program = is_skipped ? nullptr : read_program(source, capability);
    const std::optional<ptx::Stops> stops = program ? program->stops_of(symbol) : std::nullopt;
    if (!stops) continue;
    if (!all) all.emplace();
    all->statements.insert(all->statements.end(), stops->statements.begin(), stops->statements.end());
    all->is_complete &= stops->is_complete;
    all->runtime_may_trap |= stops->runtime_may_trap;
    all->may_fail_alike |= stops->may_fail_alike;
  }
  if (all && has_skipped) all->is_complete = false;
  return all;
}

driver::Origin origin_of(Word function, const std::string& symbol) {
  driver::Origin origin = driver::origin_of(function);
  std::vector<Word> libraries;
  {
    const std::lock_guard guard(module_sources().lock);
    if (origin.module == 0 || source_of(origin) != nullptr) return origin;
    for (const auto& [handle, source] : module_sources().modules) {
      if (source.is_users && source.is_library) libraries.push_back(handle);
    }
  }
  for (const Word library : libraries) {
    const std::optional<bool> is_its = driver::is_from_library(function, symbol, library);
    if (is_its.value_or(false)) return {origin.module, library};
    origin.is_in_doubt |= !is_its;
  }
  return origin;
}

// Only the user's libraries are searched, so code that none of them has may be from any other library.
bool is_users_code(const driver::Origin& origin) {
  const std::lock_guard guard(module_sources().lock);
  if (const ModuleSource* source = source_of(origin)) return source->is_users;
  const auto may_have_it = [](const auto& each) { return each.second.is_library && !each.second.is_users; };
  return std::ranges::none_of(module_sources().modules, may_have_it);
}

bool has_modules() {
  const std::lock_guard guard(module_sources().lock);
  return !module_sources().modules.empty();
}

bool lacks_ptx(Word handle) {
  const int capability = driver::compute_capability();
  const std::lock_guard guard(module_sources().lock);
  const ModuleSource* source = source_of({handle});
  return source != nullptr && source->is_users && source->ptx.lacks_ptx_for(capability);
}

std::shared_ptr<const ptx::Program> program_of(const driver::Origin& origin, std::string_view symbol) {
  const int capability = driver::compute_capability();
  const std::lock_guard guard(module_sources().lock);
  ModuleSource* source = source_of(origin);
  auto program = source != nullptr ? read_program(*source, capability) : nullptr;
  return program && program->error().empty() && program->batch_of(symbol).empty() ? nullptr : program;
}

}  // namespace cusleuth::twins
