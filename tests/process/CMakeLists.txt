# Tests of whole processes: Python runs the programs here with and without the library, on the stand-ins.
add_custom_target(process_programs)
add_dependencies(process_programs cusleuth cusleuth-tool cusleuth_tracer
  sim_cublaslt sim_cufft sim_cusolver sim_cusparse sim_pgi)

# Builds process_NAME, as the file NAME or NAME.so. Only the stand-ins' sonames are recorded, as in a user's program.
function(add_process_program name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SHARED" "" "FLAGS;LINK")
  set(target process_${name})
  if(arg_SHARED)
    add_library(${target} SHARED programs/${source})
  else()
    add_executable(${target} programs/${source})
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "")
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE -g -O0 ${arg_FLAGS})
  target_link_options(${target} PRIVATE LINKER:--no-as-needed ${arg_FLAGS})
  target_link_libraries(${target} PRIVATE ${arg_LINK} warnings cuda_headers pthread ${CMAKE_DL_LIBS})
  add_dependencies(process_programs ${target})
endfunction()

add_process_program(steps steps.c LINK sim_cudart)
add_process_program(steps_without_g steps.c FLAGS -g0 LINK sim_cudart)
add_process_program(steps_stripped steps.c FLAGS -g0 -s LINK sim_cudart)
add_process_program(steps_per_thread steps.c FLAGS -DCUDA_API_PER_THREAD_DEFAULT_STREAM LINK sim_cudart)

add_process_program(plugin plugin.c SHARED FLAGS -O2 LINK sim_cublas sim_cudart)
add_process_program(plugin_previous plugin.c SHARED FLAGS -O2 LINK sim_cublas_previous sim_cudart_previous)
add_process_program(plugin_host plugin_host.c)
add_process_program(threads threads.c LINK process_plugin sim_cudart)

add_process_program(early_and_late early_and_late.c SHARED LINK sim_cudart)
add_process_program(with_early_and_late plugin_host.c LINK process_early_and_late)
add_process_program(wrapper wrapper.c SHARED)
add_process_program(faults faults.c LINK sim_cudart)
add_process_program(echoing_runtime echoing_runtime.c SHARED)
add_process_program(waits waits.c LINK process_echoing_runtime)
add_process_program(exceptions exceptions.cpp LINK sim_cudart)
add_process_program(hostile_names hostile_names.c FLAGS "-fdebug-prefix-map=${PROJECT_BINARY_DIR}=." LINK sim_cudart)
add_process_program(descriptor_2 descriptor_2.c LINK sim_cudart)
add_process_program(unit_2 unit_2.f90 LINK sim_cudart)
add_process_program(stop stop.f90 LINK sim_cudart)

if(HAVE_ADDRESS_SANITIZER)
  add_process_program(steps_asan steps.c FLAGS -fsanitize=address LINK sim_cudart)
endif()

foreach(name library catalogue forwarding binding behaviour identity reports destinations standard_error launcher
             options install)
  add_python_suite(process/${name} ${name}_test)
endforeach()
mark_quick(process/library process/reports process/options)

foreach(folder tracer mpi crash variables compilers cluster safety watching comparing debugger hangs starting)
  add_subdirectory(${folder})
endforeach()
