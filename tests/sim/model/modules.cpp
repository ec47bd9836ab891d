#include "model/modules.hpp"

#include <sys/mman.h>

#include <cstring>
#include <map>

#include "model/arena.hpp"
#include "model/callbacks.hpp"
#include "model/kernels.hpp"
#include "model/lock.hpp"
#include "model/settings.hpp"
#include "ptx/grid.hpp"

namespace sim {

// It is never called. It tells a PtxKernel from the kernels that tests write in C.
static int interpreted(const StandInKernel*, void**, const StandInDevice*) { return cudaErrorUnknown; }

// A CUkernel has only a library, and a CUfunction has all the rest.
struct PtxKernel : StandInKernel {
  Library* library = nullptr;
  Module* owner = nullptr;
  const ptx::Function* code = nullptr;
  std::vector<Parameter> parameters;
};

struct PtxKernels : std::map<std::string, PtxKernel> {
  PtxKernel& named(std::string_view name) {
    auto& [symbol, kernel] = *try_emplace(std::string(name)).first;
    kernel.symbol = symbol.c_str();
    kernel.body = interpreted;
    return kernel;
  }
};

namespace {

const PtxKernel* as_ptx(const StandInKernel* kernel) {
  return kernel && kernel->body == interpreted ? static_cast<const PtxKernel*>(kernel) : nullptr;
}

std::vector<std::string> objects_in(std::string_view text) {
  std::vector<std::string> objects;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(object_separator, start), text.size());
    objects.emplace_back(text.substr(start, end - start));
  }
  return objects;
}

}  // namespace

struct Module {
  explicit Module(std::string_view text) : program(objects_in(text)) {}

  ptx::Program program;
  std::vector<std::uint64_t> addresses;  // by variable; 0 for one in shared memory
  PtxKernels functions;
  int device = current_device();
};

struct Library {
  std::string text;
  PtxKernels kernels;
  Module* modules[max_devices] = {};
};

namespace {

struct Loaded {
  std::map<const void*, std::unique_ptr<Module>> modules;
  std::vector<std::unique_ptr<Library>> libraries;
};

Status place_variables(Module& module) {
  for (const ptx::Variable& variable : module.program.variables) {
    void* start = nullptr;
    if (variable.space != ptx::Space::shared) SIM_TRY(allocate(&start, variable.bytes, Space::symbol));
    module.addresses.push_back(reinterpret_cast<std::uint64_t>(start));
  }
  for (size_t i = 0; i < module.addresses.size(); ++i) {
    const ptx::Variable& variable = module.program.variables[i];
    const auto block = find_block(reinterpret_cast<void*>(module.addresses[i]));
    if (!block) continue;
    std::memset(block->backing, 0, block->size);
    variable.initial.copy(block->backing, block->size);
    for (const auto& [offset, target] : variable.pointers) {
      const bool is_function = target.kind == ptx::Operand::Kind::function;
      const std::uint64_t address =
          target.value + (is_function ? ptx::function_address(target.index) : module.addresses[target.index]);
      std::memcpy(block->backing + offset, &address, sizeof address);
    }
  }
  return cudaSuccess;
}

Status find_module(Module*& result, const void* handle) {
  const auto found = lasting<Loaded>().modules.find(handle);
  SIM_TRY(require(found != lasting<Loaded>().modules.end(), cudaErrorInvalidResourceHandle));
  return store(&result, found->second.get());
}

}  // namespace

std::string_view ptx_in(const void* image) {
  struct FatBinary {
    std::uint32_t magic;
    std::uint16_t version;
    std::uint16_t header_bytes;
    std::uint64_t bytes;
  };
  struct Wrapper {
    std::uint64_t magic_and_version;
    const FatBinary* binary;
  };
  // A StandInModule starts with an address, whose last bytes are zeros.
  const auto* text = static_cast<const char*>(image);
  if (!text) return {};
  if (std::strcmp(text, linked_mark) == 0) return text + sizeof linked_mark;
  if (strnlen(text, sizeof(void*)) == sizeof(void*)) return text;
  if (std::strncmp(text, "\xb1\x43\x62\x46", 4) != 0) return {};
  const FatBinary* binary = static_cast<const Wrapper*>(image)->binary;
  const std::string_view content(reinterpret_cast<const char*>(binary) + binary->header_bytes, binary->bytes);
  const size_t start = content.find("\n.version ");
  return start == content.npos ? std::string_view() : content.substr(start, content.find('\0', start) - start);
}

Status check_target(std::string_view text) {
  const auto number_after = [&](std::string_view word) {
    const size_t at = text.find(word);
    return at == text.npos ? 0 : std::strtod(&text[at + word.size()], nullptr);
  };
  // PTX 9.0 came with CUDA 13.0.
  const int driver = settings().driver_version;
  const int newest = (driver / 1000 - 4) * 10 + driver % 1000 / 10;
  SIM_TRY(require(number_after(".version ") * 10 < newest + 0.5, cudaErrorUnsupportedPtxVersion));
  return require(number_after(".target sm_") <= settings().capability, cudaErrorInvalidPtx);
}

Status load_ptx(Module*& result, std::string_view text) {
  SIM_TRY(check_target(text));
  auto module = std::make_unique<Module>(text);
  if (!module->program.error.empty()) ptx::give_up("cannot read PTX:", module->program.error);
  SIM_TRY(place_variables(*module));
  for (const ptx::Function& code : module->program.functions) {
    if (!code.is_kernel) continue;
    PtxKernel& function = module->functions.named(code.name);
    function.most_threads = static_cast<int>(code.most_threads);
    function.owner = module.get();
    function.code = &code;
    for (const ptx::Operand& parameter : code.parameters)
      function.parameters.push_back({parameter.index, parameter.bytes});
  }
  const Lock lock(Access::write);
  result = module.get();
  lasting<Loaded>().modules[result] = std::move(module);
  return cudaSuccess;
}

bool unload_ptx(const void* module) {
  const Lock lock(Access::write);
  const auto entry = lasting<Loaded>().modules.extract(module);
  if (!entry) return false;
  for (const std::uint64_t address : entry.mapped()->addresses)
    release(reinterpret_cast<void*>(address), {Space::symbol});
  return true;
}

void end_context_modules(int device) {
  const Lock lock(Access::write);
  std::erase_if(lasting<Loaded>().modules, [&](const auto& entry) { return entry.second->device == device; });
  for (const auto& library : lasting<Loaded>().libraries) library->modules[device] = nullptr;
}

Status find_function(const StandInKernel*& result, const void* handle, const char* name) {
  const Lock lock(Access::write);
  Module* module;
  SIM_TRY(find_module(module, handle));
  const auto found = module->functions.find(name);
  return found == module->functions.end() ? cudaErrorSymbolNotFound : store(&result, &found->second);
}

Status find_variable(Block& result, const void* handle, const char* name) {
  const Lock lock(Access::write);
  Module* module;
  SIM_TRY(find_module(module, handle));
  for (size_t i = 0; i < module->addresses.size(); ++i) {
    if (module->program.variables[i].name != name || module->addresses[i] == 0) continue;
    return store(&result, *find_block(reinterpret_cast<void*>(module->addresses[i])));
  }
  return cudaErrorSymbolNotFound;
}

Status load_library(Library** result, const void* image) {
  const auto body = [&] {
    SIM_TRY(enter("cuLibraryLoadData", Needs::started_driver));
    SIM_TRY(require(!ptx_in(image).empty(), cudaErrorNoKernelImageForDevice));
    // A fat binary's PTX for a later device is passed over.
    const Status refusal = check_target(ptx_in(image));
    SIM_TRY(refusal == cudaErrorInvalidPtx ? cudaErrorNoKernelImageForDevice : refusal);
    const Lock lock(Access::write);
    Library& library = *lasting<Loaded>().libraries.emplace_back(std::make_unique<Library>());
    library.text = ptx_in(image);
    return store(result, &library);
  };
  const std::uintptr_t none = 0;
  return announce(Api::driver, {"cuLibraryLoadData", {result, image, none, none, none, none, none, none}}, body);
}

Status find_kernel(const StandInKernel*& result, Library& library, const char* name) {
  const Lock lock(Access::write);
  const bool is_there =
      library.kernels.contains(name) || library.text.find(".entry " + std::string(name) + "(") != std::string::npos;
  SIM_TRY(require(is_there, cudaErrorSymbolNotFound));
  PtxKernel& kernel = library.kernels.named(name);
  kernel.library = &library;
  return store(&result, &kernel);
}

Status module_of(Module*& result, Library& library) {
  const Lock lock(Access::write);
  Module*& module = library.modules[current_device()];
  if (!module) SIM_TRY(load_ptx(module, library.text));
  return store(&result, module);
}

Library* library_of(const StandInKernel* kernel) { return as_ptx(kernel) ? as_ptx(kernel)->library : nullptr; }

Module* module_of(const StandInKernel* kernel) { return as_ptx(kernel) ? as_ptx(kernel)->owner : nullptr; }

Status resolve(const StandInKernel*& kernel) {
  if (!library_of(kernel)) return cudaSuccess;
  Module* module;
  SIM_TRY(module_of(module, *library_of(kernel)));
  return find_function(kernel, module, kernel->symbol);
}

const std::vector<Parameter>& declared_parameters(const StandInKernel& kernel) { return as_ptx(&kernel)->parameters; }

int static_shared(const StandInKernel& kernel) { return static_cast<int>(as_ptx(&kernel)->code->shared_bytes); }

Status interpret(const Launch& launch, std::span<const char> arguments, const StandInDevice& heap) {
  static const auto windows = reinterpret_cast<std::uint64_t>(reserve_addresses(2 * ptx::window_bytes, PROT_NONE));
  const ptx::Device device{page_for_kernels, heap.allocate, heap.release, windows};
  const PtxKernel& kernel = *as_ptx(launch.kernel);
  return static_cast<Status>(ptx::run({.program = kernel.owner->program,
                                       .kernel = *kernel.code,
                                       .device = device,
                                       .addresses = kernel.owner->addresses,
                                       .arguments = arguments,
                                       .blocks = {launch.grid.x, launch.grid.y, launch.grid.z},
                                       .threads = {launch.block.x, launch.block.y, launch.block.z},
                                       .dynamic_shared = launch.shared,
                                       .is_cooperative = launch.is_cooperative}));
}

}  // namespace sim
