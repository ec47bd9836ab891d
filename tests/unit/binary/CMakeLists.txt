# The tests themselves throw exceptions.
add_library(device_code_without_flags INTERFACE)
target_link_libraries(device_code_without_flags INTERFACE $<LINK_ONLY:core>)

add_executable(binary_tests cubin_test.cpp kernel_names_test.cpp module_ptx_test.cpp mutation_test.cpp
  search_test.cpp)
target_link_libraries(binary_tests PRIVATE catch_main device_code_without_flags)
target_compile_options(binary_tests PRIVATE -O0 -g1)
target_compile_definitions(binary_tests PRIVATE "FIXTURES=\"${CMAKE_CURRENT_BINARY_DIR}\""
  "KERNELS_SOURCE=\"${CMAKE_CURRENT_SOURCE_DIR}/fixtures/kernels.cu\"")
compile_by_folder(binary_tests)
add_test(NAME binary/unit COMMAND binary_tests "~[nvcc]")

add_executable(binary_probe probe.cpp)
target_link_libraries(binary_probe PRIVATE core ${CMAKE_DL_LIBS})

set(fixtures "")
set(sources "${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
set(verdict_0 "^leaves the heap alone")
set(verdict_1 "^uses the heap")
# Ample, so that a busy machine changes no verdict.
set(budget_ms 5000)

# The arguments after the input are the command.
function(add_fixture output input)
  add_custom_command(OUTPUT ${output} COMMAND ${ARGN} DEPENDS ${input} VERBATIM)
  set(fixtures ${fixtures} ${output} PARENT_SCOPE)
endfunction()

macro(add_nvcc_fixture output input)
  add_fixture(${output} "${input}" "${CUSLEUTH_NVCC}" -w "${input}" -o ${output} ${ARGN})
endmacro()

function(add_verdict_test name uses_heap)
  add_test(NAME binary/${name} COMMAND ${ARGN})
  set_tests_properties(binary/${name} PROPERTIES PASS_REGULAR_EXPRESSION "${verdict_${uses_heap}}")
endfunction()

include(nvcc.cmake)
include(offload.cmake)
add_custom_target(binary_fixtures ALL DEPENDS ${fixtures})
add_dependencies(binary_tests binary_fixtures)
