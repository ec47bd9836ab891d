set(enumerators "${PROJECT_BINARY_DIR}/generated/enumerators.inc")
add_custom_command(OUTPUT "${enumerators}"
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/list_enumerators.py" "${CUSLEUTH_CUDA_INCLUDE}"
          "${enumerators}"
  DEPENDS list_enumerators.py "${PROJECT_SOURCE_DIR}/core/catalogue/entries/headers.py"
  COMMENT "Listing the enumerators for the Fortran module"
  VERBATIM)

add_subdirectory(report)
add_executable(cusleuth-tool
  flags.cpp function_list.cpp help.cpp interface.cpp launch.cpp main.cpp settle.cpp text.cpp
  completion/complete.cpp
  doctor/command.cpp doctor/debug_info.cpp doctor/gpu_use.cpp doctor/kernels.cpp doctor/machine.cpp doctor/program.cpp
  explain/command.cpp explain/manual.cpp explain/meanings.cpp explain/statuses.cpp
  doctor/child.cpp doctor/fit.cpp doctor/libraries.cpp program/executable.cpp program/obstacles.cpp
  "${enumerators}")
set(rules_page "${PROJECT_SOURCE_DIR}/docs/rules.md")
set_source_files_properties(explain/manual.cpp PROPERTIES
  OBJECT_DEPENDS "${rules_page}" COMPILE_DEFINITIONS "CUSLEUTH_RULES_PAGE=\"${rules_page}\"")
# What cupti/CMakeLists.txt puts into the plug-in.
set(plug_in_sources "$<TARGET_PROPERTY:tracer_sources,SOURCES>")
set_source_files_properties(doctor/machine.cpp PROPERTIES COMPILE_DEFINITIONS
  "CUSLEUTH_HAS_CUPTI=$<IN_LIST:cupti.cpp,${plug_in_sources}>;CUSLEUTH_HAS_PROBE=$<IN_LIST:sanitizer.cpp,${plug_in_sources}>")
target_compile_definitions(cusleuth-tool PRIVATE CUSLEUTH_VERSION="${PROJECT_VERSION}")
target_include_directories(cusleuth-tool SYSTEM PRIVATE "${CUSLEUTH_LIBUNWIND_INCLUDE}" "${CUSLEUTH_LIBDW_INCLUDE}")
target_link_libraries(cusleuth-tool PRIVATE core report_command tracer_logic cuda_headers)
# None of this is hot.
target_compile_options(cusleuth-tool PRIVATE $<$<CONFIG:RelWithDebInfo>:-O1>)
compile_by_folder(cusleuth-tool)
precompile_common_headers(cusleuth-tool)
keep_only_line_tables(cusleuth-tool)
# At a fixed address, the catalogue need not be relocated before each launch.
target_link_options(cusleuth-tool PRIVATE -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_target_properties(cusleuth-tool PROPERTIES POSITION_INDEPENDENT_CODE OFF)
# No script stands in front of it: gdb cannot start one, and a shell would change the program's environment.
set_target_properties(cusleuth-tool PROPERTIES OUTPUT_NAME cusleuth RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# For a prefix with a space in it; see launch.cpp.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cusleuth")
file(CREATE_LINK ../libcusleuth.so "${PROJECT_BINARY_DIR}/lib/cusleuth/libcusleuth.so" SYMBOLIC)

install(TARGETS cusleuth-tool RUNTIME DESTINATION bin)
install(FILES completion/cusleuth.bash DESTINATION share/bash-completion/completions RENAME cusleuth)
install(FILES completion/cusleuth.zsh DESTINATION share/zsh/site-functions RENAME _cusleuth)
install(FILES completion/cusleuth.fish DESTINATION share/fish/vendor_completions.d)
install(FILES "${PROJECT_BINARY_DIR}/lib/cusleuth/libcusleuth.so" DESTINATION lib/cusleuth)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/THIRD_PARTY.md" DESTINATION share/doc/cusleuth)

# These licences must travel with the copies. Debian keeps each by its package's name, and others by the project's.
foreach(names IN ITEMS "libunwind;libunwind8" "elfutils-libs;libdw1" "zlib;zlib1g" "xz-libs;liblzma5" "bzip2-libs;libbz2-1.0"
                       "fmt;libfmt-dev" "libzstd;libzstd-dev" "lz4-libs;liblz4-dev" "zydis;libzydis-dev" "zycore-c;libzycore-dev")
  list(GET names 0 project)
  list(GET names 1 package)
  file(GLOB texts "/usr/share/doc/${package}/copyright" "/usr/share/doc/${package}t64/copyright"
    "/usr/share/licenses/${project}/*")
  foreach(text IN LISTS texts)
    get_filename_component(text "${text}" REALPATH)
    install(FILES "${text}" DESTINATION share/doc/cusleuth/third-party/${project})
  endforeach()
endforeach()
# Debian's notice for elfutils only points to these.
file(GLOB texts /usr/share/common-licenses/LGPL-3 /usr/share/common-licenses/GPL-3)
install(FILES ${texts} DESTINATION share/doc/cusleuth/third-party/elfutils-libs)
