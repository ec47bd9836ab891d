# How the programs whose kernels really run are compiled.
#
#   offload_flags     make GCC compile directives for the GPU; empty where it cannot
#   add_cuda_library  a static library of one CUDA source, with machine code, PTX and lines
#
# It also looks for the real runtime and cuBLAS, which such programs link.

set(CUSLEUTH_TEST_ARCHITECTURE sm_90 CACHE STRING "The GPU that the application and the kernel benchmarks are built for")

execute_process(COMMAND "${CMAKE_Fortran_COMPILER}" -print-prog-name=accel/nvptx-none/mkoffload
  OUTPUT_VARIABLE mkoffload OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set(offload_flags)
if(IS_ABSOLUTE "${mkoffload}")
  # GCC would have ptxas verify the code, for an architecture that new toolkits have dropped.
  set(offload_flags -foffload=nvptx-none "-foffload-options=nvptx-none=-misa=sm_80 -Wa,--no-verify")
endif()

set(toolkit HINTS "${CUSLEUTH_CUDA_INCLUDE}/.." PATH_SUFFIXES lib64 lib)
find_library(CUSLEUTH_CUDART_SHARED libcudart.so ${toolkit})
find_library(CUSLEUTH_CUDART_STATIC libcudart_static.a ${toolkit})
find_library(CUSLEUTH_CUBLAS libcublas.so ${toolkit})

# Further arguments are the headers that the source includes. The stand-in runtime cannot unpack compressed code.
function(add_cuda_library name source)
  add_custom_command(OUTPUT ${name}.o
    COMMAND "${CUSLEUTH_NVCC}" -std=c++17 -O2 -g -lineinfo -arch=${CUSLEUTH_TEST_ARCHITECTURE} -Xcompiler -fPIC
            -Xfatbin -compress=false "-I${PROJECT_SOURCE_DIR}/include" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
            -o ${name}.o
    DEPENDS ${source} ${ARGN} VERBATIM)
  add_library(${name} STATIC ${name}.o)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
