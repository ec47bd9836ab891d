file(STRINGS "${CUSLEUTH_CUDA_INCLUDE}/cuda_runtime_api.h" version_line REGEX "^#define CUDART_VERSION")
string(REGEX MATCH "[0-9]+" header_version "${version_line}")
math(EXPR current_major "${header_version} / 1000")
math(EXPR previous_major "${current_major} - 1")

add_library(sim_flags INTERFACE)
target_include_directories(sim_flags INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_options(sim_flags INTERFACE
  -O1 -g1 -fno-exceptions -fno-rtti -fvisibility-inlines-hidden -fno-semantic-interposition)
# Like the real libraries, these bring no C++ runtime into the program and bind their own functions directly.
target_link_options(sim_flags INTERFACE -static-libstdc++ -static-libgcc LINKER:-Bsymbolic-functions,--no-undefined)
target_link_libraries(sim_flags INTERFACE cuda_headers warnings)

# Builds sim/libNAME.so[.ABI]. VERSIONED puts the exports under a version node that is named after the soname.
# NO_LINK_NAME omits libNAME.so, which belongs to the current version.
function(add_stand_in target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "VERSIONED;NO_LINK_NAME" "NAME;ABI;EXPORTS" "SOURCES")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
  if(arg_VERSIONED)
    set(node "lib${arg_NAME}.so.${arg_ABI}")
  endif()
  file(CONFIGURE OUTPUT "${script}" CONTENT "${node} { global: ${arg_EXPORTS}; local: *; };\n")
  add_library(${target} SHARED ${arg_SOURCES})
  target_link_libraries(${target} PUBLIC cuda_headers PRIVATE sim_flags)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${arg_NAME} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sim" LINK_DEPENDS "${script}"
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
  compile_by_folder(${target})
  if(arg_NO_LINK_NAME)
    set_target_properties(${target} PROPERTIES SUFFIX ".so.${arg_ABI}")
  elseif(arg_ABI)
    set_target_properties(${target} PROPERTIES SOVERSION ${arg_ABI})
  endif()
  if(NOT target STREQUAL sim_cuda)
    target_link_libraries(${target} PRIVATE sim_cuda)
  endif()
endfunction()

file(GLOB driver_sources CONFIGURE_DEPENDS model/*.cpp driver/*.cpp ptx/*.cpp)
add_stand_in(sim_cuda NAME cuda ABI 1 EXPORTS "cu*; _ZN3sim*; stand_in_*" SOURCES ${driver_sources} math/routine.cpp)
# The device outlives any plug-in that brought it in.
target_link_options(sim_cuda PRIVATE LINKER:-z,nodelete)
target_link_libraries(sim_cuda PRIVATE ${CMAKE_DL_LIBS})
add_subdirectory(tools)

add_stand_in(sim_pgi NAME accapi EXPORTS "acc_*; pgf90_acc_*; stand_in_*"
  SOURCES pgi/mappings.cpp pgi/openacc.cpp pgi/profiling.cpp)
target_link_libraries(sim_pgi PRIVATE ${CMAKE_DL_LIBS})
add_stand_in(sim_nvomp NAME nvomp EXPORTS "stand_in_*" SOURCES pgi/openmp.cpp)
target_link_libraries(sim_nvomp PRIVATE sim_pgi)

# In a folder of its own, so that libgomp stays on its host device unless a test asks for this one.
add_stand_in(sim_gomp_plugin NAME gomp-plugin-nvptx ABI 1 NO_LINK_NAME EXPORTS "GOMP_OFFLOAD_*" SOURCES gomp/plugin.cpp)
set_target_properties(sim_gomp_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sim/gomp")

file(GLOB runtime_sources CONFIGURE_DEPENDS cudart/*.cpp)
add_library(sim_cudart_objects OBJECT ${runtime_sources})

set(routines cublas cublaslt cufft cusolver cusparse)
list(TRANSFORM routines REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/\\0_routines.cpp")
add_custom_command(OUTPUT routines.stamp BYPRODUCTS ${routines}
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/math/generate.py" "${CUSLEUTH_CUDA_INCLUDE}" .
  COMMAND "${CMAKE_COMMAND}" -E touch routines.stamp
  DEPENDS math/generate.py "${PROJECT_SOURCE_DIR}/core/catalogue/entries/headers.py"
  COMMENT "Generating the math libraries' stand-in routines"
  VERBATIM)
add_custom_target(sim_routines DEPENDS routines.stamp)
set_source_files_properties(${routines} PROPERTIES COMPILE_OPTIONS "-O0;-g0")

# The generated definitions are weak, so one that is written by hand wins.
add_library(sim_cublas_objects OBJECT
  cublas/arithmetic.cpp cublas/copy.cpp cublas/setup.cpp "${CMAKE_CURRENT_BINARY_DIR}/cublas_routines.cpp")
add_dependencies(sim_cublas_objects sim_routines)

# Each of these libraries numbers its soname after the major version in `header`.
function(add_math_stand_in name header)
  string(TOLOWER ${name} lower)
  file(STRINGS "${CUSLEUTH_CUDA_INCLUDE}/${header}" definition REGEX "#define CU[A-Z]+_VER_MAJOR +[0-9]")
  string(REGEX MATCH "[0-9]+" abi "${definition}")
  add_stand_in(sim_${lower} NAME ${name} ABI ${abi} VERSIONED EXPORTS "cu*"
    SOURCES "${CMAKE_CURRENT_BINARY_DIR}/${lower}_routines.cpp")
  add_dependencies(sim_${lower} sim_routines)
endfunction()
add_math_stand_in(cublasLt cublas_api.h)
add_math_stand_in(cufft cufft.h)
add_math_stand_in(cusolver cusolver_common.h)
add_math_stand_in(cusparse cusparse.h)

foreach(name cudart cublas)
  target_link_libraries(sim_${name}_objects PRIVATE sim_flags)
  compile_by_folder(sim_${name}_objects)
  foreach(major ${current_major} ${previous_major})
    set(target sim_${name})
    set(link_name "")
    if(major EQUAL previous_major)
      set(target sim_${name}_previous)
      set(link_name NO_LINK_NAME)
    endif()
    set(abi ${major})
    if(name STREQUAL cudart AND major EQUAL 11)
      set(abi 11.0)
    endif()
    add_stand_in(${target} NAME ${name} ABI ${abi} VERSIONED ${link_name} EXPORTS "cu*; __cuda*; stand_in_*"
      SOURCES version.cpp $<TARGET_OBJECTS:sim_${name}_objects>)
    target_compile_definitions(${target} PRIVATE SIM_MAJOR=${major})
  endforeach()
endforeach()

add_executable(sim_model_test driver_test.cpp math_test.cpp model_test.cpp)
target_link_libraries(sim_model_test PRIVATE catch_main
  sim_cublas sim_cublaslt sim_cufft sim_cusolver sim_cusparse sim_cudart sim_cuda sim_pgi ${CMAKE_DL_LIBS})
target_compile_options(sim_model_test PRIVATE -O0)
compile_by_folder(sim_model_test)
target_compile_definitions(sim_model_test PRIVATE PREVIOUS_CUDART="$<TARGET_FILE:sim_cudart_previous>")
add_dependencies(sim_model_test sim_cudart_previous)
add_test(NAME sim/model COMMAND sim_model_test)
add_test(NAME sim/knobs COMMAND sim_model_test "[knobs]")
# An inherited LD_LIBRARY_PATH may name the real libraries.
set(use_stand_ins "LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/sim")
set_tests_properties(sim/model PROPERTIES ENVIRONMENT "${use_stand_ins}")
set_tests_properties(sim/knobs PROPERTIES
  ENVIRONMENT "${use_stand_ins};SIM_DEVICES=2;SIM_BUSY=1;SIM_PAGEABLE_ACCESS=1;SIM_FAIL=cudaDeviceSynchronize:700")
