#include "core/symbols/device/build_flags.hpp"

#include <fmt/format.h>

namespace cusleuth {
namespace {

// PROCEDURE_LINE_gpu, with a suffix for a reduction.
bool is_named_for_a_line(std::string_view symbol) {
  if (symbol.ends_with("__red")) symbol.remove_suffix(5);
  if (!symbol.ends_with("_gpu")) return false;
  symbol.remove_suffix(4);
  const std::size_t before_digits = symbol.find_last_not_of("0123456789");
  return before_digits != symbol.npos && before_digits + 1 < symbol.size() && symbol[before_digits] == '_';
}

std::string capability_digits(int capability) { return capability > 0 ? std::to_string(capability) : "NN"; }

}  // namespace

Compiler compiler_of(std::string_view kernel_symbol) {
  if (kernel_symbol.find("$_omp_fn$") != kernel_symbol.npos) return Compiler::gcc_offload;
  if (kernel_symbol.starts_with("__omp_offloading_")) return Compiler::llvm_offload;
  if (kernel_symbol.starts_with("nvkernel_") || is_named_for_a_line(kernel_symbol)) return Compiler::nvhpc_offload;
  return Compiler::cuda;
}

// CUDA Fortran's are MODULE_PROCEDURE_.
bool is_nvfortrans(std::string_view symbol) {
  const Compiler compiler = compiler_of(symbol);
  return compiler == Compiler::nvhpc_offload ||
         (compiler == Compiler::cuda && symbol.ends_with('_') && !symbol.starts_with('_'));
}

std::string how_to_get_ptx(std::string_view kernel_symbol, int capability) {
  const std::string digits = capability_digits(capability);
  if (is_nvfortrans(kernel_symbol)) return fmt::format("build with nvfortran -gpu=cc{} alone (untried)", digits);
  const Compiler compiler = compiler_of(kernel_symbol);
  if (compiler == Compiler::gcc_offload) return "build with -foffload=nvptx-none";
  if (compiler == Compiler::llvm_offload) return "build with GCC or NVHPC, since LLVM's OpenMP keeps no PTX";
  return fmt::format(
      "build with nvcc -arch=sm_{0} (not -arch=native, nor -dlto), or with CMAKE_CUDA_ARCHITECTURES={0} (not {0}-real)",
      digits);
}

std::string how_to_get_lines(std::string_view kernel_symbol, int capability) {
  if (is_nvfortrans(kernel_symbol)) return "build with nvfortran -gpu=lineinfo (untried)";
  if (compiler_of(kernel_symbol) != Compiler::cuda) return "compile and link with -g";
  return fmt::format("build with nvcc -lineinfo -arch=sm_{}", capability_digits(capability));
}

}  // namespace cusleuth
