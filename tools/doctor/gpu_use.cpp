#include "tools/doctor/gpu_use.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/paths.hpp"
#include "core/base/prefixes.hpp"
#include "core/base/text.hpp"
#include "core/catalogue/catalogue.hpp"
#include "core/checks/start/misfit.hpp"
#include "core/operation/function.hpp"
#include "core/symbols/device/device_code.hpp"
#include "core/symbols/device/file_code.hpp"

namespace cusleuth {
namespace {

using binary::Bytes;

// A function that every user of the library calls, and so a sign of a static copy.
constexpr std::pair<std::string_view, const char*> entry_points[] = {{"cublasCreate_v2", "cuBLAS"},
                                                                     {"cusolverDnCreate", "cuSOLVER"},
                                                                     {"cufftDestroy", "cuFFT"},
                                                                     {"cusparseCreate", "cuSPARSE"}};

constexpr std::chrono::seconds heap_search_budget{5};

bool is_gpu_function(std::string_view name) {
  for (const std::string_view prefix : {"cuda", "cu", "cublas", "cusolver", "cufft", "cusparse"}) {
    if (name.size() > prefix.size() && name.starts_with(prefix) &&
        std::isupper(static_cast<unsigned char>(name[prefix.size()])) != 0) {
      return true;
    }
  }
  return false;
}

const Function* hook_for(std::string_view symbol) {
  const auto all = catalogue();
  const auto found = std::ranges::find_if(all, [&](const Function* function) { return function->symbol == symbol; });
  return found == all.end() ? nullptr : *found;
}

}  // namespace

bool defines(const ElfFile& object, std::string_view symbol) {
  bool found = false;
  const auto visit = [&](const Elf64_Sym& entry, auto name) {
    found |= entry.st_shndx != SHN_UNDEF && ELF64_ST_BIND(entry.st_info) != STB_LOCAL && name() == symbol;
  };
  for (const std::uint32_t table : {SHT_DYNSYM, SHT_SYMTAB}) object.for_each_symbol(table, visit);
  return found;
}

bool GpuUse::add(const ElfFile& object) {
  bool has_code = !object.section(".nv_fatbin").empty() || !object.section("__nv_relfatbin").empty();
  bool calls_gpu = false;
  bool has_gcc_regions = false;
  object.for_each_symbol(SHT_DYNSYM, [&](const Elf64_Sym& symbol, auto name_of_symbol) {
    if (symbol.st_shndx != SHN_UNDEF) return;
    const std::string_view name = name_of_symbol();
    const bool is_openacc = starts_with_any(name, {"GOACC_", "acc_", "__pgi_uacc_"});
    const bool is_target = starts_with_any(name, {"GOMP_target", "omp_target_", "__tgt_", "__nvomp_target"});
    uses_openacc |= is_openacc;
    uses_openmp_target |= is_target;
    has_gcc_regions |= is_among(name, {"GOACC_parallel_keyed", "GOMP_target_ext"});
    has_code |= starts_with_any(name, {"GOMP_offload_register", "__tgt_register_lib", "cuModuleLoad", "cuLibraryLoad"});
    if (!is_openacc && !is_target && !is_gpu_function(name)) return;
    calls_gpu = true;
    const Function* hook = hook_for(name);
    if (hook != nullptr && hook->checked) {
      checked_functions.emplace(hook->name);
    } else if (is_gpu_function(name)) {
      other_functions.emplace(name);
    }
  });
  const int static_major = starting::static_runtime_major(object);
  const bool has_runtime = static_major != 0;
  runtime_major = std::max(runtime_major, static_major > 1 ? static_major : 0);
  if (has_runtime) static_runtimes.emplace_back(base_name(object.path()));
  for (const auto& [symbol, library] : entry_points) {
    if (has_runtime && defines(object, symbol)) static_libraries.insert(library);
  }
  if (has_gcc_regions && !binary::registers_with_libgomp(object))
    host_only_files.emplace_back(base_name(object.path()));
  if (has_code) kernel_files.push_back(object.path());
  if (has_code && !uses_heap) uses_heap = file_uses_device_heap(object, heap_search_budget);
  return has_code || calls_gpu || has_runtime;
}

}  // namespace cusleuth
