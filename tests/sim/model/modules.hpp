// Modules and libraries of PTX, whose kernels the interpreter runs.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "kernel.h"
#include "model/memory.hpp"

namespace sim {

struct Launch;
struct Module;
struct Library;

// A linked image is this with its zero, so that no tool takes it for PTX, and then the objects.
constexpr char linked_mark[] = "linked image";
constexpr char object_separator = '\f';

// The PTX of an image, which is text or the wrapper of an uncompressed fat binary. Empty for any other.
std::string_view ptx_in(const void* image);

// The driver's refusal of PTX that is too new for it or for the device.
Status check_target(std::string_view text);

Status load_ptx(Module*& result, std::string_view text);
// False if it is no live module of PTX.
bool unload_ptx(const void* module);
void end_context_modules(int device);

Status find_function(const StandInKernel*& result, const void* module, const char* name);
Status find_variable(Block& result, const void* module, const char* name);

// A library's kernels serve on every device, where it gets a module at its first use.
// This is the driver's cuLibraryLoadData, which tools see.
Status load_library(Library** result, const void* image);
Status find_kernel(const StandInKernel*& result, Library& library, const char* name);
Status module_of(Module*& result, Library& library);

// These two give null for a kernel of another kind.
Library* library_of(const StandInKernel* kernel);
Module* module_of(const StandInKernel* kernel);
// What a library's kernel is on the current device. Any other stays itself.
Status resolve(const StandInKernel*& kernel);

struct Parameter {
  size_t offset;
  size_t bytes;
};

// These take a kernel that has a module of PTX.
const std::vector<Parameter>& declared_parameters(const StandInKernel& kernel);
int static_shared(const StandInKernel& kernel);
Status interpret(const Launch& launch, std::span<const char> arguments, const StandInDevice& heap);

}  // namespace sim
