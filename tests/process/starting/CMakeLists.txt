# The tests build their programs, since how each is built is the point.
list(JOIN offload_flags "|" flags)
foreach(name architecture absence creation fallback)
  add_python_suite(starting/${name} ${name}_test
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/harness:${PROJECT_SOURCE_DIR}/tests/tools/commands"
    "C_COMPILER=${CMAKE_C_COMPILER}" "NVCC=${CUSLEUTH_NVCC}" "OFFLOAD_FLAGS=${flags}"
    "CUDART_SHARED=${CUSLEUTH_CUDART_SHARED}" "CUDART_STATIC=${CUSLEUTH_CUDART_STATIC}")
endforeach()
