find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(fmt 8 REQUIRED)

# Only the headers are needed: nothing here links a CUDA library.
find_program(CUSLEUTH_NVCC nvcc HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
if(CUSLEUTH_NVCC)
  get_filename_component(nvcc_toolkit "${CUSLEUTH_NVCC}/../.." ABSOLUTE)
endif()
find_path(CUSLEUTH_CUDA_INCLUDE cublas_api.h
  HINTS ENV CUDA_HOME ${nvcc_toolkit} /usr/local/cuda
  PATH_SUFFIXES include targets/x86_64-linux/include)
if(NOT CUSLEUTH_CUDA_INCLUDE)
  message(FATAL_ERROR "The CUDA Toolkit's headers were not found. Set CUDA_HOME, or run scripts/build, which fetches them.")
endif()
add_library(cuda_headers INTERFACE)
target_include_directories(cuda_headers SYSTEM INTERFACE "${CUSLEUTH_CUDA_INCLUDE}")
