// The entries that nvcc's start-up code calls, and the functions that take a symbol.
#include <cstring>
#include <map>
#include <mutex>

#include "cudart/call.hpp"
#include "cudart/registry.hpp"
#include "model/lock.hpp"
#include "model/memory.hpp"
#include "model/settings.hpp"
#include "model/sizes.hpp"
#include "model/transfer.hpp"

using namespace sim;

namespace {

// What __cudaRegisterFatBinary gives.
struct FatBinary {
  const void* wrapper;  // null if it has no PTX that can be read
  Library* library = nullptr;
};

FatBinary& binary_of(void** module) { return *reinterpret_cast<FatBinary*>(module); }

struct Function {
  void** module;
  const char* name;
};

// By the address of the host function.
struct Functions : std::map<const void*, Function> {};

// Tools are called under it, so it is not the stand-ins' own lock.
constinit std::mutex library_lock;

Status load_once(FatBinary& binary) {
  const std::lock_guard guard(library_lock);
  return binary.library ? cudaSuccess : load_library(&binary.library, binary.wrapper);
}

template <class Table>
std::optional<typename Table::mapped_type> registered(const void* address) {
  const Lock lock(Access::write);
  const auto found = lasting<Table>().find(address);
  return found == lasting<Table>().end() ? std::nullopt : std::optional(found->second);
}

struct Variable {
  void** module;
  const char* name;
  size_t size;
  Block instances[max_devices] = {};  // each made at its first use, and again after a reset
};

// By the address of the host shadow.
struct Variables : std::map<const void*, Variable> {};

bool is_live(const Block& instance) {
  const auto block = find_block(instance.start);
  return block && block->id == instance.id;
}

Status find_instance(Block& result, const void* symbol) {
  if (const auto it = registered<Variables>(symbol); it && binary_of(it->module).wrapper) {
    Module* module;
    SIM_TRY(load_once(binary_of(it->module)));
    SIM_TRY(module_of(module, *binary_of(it->module).library));
    return find_variable(result, module, it->name);
  }
  const Lock lock(Access::write);
  const auto found = lasting<Variables>().find(symbol);
  SIM_TRY(require(found != lasting<Variables>().end() && found->second.size > 0, cudaErrorInvalidSymbol));
  Block& instance = found->second.instances[current_device()];
  if (!is_live(instance)) {
    void* start;
    SIM_TRY(allocate(&start, found->second.size, Space::symbol));
    instance = *find_block(start);
    std::memset(instance.backing, 0, instance.size);
  }
  result = instance;
  return cudaSuccess;
}

// `host_kind` is the direction that the function has when its other side is host memory.
Status copy_symbol(const void* symbol, size_t offset, const void* other, size_t bytes, cudaMemcpyKind kind,
                   cudaMemcpyKind host_kind, Queue on) {
  if (bytes == 0) return cudaSuccess;
  Block instance;
  SIM_TRY(find_instance(instance, symbol));
  SIM_TRY(require(plus(offset, bytes) <= instance.size));
  SIM_TRY(require(kind == host_kind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
                  cudaErrorInvalidMemcpyDirection));
  const Operand variable{instance.start + offset, true};
  const Operand buffer{other, kind == cudaMemcpyDeviceToDevice};
  return host_kind == cudaMemcpyHostToDevice ? copy(variable, buffer, {bytes}, on)
                                             : copy(buffer, variable, {bytes}, on);
}

}  // namespace

Status sim::find_registered_kernel(const void*& function) {
  const auto it = registered<Functions>(function);
  if (!it) return cudaSuccess;
  SIM_TRY(load_once(binary_of(it->module)));
  const StandInKernel* kernel;
  SIM_TRY(find_kernel(kernel, *binary_of(it->module).library, it->name));
  return store(&function, kernel);
}

// These run before main(), so they must not start the driver.
extern "C" {

void** __cudaRegisterFatBinary(void* fat_binary) {
  return reinterpret_cast<void**>(new FatBinary{ptx_in(fat_binary).empty() ? nullptr : fat_binary});
}

void __cudaRegisterFatBinaryEnd(void**) {}

void __cudaRegisterFunction(void** module, const char* host, char*, const char* name, int, uint3*, uint3*, dim3*, dim3*,
                            int*) {
  const Lock lock(Access::write);
  lasting<Functions>().emplace(host, Function{module, name});
}

void __cudaRegisterVar(void** module, char* shadow, char*, const char* name, int, size_t size, int, int) {
  const Lock lock(Access::write);
  lasting<Variables>().emplace(shadow, Variable{module, name, size});
}

char __cudaInitModule(void**) { return prepare(Needs::runtime_context) == cudaSuccess; }

void __cudaUnregisterFatBinary(void** module) {
  const Lock lock(Access::write);
  std::erase_if(lasting<Variables>(), [&](const auto& entry) {
    if (entry.second.module != module) return false;
    for (const Block& instance : entry.second.instances) {
      if (is_live(instance)) release(instance.start, {Space::symbol});
    }
    return true;
  });
  std::erase_if(lasting<Functions>(), [&](const auto& entry) { return entry.second.module == module; });
  delete &binary_of(module);
}

}  // extern "C"

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return runtime_call(SIM_CALL(address, symbol), [&] {
    Block instance;
    SIM_TRY(find_instance(instance, symbol));
    return store(address, instance.start);
  });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  return runtime_call(SIM_CALL(size, symbol), [&] {
    Block instance;
    SIM_TRY(find_instance(instance, symbol));
    return store(size, instance.size);
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtime_call(SIM_CALL(symbol, from, bytes, offset, kind), [&] {
    return copy_symbol(symbol, offset, from, bytes, kind, cudaMemcpyHostToDevice, legacy_queue());
  });
}
SIM_SPELLING(cudaMemcpyToSymbol, _ptds);

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return runtime_call(SIM_CALL(symbol, from, bytes, offset, kind, stream), [&] {
    return copy_symbol(symbol, offset, from, bytes, kind, cudaMemcpyHostToDevice, queue(stream));
  });
}
SIM_SPELLING(cudaMemcpyToSymbolAsync, _ptsz);

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtime_call(SIM_CALL(to, symbol, bytes, offset, kind), [&] {
    return copy_symbol(symbol, offset, to, bytes, kind, cudaMemcpyDeviceToHost, legacy_queue());
  });
}
SIM_SPELLING(cudaMemcpyFromSymbol, _ptds);

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return runtime_call(SIM_CALL(to, symbol, bytes, offset, kind, stream), [&] {
    return copy_symbol(symbol, offset, to, bytes, kind, cudaMemcpyDeviceToHost, queue(stream));
  });
}
SIM_SPELLING(cudaMemcpyFromSymbolAsync, _ptsz);
