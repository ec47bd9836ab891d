#include "core/checks/start/misfit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/known_libraries.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"
#include "core/report/some_of.hpp"
#include "core/symbols/device/build_flags.hpp"
#include "core/symbols/device/cubin_image.hpp"
#include "core/symbols/device/device_code.hpp"
#include "core/symbols/device/file_code.hpp"
#include "core/symbols/device/module_ptx.hpp"

namespace cusleuth::starting {
namespace {

using binary::Bytes;
using binary::FatEntry;

// The forms of one piece of code, of which the driver needs one.
using Module = std::vector<FatEntry>;

// The word after the first line that starts with the directive.
std::string_view operand_of(Bytes text, std::string_view directive) {
  for (std::size_t at = text.find(directive); at != Bytes::npos; at = text.find(directive, at + 1)) {
    const Bytes before = text.substr(0, at);
    if (!trimmed(before.substr(before.rfind('\n') + 1)).empty()) continue;
    const Bytes rest = trimmed(text.substr(at + directive.size(), 32));
    return rest.substr(0, rest.find_first_of(" \t\r\n,/"));
  }
  return {};
}

// Empty unless its version and target can be read.
Module module_of_text(Bytes text) {
  const std::vector<std::string_view> version = split(operand_of(text, ".version"), '.');
  std::string_view target = operand_of(text, ".target");
  if (version.size() != 2 || !target.starts_with("sm_")) return {};
  FatEntry entry{.kind = FatEntry::Kind::ptx, .payload = text, .unpacked_size = text.size()};
  if (target.ends_with('a')) entry.reach = FatEntry::Reach::one_device;
  if (target.ends_with('f')) entry.reach = FatEntry::Reach::family;
  if (entry.reach != FatEntry::Reach::later_devices) target.remove_suffix(1);
  const auto architecture = parse_number<std::uint16_t>(target.substr(3));
  const auto major = parse_number<std::uint8_t>(version[0]);
  const auto minor = parse_number<std::uint8_t>(version[1]);
  if (!architecture || !major || !minor) return {};
  entry.architecture = *architecture;
  entry.ptx_version = *major * 10 + *minor;
  return {entry};
}

Module module_of(Bytes image) {
  if (const Bytes fat_binary = binary::fat_binary_at(image); !fat_binary.empty()) return binary::entries_of(fat_binary);
  if (!binary::CubinImage::starts(image)) return module_of_text(image.substr(0, image.find('\0')));
  const unsigned architecture = binary::CubinImage(image).architecture();
  if (architecture == 0) return {};
  return {{.kind = FatEntry::Kind::cubin, .architecture = architecture, .payload = image}};
}

// The release that brought a version of PTX. They go in step from PTX 7.0 and CUDA 11.0 on, but 12.6 brought none.
int release_of_ptx(unsigned version) {
  if (version < 70) return 0;
  const unsigned minor = version % 10 + (version >= 86 && version <= 88 ? 1 : 0);
  return static_cast<int>((version / 10 + 4) * 1000 + minor * 10);
}

bool is_on(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::string_view(value) == "1";
}

bool ignores_machine_code() { return is_on("CUDA_FORCE_PTX_JIT"); }

bool is_too_new(const FatEntry& entry, const Gpu& gpu) {
  return entry.is_ptx() && release_of_ptx(entry.ptx_version) > gpu.driver_version;
}

bool runs(const Module& module, const Gpu& gpu) {
  return std::ranges::any_of(module, [&](const FatEntry& entry) {
    // The input of link-time optimisation reaches as far as PTX does.
    if (entry.kind == FatEntry::Kind::other) return entry.architecture <= gpu.capability;
    return entry.runs_on(gpu.capability) && (entry.is_ptx() ? !is_too_new(entry, gpu) : !ignores_machine_code());
  });
}

void add_entries(std::vector<std::string>& symbols, Bytes text) {
  constexpr std::string_view directive = ".entry ";
  for (std::size_t at = text.find(directive); at != Bytes::npos; at = text.find(directive, at + 1)) {
    const Bytes rest = text.substr(at + directive.size());
    symbols.emplace_back(rest.substr(0, rest.find_first_of("( \t\r\n")));
  }
}

std::vector<std::string> kernels_in(const Module& module) {
  std::vector<std::string> symbols;
  const auto entry = std::ranges::find_if(module, [](const FatEntry& each) {
    return each.kind != FatEntry::Kind::other && each.unpacked_size <= binary::ModulePtx::most_bytes;
  });
  if (entry == module.end()) return symbols;
  std::string buffer;
  const Bytes code = entry->unpack(buffer);
  if (entry->is_ptx()) add_entries(symbols, code);
  const binary::CubinImage cubin(code);
  for (const binary::CubinSymbol& symbol : cubin.symbols()) {
    if (symbol.is_kernel) symbols.emplace_back(symbol.name);
  }
  std::erase_if(symbols, binary::is_toolchains_kernel);
  return symbols;
}

void add_module(Misfit& misfit, const Module& module, const Gpu& gpu) {
  for (const FatEntry& entry : module) {
    if (entry.kind == FatEntry::Kind::other) continue;
    (entry.is_ptx() ? misfit.ptx : misfit.machine_code).insert({entry.architecture, entry.reach});
    if (entry.runs_on(gpu.capability) && is_too_new(entry, gpu))
      misfit.ptx_version = std::max(misfit.ptx_version, entry.ptx_version);
  }
}

// nvcc's link step adds a module without kernels, for its default architecture unless it is told another.
std::optional<Misfit> misfit_among(const std::vector<Module>& modules, const Gpu& gpu) {
  constexpr int most_unpacked = 64;
  Misfit misfit;
  Misfit without_kernels{.is_whole = false};
  int unpacked = 0;
  for (const Module& module : modules) {
    if (module.empty() || runs(module, gpu)) continue;
    const bool is_read = ++unpacked <= most_unpacked;
    const std::vector<std::string> kernels = is_read ? kernels_in(module) : std::vector<std::string>();
    add_module(is_read && kernels.empty() ? without_kernels : misfit, module, gpu);
    misfit.kernels.insert(misfit.kernels.end(), kernels.begin(), kernels.end());
  }
  if (unpacked == 0) return std::nullopt;
  if (misfit.machine_code.empty() && misfit.ptx.empty()) return without_kernels;
  misfit.is_whole =
      std::ranges::none_of(modules, [&](const Module& each) { return runs(each, gpu) && !kernels_in(each).empty(); });
  return misfit;
}

std::vector<Module> modules_of(const std::vector<Bytes>& images) {
  std::vector<Module> modules(images.size());
  std::ranges::transform(images, modules.begin(), module_of);
  return modules;
}

// The driver links these, so one that cannot run stops them all.
std::optional<Misfit> misfit_among_objects(const std::vector<Bytes>& objects, const Gpu& gpu) {
  std::optional<Misfit> misfit = misfit_among(modules_of(objects), gpu);
  if (misfit) misfit->is_whole = true;
  return misfit;
}

std::optional<Misfit> misfit_among_images(const ElfFile& file, const Gpu& gpu) {
  std::vector<Bytes> images = binary::finished_fat_binaries(file);
  for (const Bytes text : binary::ptx_texts(file)) {
    const auto holds_it = [&](Bytes image) { return text.begin() >= image.begin() && text.begin() < image.end(); };
    if (!binary::registers_with_libgomp(file) && std::ranges::none_of(images, holds_it)) images.push_back(text);
  }
  for (const Bytes cubin : binary::llvm_cubins(file)) images.push_back(cubin);
  std::optional<Misfit> misfit = misfit_among(modules_of(images), gpu);
  const std::vector<Bytes> objects = binary::fat_binaries_in(binary::relocatable_code(file));
  if (objects.empty() || (!misfit && !images.empty())) return misfit;
  std::optional<Misfit> unlinked = misfit_among_objects(objects, gpu);
  if (!unlinked || !misfit) return unlinked;
  misfit->ptx.insert(unlinked->ptx.begin(), unlinked->ptx.end());
  misfit->ptx_version = std::max(misfit->ptx_version, unlinked->ptx_version);
  return misfit;
}

Toolchain toolchain_of(const ElfFile* file, const std::vector<std::string>& kernels) {
  const Compiler compiler = kernels.empty() ? Compiler::cuda : compiler_of(kernels.front());
  if (compiler == Compiler::gcc_offload) return Toolchain::gcc;
  if (compiler == Compiler::llvm_offload) return Toolchain::llvm_openmp;
  if (!kernels.empty() && is_nvfortrans(kernels.front())) return Toolchain::nvhpc;
  if (file == nullptr) return Toolchain::nvcc;
  if (kernels.empty() && binary::registers_with_libgomp(*file)) return Toolchain::gcc;
  // clang names its constructor so, and a stripped file still says who compiled it.
  const bool is_clangs =
      binary::contains(file->section(".comment"), "clang version") &&
      (binary::contains(file->section(".strtab"), "__cuda_module_ctor") || file->section(".strtab").empty());
  return is_clangs ? Toolchain::clang : Toolchain::nvcc;
}

std::optional<Misfit> held_by(std::optional<Misfit> misfit, const ElfFile* file) {
  if (!misfit) return misfit;
  misfit->toolchain = toolchain_of(file, misfit->kernels);
  if (file == nullptr) return misfit;
  const std::string path = file->path().starts_with("/proc/") ? real_path(file->path()) : file->path();
  misfit->holder = base_name(path);
  if (const KnownLibrary library = library_named(path); !is_users(library.owner)) misfit->library = library.title;
  return misfit;
}

std::string listed(const std::set<Misfit::Target>& targets) {
  std::vector<std::string> names;
  for (const auto& [architecture, reach] : targets) {
    const char* suffix = reach == FatEntry::Reach::one_device ? "a" : reach == FatEntry::Reach::family ? "f" : "";
    names.push_back(fmt::format("sm_{}{}", architecture, suffix));
  }
  return some_of(names, 10);
}

std::string contents_of(const Misfit& misfit) {
  if (misfit.ptx.empty()) return fmt::format("machine code for {} only, and no PTX", listed(misfit.machine_code));
  if (misfit.machine_code.empty()) return fmt::format("PTX for {} only", listed(misfit.ptx));
  return fmt::format("machine code for {}, and PTX for {}", listed(misfit.machine_code), listed(misfit.ptx));
}

std::string title_of(const Gpu& gpu) {
  return fmt::format("GPU {} ({}) is sm_{}", gpu.number, gpu.name, gpu.capability);
}

// GCC knows only some architectures.
unsigned gccs_architecture(unsigned capability) {
  for (const unsigned known : {80U, 75U, 70U, 53U}) {
    if (known <= capability) return known;
  }
  return 35;
}

std::string flag_for(Toolchain toolchain, unsigned capability) {
  switch (toolchain) {
    case Toolchain::nvhpc:
      return fmt::format("build with nvfortran -gpu=cc{}; nvc and nvc++ take the same flag", capability);
    case Toolchain::gcc:
      return fmt::format("build with -foffload-options=nvptx-none=-misa=sm_{}", gccs_architecture(capability));
    case Toolchain::clang:
      return fmt::format("build with clang --offload-arch=sm_{0}, or with CMake's -DCMAKE_CUDA_ARCHITECTURES={0}",
                         capability);
    case Toolchain::llvm_openmp:
      return fmt::format("build with clang or flang -fopenmp --offload-arch=sm_{}", capability);
    default:
      return fmt::format("build with nvcc -arch=sm_{0}, or with CMake's -DCMAKE_CUDA_ARCHITECTURES={0}", capability);
  }
}

std::string or_match_driver(const std::string& flag, const Gpu& gpu) {
  return fmt::format("{}. Or use a toolkit no newer than {}, or have the driver updated", flag,
                     cuda_release(gpu.driver_version));
}

}  // namespace

std::optional<Misfit> misfit_in_file(const ElfFile& file, const Gpu& gpu) {
  std::optional<Misfit> misfit;
  if (binary::registers_with_libgomp(file)) misfit = misfit_among_objects(binary::ptx_texts(file), gpu);
  return held_by(misfit ? misfit : misfit_among_images(file, gpu), &file);
}

std::optional<Misfit> misfit_in_image(Bytes image, const ElfFile* file, const Gpu& gpu) {
  return held_by(misfit_among_objects({image}, gpu), file);
}

Words words_for(const Misfit& misfit, const Gpu& gpu) {
  const std::string subject = misfit.is_whole ? misfit.holder : "a part of " + misfit.holder;
  Words words{fmt::format("{} holds {}, but {}", subject, contents_of(misfit), title_of(gpu))};
  words.fix = misfit.library.empty()
                  ? flag_for(misfit.toolchain, gpu.capability)
                  : fmt::format("use a build of {} that has code for sm_{}", misfit.library, gpu.capability);
  const auto is_for_gpu = [&](const Misfit::Target& target) { return target.architecture / 10 == gpu.capability / 10; };
  if (misfit.ptx_version != 0) {
    words.message = fmt::format("{} holds PTX {}.{}, which needs a driver for {}, but this one is for {}", subject,
                                misfit.ptx_version / 10, misfit.ptx_version % 10,
                                cuda_release(release_of_ptx(misfit.ptx_version)), cuda_release(gpu.driver_version));
    words.detail = fmt::format("it has {}, and {}", contents_of(misfit), title_of(gpu));
    words.fix = misfit.toolchain == Toolchain::gcc
                    ? "build with an older -foffload-options=nvptx-none=-mptx, or have the driver updated"
                    : or_match_driver(words.fix, gpu);
  } else if (ignores_machine_code() && std::ranges::any_of(misfit.machine_code, is_for_gpu)) {
    words.message = fmt::format("{} holds {}, but CUDA_FORCE_PTX_JIT=1 tells the driver to take nothing but PTX",
                                subject, contents_of(misfit));
    words.fix = "unset CUDA_FORCE_PTX_JIT";
  }
  if (misfit.kernels.empty() || !misfit.library.empty()) return words;
  std::set<std::string> names;
  for (const std::string& symbol : misfit.kernels) names.insert(kernel_display_name(symbol));
  words.detail += fmt::format("{}kernels that cannot run: {}", words.detail.empty() ? "" : "; ", some_of(names, 4));
  return words;
}

Words words_for_unknown_code(const Gpu& gpu, bool is_ptx_too_new) {
  const std::string flag = flag_for(Toolchain::nvcc, gpu.capability);
  if (!is_ptx_too_new) return {fmt::format("{}, and the driver finds no code for it", title_of(gpu)), "", flag};
  return {fmt::format("the program's PTX is newer than the driver, which is for {}", cuda_release(gpu.driver_version)),
          title_of(gpu), or_match_driver(flag, gpu)};
}

std::string cuda_release(int version) { return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10); }

// Even a stripped runtime has its messages, and the names of the driver's functions that it asks for.
int static_runtime_major(const ElfImage& file) {
  const Bytes constants = file.section(".rodata");
  if (!binary::contains(constants, "libcuda.so.1") ||
      !binary::contains(constants, "CUDA driver version is insufficient for CUDA runtime version")) {
    return 0;
  }
  if (binary::contains(constants, "cuDeviceGetHostAtomicCapabilities")) return 13;
  if (binary::contains(constants, "cuLibraryLoadData")) return 12;
  return binary::contains(constants, "cuMemAllocAsync") ? 11 : 1;
}

}  // namespace cusleuth::starting
