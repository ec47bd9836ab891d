# A project of its own, since libFuzzer takes clang. scripts/fuzz builds it.
cmake_minimum_required(VERSION 3.22)
project(cusleuth_fuzzers LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
get_filename_component(root ../../.. ABSOLUTE)

include_directories("${root}")
add_compile_definitions(CUSLEUTH_VERSION="0" _GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -gline-tables-only -fno-exceptions -fsanitize=fuzzer-no-link,address,undefined
  -fno-sanitize=vptr,function -fno-sanitize-recover=all)
# The sources also hold functions that no input reaches. What only those call is left out.
add_link_options(-fsanitize=address,undefined -static-libstdc++ -no-pie LINKER:--unresolved-symbols=ignore-in-object-files)

# The arguments are the parser's sources.
function(add_parser name)
  list(TRANSFORM ARGN PREPEND "${root}/")
  list(TRANSFORM ARGN APPEND .cpp)
  add_library(${name}_parser STATIC ${ARGN})
  add_executable(${name} ${name}.cpp)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE ${name}_parser)
endfunction()

add_parser(symbols core/symbols/stack/mangling core/symbols/stack/outlined_names core/symbols/device/kernel_names)
add_parser(options core/base/options/table core/base/options/file_names core/base/options/rank core/base/text)
add_parser(suppressions core/report/suppress/matching core/report/suppress/syntax core/report/escape core/report/glob)
add_parser(cubin core/symbols/device/cubin core/symbols/device/cubin_calls core/symbols/device/cubin_image core/symbols/device/graph
  core/symbols/device/heap_calls core/symbols/device/line_table core/symbols/elf_image)
add_parser(gpu_code core/symbols/device/fat_binary core/symbols/device/heap_search core/symbols/device/ptx_lexer
  core/symbols/device/ptx_program)
file(GLOB rewriter RELATIVE "${root}" CONFIGURE_DEPENDS "${root}/core/rewriter/*.cpp")
list(TRANSFORM rewriter REPLACE "[.]cpp$" "")
add_parser(ptx ${rewriter})
set_target_properties(ptx_parser PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_parser(records core/state/records/format core/state/fingerprints/fingerprint core/checks/divergence/gaps)
add_parser(elf core/symbols/stack/elf_file core/symbols/elf_image)
add_parser(logs tools/report/callers tools/report/evidence tools/report/file_forms tools/report/fingerprints
  tools/report/jobs tools/report/last_states tools/report/shared_gpus
  tools/report/json tools/report/keyless_logs tools/report/log_reader tools/report/merger tools/report/parse
  tools/report/processes tools/report/sarif tools/report/splitter tools/report/text tools/report/words
  core/report/json core/report/json_writer core/report/frames core/report/text core/base/options/current core/base/fortran_layout
  core/base/known_libraries core/report/suppress/suppressions)

# RapidJSON adds to a null pointer to learn that its stack is empty.
set_source_files_properties("${root}/tools/report/parse.cpp" PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)

target_link_libraries(options_parser PUBLIC fmt)
target_link_libraries(suppressions_parser PUBLIC options_parser)
target_link_libraries(records_parser PUBLIC fmt)
target_link_libraries(gpu_code_parser PUBLIC cubin_parser zstd lz4)
target_link_libraries(ptx_parser PUBLIC gpu_code_parser options_parser)
target_link_libraries(logs_parser PUBLIC suppressions_parser)

add_executable(limits limits.cpp)
target_link_libraries(limits PRIVATE symbols_parser gpu_code_parser elf_parser logs_parser ptx_parser records_parser)
