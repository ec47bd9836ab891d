#include "core/checks/kernels/remedies.hpp"

#include <fmt/format.h>

namespace cusleuth {

void advise_heap_limit(Finding& finding, Compiler compiler, std::uint64_t bytes, std::string_view preface) {
  finding.fix = fmt::format("{}enlarge the heap ", preface);
  if (compiler == Compiler::llvm_offload || compiler == Compiler::nvhpc_offload) {
    const bool is_llvm = compiler == Compiler::llvm_offload;
    finding.fix +=
        fmt::format("with {}'s variable (untried), in place of cudaLimitMallocHeapSize", is_llvm ? "LLVM" : "NVHPC");
    finding.fix_code = {
        fmt::format("export {}={}", is_llvm ? "LIBOMPTARGET_HEAP_SIZE" : "NV_ACC_CUDA_HEAPSIZE", bytes)};
    return;
  }
  // libgomp makes a context of its own, and a call before that would set another one's limit.
  finding.fix += compiler == Compiler::cuda
                     ? "before the first launch"
                     : "after acc_init and before the first compute region (libgomp has no variable for it), or "
                       "give automatic arrays a constant size";
  finding.fix_code = {fmt::format("cudaDeviceSetLimit(cudaLimitMallocHeapSize, {});", bytes)};
  finding.fix_code_in_fortran = {"! write your own name for status; 2 is cudaLimitMallocHeapSize",
                                 fmt::format("status = cudaDeviceSetLimit(2, {}_c_size_t)", bytes)};
}

std::string stack_limit_setting(Compiler compiler, std::uint64_t bytes) {
  switch (compiler) {
    case Compiler::gcc_offload:
      return fmt::format("GOMP_NVPTX_NATIVE_GPU_THREAD_STACK_SIZE={} (libgomp 15 or later; untried)", bytes);
    case Compiler::llvm_offload:
      return fmt::format("LIBOMPTARGET_STACK_SIZE={} (untried)", bytes);
    case Compiler::nvhpc_offload:
      return fmt::format("NV_ACC_CUDA_STACKSIZE={} (untried)", bytes);
    case Compiler::cuda:
      break;
  }
  return fmt::format("cudaDeviceSetLimit(cudaLimitStackSize, {})", bytes);
}

}  // namespace cusleuth
