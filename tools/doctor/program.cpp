#include "tools/doctor/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "core/base/known_libraries.hpp"
#include "core/base/paths.hpp"
#include "tools/doctor/debug_info.hpp"
#include "tools/program/obstacles.hpp"
#include "tools/text.hpp"

namespace cusleuth {
namespace {

using enum Checkup::Mark;

std::set<std::string_view> labels_of(const ProgramFacts& facts, Owner owner) {
  std::set<std::string_view> labels;
  for (const std::string& path : facts.libraries) {
    if (const KnownLibrary library = library_named(path); library.owner == owner) labels.insert(library.title);
  }
  return labels;
}

void check_runtime(Checkup& checkup, ProgramFacts& facts) {
  for (const std::string& path : facts.libraries) {
    if (library_named(path).owner != Owner::cuda_runtime) continue;
    checkup.add(ok, "CUDA runtime", "shared: " + path);
    if (const std::size_t version = path.rfind(".so."); version != path.npos) {
      const auto major = static_cast<int>(std::strtol(&path[version + 4], nullptr, 10));
      facts.gpu.runtime_major = std::max(facts.gpu.runtime_major, major);
    }
  }
  if (!facts.gpu.static_runtimes.empty()) {
    checkup.add(limit, "CUDA runtime",
                fmt::format("static in {}: only the tracer sees those calls, and it cannot refuse one",
                            some_of(facts.gpu.static_runtimes, 4)),
                "link with nvcc -cudart shared, or -lcudart");
  }
}

void check_gpu_libraries(Checkup& checkup, const ProgramFacts& facts) {
  const GpuUse& gpu = facts.gpu;
  auto checked = labels_of(facts, Owner::math);
  checked.merge(labels_of(facts, Owner::driver));
  checked.merge(labels_of(facts, Owner::wrapper));
  if (!checked.empty()) checkup.add(ok, "GPU libraries", some_of(checked, 8));
  auto unchecked = labels_of(facts, Owner::gpu_library);
  unchecked.merge(labels_of(facts, Owner::framework));
  if (!unchecked.empty()) {
    checkup.add(limit, "GPU libraries", some_of(unchecked, 8) + ": the arguments of calls into these are not checked");
  }
  if (!gpu.static_libraries.empty()) {
    checkup.add(limit, "GPU libraries", some_of(gpu.static_libraries, 4) + ": linked statically, so not checked",
                "link the shared ones, as -lcublas for -lcublas_static");
  }
  if (gpu.uses_openacc || gpu.uses_openmp_target) {
    const auto runtimes = labels_of(facts, Owner::offload);
    const char* models = !gpu.uses_openmp_target ? "OpenACC"
                         : gpu.uses_openacc      ? "OpenACC and OpenMP target"
                                                 : "OpenMP target";
    checkup.add(ok, "directives",
                fmt::format("{}, with {}", models, runtimes.empty() ? "an unknown runtime" : some_of(runtimes, 4)));
  }
  if (!gpu.checked_functions.empty()) {
    checkup.add(ok, "functions", "checked: " + some_of(gpu.checked_functions, 5));
  }
  if (!gpu.other_functions.empty()) {
    checkup.add(limit, "functions", "arguments not checked: " + some_of(gpu.other_functions, 10));
  }
  if (!gpu.kernel_files.empty()) {
    checkup.add(ok, "kernels",
                gpu.uses_heap ? "they allocate on the device heap" : "none is seen to use the device heap");
  }
}

// Gives whether the object's frames will have files and lines.
bool check_debug_info(Checkup& checkup, const ElfFile& object, const DebugInfo& info, std::string_view subject) {
  const auto add = [&](Checkup::Mark mark, const std::string& text, std::string_view fix = "") {
    checkup.add(mark, "debug info", fmt::format("{}{}", subject, text), fix);
  };
  const std::string_view link = object.section(".gnu_debuglink");
  if (info.file.empty() && !link.empty()) {
    add(limit,
        fmt::format("none: its separate file, {}, is missing or from another build", link.substr(0, link.find('\0'))),
        "put that file beside it");
  } else if (info.file.empty()) {
    add(limit, "none: the diagnosis is the same, but has no files, lines or variable names",
        "compile and link with -g; optimisation may stay on");
  } else if (info.is_damaged) {
    add(limit, fmt::format("in {}, but it cannot be read", info.file), "build it again with -g");
  } else if (!info.lost_parts.empty()) {
    add(limit,
        fmt::format("split, and {} cannot be found: lines stay, but inlined calls and variables are lost",
                    some_of(info.lost_parts, 3)),
        "keep the .dwo files where they were built, or compile without -gsplit-dwarf");
  } else {
    std::string place = info.file == object.path() ? "own" : "separate, in " + info.file;
    if (info.split_units > 0) place = "split, with every .dwo file found";
    add(ok, info.sources.empty() ? place : fmt::format("{}, for {}", place, some_of(info.sources, 3)));
  }
  return info.gives_lines();
}

void check_compiler(Checkup& checkup, const DebugInfo& info, const ProgramFacts& facts) {
  std::string text = info.compilers.empty() ? "not recorded" : some_of(info.compilers, 4);
  if (const auto runtimes = labels_of(facts, Owner::fortran); !runtimes.empty()) {
    text += "; it uses the run-time library of " + some_of(runtimes, 3);
  }
  checkup.add(ok, "compiler", text);
}

void check_allocator(Checkup& checkup, const ElfFile& file, ProgramFacts& facts) {
  std::set<std::string_view> sanitizers = labels_of(facts, Owner::sanitizer);
  sanitizers.erase(undefined_sanitizer_title);
  if (defines(file, "__asan_init")) sanitizers.insert("AddressSanitizer");
  if (sanitizers.empty() && defines(file, "__sanitizer_get_allocated_size")) sanitizers.insert("a sanitizer");
  facts.has_own_allocator = !sanitizers.empty() || defines(file, "malloc");
  if (!sanitizers.empty()) {
    checkup.add(limit, "allocator",
                std::string(*sanitizers.begin()) + " keeps the heap, so the bounds of host heap arrays are not known",
                "build without -fsanitize");
  } else if (facts.has_own_allocator) {
    checkup.add(limit, "allocator", "it defines malloc itself, so the bounds of host heap arrays are not known",
                "link the allocator as a shared library, or leave it out");
  } else if (const auto others = labels_of(facts, Owner::heap_allocator); !others.empty()) {
    checkup.add(ok, "allocator",
                some_of(others, 2) + ", shared: blocks from malloc have bounds, but not those from new");
  }
}

void check_binary(Checkup& checkup, const Executable& program, ProgramFacts& facts) {
  const auto file = ElfFile::open(real_path(program.path));
  if (!file) return;
  facts.real_path = file->path();
  facts.libraries = check_libraries(checkup, program);

  bool uses_gpu = facts.gpu.add(*file);
  std::vector<std::unique_ptr<ElfFile>> callers;
  for (const std::string& path : facts.libraries) {
    if (!path.starts_with('/') || !is_users(library_named(path).owner)) continue;
    auto library = ElfFile::open(real_path(path));
    if (library && facts.gpu.add(*library)) callers.push_back(std::move(library));
  }
  uses_gpu |= !callers.empty();
  check_runtime(checkup, facts);
  check_gpu_libraries(checkup, facts);
  if (!uses_gpu && facts.is_preloaded) {
    checkup.add(ok, "GPU calls", "none found. What it loads with dlopen, or starts, is checked all the same");
  }

  const DebugInfo info = debug_info_of(*file);
  facts.has_lines = check_debug_info(checkup, *file, info, "");
  for (const auto& library : callers) {
    check_debug_info(checkup, *library, debug_info_of(*library), fmt::format("{}: ", base_name(library->path())));
  }
  if (info.lacks_unwind_tables) {
    checkup.add(limit, "stacks",
                "some code has no unwind tables: a stack ends there, and its callers' variables are lost",
                "compile without -fno-asynchronous-unwind-tables");
  }
  if (info.has_symbols) {
    checkup.add(ok, "symbols", "present");
  } else if (!info.gives_lines()) {
    checkup.add(limit, "symbols", "stripped: stacks give offsets, and static arrays have no bounds",
                "link without -s, and do not strip it");
  }
  check_compiler(checkup, info, facts);
  if (facts.is_preloaded) check_allocator(checkup, *file, facts);
}

}  // namespace

ProgramFacts check_program(Checkup& checkup, const std::string& name) {
  const Executable program = Executable::read(find_program(name));
  checkup.heading(program.path.empty() ? name : program.path);
  ProgramFacts facts;
  // A plug-in or a Python module is worth a look, though it cannot be run.
  if (program.kind == Executable::Kind::library) {
    checkup.add(ok, "kind", "a shared library: give cusleuth the program that loads it");
  } else if (const auto refusal = why_it_cannot_run(name, program)) {
    checkup.add(broken, "cannot run", refusal->text, refusal->fix);
    facts.can_run = false;
  } else if (const auto obstacle = why_it_goes_unseen(program)) {
    checkup.add(limit, "preloading", obstacle->text, obstacle->fix);
    facts.is_preloaded = false;
  }
  if (program.kind == Executable::Kind::dynamic || program.kind == Executable::Kind::linked_statically ||
      program.kind == Executable::Kind::library) {
    check_binary(checkup, program, facts);
  } else if (facts.can_run && program.kind == Executable::Kind::unreadable) {
    checkup.add(limit, "kind", "it can be run but not read, so its frames have no names",
                "chmod +r " + shell_word(program.path));
    facts.has_lines = false;
  } else if (facts.can_run && (program.kind == Executable::Kind::script || program.kind == Executable::Kind::other)) {
    const std::string interpreter = fmt::format("{} {}", program.interpreter, program.interpreter_argument);
    checkup.add(
        ok, "kind",
        fmt::format("{}. What it loads or starts is checked, unless it resets LD_PRELOAD",
                    program.kind == Executable::Kind::script ? fmt::format("a script for {}", trimmed(interpreter))
                                                             : "no ELF file and no #! line, so /bin/sh will read it"),
        "to learn more, give doctor the program or library that uses the GPU");
  }
  return facts;
}

}  // namespace cusleuth
