#include "tools/doctor/machine.hpp"

#include <cuda.h>
#include <driver_types.h>
#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>

#include "core/base/own_files.hpp"
#include "core/base/paths.hpp"
#include "core/checks/start/no_gpu.hpp"
#include "core/sources/core_dumps.hpp"
#include "core/sources/listener.hpp"
#include "core/symbols/stack/libdw.hpp"
#include "core/symbols/stack/libunwind.hpp"
#include "cupti/choice.hpp"
#include "cupti/shared_library.hpp"
#include "tools/doctor/child.hpp"
#include "tools/doctor/fit.hpp"
#include "tools/explain/statuses.hpp"
#include "tools/program/obstacles.hpp"
#include "tools/text.hpp"

namespace cusleuth {
namespace {

using enum Checkup::Mark;
using tracing::Attachment;
using tracing::SharedLibrary;

constexpr const char* reinstall = "install cusleuth again, and keep its tree together";
constexpr unsigned driver_seconds = 60;

struct Driver {
  SharedLibrary library;
  CUSLEUTH_IMPORT(cuDriverGetVersion);
  CUSLEUTH_IMPORT(cuInit);
  CUSLEUTH_IMPORT(cuDeviceGetCount);
  CUSLEUTH_IMPORT(cuDeviceGetName);
  CUSLEUTH_IMPORT(cuDeviceGetAttribute);
};

template <typename Function>
std::string file_of(Function* function) {
  Dl_info info{};
  return dladdr(reinterpret_cast<void*>(function), &info) != 0 ? info.dli_fname : "";
}

std::string in_words(CUresult result) {
  const Status status{Library::driver, static_cast<int>(result)};
  const char* name = status_name(status);
  return fmt::format("{} ({}). {}", name == nullptr ? "an unknown status" : name, status.code, meaning_of(status));
}

// A line for each GPU, with tabs between its compute capability, its name and a remark. Or '!' and a status. It makes
// no context.
void print_gpus(const Driver& driver) {
  unsetenv(injection_variable);
  int count = 0;
  CUresult result = driver.cuInit(0);
  if (result == CUDA_SUCCESS) result = driver.cuDeviceGetCount(&count);
  if (result == CUDA_SUCCESS && count == 0) result = CUDA_ERROR_NO_DEVICE;
  if (result != CUDA_SUCCESS) fmt::print("!{}\n", static_cast<int>(result));
  for (int device = 0; device < count; ++device) {
    const auto attribute = [&](CUdevice_attribute which) {
      int value = 0;
      return driver.cuDeviceGetAttribute(&value, which, device) == CUDA_SUCCESS ? value : 0;
    };
    char name[256] = "unnamed";
    if (driver.cuDeviceGetName != nullptr) driver.cuDeviceGetName(name, sizeof name, device);
    fmt::print("{}{}\t{}\t{}\n", attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
               attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR), name,
               attribute(CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS) != 0
                   ? "; it reaches pageable memory, so a host array is a legal operand"
                   : "");
  }
}

// On a login node that is to be expected, and a program without kernels of its own may only be asking.
void tell_why_no_gpu(Checkup& checkup, const char* topic, const starting::DriverStart& start,
                     const ProgramFacts& program) {
  using enum starting::NoGpu::Cause;
  const GpuUse& use = program.gpu;
  const starting::NoGpu why = starting::why_no_gpu(start, use.runtime_major);
  const auto is_use = [](std::string_view function) { return starting::need_of(function) == starting::Need::uses; };
  const bool needs_gpu = !use.uses_openacc && !use.uses_openmp_target &&
                         (!use.kernel_files.empty() || std::ranges::any_of(use.checked_functions, is_use));
  checkup.add(why.cause == old_driver || (why.cause != machine && needs_gpu) ? broken : limit, topic, why.text,
              why.fix);
}

std::vector<starting::Gpu> check_gpus(Checkup& checkup, const Driver& driver, starting::DriverStart start,
                                      const ProgramFacts& program) {
  std::vector<starting::Gpu> gpus;
  const auto lines = output_of_child([&] { print_gpus(driver); }, driver_seconds);
  if (!lines) {
    checkup.add(limit, "GPU", "the driver crashed or hung as it started", "see what nvidia-smi says");
    return gpus;
  }
  for (const std::string_view line : split(*lines, '\n')) {
    if (const std::vector<std::string_view> parts = split(line, '\t'); parts.size() == 3) {
      const starting::Gpu& gpu =
          gpus.emplace_back(starting::Gpu{static_cast<int>(gpus.size()), std::string(parts[1]),
                                          parse_number<unsigned>(parts[0]).value_or(0), start.version});
      checkup.add(ok, "GPU", fmt::format("{}: {}, sm_{}{}", gpu.number, gpu.name, gpu.capability, parts[2]));
    } else if (line.starts_with('!')) {
      start.status = parse_number<int>(line.substr(1)).value_or(CUDA_ERROR_UNKNOWN);
      checkup.add(limit, "GPU", in_words(static_cast<CUresult>(start.status)));
      tell_why_no_gpu(checkup, "no GPU", start, program);
    }
  }
  return gpus;
}

// Gives the driver's major version, or zero.
int check_driver(Checkup& checkup, const ProgramFacts& program, TracerFacts& facts) {
  std::string name = "libcuda.so.1";
  for (const std::string& path : program.libraries) {
    if (base_name(path) == "libcuda.so.1") name = path;
  }
  const Driver driver{SharedLibrary(name)};
  const bool is_there =
      driver.cuDriverGetVersion && driver.cuInit && driver.cuDeviceGetCount && driver.cuDeviceGetAttribute;
  starting::DriverStart start{is_there ? file_of(driver.cuInit) : ""};
  if (!is_there || driver.cuDriverGetVersion(&start.version) != CUDA_SUCCESS) {
    tell_why_no_gpu(checkup, "driver", start, program);
    return 0;
  }
  const int major = start.version / 1000;
  checkup.add(ok, "driver", fmt::format("{}, {}", starting::cuda_release(start.version), start.path));
  if (program.gpu.runtime_major > major) {
    tell_why_no_gpu(checkup, "driver", {start.path, start.version, cudaErrorInsufficientDriver}, program);
  }
  const std::vector<starting::Gpu> gpus = check_gpus(checkup, driver, start, program);
  if (!gpus.empty()) facts.capability = static_cast<int>(gpus.front().capability);
  check_fit(checkup, program, gpus);
  return major;
}

struct ToolLibrary {
  const char* topic;
  bool is_built_in;
  const char* build_needs;
  std::vector<std::string> candidates;
  const char* symbol;
  const char* file;
  const char* package;
};

// Opens the candidates in the plug-in's order, but subscribes to nothing.
Attachment check_tool_library(Checkup& checkup, const ToolLibrary& tool, int major) {
  if (!tool.is_built_in) {
    checkup.add(limit, tool.topic, fmt::format("cusleuth was built without {}", tool.build_needs),
                "build it again where a full CUDA Toolkit is installed");
    return {};
  }
  for (const std::string& candidate : tool.candidates) {
    if (void* function = SharedLibrary(candidate).find<void*>(tool.symbol)) {
      checkup.add(ok, tool.topic, file_of(function));
      return {Attachment::Result::attached, tool.topic};
    }
  }
  checkup.add(
      limit, tool.topic, fmt::format("no {} for CUDA {} was found", tool.file, major),
      fmt::format("set CUDA_HOME to a toolkit, or put the library's folder in LD_LIBRARY_PATH; conda-forge has it "
                  "as {}={}",
                  tool.package, major));
  return {};
}

// Why the tracer will not start, whatever is installed; or the empty string.
std::pair<std::string, std::string> tracer_hindrance(const Options& options, const TreeFacts& tree,
                                                     const tracing::Surroundings& surroundings) {
  if (options.tracer == TracerChoice::off)
    return {"off, as asked", "leave out --tracer=off, and unset CUSLEUTH_TRACER"};
  const char* injected = std::getenv(injection_variable);
  if (injected != nullptr && *injected != 0 && base_name(injected) != tracer_file) {
    return {fmt::format("it steps aside, since {} names {}", injection_variable, injected),
            fmt::format("unset {}", injection_variable)};
  }
  if (const char* variable = core_dump_variable()) {
    return {fmt::format("it steps aside, since {} asks for GPU core dumps", variable),
            fmt::format("unset {}", variable)};
  }
  if (const std::string tool = other_tool(surroundings); !tool.empty()) {
    return {"it steps aside for " + tool, "run without " + tool};
  }
  return tree.has_plug_in ? std::pair("", "") : std::pair("off, since the plug-in is missing", "");
}

template <typename Function>
void check_private_library(Checkup& checkup, const char* topic, Function* function, const char* loss) {
  if (function == nullptr) return checkup.add(limit, topic, fmt::format("cannot be opened, so {}", loss), reinstall);
  const std::string file = file_of(function);
  checkup.add(ok, topic,
              file.starts_with(private_file("")) ? file : file + ", since the tree's own copy cannot be opened");
}

}  // namespace

TreeFacts check_tree(Checkup& checkup) {
  checkup.heading("cusleuth " CUSLEUTH_VERSION);
  const auto complaint = why_library_is_unusable();
  checkup.add(complaint ? broken : ok, "library", complaint.value_or(library_path()));
  const std::string plug_in = private_file(tracer_file);
  const TreeFacts tree{!complaint, access(plug_in.c_str(), R_OK) == 0, open_libdw()};
  checkup.add(tree.has_plug_in ? ok : limit, "plug-in", tree.has_plug_in ? plug_in : plug_in + " is missing",
              tree.has_plug_in ? "" : reinstall);
  check_private_library(checkup, "libdw", tree.reads_dwarf ? libdw.dwarf_end : nullptr,
                        "stacks have no files or lines");
  const auto unwinder = Libunwind::open();
  check_private_library(checkup, "libunwind", unwinder ? unwinder->step : nullptr, "stacks may be cut short");
  return tree;
}

TracerFacts check_machine(Checkup& checkup, const Options& options, const TreeFacts& tree,
                          const ProgramFacts& program) {
  checkup.heading("This machine");
  TracerFacts facts;
  const int driver_major = check_driver(checkup, program, facts);
  // A login node has no driver, but usually the same toolkits.
  const int likely_major = program.gpu.runtime_major != 0 ? program.gpu.runtime_major : CUDA_VERSION / 1000;
  const int major = driver_major != 0 ? driver_major : likely_major;
  auto surroundings = tracing::Surroundings::of_this_process(major);
  surroundings.loaded.insert(surroundings.loaded.begin(), program.libraries.begin(), program.libraries.end());
  if (!program.real_path.empty()) surroundings.executable = program.real_path;

  const bool program_has_cupti = has_loaded_cupti(surroundings);
  Attachment cupti = check_tool_library(checkup,
                                        {"CUPTI", CUSLEUTH_HAS_CUPTI != 0, "CUPTI's headers",
                                         cupti_candidates(surroundings), "cuptiSubscribe", "libcupti.so", "cuda-cupti"},
                                        major);
  Attachment probe = check_tool_library(
      checkup,
      {"heap probe", CUSLEUTH_HAS_PROBE != 0, "nvcc or the Sanitizer API's headers", sanitizer_candidates(surroundings),
       "sanitizerSubscribe", "libsanitizer-public.so", "cuda-sanitizer-api"},
      major);

  if (const auto [text, fix] = tracer_hindrance(options, tree, surroundings); !text.empty()) {
    checkup.add(limit, "tracer", text, fix);
    return facts;
  }
  const Attachment chosen =
      tracing::choose_source(options.tracer, {.other_tool = "",
                                              .program_uses_heap = [&] { return program.gpu.uses_heap; },
                                              .attach_cupti = [&] { return cupti; },
                                              .attach_sanitizer = [&] { return probe; },
                                              .program_has_cupti = program_has_cupti})
          .attachment;
  if (chosen.result != Attachment::Result::attached) {
    const bool has_probe = probe.result == Attachment::Result::attached;
    checkup.add(limit, "tracer", "off, since it has no library to work with",
                has_probe ? "run with --tracer=sanitizer" : "");
    return facts;
  }
  const bool probes = chosen.text == probe.text;
  checkup.add(driver_major != 0 ? ok : limit, "tracer",
              fmt::format("{} use {}{}", driver_major != 0 ? "will" : "would", probes ? "the heap probe" : "CUPTI",
                          driver_major != 0 ? "" : ", given a driver"));
  return {driver_major != 0, driver_major != 0 && probes, facts.capability};
}

}  // namespace cusleuth
