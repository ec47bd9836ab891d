#include "core/symbols/stack/private_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <string>
#include <vector>

#include "core/base/helper_thread.hpp"
#include "core/base/own_files.hpp"
#include "core/base/text.hpp"
#include "core/symbols/stack/file_age.hpp"
#include "core/symbols/stack/imports.hpp"
#include "core/symbols/stack/loaded_object.hpp"

namespace cusleuth {
namespace {

enum class Loader { usable, doubtful, stuck };
constinit std::atomic<Loader> loader{Loader::usable};

// glibc has no way to try the lock that dlopen shares with dl_iterate_phdr, so a thread that we can abandon takes it.
bool loader_lock_is_free() {
  return run_on_helper_thread([] { dl_iterate_phdr([](dl_phdr_info*, std::size_t, void*) { return 1; }, nullptr); }, 1);
}

bool loader_is_usable() {
  if (loader == Loader::doubtful) loader = loader_lock_is_free() ? Loader::usable : Loader::stuck;
  return loader == Loader::usable;
}

void* open_locally(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) dlerror();
  return library;
}

// The loader prefers the program's symbols, which would mix our libdw with its libelf of another version.
// RTLD_DEEPBIND is no cure: it also bypasses the program's malloc, and the sanitizers refuse it.
void bind_to_each_other(const std::vector<void*>& libraries, const std::string& folder) {
  for (void* library : libraries) {
    for (const Import& import : imports_of(library)) {
      void* nearest = library_symbol(library, import.name);
      const LoadedObject* owner = object_at(reinterpret_cast<std::uintptr_t>(nearest));
      if (owner != nullptr && owner->name.starts_with(folder)) import.redirect(nearest);
    }
  }
}

// The copies have no search path: each finds those that it needs among the ones already open.
void* open_copies(std::string_view names) {
  const std::string folder = private_file("");
  std::vector<void*> libraries;
  for (const std::string_view name : split(names, ' ')) {
    libraries.push_back(open_locally((folder + std::string(name)).c_str()));
    if (libraries.back() == nullptr) return nullptr;
  }
  bind_to_each_other(libraries, folder);
  return libraries.back();
}

}  // namespace

void* open_private_library(std::string_view copies, const char* system_soname) {
  if (!loader_is_usable() || any_library_was_overwritten()) return nullptr;
  void* library = open_copies(copies);
  return library != nullptr ? library : open_locally(system_soname);
}

void* library_symbol(void* library, const char* name) {
  void* symbol = dlsym(library, name);
  if (symbol == nullptr) dlerror();
  return symbol;
}

void distrust_loader() { loader = Loader::doubtful; }

}  // namespace cusleuth
